// The small pictures on the editor's own buttons, as strokes on a square of 24.

import { svg } from "../preview/elements.js";

const STROKES = {
  add: "M12 5v14M5 12h14",
  cards:
    "M9 3h10a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM4 7v13a1 1 0 0 0 1 1h10M11.5 14h5M11.5 7h5v4h-5z",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dial: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 12L8 4M12 12l4-8M12 12h.01",
  done: "M5 12.5l4.5 4.5L19 7.5",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  error: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9 9l6 6M15 9l-6 6",
  grip: "M9 6h.01M15 6h.01M9 12h.01M15 12h.01M9 18h.01M15 18h.01",
  icon: "M12 3.5l2.6 5.5 5.9.8-4.3 4.2 1 6-5.2-2.9L6.8 20l1-6-4.3-4.2 5.9-.8z",
  keys: "M3 6h18v12H3zM7 10h.01M11 10h.01M15 10h2M8 14h8",
  layout: "M4 4h16v16H4zM4 9h16M10 9v11",
  left: "M15 6l-6 6 6 6",
  map: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM8 15l3-5 2 3 1-1.5 2 3.5z",
  more: "M5 12h.01M12 12h.01M19 12h.01",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01",
  print: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  redo: "M15 5l5 5-5 5M20 10H9.5a5 5 0 0 0 0 10H12",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  right: "M9 6l6 6-6 6",
  rules:
    "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  undo: "M9 5l-5 5 5 5M4 10h10.5a5 5 0 0 1 0 10H12",
  up: "M6 15l6-6 6 6",
  warning: "M12 4l9 16H3zM12 10v4.5M12 17.2h.01",
};

/** @typedef {keyof typeof STROKES | {strokes: string}} SymbolName One of these, or an area's own. */

/** @param {SymbolName} name */
export function symbol(name) {
  const d = typeof name === "string" ? STROKES[name] : name.strokes;
  const heavy = name === "more" || name === "grip";
  const about = { class: heavy ? "symbol dots" : "symbol", "aria-hidden": "true" };
  return svg("svg", { viewBox: "0 0 24 24", ...about }, svg("path", { d }));
}
