// Draws a dragged box's edges and middle to those of the piece and of the other boxes.

/** @import {Point, Rect} from "./types.js" */
/** @typedef {{axis: number, at: number, from: number, to: number}} Guide A line to show. */

/** @param {Rect} rect @param {number} axis */
const linesOf = (rect, axis) => [0, 0.5, 1].map((share) => rect[axis] + share * rect[axis + 2]);

/**
 * A movement of some bounds, changed to meet the nearest line within reach, or else rounded.
 * @param {Rect} bounds @param {Point} by @param {Rect[]} targets
 * @param {{reach: number, step: number, axes: boolean[]}} options Other axes are only rounded.
 * @returns {{by: Point, guides: Guide[]}}
 */
export function snapped(bounds, by, targets, { reach, step, axes }) {
  const [across, down] = [0, 1].map((axis) => {
    // Staying level with where it began is as good as a line.
    let best = Math.abs(by[axis]) < reach / 2 ? 0 : Number.POSITIVE_INFINITY;
    for (const line of axes[axis] ? targets.flatMap((target) => linesOf(target, axis)) : []) {
      for (const own of linesOf(bounds, axis)) {
        if (Math.abs(line - own - by[axis]) < Math.abs(best - by[axis]) - 1e-6) best = line - own;
      }
    }
    return Math.abs(best - by[axis]) <= reach ? best : Math.round(by[axis] / step) * step;
  });
  /** @type {Rect} */
  const now = [bounds[0] + across, bounds[1] + down, bounds[2], bounds[3]];
  const guides = [0, 1]
    .filter((axis) => axes[axis])
    .flatMap((axis) => guidesTo(now, targets, axis));
  return { by: [across, down], guides };
}

/** @param {Rect} bounds @param {Rect[]} targets @param {number} axis @returns {Guide[]} */
function guidesTo(bounds, targets, axis) {
  return [...new Set(linesOf(bounds, axis))].flatMap((at) => {
    const met = targets.filter((rect) =>
      linesOf(rect, axis).some((line) => Math.abs(line - at) < 0.01),
    );
    const ends = [bounds, ...met].flatMap((rect) => linesOf(rect, 1 - axis));
    return met.length ? [{ axis, at, from: Math.min(...ends), to: Math.max(...ends) }] : [];
  });
}
