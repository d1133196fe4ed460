// Which of a table's rows are on show, and which cells are selected.

/** @typedef {import("./table.js").Table} Table */
/** @typedef {{row: number, column: number}} Spot A cell, by its place in the whole table. */

/** It sends "change" when either does, and "move" when the user has gone to another cell. */
export class Selection extends EventTarget {
  /** The rows on show. The last may be the one past the end, for a new row. @type {number[]} */
  shown = [];
  /** The cell that typing goes to. @type {Spot} */
  active = { row: 0, column: 0 };
  /** The opposite corner. @type {Spot} */
  far = { row: 0, column: 0 };
  words = "";
  onlyFaulty = false;
  showsFiltered = false;
  /** @type {(row: number) => boolean} */
  isFaulty = () => false;

  /** @param {Table} table */
  constructor(table) {
    super();
    this.table = table;
    let labels = table.columns.map(({ label }) => label);
    // The selection stays with its column, wherever that has moved.
    table.addEventListener("load", () => {
      const now = table.columns.map(({ label }) => label);
      const moved = (/** @type {Spot} */ { row, column }) => {
        const own = now.indexOf(labels[column]);
        return { row, column: own < 0 ? column : own };
      };
      [this.active, this.far, labels] = [moved(this.active), moved(this.far), now];
    });
  }

  /** @param {boolean} [keepsActive] So that a row doesn't vanish from a search as it is edited. */
  update(keepsActive = true) {
    const { rows, columns, lock } = this.table;
    const words = folded(this.words).split(/\s+/).filter(Boolean);
    const isNarrowed = words.length > 0 || this.onlyFaulty;
    const isWanted = (/** @type {number} */ row) => {
      if (rows[row].note === "filtered" && !this.showsFiltered) return false;
      if (!isNarrowed || (keepsActive && row === this.active.row)) return true;
      const text = folded([this.table.titleOf(row), ...rows[row].cells].join("\n"));
      return words.every((word) => text.includes(word)) && (!this.onlyFaulty || this.isFaulty(row));
    };
    this.shown = [...rows.keys()].filter(isWanted);
    if (!lock && !isNarrowed) this.shown.push(rows.length);
    const within = (/** @type {Spot} */ { row, column }) => ({
      row: this.shown[this.lineOf(row)] ?? 0,
      column: Math.max(0, Math.min(column, columns.length - 1)),
    });
    [this.active, this.far] = [within(this.active), within(this.far)];
    this.dispatchEvent(new Event("change"));
  }

  /** A row's place among those on show, or that of the next one that is. @param {number} row */
  lineOf(row) {
    const line = this.shown.findIndex((each) => each >= row);
    return line < 0 ? this.shown.length - 1 : line;
  }

  /** @param {Spot} active @param {Spot} [far] @param {boolean} [scrolls] */
  select(active, far = active, scrolls = true) {
    [this.active, this.far] = [active, far];
    this.dispatchEvent(new Event("change"));
    if (scrolls) this.dispatchEvent(new Event("move"));
  }

  /** @param {number} first @param {number} [last] */
  selectRows(first, last = first) {
    const far = { row: last, column: this.table.columns.length - 1 };
    this.select({ row: first, column: 0 }, far, false);
  }

  /** Goes by some lines and columns, as far as there are any. @param {number} down @param {number} across */
  step(down, across, extend = false) {
    const from = extend ? this.far : this.active;
    const clamp = (/** @type {number} */ value, /** @type {number} */ count) =>
      Math.max(0, Math.min(value, count - 1));
    const row = this.shown[clamp(this.lineOf(from.row) + down, this.shown.length)] ?? 0;
    const to = { row, column: clamp(from.column + across, this.table.columns.length) };
    this.select(extend ? this.active : to, to);
  }

  /** The selected rows that are on show, in order. */
  get rows() {
    const [first, last] = ordered(this.active.row, this.far.row);
    return this.shown.filter((row) => row >= first && row <= last);
  }

  /** As `rows`, without the one for a new row. */
  get writtenRows() {
    return this.rows.filter((row) => row < this.table.rows.length);
  }

  get columns() {
    const [first, last] = ordered(this.active.column, this.far.column);
    return [...this.table.columns.keys()].slice(first, last + 1);
  }

  /** @param {number} row @param {number} column */
  has(row, column) {
    const { active, far } = this;
    return (
      (row - active.row) * (row - far.row) <= 0 &&
      (column - active.column) * (column - far.column) <= 0
    );
  }
}

/** Without capitals or accents. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {number} one @param {number} other */
const ordered = (one, other) => [Math.min(one, other), Math.max(one, other)];
