// The map on its desk. It turns a mouse, fingers and keys into the strokes that a tool takes.

import { html, refill, svg } from "../../preview/elements.js";
import { apart } from "./cells.js";
import { MapCamera } from "./map_camera.js";
import { mark, selectionMarks } from "./marks.js";

/** @import {Point, Spot} from "./cells.js" */
/** @import {MapModel, View} from "./model.js" */
/**
 * What a tool does from a press to its release.
 * @typedef {object} Stroke
 * @property {(spot: Spot) => void} [move]
 * @property {() => (SVGElement | false | undefined)[]} [marks]
 * @property {(hasMoved: boolean) => unknown} finish
 * @property {boolean} [pans] Whether dragging moves the view instead.
 */
/**
 * @typedef {object} Tool
 * @property {(spot: Spot, slack: number) => Stroke | undefined} press `slack` is a near miss, in mm.
 * @property {() => string} advice
 * @property {(spot: Spot) => (SVGElement | false | undefined)[]} [hover] By default, the cell.
 * @property {() => (SVGElement | false | undefined)[]} [held] What it has in hand between strokes.
 * @property {() => "always" | "too" | undefined} [sides] Whether it takes cells' sides.
 * @property {boolean} [takesMissing]
 * @property {(key: string) => boolean} [takeKey]
 */

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const [SLACK, STILL] = [14, 5];

/** @param {PointerEvent} event */
const onScreen = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

export class MapCanvas {
  #picture = html("img", { alt: "", draggable: "false" });
  #awaited = svg("g");
  #selection = svg("g");
  #live = svg("g");
  #overlay = svg("svg", { "aria-hidden": "true" }, this.#awaited, this.#selection, this.#live);
  #sheet = html("div", { class: "map-sheet" }, this.#picture, this.#overlay);
  element = html(
    "div",
    {
      class: "map-canvas",
      tabindex: 0,
      role: "application",
      "aria-label": "Map. Arrow keys move the cursor, Space clicks, and Shift with arrows drags.",
    },
    this.#sheet,
  );
  readout = html("output", { class: "map-readout" });
  /** Where the pointer or the keys' cursor is. @type {Spot | null} */
  #spot = null;
  /** The side that the keys' cursor is on, or -1. */
  #side = -1;
  #isByKeys = false;
  #isAway = true;
  /** @type {(Stroke & {start: Point, hasMoved: boolean}) | undefined} */
  #stroke;
  /** Each pointer that is down, and where it last was. @type {Map<number, Point>} */
  #pointers = new Map();
  #frame = 0;
  #shownId = "";

