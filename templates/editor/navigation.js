// The editor's areas, and which is on show. Each is loaded when it is first opened.

import { html } from "../preview/elements.js";
import { useStyles } from "./controls.js";
import { file, remember, state } from "./store.js";

/** @typedef {import("./store.js").KeyPath} KeyPath */
/**
 * What an area's `open(root)` returns.
 * @typedef {object} Area
 * @property {() => unknown} refresh Shows the files as they now are. It may be async.
 * @property {() => unknown} [leave] Another area is about to be shown.
 * @property {(name: string, path: KeyPath) => unknown} [reveal] Selects what is written there.
 */

/** @type {readonly {id: string, label: string, symbol: import("./symbols.js").SymbolName}[]} */
const AREAS = [
  { id: "cards", label: "Cards", symbol: "cards" },
  { id: "layouts", label: "Layouts", symbol: "layout" },
  { id: "maps", label: "Maps", symbol: "map" },
  { id: "dials", label: "Dials", symbol: "dial" },
  { id: "rules", label: "Rules", symbol: "rules" },
  { id: "print", label: "Print", symbol: "print" },
];

export const stage = html("main", { class: "stage" });

/** @type {Map<string, Promise<Area>>} */
const opened = new Map();
let current = "";

/** Finished cards, from a PDF or pictures, can only be printed. */
export const offeredAreas = () => AREAS.filter(({ id }) => state.scenario || id === "print");

/** The area that was last on show in this tab, or else the first. */
export function firstArea() {
  if (!state.game) return "start";
  const { id } = remember("area", { id: "" });
  return (offeredAreas().find((area) => area.id === id) ?? offeredAreas()[0]).id;
}

/** Shows an area. The stage then sends "area", with its id. @param {string} id */
export async function goTo(id) {
  const [last, isSame] = [opened.get(current), id === current];
  current = id;
  if (id !== "start") remember("area", { id }).id = id;
  stage.dispatchEvent(new CustomEvent("area", { detail: id }));
  if (!isSame) (await last?.catch(() => undefined))?.leave?.();
  const area = await load(id);
  for (const root of stage.querySelectorAll(":scope > section")) {
    root.toggleAttribute("hidden", root.id !== `area-${current}`);
  }
  if (id === current) await area.refresh();
  // The cursor may have been in the area that is now hidden, and Tab must go on from somewhere.
  const focused = document.activeElement;
  if (id === current && (focused === document.body || focused?.closest(".area[hidden]"))) {
    document.getElementById(`area-${id}`)?.focus({ preventScroll: true });
  }
  return area;
}

export async function refreshArea() {
  await (await opened.get(current))?.refresh();
}

/**
 * Shows a value in the area that edits it.
 * @param {string} name @param {KeyPath} path @param {string} [id] The area, if not the usual one.
 */
export async function reveal(name, path, id) {
  id ??= (await mapWithSheet(name)) ? "maps" : areaOf(name, path);
  await (await goTo(id)).reveal?.(name, path);
}

/** The id of a map whose terrain is in this file, if any. @param {string} name */
export async function mapWithSheet(name) {
  if (!state.scenario || name === state.scenario) return undefined;
  const maps = (await file(state.scenario).catch(() => null))?.tree?.maps ?? {};
  return Object.keys(maps).find((id) => String(maps[id]?.from).replace(/^\.\//, "") === name);
}

/** @param {string} name @param {KeyPath} path */
function areaOf(name, [section, , key, , inner]) {
  if (!/\.ya?ml$|\.md$/i.test(name)) return "cards";
  if (section === "layouts" || (name !== state.scenario && section === "boxes")) return "layouts";
  if (name !== state.scenario) return "rules";
  if (section === "counters" || (key === "cards" && inner !== "do")) return "cards";
  return section === "maps" || section === "dials" ? section : "rules";
}

/** @param {string} id */
function load(id) {
  const known = opened.get(id);
  if (known) return known;
  const root = html("section", { id: `area-${id}`, class: "area", hidden: true, tabindex: -1 });
  stage.append(root);
  const parts = Promise.all([import(`./${id}/area.js`), useStyles(`/editor/${id}/area.css`)]);
  const area = parts.then(([module]) => /** @type {Area} */ (module.open(root)));
  opened.set(id, area);
  return area;
}
