// Turns a mouse, pen or fingers on the canvas into selecting, dragging, panning and zooming.

import { enclosing, moving, movingInStack, resizing, turning, unstacked } from "./drags.js";
import { depthIn, holds } from "./geometry.js";
import { spaceOf } from "./model.js";

/** @import {Canvas} from "./canvas.js" */
/** @import {Drag} from "./drags.js" */
/** @import {Box, Point} from "./types.js" */

/**
 * @param {Canvas} canvas
 * @param {{offerToFree(box: Box): void, edit(): void, showMenu(at: {x: number, y: number}): void}} actions
 */
export function followPointer(canvas, actions) {
  const { element, model, camera } = canvas;
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {{event: PointerEvent, begin(): Drag | null, click(): void, cancel(): void, release(): void, drag?: Drag | null} | null} */
  let press = null;
  let holdsSpace = false;

  /** The topmost box that shows something there. A bare outline is hit only near its line. @param {Point} at */
  const boxAt = (at) => {
    const near = 4 / camera.scale;
    return model.boxes.findLast((box) => {
      if (!box.isDrawn || !(box.isSolid || box.isOutlined)) return false;
      const depth = depthIn(model.poseOf(box), spaceOf(box), at);
      return box.isSolid && !box.isLine ? depth >= 0 : Math.abs(depth) <= near;
    });
  };

  /** @param {Box} box */
  const coversFace = (box) =>
    holds(model.bounds(box), [0, 0, model.face?.width ?? 0, model.face?.height ?? 0]);

  /** @param {PointerEvent} event */
  const plan = (event) => {
    const at = canvas.onFace(event);
    const handle =
      event.target instanceof Element &&
      event.target.closest("[data-handle]")?.getAttribute("data-handle");
    const [only] = model.selected;
    if (event.button === 1 || holdsSpace) return { begin: () => null, click() {} };
    if (handle && only) {
      const [across, down] = handle.split(" ").map(Number);
      const begin = () =>
        handle === "turn" ? turning(canvas, only, at) : resizing(canvas, only, [across, down], at);
      return { begin, click() {} };
    }
    const hit = boxAt(at);
    // What is selected can be dragged from under a larger box, but not from under a smaller.
    const isOnSelection = model.selected.some(
      (box) =>
        !coversFace(box) &&
        depthIn(model.poseOf(box), spaceOf(box), at) >= 0 &&
        (!hit ||
          hit === box ||
          model.isInside(hit.name, box.name) ||
          hit.pose[2] * hit.pose[3] >= box.pose[2] * box.pose[3]),
    );
    const click = () =>
      event.shiftKey ? hit && model.toggle(hit.name) : model.select(hit ? [hit] : []);
    const begin = () => {
      if (!isOnSelection && (!hit || coversFace(hit))) {
        return event.pointerType === "touch"
          ? null
          : enclosing(canvas, at, event.shiftKey ? model.selection : []);
      }
      if (hit && !isOnSelection) model.select([hit]);
      const { selected } = model;
      if (selected.length === 1 && selected[0].stack)
        return movingInStack(canvas, selected[0], at, actions.offerToFree);
      const boxes = unstacked(model);
      return boxes.length ? moving(canvas, boxes, at) : { move() {}, drop() {} };
    };
    return { begin, click };
  };

  const end = () => {
    press?.release();
    press = null;
    canvas.mark({});
  };
  const cancel = () => {
    press?.cancel();
    end();
  };

  element.addEventListener("pointerdown", (event) => {
    element.classList.add("pressed");
    element.focus({ preventScroll: true });
    if (event.button > 1 || !model.face) return;
    pointers.set(event.pointerId, event);
    if (pointers.size > 1) return cancel();
    const before = new Map(model.poses);
    const putBack = () => {
      model.poses.clear();
      model.show(before);
    };
    press = { event, ...plan(event), cancel: putBack, release: model.hold() };
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return canvas.mark({ hover: boxAt(canvas.onFace(event)) });
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    if (other) {
      camera.zoom(apart(event, other) / (apart(last, other) || 1), camera.pointAt(other));
      return camera.pan((event.clientX - last.clientX) / 2, (event.clientY - last.clientY) / 2);
    }
    if (!press) return;
    if (press.drag === undefined) {
      if (apart(event, press.event) < (event.pointerType === "touch" ? 8 : 3)) return;
      press.drag = press.begin();
    }
    if (press.drag) press.drag.move(canvas.onFace(event), event);
    else camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
  });

  element.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    if (press?.drag) press.drag.drop(event);
    else if (press?.drag === undefined) press?.click();
    end();
  });
  element.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    cancel();
  });
  element.addEventListener("pointerleave", () => press || canvas.mark({}));
  element.addEventListener("blur", () => element.classList.remove("pressed"));
  element.addEventListener("dblclick", actions.edit);
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (press?.drag) return;
    const isLongPress = pointers.size > 0;
    pointers.clear();
    end();
    const hit = event.button === 2 || isLongPress ? boxAt(canvas.onFace(event)) : undefined;
    if (hit && !model.selection.some((name) => name === hit.name || model.isInside(hit.name, name)))
      model.select([hit]);
    actions.showMenu({ x: event.clientX, y: event.clientY });
  });

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode ? 20 : 1;
      if (event.ctrlKey || event.metaKey) {
        camera.zoom(
          Math.exp(-Math.max(-30, Math.min(30, event.deltaY * pixels)) / 150),
          camera.pointAt(event),
        );
      } else camera.pan(-event.deltaX * pixels, -event.deltaY * pixels);
    },
    { passive: false },
  );

  element.addEventListener("keydown", (event) => {
    if (event.key === " ") holdsSpace = true;
    else if (!press) return;
    else if (event.key === "Escape") cancel();
    event.preventDefault();
    event.stopPropagation();
  });
  for (const kind of ["keyup", "blur"]) {
    element.addEventListener(kind, () => {
      holdsSpace = false;
    });
  }
}

/** @param {PointerEvent} one @param {PointerEvent} other */
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