  /** @param {MapModel} map @param {() => Tool} tool @param {(share: number) => void} onZoom */
  constructor(map, tool, onZoom) {
    this.map = map;
    this.tool = tool;
    this.camera = new MapCamera(this.element, this.#sheet, onZoom);
    for (const name of ["marks", "choice"]) map.addEventListener(name, () => this.#drawSaved());
    const { element } = this;
    element.onpointerdown = (event) => this.#onDown(event);
    element.onpointermove = (event) => this.#onMove(event);
    element.onpointerup = (event) => this.#onUp(event);
    element.onpointercancel = (event) => this.#onUp(event);
    element.onpointerleave = () => this.#point(null);
    element.addEventListener("keydown", (event) => this.#onKey(event) && event.preventDefault());
    element.addEventListener("keyup", ({ key }) => {
      if (key === "Shift" && this.#isByKeys) this.#release();
    });
    element.onfocus = () => element.matches(":focus-visible") && this.#moveCursor();
    element.onblur = () => {
      if (this.#isByKeys) this.#release();
      this.#point(null);
    };
    element.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
  }

  /** Fetches a view's picture. What it gives puts that on show. @param {View} view */
  async load({ picture, box }) {
    const isSame = this.#picture.getAttribute("src") === picture;
    const next = isSame
      ? this.#picture
      : html("img", { alt: "", draggable: "false", src: picture });
    await next.decode().catch(() => {});
    return () => {
      if (next !== this.#picture) this.#picture.replaceWith(next);
      this.#picture = next;
      this.#overlay.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
      this.camera.hold(box);
      const { settings, cells } = this.map;
      const id = `${settings.id} ${cells.all.length} ${cells.size}`;
      if (id === this.#shownId) return;
      [this.#shownId, this.#spot, this.#stroke, this.#side] = [id, null, undefined, -1];
      this.camera.fit();
    };
  }

  /** Puts the keys' cursor on a cell. @param {Point} [cell] */
  goTo(cell) {
    if (!cell) return;
    this.#point(cell);
    this.element.focus();
    this.#moveCursor();
    this.camera.follow(cell);
  }

  #drawSaved() {
    refill(
      this.#awaited,
      this.map.awaited.all.flatMap((change) => change.mark ?? []),
    );
    this.#selection.replaceChildren(...selectionMarks(this.map));
    this.#drawLive();
  }

  #drawLive() {
    const [{ map }, spot, tool] = [this, this.#isAway ? null : this.#spot, this.tool()];
    const isOn = spot && map.view && spot.reach <= 1.6;
    const marks = [...(tool.held?.() ?? []), ...(this.#stroke?.marks?.() ?? [])];
    if (isOn && (!this.#stroke || this.#isByKeys)) {
      const own = mark(this.#isByKeys ? "cursor" : "hover", map.cells.outline([spot.cell]));
      marks.push(...(tool.hover?.(spot) ?? [own]), this.#isByKeys && own);
      if (this.#isByKeys && this.#cursorSide >= 0) {
        marks.push(mark("side", map.cells.edge(spot.cell, spot.side)));
      }
    }
    this.#live.replaceChildren(...marks.flatMap((each) => each || []));
    const words = isOn ? this.#describe(spot) : "";
    if (this.readout.value !== words) this.readout.value = words;
  }

  /** @param {Spot} spot */
  #describe({ cell, side }) {
    const { map } = this;
    const isSide = this.#isByKeys ? this.#cursorSide >= 0 : this.tool().sides?.() === "always";
    const key = map.terrainOf(cell);
    const terrain = map.view?.palette?.terrains.find((each) => each.key === key)?.title;
    const here = map.features.filter(
      ({ list, handles }) => list !== "lines" && handles.some((each) => apart(each, cell) < 0.1),
    );
    const address = isSide ? map.cells.sideOf(cell, side).address : cell.address;
    return [address, terrain, ...here.map(({ title }) => title)].filter(Boolean).join(" · ");
  }

  /** @param {Point | null} point */
  #point(point) {
    const [{ cells }, { takesMissing }, last] = [this.map, this.tool(), this.#spot];
    this.#isAway = !point;
    if (point && this.map.view) {
      // A quick drag has few events, and must not jump over cells.
      const isTraced = last && this.#stroke?.move && !this.#isByKeys;
      const steps = isTraced ? Math.ceil((6 * apart(last, point)) / cells.size) || 1 : 1;
      const from = last ?? point;
      for (let left = steps - 1; left >= 0; left--) {
        const x = point.x + ((from.x - point.x) * left) / steps;
        const y = point.y + ((from.y - point.y) * left) / steps;
        this.#spot = cells.spotAt({ x, y }, takesMissing);
        if (this.#stroke?.hasMoved) this.#stroke.move?.(this.#spot);
      }
    }
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#drawLive());
  }

  /** @param {Point} start On the screen. */
  #press(start = { x: 0, y: 0 }) {
    const slack = this.#isByKeys ? 0 : SLACK / this.camera.scale;
    const stroke = this.#spot && this.map.view && this.tool().press(this.#spot, slack);
    this.#stroke = stroke ? { ...stroke, start, hasMoved: false } : undefined;
    this.#drawLive();
  }

  #release(isWanted = true) {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    if (isWanted) stroke?.finish(stroke.hasMoved);
    this.#drawLive();
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    if (event.button > 1) return;
    event.preventDefault();
    this.element.focus({ preventScroll: true });
    this.element.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, onScreen(event));
    this.#isByKeys = false;
    this.#release(false);
    this.#point(this.camera.pointAt(event));
    if (this.#pointers.size === 1 && !event.button) this.#press(onScreen(event));
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const [now, last, stroke] = [
      onScreen(event),
      this.#pointers.get(event.pointerId),
      this.#stroke,
    ];
    if (stroke && !last) return;
    this.#isByKeys = false;
    if (stroke) stroke.hasMoved ||= apart(stroke.start, now) > STILL;
    if (stroke && !stroke.hasMoved) return;
    if (last) this.#pointers.set(event.pointerId, now);
    if (!last || (stroke && !stroke.pans)) return this.#point(this.camera.pointAt(event));
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const share = other ? 0.5 : 1;
    this.camera.pan((now.x - last.x) * share, (now.y - last.y) * share);
    if (!other) return;
    const middle = { clientX: (now.x + other.x) / 2, clientY: (now.y + other.y) / 2 };
    this.camera.zoom(apart(now, other) / (apart(last, other) || 1), this.camera.pointAt(middle));
  }

  /** @param {PointerEvent} event */
  #onUp({ pointerId, type }) {
    if (this.#pointers.delete(pointerId)) this.#release(type === "pointerup");
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    const [across, down] = [event.deltaX, event.deltaY].map(
      (by) => by * (event.deltaMode ? 20 : 1),
    );
    if (event.ctrlKey || event.metaKey) {
      this.camera.zoom(2 ** (-Math.max(-40, Math.min(40, down)) / 120), this.camera.pointAt(event));
    } else if (event.shiftKey && !across) this.camera.pan(-down, 0);
    else this.camera.pan(-across, -down);
  }

  get #cursorSide() {
    const sides = this.tool().sides?.();
    return sides ? Math.max(this.#side, sides === "always" ? 0 : -1) : -1;
  }

  /** @param {Point} [way] */
  #moveCursor(way) {
    const [{ cells, view }, { takesMissing }] = [this.map, this.tool()];
    if (!view) return;
    const from = (this.#spot ?? cells.spotAt(this.camera.middle)).cell;
    const cell = way ? cells.step(from, way, takesMissing) : from;
    this.#isByKeys = true;
    this.#point(this.#cursorSide < 0 ? cell : cells.sideOf(cell, this.#cursorSide, 0.95));
    if (way) this.camera.follow(cell);
  }

  /** Whether it took the key. @param {KeyboardEvent} event */
  #onKey({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
    if (ctrlKey || metaKey || altKey) return false;
    if (key === "Escape" && this.#stroke) this.#release(false);
    else if (this.#pointers.size) return false;
    else if (ARROWS[key]) {
      this.#moveCursor();
      if (shiftKey && !this.#stroke) this.#press();
      if (this.#stroke) this.#stroke.hasMoved = true;
      this.#moveCursor(ARROWS[key]);
    } else if (key === " ") {
      if (repeat) return true;
      this.#moveCursor();
      if (!this.#stroke) this.#press();
      this.#release();
    } else if (key.toLowerCase() === "r" && this.tool().sides?.()) {
      const next = this.#cursorSide + 1;
      this.#side = next < this.map.cells.sides.length ? next : -1;
      this.#moveCursor();
    } else return this.tool().takeKey?.(key) ?? false;
    return true;
  }
}
