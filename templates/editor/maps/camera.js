// Which part of the map is in view, and how large.

/** @import {Point} from "./cells.js" */

const TRUE_SIZE = 96 / 25.4;
const [LEAST_SCALE, MOST_SCALE] = [0.02 * TRUE_SIZE, 8 * TRUE_SIZE];
const AROUND = 40;
const SHARPEN_AFTER = 200;

export class Camera {
  /** Pixels in a millimetre. */
  scale = 1;
  #origin = { x: 0, y: 0 };
  #box = { x: 0, y: 0, width: 1, height: 1 };
  #isFitted = true;
  // A large map is slow to draw, so while it is being zoomed its last drawing is only stretched.
  #drawnScale = 1;
  #sharpening = 0;

  /** @param {HTMLElement} frame @param {HTMLElement} sheet @param {(share: number) => void} onZoom */
  constructor(frame, sheet, onZoom) {
    this.frame = frame;
    this.sheet = sheet;
    this.onZoom = onZoom;
    new ResizeObserver(() => this.#isFitted && this.fit()).observe(frame);
  }

  /** @param {Point & {width: number, height: number}} box What the sheet shows. */
  hold(box) {
    this.#box = box;
    this.#place();
  }

  fit() {
    const [{ clientWidth, clientHeight }, { x, y, width, height }] = [this.frame, this.#box];
    if (!clientWidth) return;
    const room = Math.min((clientWidth - AROUND) / width, (clientHeight - 2.5 * AROUND) / height);
    this.scale = Math.max(LEAST_SCALE, Math.min(room, 2 * TRUE_SIZE));
    this.#origin = {
      x: clientWidth / 2 - (x + width / 2) * this.scale,
      y: clientHeight / 2 - (y + height / 2) * this.scale,
    };
    this.#drawnScale = this.scale;
    this.#isFitted = true;
    this.#place();
  }

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  onMap({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    const { x, y } = this.#origin;
    return { x: (clientX - left - x) / this.scale, y: (clientY - top - y) / this.scale };
  }

  /** @param {number} factor @param {Point} [about] The point of the map that stays put. */
  zoom(factor, about = this.middle) {
    const before = this.scale;
    this.scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, before * factor));
    this.pan(about.x * (before - this.scale), about.y * (before - this.scale));
    clearTimeout(this.#sharpening);
    this.#sharpening = setTimeout(() => {
      this.#drawnScale = this.scale;
      this.#place();
    }, SHARPEN_AFTER);
  }

  get middle() {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return this.onMap({ clientX: left + width / 2, clientY: top + height / 2 });
  }

  /** Some of the map always stays in sight. @param {number} across @param {number} down In pixels. */
  pan(across, down) {
    const [{ width, height }, { clientWidth, clientHeight }] = [this.#box, this.frame];
    const { x, y } = this.#origin;
    this.#origin = {
      x: Math.min(clientWidth - AROUND, Math.max(2 * AROUND - width * this.scale, x + across)),
      y: Math.min(clientHeight - AROUND, Math.max(2 * AROUND - height * this.scale, y + down)),
    };
    this.#isFitted = false;
    this.#place();
  }

  /** Pans as little as will bring a point into view. @param {Point} point */
  follow({ x, y }) {
    const shift = (/** @type {number} */ at, /** @type {number} */ room) =>
      Math.max(AROUND, Math.min(room - AROUND, at)) - at;
    const across = shift(this.#origin.x + x * this.scale, this.frame.clientWidth);
    const down = shift(this.#origin.y + y * this.scale, this.frame.clientHeight);
    if (across || down) this.pan(across, down);
  }

  #place() {
    const [{ x, y, width, height }, { style }] = [this.#box, this.sheet];
    const [left, top] = [this.#origin.x + x * this.scale, this.#origin.y + y * this.scale];
    style.width = `${Math.round(width * this.#drawnScale)}px`;
    style.height = `${Math.round(height * this.#drawnScale)}px`;
    style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px) scale(${this.scale / this.#drawnScale})`;
    this.onZoom(this.scale / TRUE_SIZE);
  }
}
