// Poses, which are rectangles turned about their middles, and the matrices between them.

/** @import {Point, Pose, Rect} from "./types.js" */

const SMALLEST = 0.5;

/** From a pose's own measures, with 0 at its middle, to those around it. @param {Pose} pose */
export const frameOf = ([x, y, width, height, degrees]) =>
  new DOMMatrix().translate(x + width / 2, y + height / 2).rotate(degrees);

/** @param {DOMMatrix} matrix @param {Point} point @returns {Point} */
export const apply = ({ a, b, c, d, e, f }, [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/** A movement, as it is measured inside a matrix. @param {DOMMatrix} matrix @param {Point} by @returns {Point} */
export function within(matrix, [x, y]) {
  const { a, b, c, d } = matrix.inverse();
  return [a * x + c * y, b * x + d * y];
}

/** A point of a pose, from -1 to 1 each way. @param {Pose} pose @param {DOMMatrix} space @param {Point} at */
export const pointOf = (pose, space, [across, down]) =>
  apply(space.multiply(frameOf(pose)), [(across * pose[2]) / 2, (down * pose[3]) / 2]);

/** @type {Point[]} */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** @param {Pose} pose @param {DOMMatrix} space */
export const cornersOf = (pose, space) => CORNERS.map((at) => pointOf(pose, space, at));

/** @param {Point[]} points @returns {Rect} */
export function boundsOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

/** How far a point is inside a pose's edge; less than 0 outside. @param {Pose} pose @param {DOMMatrix} space @param {Point} point */
export function depthIn(pose, space, point) {
  const [x, y] = apply(space.multiply(frameOf(pose)).inverse(), point);
  return Math.min(pose[2] / 2 - Math.abs(x), pose[3] / 2 - Math.abs(y));
}

/** @param {Rect} outer @param {Rect} inner */
export const holds = (outer, inner) =>
  [0, 1].every(
    (axis) =>
      outer[axis] <= inner[axis] + 0.01 &&
      inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2] + 0.01,
  );

/** @param {Pose} pose @param {DOMMatrix} space @param {Point} by On the face. @returns {Pose} */
export function moved([x, y, width, height, degrees], space, by) {
  const [across, down] = within(space, by);
  return [x + across, y + down, width, height, degrees];
}

/**
 * The pose with one of its handles dragged, and the opposite one left where it was.
 * @param {Pose} pose @param {DOMMatrix} space @param {Point} handle @param {Point} by On the face.
 * @param {boolean} inProportion @returns {Pose}
 */
export function resized(pose, space, handle, by, inProportion) {
  const [, , width, height, degrees] = pose;
  const pull = within(space.multiply(frameOf(pose)), by);
  let size = [width, height].map((old, axis) =>
    handle[axis] ? Math.max(SMALLEST, old + handle[axis] * pull[axis]) : old,
  );
  if (inProportion && width > 0 && height > 0) {
    const scales = [size[0] / width, size[1] / height].filter((_, axis) => handle[axis]);
    size = [width, height].map((old) => old * Math.max(...scales));
  }
  const [x, y] = apply(frameOf(pose), [
    (handle[0] * (size[0] - width)) / 2,
    (handle[1] * (size[1] - height)) / 2,
  ]);
  return [x - size[0] / 2, y - size[1] / 2, size[0], size[1], degrees];
}

/** What takes a picture drawn at one pose to another, inside its own slant. @param {Pose} from @param {Pose} to @param {boolean} stretches */
export function between(from, to, stretches) {
  const scale = (/** @type {number} */ axis) =>
    stretches && from[axis] > 0 ? to[axis] / from[axis] : 1;
  const upright = frameOf([from[0], from[1], from[2], from[3], 0]);
  const slant = from[4] % 90 ? upright.multiply(frameOf(from).inverse()) : new DOMMatrix();
  return slant
    .multiply(frameOf(to))
    .scale(scale(2), scale(3))
    .multiply(frameOf(from).inverse())
    .multiply(slant.inverse());
}

/** @param {number} number */
export const short = (number) => String(Math.round(number * 100) / 100);
