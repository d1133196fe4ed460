// Draws a table. Only the rows in view are on the page, so its length costs nothing.

import { html, refill } from "../../preview/elements.js";
import { symbol } from "../symbols.js";
import { cellArt } from "./art.js";
import { HEADER, worstOf } from "./faults.js";
import { described, pickerOf } from "./roles.js";

/** @typedef {import("./table.js").Column} Column */

export const ROW_HEIGHT = 42;
export const HEAD_HEIGHT = 46;
const NUMBER_WIDTH = 46;
const SPARE_ROWS = 6;
const ROWS_MEASURED = 200;
const LONGEST_SHOWN = 300;

/** @type {Record<string, string>} */
export const NOTES = {
  blank: "This row is blank, so nothing is printed for it.",
  skipped: "This row isn't printed. kitgen takes it for a total or a part of the header.",
  filtered: "The filter in the settings leaves this row out.",
};

export class Grid {
  #head = html("div", { class: "grid-head", role: "row" });
  body = html("div", { class: "grid-body", role: "rowgroup" });
  #rows = html("div");
  element = html("div", { class: "grid", role: "grid" }, this.#head, this.body);
  /** @type {Map<number, {element: HTMLElement, cells: HTMLElement[]}>} */
  #lines = new Map();
  /** What each element now shows. @type {WeakMap<Element, string>} */
  #showing = new WeakMap();
  /** @type {Map<string, number>} */
  #fitted = new Map();
  /** @type {number[]} */
  widths = [];

  /** @param {import("./selection.js").Selection} selection @param {import("./faults.js").Faults} faults */
  constructor(selection, faults) {
    this.selection = selection;
    this.table = selection.table;
    this.faults = faults;
    this.body.append(this.#rows);
    this.element.style.setProperty("--row", `${ROW_HEIGHT}px`);
    this.element.style.setProperty("--head", `${HEAD_HEIGHT}px`);
    this.element.addEventListener("scroll", () => this.#drawRows(), { passive: true });
    new ResizeObserver(() => this.#drawRows()).observe(this.element);
    selection.addEventListener("change", () => this.draw());
    selection.addEventListener("move", () => this.scrollTo(selection.far));
  }

  draw() {
    const { columns, kept, set } = this.table;
    this.widths = columns.map((column, at) => kept.widths[column.label] ?? this.#fit(column, at));
    const lengths = [NUMBER_WIDTH, ...this.widths].map((width) => `${width}px`);
    this.element.style.setProperty("--columns", lengths.join(" "));
    this.element.ariaLabel = set.title;
    this.element.ariaRowCount = String(this.selection.shown.length + 1);
    this.body.style.height = `${this.selection.shown.length * ROW_HEIGHT}px`;
    this.#drawHead();
    this.#drawRows();
  }

  /** Columns take the width of what is now in them. */
  fitColumns() {
    this.#fitted.clear();
    this.draw();
  }

  /** A cell's place within the body. @param {import("./selection.js").Spot} spot */
  boxOf({ row, column }) {
    const left = this.widths.slice(0, column).reduce((sum, width) => sum + width, NUMBER_WIDTH);
    const top = this.selection.lineOf(row) * ROW_HEIGHT;
    return { left, top, width: this.widths[column] ?? 0 };
  }

  /** The nearest cell to a point. Its `line` is fractional. @param {{clientX: number, clientY: number}} point */
  spotAt({ clientX, clientY }) {
    const [{ left, top }, { shown }] = [this.body.getBoundingClientRect(), this.selection];
    const line = Math.max(0, Math.min((clientY - top) / ROW_HEIGHT, shown.length - 0.01));
    let edge = left + NUMBER_WIDTH;
    const passed = this.widths.filter((width) => {
      edge += width;
      return edge < clientX;
    });
    const column = Math.min(passed.length, this.widths.length - 1);
    return { row: shown[Math.floor(line)] ?? 0, column, line };
  }

  /** @param {import("./selection.js").Spot} spot */
  scrollTo(spot) {
    const { left, top, width } = this.boxOf(spot);
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    this.element.scrollTo(
      Math.min(Math.max(scrollLeft, left + width - clientWidth), left - NUMBER_WIDTH),
      Math.min(Math.max(scrollTop, top + ROW_HEIGHT + HEAD_HEIGHT - clientHeight), top),
    );
    this.#drawRows();
  }

  /** Once found, a width stays, so that columns don't shift as the user types. @param {Column} column @param {number} at */
  #fit(column, at) {
    const known = this.#fitted.get(column.label);
    if (known) return known;
    const cells = this.table.rows.slice(0, ROWS_MEASURED).map((row) => row.cells[at].length);
    const lengths = cells.filter(Boolean).sort((a, b) => a - b);
    const usual = lengths[Math.floor(lengths.length * 0.9)] ?? 0;
    const least = { title: 150, text: 260, flavour: 160, back: 160 }[column.role] ?? 70;
    const letters = usual > 26 ? Math.max(26, usual / 1.8) : usual;
    const own = pickerOf(column) ? (usual ? 128 : 84) : letters * 7 + 20;
    const heading = Math.max(column.label.length * 7.6, described(column).name.length * 5.8) + 36;
    const width = Math.round(Math.min(320, Math.max(least, own, heading)));
    this.#fitted.set(column.label, width);
    return width;
  }

  /** @param {Element} element @param {unknown[]} look */
  #changes(element, ...look) {
    const key = JSON.stringify(look);
    return this.#showing.get(element) !== key && Boolean(this.#showing.set(element, key));
  }

  #drawHead() {
    const { columns, lock } = this.table;
    if (this.#changes(this.#head, columns, lock)) {
      const add = { type: "button", class: "add-column", hidden: Boolean(lock) };
      this.#head.replaceChildren(
        html("div", { class: "corner", title: "Select everything" }),
        ...columns.map(heading),
        html(
          "button",
          { ...add, title: "Add a column", "aria-label": "Add a column" },
          symbol("add"),
        ),
      );
    }
    const chosen = this.selection.columns;
    for (const [at, column] of columns.entries()) {
      const element = this.#head.children[at + 1];
      const problems = this.faults.at(HEADER, at);
      const help = [described(column).help, ...problems.map(({ message }) => message)];
      element.classList.toggle("chosen", chosen.includes(at));
      element.setAttribute("data-fault", worstOf(problems));
      element.setAttribute("title", help.join("\n\n"));
    }
  }

  #drawRows() {
    const { scrollTop, clientHeight } = this.element;
    const { shown } = this.selection;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const last = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    const earlier = this.#lines;
    this.#lines = new Map();
    for (let line = first; line < Math.min(last, shown.length); line++) {
      const old = earlier.get(line);
      const parts = old?.cells.length === this.widths.length ? old : this.#newLine(line);
      this.#lines.set(line, parts);
      this.#drawRow(parts, shown[line]);
    }
    const elements = [...this.#lines.values()].map(({ element }) => element);
    refill(this.#rows, elements);
  }

  /** @param {number} line */
  #newLine(line) {
    const cells = this.widths.map(() => html("div", { role: "gridcell" }));
    const about = {
      role: "row",
      "aria-rowindex": line + 2,
      style: { top: `${line * ROW_HEIGHT}px` },
    };
    return { cells, element: html("div", about, html("div", { role: "rowheader" }), cells) };
  }

  /** @param {{element: HTMLElement, cells: HTMLElement[]}} parts @param {number} row */
  #drawRow({ element, cells }, row) {
    const { table, selection, faults } = this;
    const [written, home] = [table.rows[row], table.homeOf(row)];
    const number = element.children[0];
    const problems = faults.at(row);
    const line = written?.line ? `, row ${written.line}` : "";
    const origin = table.homes.length > 1 && `Written in ${home.name}${line}`;
    const about = [NOTES[written?.note], ...problems.map(({ message }) => message), origin];
    element.dataset.row = String(row);
    element.classList.toggle("unprinted", Boolean(written?.note));
    element.classList.toggle("first-of-file", row > 0 && table.homeOf(row - 1) !== home);
    number.classList.toggle("chosen", selection.has(row, selection.active.column));
    if (this.#changes(number, row, Boolean(written), about)) {
      number.replaceChildren(written ? String(row + 1) : symbol("add"));
      number.setAttribute("data-fault", worstOf(problems));
      number.setAttribute("title", about.filter(Boolean).join("\n\n"));
    }
    const first = Math.max(0, table.columnFor("title"));
    for (const [at, cell] of cells.entries()) {
      const [column, text] = [table.columns[at], table.cell(row, at)];
      const own = problems.length ? faults.at(row, at) : [];
      const messages = own.map(({ message }) => message).join("\n\n");
      const invitation = written ? table.titleOf(row) : `Add a ${table.noun}…`;
      const hint = at === first && !text ? invitation : "";
      cell.ariaSelected = String(selection.has(row, at));
      if (!this.#changes(cell, text, column.role, column.label, messages, hint, home)) continue;
      const picker = pickerOf(column);
      cell.dataset.role = column.role;
      cell.dataset.fault = worstOf(own);
      cell.title = messages;
      const words = picker === "picture" ? text.replace(/^.*[/\\]/, "") : text;
      const parts = [
        picker && text && cellArt(picker, text, home.name),
        html("span", { class: hint ? "words hint" : "words" }, words.slice(0, LONGEST_SHOWN), hint),
        picker && !home.lock && html("span", { class: "pick", title: "Choose…" }, symbol("down")),
      ];
      cell.replaceChildren(...parts.filter((part) => part instanceof Node));
    }
  }
}

/** @param {Column} column @param {number} at */
function heading(column, at) {
  const opener = { type: "button", tabindex: -1, "aria-label": `Options for ${column.label}` };
  return html(
    "div",
    { role: "columnheader", "data-column": at, "data-role": column.role },
    html("b", {}, column.label),
    html("small", { class: column.remark && "remarked" }, described(column).name),
    html("button", opener, symbol("down")),
    html("i", { class: "resize" }),
  );
}
