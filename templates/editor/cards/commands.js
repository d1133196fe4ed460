// What can be done to the selected cells and rows, by key, menu or button.

import { notify } from "../dialogs.js";
import { blockText, parseBlock } from "./tab_text.js";

/** @typedef {import("./selection.js").Selection} Selection */
/** @typedef {import("./table.js").Cells} Cells */

/** Says so, if any of those rows can't be changed. @param {Selection} selection @param {number[]} rows */
function isLocked({ table }, rows) {
  const home = rows.map((row) => table.homeOf(row)).find(({ lock }) => lock);
  if (home) notify(`${home.name}: ${home.lock}`);
  return Boolean(home);
}

/**
 * @param {Selection} selection @param {string} label @param {number[]} rows
 * @param {(down: number, across: number) => string} textAt Counted from the first selected cell.
 */
function fill(selection, label, rows, textAt) {
  const { table, columns } = selection;
  const texts = (/** @type {number} */ down) =>
    Object.fromEntries(
      columns.map((at, across) => [table.columns[at].label, textAt(down, across)]),
    );
  if (isLocked(selection, rows)) return;
  table.setCells(
    label,
    rows.map((row, down) => [row, texts(down)]),
  );
}

/** @param {Selection} selection */
export function clear(selection) {
  fill(selection, "Clear cells", selection.writtenRows, () => "");
}

/** Copies the top row of the selection, or else the row above it. @param {Selection} selection */
export function fillDown(selection) {
  const { table, writtenRows: rows, columns, shown } = selection;
  const from = rows.length > 1 ? rows[0] : shown[selection.lineOf(selection.active.row) - 1];
  if (from === undefined) return;
  fill(selection, "Fill down", rows, (_, across) => table.cell(from, columns[across]));
}

/** @param {Selection} selection */
export function copiedText({ table, writtenRows, columns }) {
  return blockText(writtenRows.map((row) => columns.map((column) => table.cell(row, column))));
}

/** The table grows to take it. @param {Selection} selection @param {string} text */
export async function paste(selection, text) {
  const { table, rows, columns, shown } = selection;
  const block = parseBlock(text);
  const width = block.reduce((most, cells) => Math.max(most, cells.length), 0);
  if (block.length === 1 && width <= Math.max(1, columns.length) && columns.length % width === 0) {
    const targets = rows.length > 1 ? selection.writtenRows : rows;
    return fill(selection, "Paste", targets, (_, across) => block[0][across % width]);
  }
  const [top, left] = [rows[0] ?? table.rows.length, columns[0] ?? 0];
  const below = shown.filter((row) => row >= top && row < table.rows.length);
  const targets = block.map((_, down) => below[down] ?? table.rows.length + down - below.length);
  if (isLocked(selection, targets)) return;
  const labelAt = (/** @type {number} */ across) =>
    table.columns[left + across]?.label ?? `Column ${left + across + 1}`;
  /** @type {Cells} */
  const cells = block.map((texts, down) => [
    targets[down],
    Object.fromEntries(texts.map((cell, across) => [labelAt(across), cell])),
  ]);
  const answer = await table.change("Paste", { op: "paste", cells, block, rows: targets });
  if (!answer) return;
  if (answer.had_header) {
    notify(`Pasted ${table.counted(block.length - 1)}. The first row named their columns.`);
    return selection.select({ row: Math.min(top, table.rows.length - 1), column: 0 });
  }
  const column = Math.min(left + width, table.columns.length) - 1;
  selection.select({ row: top, column: left }, { row: targets.at(-1) ?? top, column }, false);
}

/** As many as are selected. @param {Selection} selection @param {"above" | "below"} side */
export function insertRows(selection, side) {
  const { table, writtenRows: rows, active } = selection;
  const at = (side === "above" ? rows[0] : rows.at(-1)) ?? table.rows.length;
  const row = Math.min(at + Number(side === "below"), table.rows.length);
  if (isLocked(selection, [row])) return;
  table.insertRows(row, Math.max(1, Math.min(rows.length, 100)));
  selection.active = selection.far = { row, column: active.column };
  selection.update();
  selection.select(selection.active);
}

/** @param {Selection} selection */
export function removeRows(selection) {
  const { table, writtenRows: rows, active } = selection;
  if (!rows.length || isLocked(selection, rows)) return;
  const row = Math.max(0, Math.min(rows[0], table.rows.length - rows.length - 1));
  selection.active = selection.far = { row, column: active.column };
  table.removeRows(rows);
}

/** @param {Selection} selection */
export function duplicateRows(selection) {
  const { table, writtenRows: rows, active, far } = selection;
  if (!rows.length || isLocked(selection, rows)) return;
  table.duplicateRows(rows);
  const row = rows[rows.length - 1] + 1;
  selection.select({ ...active, row }, { ...far, row: row + rows.length - 1 });
}

/** @param {Selection} selection @param {number} to They go above this row. */
export function moveRows(selection, to) {
  const { table, writtenRows: rows, active, far } = selection;
  const staysPut = to >= rows[0] && to <= rows[rows.length - 1] + 1;
  if (!rows.length || staysPut || isLocked(selection, rows)) return;
  const homes = [to - 1, to].map((row) => table.rows[row]?.home);
  if (rows.some((row) => !homes.includes(table.rows[row].home))) {
    return notify("A row moves only within its own file. To put it in the other, cut and paste.");
  }
  const row = table.moveRows(rows, to);
  selection.select({ ...active, row }, { ...far, row: row + rows.length - 1 });
}

/** Past the next row on show. @param {Selection} selection @param {-1 | 1} way */
export function nudgeRows(selection, way) {
  const { table, writtenRows: rows, shown } = selection;
  const next = shown[selection.lineOf(rows.at(way < 0 ? 0 : -1) ?? 0) + way];
  if (next < table.rows.length) moveRows(selection, next + Number(way > 0));
}

/** The active row goes from the spreadsheet to the end of the scenario's. @param {Selection} selection */
export async function moveToScenario(selection) {
  const { table, active } = selection;
  const row = table.rows.filter(({ home }) => !home).length;
  const label = `Move ${table.titleOf(active.row)} into the scenario`;
  if (await table.change(label, { op: "to_scenario", row: active.row })) {
    selection.select({ ...active, row });
  }
}
