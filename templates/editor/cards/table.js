// One table's rows and columns. A change shows at once, and kitgen's own reading follows it.

import { get } from "../server.js";
import { command, remember, state } from "../store.js";

/** @typedef {import("../store.js").KeyPath} KeyPath */
/**
 * A deck or a set. With no `id`, its rows are the section's `entries` that are one design each.
 * @typedef {{section: string, id: string, title: string, rows: number, sheet: string | null,
 *   entries?: string[]}} CardSet
 */
/**
 * Each path leads from a row to its cell. A `position` is a column's place in the spreadsheet.
 * @typedef {{label: string, role: string, in_scenario: KeyPath | null, in_sheet: KeyPath | null,
 *   position: number | null, remark: string}} Column
 */
/** @typedef {{name: string, path: KeyPath, lock: string, is_csv: boolean}} Home A file's rows. */
/**
 * `key` is its place in its home, or "" until kitgen has read it as a row, and `note` says why it isn't printed.
 * @typedef {{cells: string[], home: number, key: string | number, line: number, note: string}} Row
 */
/** @typedef {[row: number, texts: Record<string, string>][]} Cells By their columns' labels. */

/** @type {Record<string, string>} */
const NOUNS = { decks: "card", markers: "marker", counters: "counter", units: "unit" };

/** It sends "change" when its rows or columns do, and "load" when they come from the files. */
export class Table extends EventTarget {
  /** @type {Column[]} */
  columns = [];
  /** @type {Row[]} */
  rows = [];
  /** The scenario, and then any spreadsheet. @type {Home[]} */
  homes = [];
  /** Columns that kitgen knows, and that this table lacks. @type {string[]} */
  offered = [];
  hasFields = true;
  source = "";
  fault = "";
  /** Settles when every change so far is in the files. @type {Promise<unknown>} */
  saved = Promise.resolve();
  #unsaved = 0;
  #changes = 0;
  /** @type {{key: string, done: Promise<void>} | undefined} */
  #loading;

  /** @param {CardSet} set */
  constructor(set) {
    super();
    this.set = set;
    this.address = { section: set.section, id: set.id };
    this.noun = NOUNS[set.section] ?? "face";
    // A column of the scenario is written only while it has values, so the page keeps their order.
    const first = /** @type {{also: string[], widths: Record<string, number>}} */ ({
      also: [],
      widths: {},
    });
    this.kept = remember(`table ${set.section} ${set.id}`, first);
  }

  /** Why no row can be added, if none can. */
  get lock() {
    return this.homes.at(-1)?.lock ?? "";
  }

  /** A row past the end is a new one. @param {number} row */
  homeOf(row) {
    return this.homes[this.rows[row]?.home ?? this.homes.length - 1];
  }

  /** @param {number} row @param {number} column */
  cell(row, column) {
    return this.rows[row]?.cells[column] ?? "";
  }

  /** -1, if there is none. @param {string} role */
  columnFor(role) {
    return this.columns.findIndex((column) => column.role === role);
  }

  /** @param {number} row */
  titleOf(row) {
    const key = this.set.id ? "" : String(this.rows[row]?.key ?? "").replaceAll("_", " ");
    return this.cell(row, this.columnFor("title")) || key.replace(/^./, (c) => c.toUpperCase());
  }

  /** Reads the files. While a change is on its way, what they hold is out of date already. */
  load() {
    const { also } = this.kept;
    const [changes, key] = [this.#changes, JSON.stringify([state.revision, this.#changes])];
    if (this.#unsaved) return Promise.resolve();
    if (this.#loading?.key !== key) {
      const done = get("cards/table", { ...this.address, also }).then((answer) => {
        if (this.#loading?.key === key && changes === this.#changes) this.#take(answer);
      });
      this.#loading = { key, done };
      done.catch(() => {
        this.#loading = undefined;
      });
    }
    return this.#loading.done;
  }

  /** @param {string} label For undo. @param {Cells} cells */
  setCells(label, cells) {
    const labels = this.columns.map((column) => column.label);
    const differs = (/** @type {Cells[0]} */ [row, texts]) =>
      Object.entries(texts).some(([name, text]) => this.cell(row, labels.indexOf(name)) !== text);
    if (!cells.some(differs)) return Promise.resolve(null);
    for (const [row, texts] of cells) {
      this.rows[row] ??= this.#newRow(this.homes.length - 1);
      const own = this.rows[row].cells;
      for (const [index, name] of labels.entries()) {
        if (Object.hasOwn(texts, name)) own[index] = texts[name];
      }
      if (this.rows[row].note === "blank") Object.assign(this.rows[row], { note: "", key: "" });
    }
    return this.change(label, { op: "set", cells });
  }

  /** @param {number} at @param {number} count */
  insertRows(at, count) {
    const home = this.rows[at]?.home ?? this.homes.length - 1;
    this.rows.splice(at, 0, ...Array.from({ length: count }, () => this.#newRow(home)));
    return this.change(`Add ${this.counted(count)}`, { op: "insert_rows", at, count });
  }

  /** @param {number[]} rows In order, as for each method here. */
  removeRows(rows) {
    const gone = new Set(rows);
    this.rows = this.rows.filter((_, index) => !gone.has(index));
    return this.change(`Delete ${this.counted(rows.length)}`, { op: "remove_rows", rows });
  }

  /** @param {number[]} rows */
  duplicateRows(rows) {
    const before = [...this.rows];
    for (const home of [1, 0]) {
      const own = rows.filter((row) => before[row].home === home);
      const copies = own.map((row) => ({ ...structuredClone(before[row]), key: "" }));
      this.rows = this.rows.toSpliced((own.at(-1) ?? 0) + 1, 0, ...copies);
    }
    return this.change(`Duplicate ${this.counted(rows.length)}`, { op: "duplicate_rows", rows });
  }

  /** @param {number[]} rows @param {number} to They go above this row. */
  moveRows(rows, to) {
    const moving = new Set(rows);
    const others = this.rows.filter((_, index) => !moving.has(index));
    const start = to - rows.filter((row) => row < to).length;
    this.rows = others.toSpliced(start, 0, ...rows.map((row) => this.rows[row]));
    this.change(`Move ${this.counted(rows.length)}`, { op: "move_rows", rows, to });
    return start;
  }

  /** Has kitgen make a change. Its answer, or null. @param {string} label @param {object} change */
  change(label, change) {
    this.#unsaved++;
    this.#changes++;
    const done = command("cards/change", { ...this.address, label, change, text: typed(change) });
    this.saved = done.then(() => this.#unsaved--);
    this.dispatchEvent(new Event("change"));
    return this.saved.then(() => this.load().catch(() => {})).then(() => done);
  }

  /** @param {number} count */
  counted(count) {
    return `${count.toLocaleString()} ${this.noun}${count === 1 ? "" : "s"}`;
  }

  /** @param {number} home @returns {Row} */
  #newRow(home) {
    return { cells: this.columns.map(() => ""), home, key: "", line: 0, note: "" };
  }

  /** @param {any} answer */
  #take({ has_fields: hasFields, ...answer }) {
    Object.assign(this, answer, { hasFields });
    this.kept.also = this.columns.filter((c) => c.position === null).map(({ label }) => label);
    this.dispatchEvent(new Event("load"));
    this.dispatchEvent(new Event("change"));
  }
}

/** What the user would have to type again, if a change were refused. @param {object} change */
function typed(change) {
  /** @type {Cells} */
  const cells = Reflect.get(change, "cells") ?? [];
  return cells.length === 1 ? Object.values(cells[0][1]).join("\t") : "";
}
