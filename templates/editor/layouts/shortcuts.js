// The keys of the Layouts area, and the list that shows them.

import { html } from "../../preview/elements.js";
import { isTyping } from "../controls.js";
import { dialog } from "../dialogs.js";

/** @import {Canvas} from "./canvas.js" */
/** @import {Commands} from "./commands.js" */

const LISTED = [
  ["Arrows", "Move by 0.5 mm; with Shift 5 mm, with Alt 0.1 mm"],
  ["Enter", "Edit what the box shows"],
  ["Esc", "Back to the canvas; then select the box around it"],
  ["N, P", "Select the next or previous box"],
  ["Shift+click, Ctrl+A", "Select several, or all"],
  ["Ctrl+D, Delete", "Duplicate, delete"],
  ["F2, H", "Rename, hide"],
  ["], [", "Bring forward, send backward"],
  ["Alt+arrows", "In Layers: reorder and nest"],
  ["Alt+Down", "In a field: its choices and columns"],
  ["Page Down, Page Up", "Next or previous piece"],
  ["F, B", "The fullest piece; its other side"],
  ["+, −, 0", "Zoom in, zoom out, fit"],
  ["Space+drag", "Pan"],
  ["Shift+drag", "Keep straight, in proportion, or to 15°"],
  ["Alt+drag", "Don't snap"],
  ["Ctrl+drag", "Free a box from its stack"],
];

export function showShortcuts() {
  const rows = LISTED.flatMap(([keys, does]) => [html("dt", {}, keys), html("dd", {}, does)]);
  return dialog("Keys", () => html("dl", { class: "layout-keys" }, rows));
}

/** @param {HTMLElement} root @param {Canvas} canvas @param {Commands} commands @param {() => void} edit */
export function followKeys(root, canvas, commands, edit) {
  const { model } = commands;
  const selectNext = (/** @type {number} */ by) => {
    const names = [...new Set(model.boxes.map((box) => box.name))];
    const at = names.indexOf(model.selection[0]);
    const next = names.at((at < 0 ? Math.min(0, by) : at + by) % names.length);
    if (next) model.select([next]);
  };
  /** @type {Record<string, () => unknown>} */
  const anywhere = {
    "ctrl+d": commands.duplicate,
    "ctrl+a": () => model.select(model.face?.layers.map((layer) => layer.name) ?? []),
    delete: commands.remove,
    backspace: commands.remove,
    escape: () => commands.selectParent(),
    f2: commands.rename,
    h: () => commands.toggleHidden(),
    n: () => selectNext(1),
    p: () => selectNext(-1),
    "]": () => commands.reorder(1),
    "[": () => commands.reorder(-1),
    pagedown: () => commands.step(1),
    pageup: () => commands.step(-1),
    f: commands.toFullest,
    b: () => model.goTo({ side: model.settings.side === "back" ? "front" : "back" }),
    "+": () => canvas.camera.zoom(1.25),
    "=": () => canvas.camera.zoom(1.25),
    "-": () => canvas.camera.zoom(0.8),
    0: () => canvas.camera.fit(),
    "?": showShortcuts,
  };
  /** @type {Record<string, number[]>} */
  const arrows = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

  addEventListener("keydown", (event) => {
    const { target } = event;
    const isOurs = target === document.body || (target instanceof Node && root.contains(target));
    if (root.hidden || !isOurs || !model.face || event.defaultPrevented) return;
    // AltGr, which some keyboards need for [ and ], counts as Ctrl and Alt.
    const key =
      ((event.ctrlKey && !event.altKey) || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
    const isOnCanvas =
      target === canvas.element ||
      target === document.body ||
      (target instanceof Element && target.matches(".adders *, .arranging *"));
    if (isTyping(event)) {
      if (key !== "escape") return;
      canvas.element.focus();
    } else if (isOnCanvas && Object.hasOwn(arrows, key)) {
      const [[x, y], far] = [arrows[key], event.shiftKey ? 5 : event.altKey ? 0.1 : 0.5];
      if (model.selection.length) commands.nudge([x * far, y * far]);
      else canvas.camera.pan(-40 * x, -40 * y);
    } else if (target === canvas.element && key === "enter") edit();
    else if (Object.hasOwn(anywhere, key) && !(event.altKey && /^\w$/.test(key))) anywhere[key]();
    else return;
    event.preventDefault();
  });
}
