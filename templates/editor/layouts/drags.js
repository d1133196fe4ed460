// What each kind of drag does as the pointer moves, and writes when it is let go.

import { notify } from "../dialogs.js";
import { apply, boundsOf, depthIn, holds, moved, pointOf, resized, short } from "./geometry.js";
import { spaceOf } from "./model.js";
import { snapped } from "./snapping.js";

/** @import {Canvas} from "./canvas.js" */
/** @import {Box, Point, Rect} from "./types.js" */
/**
 * Its points are on the face.
 * @typedef {{move(at: Point, keys: PointerEvent): void, drop(keys: PointerEvent): unknown}} Drag
 */

const SNAP_PIXELS = 6;

/** @param {Canvas} canvas @param {Box[]} boxes @param {Point} start @returns {Drag} */
export function moving(canvas, boxes, start) {
  const { model } = canvas;
  const poses = boxes.map((box) => model.poseOf(box));
  const [bounds, snap] = [model.bounds(...boxes), snapper(canvas, boxes)];
  return {
    move(at, keys) {
      const pull = from(start, at);
      const locked = keys.shiftKey ? Number(Math.abs(pull[0]) > Math.abs(pull[1])) : -1;
      if (locked >= 0) pull[locked] = 0;
      const { by, guides } = snap(bounds, pull, [locked !== 0, locked !== 1], keys);
      model.show(boxes.map((box, index) => [box, moved(poses[index], spaceOf(box), by)]));
      canvas.mark({
        guides,
        readout: `${short(bounds[0] + by[0])}, ${short(bounds[1] + by[1])} mm`,
      });
    },
    drop: () => model.place("Move", boxes),
  };
}

/**
 * Over its stack, a box changes places with the others. Anywhere else it would have to be freed.
 * @param {Canvas} canvas @param {Box} box @param {Point} start
 * @param {(box: Box) => void} offerToFree @returns {Drag}
 */
export function movingInStack(canvas, box, start, offerToFree) {
  const { model } = canvas;
  const free = moving(canvas, [box], start);
  /** @type {ReturnType<typeof slotAt>} */
  let slot;
  return {
    move(at, keys) {
      free.move(at, keys);
      slot = keys.ctrlKey || keys.metaKey ? undefined : slotAt(model.boxes, box, at);
      if (slot) canvas.mark({ slot: slot.line, readout: "Reorder" });
    },
    drop(keys) {
      if (keys.ctrlKey || keys.metaKey) return model.place("Free", [box], { op: "free" });
      if (!slot) return offerToFree(box);
      const parent = model.boxes[box.parent].name;
      return model.change(`Reorder ${box.name}`, [
        { op: "move", box: box.name, parent, before: slot.before },
      ]);
    },
  };
}

/** Another place in its stack, if the point is at one. @param {Box[]} boxes @param {Box} box @param {Point} at */
function slotAt(boxes, box, at) {
  const stack = boxes[box.parent];
  if (depthIn(stack.pose, spaceOf(stack), at) < -1) return undefined;
  const axis = box.stack === "down" ? 1 : 0;
  const along = apply(spaceOf(box).inverse(), at)[axis];
  const all = boxes.filter((each) => each.parent === box.parent);
  const others = all.filter((each) => each.name !== box.name);
  const passed = others.filter(({ pose }) => pose[axis] + pose[axis + 2] / 2 < along).at(-1);
  // The copies of a repeat stay together.
  const last = others.filter((each) => each.name === passed?.name).at(-1);
  const next = others.at(last ? others.indexOf(last) + 1 : 0);
  const beside = next ?? last;
  if (!beside || next === all.slice(all.indexOf(box)).find((each) => each.name !== box.name))
    return undefined;
  const side = next ? -1 : 1;
  const line = [-1, 1].map((end) =>
    pointOf(beside.pose, spaceOf(beside), axis ? [end, side] : [side, end]),
  );
  return { before: next?.name ?? null, line };
}

