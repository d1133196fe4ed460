// Looks things up among a map's cells. Their places, shape and neighbours all come from kitgen.

/** @typedef {{x: number, y: number}} Point Millimetres on the map. */
/**
 * `beside` has the index of the cell across each side, or -1.
 * @typedef {Point & {
 *   address: string, tile: number, column: number, row: number, beside: number[], index: number,
 *   isMissing?: boolean
 * }} Cell
 */
/**
 * A point, with the nearest cell and side. `reach` is 0 at the cell's middle, and 1 on its edge.
 * @typedef {Point & {cell: Cell, side: number, reach: number}} Spot
 */
/** @typedef {Point & {address: string}} Stop A cell or a side, as a line lists it. */

/** @param {Point} a @param {Point} b */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The first that scores least. @template T @param {Iterable<T>} things @param {(thing: T) => number} score */
export function least(things, score) {
  /** @type {T | undefined} */
  let best;
  let lowest = Infinity;
  for (const thing of things) {
    const own = score(thing);
    if (own < lowest) [best, lowest] = [thing, own];
  }
  return best;
}

export class Cells {
  /** @param {{size: number, corners: Point[], sides: string[], cells: Cell[]}} surface */
  constructor({ size, corners, sides, cells }) {
    this.size = size;
    this.corners = corners;
    this.sides = sides;
    this.all = cells.map((cell, index) => ({ ...cell, index }));
    this.middles = corners.map((corner, side) => {
      const next = corners[(side + 1) % corners.length];
      return { x: (corner.x + next.x) / 2, y: (corner.y + next.y) / 2 };
    });
  }

  /** @param {Point} point @returns {Spot} */
  spotAt(point, withMissing = false) {
    const { x, y } = point;
    const far = (/** @type {Cell} */ cell) =>
      cell.isMissing && !withMissing ? Infinity : (cell.x - x) ** 2 + (cell.y - y) ** 2;
    const cell = least(this.all, far) ?? this.all[0];
    const reaches = this.middles.map(
      (middle) => ((x - cell.x) * middle.x + (y - cell.y) * middle.y) / (this.size / 2) ** 2,
    );
    const reach = Math.max(...reaches);
    return { x, y, cell, side: reaches.indexOf(reach), reach };
  }

  /** @param {Cell} cell @param {number} side @param {number} [reach] @returns {Stop} */
  sideOf(cell, side, reach = 1) {
    const { x, y } = this.middles[side];
    const address = `${cell.address}/${this.sides[side]}`;
    return { x: cell.x + x * reach, y: cell.y + y * reach, address };
  }

  /** @param {Cell} cell @param {number} side */
  across(cell, side) {
    const other = this.all[cell.beside[side]];
    return other && !other.isMissing ? other : undefined;
  }

  /** @param {Cell} cell */
  around(cell) {
    return cell.beside.flatMap((_, side) => this.across(cell, side) ?? []);
  }

  /** The next cell for an arrow key. @param {Cell} from @param {Point} way */
  step(from, { x, y }, withMissing = false) {
    const cost = (/** @type {Cell} */ cell) => {
      const [across, down] = [cell.column - from.column, cell.row - from.row];
      const ahead = across * x + down * y;
      if (ahead <= 0 || (cell.isMissing && !withMissing)) return Infinity;
      return ahead + 3 * Math.abs(across * y + down * x);
    };
    return least(this.all, cost) ?? from;
  }

  /** Those of the rectangle with these corners. @param {Cell} a @param {Cell} b */
  between(a, b) {
    const isWithin = (/** @type {Cell} */ cell, /** @type {"column" | "row"} */ key) =>
      (cell[key] - a[key]) * (cell[key] - b[key]) <= 0;
    return this.all.filter((c) => !c.isMissing && isWithin(c, "column") && isWithin(c, "row"));
  }

  /** Path data. @param {Iterable<Point>} cells */
  outline(cells) {
    const own = (/** @type {Point} */ { x, y }) =>
      `M${this.corners.map((corner) => `${x + corner.x} ${y + corner.y}`).join("L")}Z`;
    return [...cells].map(own).join("");
  }

  /** Path data. @param {Cell} cell @param {number} side */
  edge({ x, y }, side) {
    const [a, b] = [this.corners[side], this.corners[(side + 1) % this.corners.length]];
    return `M${x + a.x} ${y + a.y}L${x + b.x} ${y + b.y}`;
  }
}
