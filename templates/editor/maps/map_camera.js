// The camera of the Maps canvas, which moves and sizes the sheet that the map is on.

import { Camera, TRUE_SIZE } from "../camera.js";

/** @import {Box, Point} from "../camera.js" */

const AROUND = 40;
const LIMITS = {
  scale: { least: 0.02, fitted: 2, most: 8 },
  spare: { x: AROUND, y: 2.5 * AROUND },
  lower: 0,
  inSight: { start: 2 * AROUND, end: AROUND },
};
const SHARPEN_AFTER = 200;

export class MapCamera extends Camera {
  // A large map is slow to draw, so while it is being zoomed its last drawing is only stretched.
  #stretchedFrom = 0;
  #sharpening = 0;

  /** @param {HTMLElement} frame @param {HTMLElement} sheet @param {(share: number) => void} onZoom */
  constructor(frame, sheet, onZoom) {
    super(frame, LIMITS);
    this.sheet = sheet;
    this.onZoom = onZoom;
    this.addEventListener("move", () => this.#place());
  }

  /** @param {Box} box What the sheet shows. */
  hold(box) {
    this.box = box;
    this.#place();
  }

  /** @override @param {number} factor @param {Point} [about] */
  zoom(factor, about) {
    this.#stretchedFrom ||= this.scale;
    super.zoom(factor, about);
    this.pan(0, 0);
    clearTimeout(this.#sharpening);
    this.#sharpening = setTimeout(() => {
      this.#stretchedFrom = 0;
      this.#place();
    }, SHARPEN_AFTER);
  }

  /** Pans as little as will bring a point into view. @param {Point} point */
  follow({ x, y }) {
    const shift = (/** @type {number} */ at, /** @type {number} */ room) =>
      Math.max(AROUND, Math.min(room - AROUND, at)) - at;
    const across = shift(this.origin.x + x * this.scale, this.frame.clientWidth);
    const down = shift(this.origin.y + y * this.scale, this.frame.clientHeight);
    if (across || down) this.pan(across, down);
  }

  #place() {
    const [{ x, y, width, height }, { style }] = [this.box, this.sheet];
    const [left, top] = [this.origin.x + x * this.scale, this.origin.y + y * this.scale];
    const drawnScale = this.#stretchedFrom || this.scale;
    style.width = `${Math.round(width * drawnScale)}px`;
    style.height = `${Math.round(height * drawnScale)}px`;
    style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px) scale(${this.scale / drawnScale})`;
    this.onZoom(this.scale / TRUE_SIZE);
  }
}
