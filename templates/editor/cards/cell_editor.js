// The one text field of a grid. It lies over the active cell, and is unseen until there is typing.
//
// It always has the focus, so any keyboard or input method can start an edit.

import { html } from "../../preview/elements.js";
import { notify } from "../dialogs.js";
import { ROW_HEIGHT } from "./grid.js";

const LEAST_WIDTH = 200;

/** It sends "type" whenever `typed` changes. */
export class CellEditor extends EventTarget {
  field = html("textarea", { class: "cell-editor", rows: 1, inputmode: "none" });
  /**
   * The edit under way: its column, and its row as it was. `isFresh` if it began by typing over.
   * @type {{label: string, cells: string[], old: string, rows: number, isFresh: boolean,
   *   isNewRow: boolean} | null}
   */
  edit = null;

  /** @param {import("./grid.js").Grid} grid */
  constructor(grid) {
    super();
    this.grid = grid;
    this.table = grid.table;
    this.selection = grid.selection;
    grid.body.append(this.field);
    this.field.addEventListener("input", () => {
      if (!this.edit && !this.#start(true)) return;
      this.#typedMore();
    });
    this.field.addEventListener("blur", () => this.commit());
    this.selection.addEventListener("change", () => this.place());
    this.table.addEventListener("load", () => this.#followRow());
  }

  /** What is typed and not yet saved, by its column's label. */
  get typed() {
    return this.edit && { [this.edit.label]: this.field.value.trim() };
  }

  focus() {
    this.field.focus({ preventScroll: true });
  }

  /** Opens the active cell, with the cursor at the end of its text. */
  open() {
    if (this.edit) return;
    this.field.value = this.table.cell(this.selection.active.row, this.selection.active.column);
    this.focus();
    this.#start(false);
  }

  /** Puts text at the cursor. With `after`, it and `text` enclose what is selected. @param {string} text */
  insert(text, after = "") {
    const { selectionStart: start, selectionEnd: end, value } = this.field;
    const kept = after && value.slice(start, end);
    this.field.setRangeText(text + kept + after, start, end);
    this.field.setSelectionRange(start + text.length, start + text.length + kept.length);
    this.#typedMore();
  }

  commit() {
    const { edit, typed } = this;
    if (!edit || !typed) return;
    this.#end();
    if (typed[edit.label] === edit.old.trim()) return;
    this.table.setCells(`Edit ${edit.label}`, [[this.selection.active.row, typed]]);
  }

  cancel() {
    this.#end();
    this.dispatchEvent(new Event("type"));
  }

  place() {
    const { active } = this.selection;
    const { left, top, width } = this.grid.boxOf(active);
    const { style } = this.field;
    const { scrollLeft, clientWidth } = this.grid.element;
    const isLong = this.edit && this.field.value.length * 7 + 20 > width;
    const own = isLong ? Math.max(width, LEAST_WIDTH) : width;
    const start = isLong ? Math.min(left, scrollLeft + clientWidth - own) : left;
    Object.assign(style, { left: `${start - 1}px`, top: `${top - 1}px`, width: `${own + 1}px` });
    style.height = `${ROW_HEIGHT + 1}px`;
    if (this.edit) style.height = `${Math.max(ROW_HEIGHT + 1, this.field.scrollHeight + 4)}px`;
    const name = `${this.table.columns[active.column]?.label}, row ${active.row + 1}`;
    const value = this.edit ? "" : `: ${this.table.cell(active.row, active.column) || "blank"}`;
    this.field.ariaLabel = name + value;
    this.field.classList.toggle("nowhere", !this.selection.shown.length || !width);
  }

  /** @param {boolean} isFresh */
  #start(isFresh) {
    const { active, shown } = this.selection;
    const { name, lock } = this.table.homeOf(active.row);
    const column = this.table.columns[active.column];
    if (lock) notify(`${name}: ${lock}`);
    if (lock || !column || !shown.length) {
      this.field.value = "";
      return false;
    }
    this.edit = {
      label: column.label,
      cells: [...(this.table.rows[active.row]?.cells ?? [])],
      old: this.table.cell(active.row, active.column),
      rows: this.table.rows.length,
      isFresh,
      isNewRow: this.table.rows[active.row]?.key === "",
    };
    this.field.classList.add("editing", "own-undo");
    this.field.inputMode = "text";
    this.selection.select(active);
    return true;
  }

  #typedMore() {
    this.place();
    this.dispatchEvent(new Event("type"));
  }

  #end() {
    this.edit = null;
    this.field.value = "";
    this.field.classList.remove("editing", "own-undo");
    this.field.inputMode = "none";
    this.place();
  }

  /** Another program may have moved the row that is being edited, or changed that very cell. */
  #followRow() {
    const { edit, table, selection } = this;
    if (!edit) return;
    const column = table.columns.findIndex(({ label }) => label === edit.label);
    const filled = (/** @type {string[]} */ cells) => cells.filter(Boolean).join("\t");
    const was = filled(edit.cells);
    const isSame = (/** @type {number} */ at) => filled(table.rows[at]?.cells ?? []) === was;
    let { row } = selection.active;
    if (!edit.cells.length) row = table.rows.length;
    else if (!isSame(row)) {
      const moved = table.rows.findIndex((_, at) => isSame(at));
      row = moved < 0 && table.rows.length === edit.rows ? row : moved;
    }
    // kitgen fills in some cells of a new row, such as its count.
    if (edit.isNewRow) edit.old = table.cell(row, column);
    edit.isNewRow = false;
    if (row >= 0 && column >= 0 && table.cell(row, column) === edit.old) {
      Object.assign(edit, { cells: [...(table.rows[row]?.cells ?? [])], rows: table.rows.length });
      selection.active = selection.far = { row, column };
      return;
    }
    const text = this.field.value;
    this.cancel();
    notify("That row has just been changed elsewhere. That change is kept, and yours isn't.", {
      fault: true,
      action: { label: "Copy what I typed", run: () => navigator.clipboard.writeText(text) },
    });
  }
}
