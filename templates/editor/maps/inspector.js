// The side panel: a list of what is on the map, and a form for whatever is selected.

import { html, keptByKey, refill } from "../../preview/elements.js";
import { checks, problemsAt } from "../checks.js";
import { button, symbolButton } from "../controls.js";
import { notify } from "../dialogs.js";
import { notifyRemoved } from "../entry_chooser.js";
import { keyForm } from "../forms/form.js";
import { file, valueAt } from "../store.js";
import { symbol } from "../symbols.js";
import { startsWith } from "./model.js";
import { askSize } from "./size_dialogs.js";
import { STROKES } from "./toolbox.js";

/** @import {KeyPath} from "../store.js" */
/** @import {Feature, MapModel} from "./model.js" */

// These are changed on the canvas.
const DRAWN_KEYS = ["places", "zones", "lines", "names", "terrain", "grid", "missing"];
const SIZE_KEYS = ["columns", "rows"];
const LISTS = /** @type {const} */ ({
  places: { tool: "place", record: "Place", extend: "Put down another" },
  zones: { tool: "zone", record: "Zone", extend: "Add or remove cells" },
  lines: { tool: "line", record: "MapLine", extend: "Carry on drawing" },
  names: { tool: "name", record: "", extend: "" },
});

/** @param {MapModel} map @param {(feature: Feature) => void} onPick @param {() => void} onExtend */
export function inspector(map, onPick, onExtend) {
  const forms = {
    map: keyForm({ skip: [...DRAWN_KEYS, ...SIZE_KEYS], first: ["title", "cell", "labels"] }),
    whole: keyForm(),
    terrain: keyForm({ all: true, first: ["title", "text"] }),
    places: keyForm({ first: ["title", "icon", "colour", "label"] }),
    zones: keyForm({ first: ["title", "colour"] }),
    lines: keyForm({ first: ["kind", "name", "text", "colour"] }),
    names: keyForm(),
  };
  /** @type {KeyPath | null} */
  let wanted = null;
  let asked = 0;
  /** @type {{selection: string, show: () => Promise<void>} | undefined} */
  let current;
  const [list, heading] = [html("div", { class: "list" }), html("h2")];
  const [holder, size] = [html("div"), html("span", { class: "hint" })];
  const rowsFor = keptByKey(() => html("button", { type: "button" }));
  const remover = symbolButton("remove", "Remove", () =>
    map.selected ? map.remove(map.selected) : removeTerrain(),
  );
  const extender = button("", extend, { symbol: "add" });
  const resizer = html(
    "div",
    { class: "actions" },
    size,
    button("Resize…", () => askSize(map)),
  );

  function extend() {
    const { list, kind, handles } = /** @type {Feature} */ (map.selected);
    const last = handles.at(-1);
    if (last?.key === "through" && last.address.includes("/")) {
      return notify("It already runs off the map. Drag its end back on first.");
    }
    const line = kind && last ? { line: kind, way: last.key } : {};
    map.choose({ tool: LISTS[list].tool, ...line }, true);
    onExtend();
  }

  async function removeTerrain() {
    const { selected: path } = map.settings;
    const [{ terrains = [], painted = [] } = {}, key] = [map.view?.palette ?? undefined, path[3]];
    const title = terrains.find((each) => each.key === key)?.title ?? "it";
    if (painted.includes(String(key)))
      return notify(`Paint over ${title} first: the map still has some.`);
    map.choose({ selected: [], terrain: "forest" });
    if (await map.save(`Remove ${title}`, {}, () => [{ op: "remove", path }])) notifyRemoved(title);
  }

  function showList() {
    const { features, selected, settings } = map;
    const rows = rowsFor(["", ...features.map(({ path }) => String(path))]);
    [undefined, ...features].forEach((feature, index) => {
      const ends = feature?.handles.filter((_, at, all) => !at || at === all.length - 1) ?? [];
      const join = feature?.list === "places" ? (feature.handles.length > 2 ? " … " : ", ") : "–";
      const where = ends.map(({ address }) => address.split("/")[0]).join(join);
      const [row, title] = [
        rows[index],
        feature ? feature.title || "No name" : "The map's settings",
      ];
      if (row.textContent !== title + where) {
        const picture = symbol(feature ? { strokes: STROKES[LISTS[feature.list].tool] } : "map");
        row.replaceChildren(picture, html("span", {}, title), html("small", {}, where));
      }
      const isCurrent = feature ? feature === selected : !settings.selected.length;
      if (isCurrent && row.ariaCurrent === "false") row.scrollIntoView({ block: "nearest" });
      row.ariaCurrent = String(isCurrent);
      const faults = feature ? problemsAt(map.file, feature.path, { within: true }) : [];
      row.classList.toggle("faulty", faults.length > 0);
      row.onclick = () => {
        map.choose({ selected: feature?.path ?? [], tool: "select" });
        if (feature) onPick(feature);
      };
    });
    refill(list, rows);
  }

  async function showForm() {
    const own = ++asked;
    const tree = await file(map.file).then(
      (answer) => answer.tree,
      () => null,
    );
    if (own !== asked || !valueAt(tree, map.path.slice(0, 1))) return;
    const { selected: feature, settings, view } = map;
    const path = startsWith(settings.selected, map.path) ? settings.selected : [];
    // A half-typed value may stop the map from being drawn, but its field must stay.
    const selection = String([map.path, path]);
    const isInUse = holder.contains(document.activeElement) && !wanted;
    if (isInUse && current?.selection === selection && (!view || !path.length))
      return current.show();
    const [, , key, entry] = path;
    const terrain = key === "terrain" && view?.palette?.terrains.find((each) => each.key === entry);
    // Something that has just been added or moved is not yet among the features.
    if (!feature && !terrain && view && entry !== undefined && map.awaited.all.length) return;
    const isGone = entry !== undefined && valueAt(tree, path) === undefined;
    const isWhole = !view || (!isGone && [...DRAWN_KEYS, ...SIZE_KEYS].includes(String(key)));
    const form = forms[feature?.list ?? (terrain ? "terrain" : isWhole ? "whole" : "map")];
    const { columns, rows } = valueAt(tree, map.path) ?? {};
    const { extend: more = "", record = "" } = feature ? LISTS[feature.list] : {};
    heading.textContent = feature?.title ?? (terrain ? terrain.title : "The map");
    remover.hidden = !feature && !(terrain && !isGone);
    extender.hidden = !more || (feature?.list === "zones" && view?.kind === "table");
    extender.lastChild?.replaceWith(html("span", {}, more));
    resizer.hidden = Boolean(feature || terrain) || !columns;
    size.textContent = `${columns} columns, ${rows} rows`;
    if (holder.firstElementChild !== form.element) holder.replaceChildren(form.element);
    if (wanted) form.reveal(wanted);
    wanted = null;
    const subject = feature?.path ?? (terrain ? path.slice(0, 4) : map.path);
    current = { selection, show: () => form.show(map.file, subject, record) };
    await current.show();
  }

  map.addEventListener("choice", () => {
    showList();
    showForm();
  });
  checks.addEventListener("change", showList);
  const elements = [
    html("section", { class: "panel map-things", "aria-label": "On this map" }, list),
    html(
      "section",
      { class: "panel map-keys", "aria-label": "Settings" },
      html("div", { class: "toolbar" }, heading, html("span", { class: "gap" }), remover),
      html("div", { class: "map-form" }, resizer, extender, holder),
    ),
  ];
  /** @param {KeyPath} path */
  function reveal(path) {
    wanted = path;
    map.choose({ selected: path, tool: "select" });
  }
  return { elements, showForm, reveal };
}
