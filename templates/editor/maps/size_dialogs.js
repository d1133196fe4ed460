// The dialogs that ask for a new map's kind and size, and for another size.

import { html } from "../../preview/elements.js";
import { dialog } from "../dialogs.js";
import { command, file, valueAt } from "../store.js";
import { symbol } from "../symbols.js";

const MOST_CELLS = 20000;
const KINDS = [
  { label: "Hexes, flat top", keys: { kind: "hexes" }, strokes: "M3 12l4.5-8h9l4.5 8-4.5 8h-9z" },
  {
    label: "Hexes, pointy top",
    keys: { kind: "hexes", top: "pointy" },
    strokes: "M12 3l8 4.5v9L12 21l-8-4.5v-9z",
  },
  { label: "Squares", keys: { kind: "squares" }, strokes: "M4 4h16v16H4zM12 4v16M4 12h16" },
  { label: "Open table", keys: { kind: "table" }, strokes: "M2 6h20v12H2zM8 11h.01M16 14h.01" },
  {
    label: "Numbered tiles",
    keys: { kind: "tiles" },
    strokes: "M3 12l4.5-8h9l4.5 8-4.5 8h-9zM10.5 10l2-1.5V16",
  },
];

/** @param {string} label @param {HTMLElement} input */
const field = (label, input) => html("label", { class: "field" }, html("span", {}, label), input);

/** @param {number} value */
const count = (value, max = 999) =>
  html("input", { type: "number", required: true, min: 1, max, value });

/** @param {string} value */
const text = (value) => html("input", { type: "text", required: true, value });

/** @param {number} across @param {number} down */
function gridFields(across, down) {
  const [columns, rows] = [count(across), count(down)];
  const values = () => ({ columns: columns.valueAsNumber, rows: rows.valueAsNumber });
  for (const input of [columns, rows]) {
    input.oninput = () => {
      const isTooBig = columns.valueAsNumber * rows.valueAsNumber > MOST_CELLS;
      rows.setCustomValidity(isTooBig ? "A map can have up to 20,000 cells." : "");
    };
  }
  return { fields: [field("Columns", columns), field("Rows", rows)], values };
}

/** @param {string} action @param {() => void} submit @param {(Node | string)[]} parts */
function form(action, submit, parts) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  const submitter = html("button", { type: "submit", class: "button primary" }, action);
  return html("form", { onsubmit }, parts, html("div", { class: "actions" }, submitter));
}

/** @returns {Promise<{name: string, keys: object} | null>} */
export function askNewMap() {
  return dialog("New map", (close) => {
    const name = html("input", { type: "text", placeholder: "The valley" });
    const [grid, tiles] = [gridFields(10, 8), count(4, 100)];
    const [cell, size] = [text("19mm"), text("48x36in")];
    const labelled = html(
      "select",
      {},
      ["0101", "A1"].map((each) => html("option", {}, each)),
    );
    const cellField = field("Cell size", cell);
    const sizes = html("div", { class: "map-sizes" });
    let chosen = KINDS[0];
    const choose = (/** @type {typeof chosen} */ kind) => {
      chosen = kind;
      const own = {
        table: [field("Width and depth", size)],
        tiles: [field("Tiles", tiles), cellField],
      }[kind.keys.kind];
      sizes.replaceChildren(...(own ?? [...grid.fields, cellField, field("Labels", labelled)]));
    };
    const kinds = KINDS.map((kind, index) => {
      const about = { type: "radio", name: "kind", checked: !index, onchange: () => choose(kind) };
      return html("label", {}, html("input", about), symbol(kind), kind.label);
    });
    const keys = () => {
      if (chosen.keys.kind === "table") return { size: size.value };
      if (chosen.keys.kind === "tiles") return { tiles: tiles.valueAsNumber, cell: cell.value };
      const { columns, rows } = grid.values();
      const clear = `${Array(columns).fill(".").join(" ")}\n`.repeat(rows);
      const labels = labelled.selectedIndex ? { labels: labelled.value } : {};
      return { columns, rows, cell: cell.value, ...labels, grid: clear };
    };
    choose(chosen);
    return form(
      "Make the map",
      () => close({ name: name.value.trim() || "Map", keys: { ...chosen.keys, ...keys() } }),
      [
        field("Name", name),
        html("div", { class: "map-kinds", role: "radiogroup", "aria-label": "Kind" }, kinds),
        sizes,
      ],
    );
  });
}

/** @param {import("./model.js").MapModel} map */
export async function askSize(map) {
  const { columns, rows } = valueAt((await file(map.file)).tree, map.path);
  const grid = gridFields(columns, rows);
  const hint = "Cells are added, or cut off, at the right and at the foot.";
  const size = await dialog("Resize the map", (close) =>
    form("Resize", () => close(grid.values()), [
      html("div", { class: "map-sizes" }, grid.fields),
      html("p", { class: "hint" }, hint),
    ]),
  );
  if (size) await command("maps/resize", { id: map.settings.id, ...size });
}
