// Finds the cell of a table at which each of the game's problems lies.

/** @typedef {import("../checks.js").Problem} Problem */
/** @typedef {import("../store.js").KeyPath} KeyPath */
/** @typedef {import("./table.js").Table} Table */

export const HEADER = -1;
export const WHOLE_ROW = -1;

/** @param {KeyPath} path @param {KeyPath | null} start */
const startsWith = (path, start) => Boolean(start?.every((step, index) => path[index] === step));

/**
 * Gives the row and column at which something is written, if that is in this table.
 * @param {Table} table
 * @returns {(place: {name: string | null, path: KeyPath | null, line?: number, column?: number}) =>
 *   {row: number, column: number} | undefined}
 */
export function cellFinder({ homes, rows, columns }) {
  const byKey = new Map(rows.map((row, index) => [`${row.home} ${row.line || row.key}`, index]));
  return ({ name, path, line = 0, column = 0 }) => {
    const home = homes.findIndex((each) => each.name === name);
    if (home > 0 && homes[home].lock && line) {
      const own = columns.findIndex(({ position }) => position === column - 1);
      return { row: byKey.get(`${home} ${line}`) ?? HEADER, column: own };
    }
    if (home < 0 || !path || !startsWith(path, homes[home].path)) return undefined;
    const [key, ...inner] = path.slice(homes[home].path.length);
    const own = columns.findIndex((each) =>
      startsWith(inner, home ? each.in_sheet : each.in_scenario),
    );
    const row = byKey.get(`${home} ${key}`) ?? (home ? HEADER : undefined);
    return row === undefined ? undefined : { row, column: own };
  };
}

/** The problems of a table, by row and then by column. */
export class Faults {
  /** @type {Map<number, {column: number, problem: Problem}[]>} */
  #byRow = new Map();

  /** @param {Table} table @param {Problem[]} problems */
  find(table, problems) {
    this.#byRow = new Map();
    const cellAt = problems.length ? cellFinder(table) : () => undefined;
    for (const problem of problems) {
      const [own, piece] = [cellAt(problem), problem.subject && cellAt(problem.subject)];
      const cell = own ?? (piece && { row: piece.row, column: WHOLE_ROW });
      if (!cell) continue;
      const found = this.#byRow.get(cell.row) ?? [];
      this.#byRow.set(cell.row, [...found, { column: cell.column, problem }]);
    }
  }

  /** How many rows have any. */
  get rows() {
    return this.#byRow.size - Number(this.#byRow.has(HEADER));
  }

  /** With no column, all those of the row. @param {number} row @param {number} [column] */
  at(row, column) {
    return (this.#byRow.get(row) ?? [])
      .filter((each) => column === undefined || each.column === column)
      .map((each) => each.problem);
  }
}

/** @param {{severity: string}[]} problems */
export const worstOf = (problems) =>
  problems.some(({ severity }) => severity === "error") ? "error" : (problems[0]?.severity ?? "");