/** @param {Canvas} canvas @param {Box} box @param {Point} handle @param {Point} start @returns {Drag} */
export function resizing(canvas, box, handle, start) {
  const { model } = canvas;
  const [pose, space, snap] = [model.poseOf(box), spaceOf(box), snapper(canvas, [box])];
  const grip = pointOf(pose, space, handle);
  const outwards = from(pointOf(pose, space, [0, 0]), grip);
  const isSlanted = pose[4] % 90 !== 0 || Math.abs(space.a * space.b) > 1e-6;
  const axes = outwards.map((length) => !isSlanted && Math.abs(length) > 1e-6);
  return {
    move(at, keys) {
      const { by, guides } = snap([...grip, 0, 0], from(start, at), axes, keys);
      const now = resized(pose, space, handle, by, box.isSquare || (keys.shiftKey && !box.isLine));
      model.show([[box, now]]);
      canvas.mark({ guides, readout: `${short(now[2])} × ${short(now[3])} mm` });
    },
    drop: () => model.place("Resize", [box]),
  };
}

/** @param {Canvas} canvas @param {Box} box @param {Point} start @returns {Drag} */
export function turning(canvas, box, start) {
  const { model } = canvas;
  const [x, y, width, height, before] = model.poseOf(box);
  const middle = pointOf(model.poseOf(box), spaceOf(box), [0, 0]);
  const bearing = (/** @type {Point} */ at) =>
    (Math.atan2(at[1] - middle[1], at[0] - middle[0]) * 180) / Math.PI;
  return {
    move(at, keys) {
      const free = before + bearing(at) - bearing(start) + 720;
      const isNearEighth = Math.abs(free - Math.round(free / 45) * 45) < 3 && !keys.altKey;
      const step = keys.shiftKey ? 15 : isNearEighth ? 45 : 1;
      const degrees = (Math.round(free / step) * step) % 360;
      model.show([[box, [x, y, width, height, degrees]]]);
      canvas.mark({ readout: `${degrees > 180 ? degrees - 360 : degrees}°` });
    },
    drop: () => model.place("Rotate", [box]),
  };
}

/** Selects the boxes that lie wholly within a dragged rectangle. @param {Canvas} canvas @param {Point} start @param {string[]} kept @returns {Drag} */
export function enclosing(canvas, start, kept) {
  const { model } = canvas;
  const boxes = model.boxes.filter((box) => box.isDrawn && !box.copy);
  const bounds = boxes.map((box) => model.bounds(box));
  return {
    move(at) {
      const marquee = boundsOf([start, at]);
      const names = boxes
        .filter((_, index) => holds(marquee, bounds[index]))
        .map((box) => box.name);
      const outermost = names.filter((name) => !names.some((other) => model.isInside(name, other)));
      model.select([...kept, ...outermost]);
      canvas.mark({ marquee });
    },
    drop() {},
  };
}

/** The selected boxes that are free to move. It says so if some are not. @param {Canvas["model"]} model */
export function unstacked(model) {
  const stacked = model.selected.find((box) => box.stack);
  if (stacked) notify(`'${stacked.name}' stays where its stack puts it. Drag it alone to free it.`);
  return model.selected.filter((box) => !box.stack);
}

/** @param {Point} start @param {Point} end @returns {Point} */
const from = (start, end) => [end[0] - start[0], end[1] - start[1]];

/** @param {Canvas} canvas @param {Box[]} dragged */
function snapper({ model, camera: { scale } }, dragged) {
  const { width = 0, height = 0, safe = 0 } = model.face ?? {};
  const staysPut = (/** @type {Box} */ box) =>
    dragged.every(({ name }) => box.name !== name && !model.isInside(box.name, name));
  const isSeen = (/** @type {Box} */ box) => box.isDrawn && (box.isSolid || box.isOutlined);
  /** @type {Rect[]} */
  const targets = [
    [0, 0, width, height],
    [safe, safe, width - 2 * safe, height - 2 * safe],
    ...model.boxes
      .filter((box) => isSeen(box) && staysPut(box))
      .slice(0, 400)
      .map((box) => model.bounds(box)),
  ];
  const step = [0.1, 0.25, 0.5, 1].find((each) => each * scale >= 3) ?? 1;
  /** @param {Rect} bounds @param {Point} by @param {boolean[]} axes @param {PointerEvent} keys */
  return (bounds, by, axes, keys) =>
    model.settings.snaps && !keys.altKey
      ? snapped(bounds, by, targets, { reach: SNAP_PIXELS / scale, step, axes })
      : snapped(bounds, by, [], { reach: 0, step: 0.1, axes });
}
