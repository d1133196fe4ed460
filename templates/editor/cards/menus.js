// The menus of a table's rows and columns.

import { html } from "../../preview/elements.js";
import { askText, menu } from "../dialogs.js";
import { clear, duplicateRows, fillDown, insertRows, nudgeRows, removeRows } from "./commands.js";
import { described } from "./roles.js";

/** @typedef {import("./selection.js").Selection} Selection */
/** @typedef {import("./table.js").Table} Table */
/** @typedef {Parameters<typeof menu>[0]} MenuPlace */

const USES = [
  ["title", "The title"],
  ["text", "The rules text"],
  ["count", "The number of copies"],
  ["layout", "The name of a layout"],
];

/** @param {MenuPlace} place @param {Selection} selection */
export function rowMenu(place, selection) {
  const { table, writtenRows: rows, active } = selection;
  const these = rows.length > 1 ? `${rows.length.toLocaleString()} rows` : "row";
  const disabled = !rows.length || rows.some((row) => table.homeOf(row).lock);
  const item = (/** @type {string} */ label, /** @type {() => unknown} */ run, keys = "") => ({
    label,
    run,
    keys,
    disabled,
  });
  menu(place, [
    item("Insert above", () => insertRows(selection, "above"), "Ctrl+Shift+Enter"),
    item("Insert below", () => insertRows(selection, "below"), "Ctrl+Enter"),
    item(`Duplicate ${these}`, () => duplicateRows(selection), "Ctrl+Shift+D"),
    item("Move up", () => nudgeRows(selection, -1), "Alt+↑"),
    item("Move down", () => nudgeRows(selection, 1), "Alt+↓"),
    item(`Delete ${these}`, () => removeRows(selection), "Ctrl+Delete"),
    "Cells",
    item("Fill down", () => fillDown(selection), "Ctrl+D"),
    item("Clear", () => clear(selection), "Delete"),
    { label: "This column…", run: () => columnMenu(place, selection, active.column) },
  ]);
}

/** @param {MenuPlace} place @param {Selection} selection @param {number} at */
export function columnMenu(place, selection, at) {
  const { table } = selection;
  const column = table.columns[at];
  if (!column) return;
  const { label, role, position } = column;
  const isInSheet = position !== null;
  const disabled = isInSheet && Boolean(table.lock);
  /** @param {string} what @param {string} op @param {object} [more] */
  const change = (what, op, more) =>
    table.change(`${what} ${label}`, { op, column: label, ...more });
  const forget = (/** @type {string[]} */ ...others) => {
    table.kept.also = table.kept.also.flatMap((each) => (each === label ? others : [each]));
  };
  const rename = async () => {
    const to = await askName(table, "Rename the column", label);
    if (!to || to === label) return;
    forget(to);
    change("Rename", "rename_column", { to });
  };
  const remove = () => {
    forget();
    change("Delete", "remove_column");
  };
  const move = (/** @type {string} */ words, /** @type {number} */ way) => ({
    label: words,
    disabled: (table.columns[at + way]?.position ?? null) === null,
    run: () => change("Move", "move_column", { to: table.columns[at + way].label }),
  });
  const use = (/** @type {string[]} */ [as, words]) => ({
    label: words,
    symbol: as === role ? /** @type {const} */ ("done") : { strokes: "" },
    run: () => change("Choose what to do with", "use_column", { role: as }),
  });
  const uses = [...USES, ["left_off", "Nothing: leave it off"], ["auto", "What its name suggests"]];
  const { name, help } = described(column);
  menu(place, [
    html("p", {}, html("b", {}, name), html("small", {}, help)),
    { label: "Rename…", run: rename, disabled: disabled || (!isInSheet && role !== "field") },
    ...(isInSheet && table.homes[1].is_csv ? [move("Move left", -1), move("Move right", 1)] : []),
    { label: "Delete column", run: remove, disabled },
    ...(isInSheet ? ["Take it for", ...uses.map(use)] : []),
  ]);
}

/** @param {MenuPlace} place @param {Selection} selection @param {() => unknown} done */
export function newColumnMenu(place, selection, done) {
  const { table } = selection;
  const add = async (/** @type {string | null} */ label) => {
    if (!label) return;
    if (table.homes.length === 1) table.kept.also = [...table.kept.also, label];
    if (await table.change(`Add ${label}`, { op: "add_column", column: label })) {
      const named = table.columns.findIndex((each) => each.label === label);
      const column = named < 0 ? table.columns.length - 1 : named;
      selection.select({ row: selection.active.row, column });
    }
    done();
  };
  const taken = table.columns.map(({ label }) => label.toLowerCase());
  const offered = table.offered.filter((label) => !taken.includes(label.toLowerCase()));
  menu(place, [
    {
      label: "A value of your own…",
      hint: "Such as Cost, Attack or Type",
      disabled: !table.hasFields,
      run: async () => add(await askName(table, "Add a column")),
    },
    "Or one that kitgen knows",
    ...offered.map((label) => ({ label, run: () => add(label) })),
  ]);
}

/** @param {Table} table @param {string} title */
async function askName({ columns }, title, value = "") {
  const tidy = (/** @type {string} */ text) => text.replace(/\s+/g, " ");
  const fault = (/** @type {string} */ text) =>
    columns.some(({ label }) => label !== value && label.toLowerCase() === tidy(text).toLowerCase())
      ? "There is a column of that name already."
      : "";
  const name = await askText(title, "Its name", { value, fault, action: value ? "Rename" : "Add" });
  return name && tidy(name);
}
