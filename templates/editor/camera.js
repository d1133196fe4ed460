// Which part of a canvas is in view, and how large. The Layouts and Maps canvases each have one.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */
/**
 * Scales are shares of true size, and the rest are pixels.
 * @typedef {object} Limits
 * @property {{least: number, fitted: number, most: number}} scale `fitted` is the most for a fit.
 * @property {Point} spare The room that a fit leaves free.
 * @property {number} lower How far below the middle a fit puts it.
 * @property {{start: number, end: number}} inSight What a pan leaves in view, at each edge.
 */

/** Pixels in a millimetre at 100%. */
export const TRUE_SIZE = 96 / 25.4;

/** It sends "move". */
export class Camera extends EventTarget {
  /** Pixels in a millimetre. */
  scale = TRUE_SIZE;
  /** Where the drawing's 0, 0 is in the frame. */
  origin = { x: 0, y: 0 };
  /** What there is to see, in millimetres. A fit shows its `bleed` too. @type {Box & {bleed?: number}} */
  box = { x: 0, y: 0, width: 0, height: 0 };
  #isFitted = true;

  /** @param {HTMLElement} frame @param {Limits} limits */
  constructor(frame, limits) {
    super();
    this.frame = frame;
    this.limits = limits;
    new ResizeObserver(() => this.#isFitted && this.fit()).observe(frame);
  }

  /** A pointer's place on the drawing. @param {{clientX: number, clientY: number}} event @returns {Point} */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    const { x, y } = this.origin;
    return { x: (clientX - left - x) / this.scale, y: (clientY - top - y) / this.scale };
  }

  get middle() {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return this.pointAt({ clientX: left + width / 2, clientY: top + height / 2 });
  }

  fit() {
    const { clientWidth, clientHeight } = this.frame;
    if (!clientWidth || !this.box.width) return;
    const [{ x, y, width, height, bleed = 0 }, { scale, spare, lower }] = [this.box, this.limits];
    const across = (clientWidth - spare.x) / (width + 2 * bleed);
    const down = (clientHeight - spare.y) / (height + 2 * bleed);
    this.#setScale(Math.min(across, down, scale.fitted * TRUE_SIZE));
    const left = clientWidth / 2 - (x + width / 2) * this.scale;
    this.#moveTo(left, clientHeight / 2 - (y + height / 2) * this.scale + lower, true);
  }

  /** @param {number} factor @param {Point} [about] The point of the drawing that stays put. */
  zoom(factor, about = this.middle) {
    const before = this.scale;
    this.#setScale(before * factor);
    const shrunk = before - this.scale;
    this.#moveTo(this.origin.x + about.x * shrunk, this.origin.y + about.y * shrunk);
  }

  /** Some of the drawing always stays in sight. @param {number} across @param {number} down In pixels. */
  pan(across, down) {
    const { start, end } = this.limits.inSight;
    /** @param {number} at @param {number} size @param {number} room */
    const kept = (at, size, room) => Math.min(room - end, Math.max(start - size * this.scale, at));
    this.#moveTo(
      kept(this.origin.x + across, this.box.width, this.frame.clientWidth),
      kept(this.origin.y + down, this.box.height, this.frame.clientHeight),
    );
  }

  /** @param {number} wanted */
  #setScale(wanted) {
    const { least, most } = this.limits.scale;
    this.scale = Math.max(least * TRUE_SIZE, Math.min(most * TRUE_SIZE, wanted));
  }

  /** @param {number} x @param {number} y */
  #moveTo(x, y, isFitted = false) {
    [this.origin, this.#isFitted] = [{ x, y }, isFitted];
    this.dispatchEvent(new Event("move"));
  }
}
