// The face on its desk, at some zoom, with its guides and the handles of what is selected.

import { html, svg } from "../../preview/elements.js";
import { apply, between, cornersOf, frameOf, pointOf } from "./geometry.js";
import { spaceOf } from "./model.js";

/** @import {Model} from "./model.js" */
/** @import {Guide} from "./snapping.js" */
/** @import {Box, Face, Point, Rect} from "./types.js" */
/**
 * What a gesture shows over the face.
 * @typedef {object} Marks
 * @property {Box} [hover]
 * @property {Guide[]} [guides]
 * @property {Rect} [marquee]
 * @property {Point[]} [slot] Where a box would go in its stack.
 * @property {string} [readout]
 */

/** Pixels in a millimetre at 100%. */
export const TRUE_SIZE = 96 / 25.4;
const [LEAST_SCALE, MOST_SCALE] = [0.1 * TRUE_SIZE, 32 * TRUE_SIZE];
const AROUND = 44;
const TURNER_GAP = 24;
/** @type {Point[]} */
const HANDLES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const CURSORS = ["ew", "nwse", "ns", "nesw"];

/** It sends "zoom". */
export class Canvas extends EventTarget {
  scale = TRUE_SIZE;
  /** @type {Marks} */
  #marks = {};
  /** @type {Point} */
  #origin = [0, 0];
  #fits = true;
  #size = "";
  #picture = svg("g");
  #clip = svg("path");
  #paper = svg("path", { class: "paper" });
  #lifted = svg("g", { class: "lifted" });
  #guides = svg("g");
  #world = svg(
    "g",
    {},
    svg("clipPath", { id: "canvas-clip" }, this.#clip),
    this.#paper,
    svg("g", { "clip-path": "url(#canvas-clip)" }, this.#picture),
    this.#lifted,
    this.#guides,
  );
  #overlay = svg("g");
  /** @type {Set<Element>} */
  #moved = new Set();
  element = html(
    "div",
    {
      class: "canvas",
      tabindex: 0,
      role: "application",
      "aria-label": "Canvas. Arrow keys move the selected box. Press ? for the other keys.",
    },
    svg("svg", { "aria-hidden": "true" }, this.#world, this.#overlay),
  );

  /** @param {Model} model */
  constructor(model) {
    super();
    this.model = model;
    model.on(["view"], () => this.#drawFace());
    model.on(["poses"], () => this.#movePictures());
    model.on(["selection", "poses"], () => this.#drawOverlay());
    new ResizeObserver(() => this.#fits && this.fit()).observe(this.element);
  }

  /** A pointer's place on the face. @param {{clientX: number, clientY: number}} event @returns {Point} */
  onFace({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return apply(this.#toScreen.inverse(), [clientX - left, clientY - top]);
  }

  fit() {
    const { face } = this.model;
    const { clientWidth, clientHeight } = this.element;
    if (!face || !clientWidth) return;
    const scale = Math.min(
      (clientWidth - 2 * AROUND) / (face.width + 2 * face.bleed),
      (clientHeight - 2.5 * AROUND) / (face.height + 2 * face.bleed),
      5 * TRUE_SIZE,
    );
    this.scale = Math.max(LEAST_SCALE, scale);
    const spare = [clientWidth - face.width * this.scale, clientHeight - face.height * this.scale];
    this.#look([spare[0] / 2, spare[1] / 2 + AROUND / 4], true);
  }

  /** @param {number} factor @param {Point} [about] The point of the face that stays put. */
  zoom(factor, about = this.#middle) {
    const scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, this.scale * factor));
    const [x, y] = apply(this.#toScreen, about);
    this.scale = scale;
    this.#look([x - about[0] * scale, y - about[1] * scale]);
  }

  /** Some of the face always stays in sight. @param {number} across @param {number} down In pixels. */
  pan(across, down) {
    const { width = 0, height = 0 } = this.model.face ?? {};
    const kept = (
      /** @type {number} */ at,
      /** @type {number} */ size,
      /** @type {number} */ room,
    ) => Math.min(room - AROUND, Math.max(AROUND - size * this.scale, at));
    this.#look([
      kept(this.#origin[0] + across, width, this.element.clientWidth),
      kept(this.#origin[1] + down, height, this.element.clientHeight),
    ]);
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#drawOverlay();
  }

  drawGuides() {
    const { face, settings } = this.model;
    if (!face) return;
    const { width, height, bleed, safe, outline } = face;
    const withBleed = `M${-bleed} ${-bleed}H${width + bleed}V${height + bleed}H${-bleed}Z`;
    for (const path of [this.#clip, this.#paper])
      path.setAttribute("d", settings.guides ? withBleed : outline);
    const inset = `translate(${safe} ${safe}) scale(${1 - (2 * safe) / width} ${1 - (2 * safe) / height})`;
    const guides = [
      svg("path", { class: "bleed", d: withBleed + outline }),
      svg("path", { class: "cut", d: outline }),
      svg("path", { class: "safe-under", d: outline, transform: inset }),
      svg("path", { class: "safe", d: outline, transform: inset }),
    ];
    this.#guides.replaceChildren(...(settings.guides ? guides : []));
  }

  get #toScreen() {
    return new DOMMatrix().translate(...this.#origin).scale(this.scale);
  }

  /** @returns {Point} */
  get #middle() {
    const { clientWidth, clientHeight } = this.element;
    return apply(this.#toScreen.inverse(), [clientWidth / 2, clientHeight / 2]);
  }

  /** @param {Point} origin */
  #look(origin, fits = false) {
    [this.#origin, this.#fits] = [origin, fits];
    this.#world.setAttribute("transform", String(this.#toScreen));
    this.#drawOverlay();
    this.dispatchEvent(new Event("zoom"));
  }

  #drawFace() {
    const { face } = this.model;
    if (!face) return;
    // kitgen wrote it, with every word as outlines: it holds nothing of a user's own markup.
    const drawing = new DOMParser().parseFromString(face.svg, "image/svg+xml").documentElement;
    this.#picture.replaceChildren(...drawing.children);
    this.#picture.setAttribute("transform", `translate(${-face.bleed} ${-face.bleed})`);
    this.#movePictures();
    this.drawGuides();
    const size = `${face.width} ${face.height}`;
    if (size !== this.#size) this.fit();
    this.#size = size;
    this.mark({});
  }

  #movePictures() {
    for (const group of this.#moved) group.removeAttribute("transform");
    this.#moved.clear();
    this.#lifted.replaceChildren();
    for (const [box, pose] of this.model.poses) {
      const group = this.#picture.querySelector(`#box-${this.model.boxes.indexOf(box)}`);
      group?.setAttribute("transform", String(between(box.pose, pose, !box.isBareText)));
      if (!group) continue;
      this.#moved.add(group);
      // A copy over everything, so that it stays in sight as it passes behind other boxes.
      const [x, y, width, height, degrees] = box.pose;
      const unturned = frameOf([x, y, width, height, 0]).inverse();
      const slant = degrees % 90 ? frameOf(box.pose).multiply(unturned) : undefined;
      const about = { href: `#${group.id}`, opacity: box.stack ? 0.9 : 0.4 };
      this.#lifted.append(svg("use", { ...about, transform: spaceOf(box).multiply(slant) }));
    }
  }

  #drawOverlay() {
    const { face, selection, selected } = this.model;
    if (!face) return;
    const { hover, guides = [], marquee, slot, readout } = this.#marks;
    const only = selection.length === 1 ? selected.at(0) : undefined;
    const parent = only && face.boxes[only.parent];
    const copies = face.boxes.filter(
      (box) => selection.includes(box.name) && !selected.includes(box),
    );
    const parts = [
      ...this.#faults(face),
      parent && this.#outline(parent, "around"),
      ...copies.slice(0, 200).map((box) => this.#outline(box, "copy")),
      hover && this.#outline(hover, "hover"),
      ...selected.map((box) => this.#outline(box, box.isDrawn ? "chosen" : "chosen left-out")),
      ...guides.map(({ axis, at, from, to }) =>
        this.#shape(
          [from, to].map((end) => (axis ? [end, at] : [at, end])),
          "snap",
        ),
      ),
      slot && this.#shape(slot, "slot"),
      marquee && this.#shape(cornersOf([...marquee, 0], new DOMMatrix()), "marquee"),
      ...(only && !readout ? this.#handles(only) : []),
      selected.length > 0 &&
        this.#tag(selected, readout ?? only?.name ?? `${selected.length} boxes`),
    ];
    this.#overlay.replaceChildren(...parts.filter((part) => part instanceof Element));
  }

  /** @param {Face} face */
  #faults({ faults, boxes }) {
    const severities = new Map(faults.map((fault) => [fault.box, fault.severity]));
    const faulty = boxes.filter((box) => box.copy < 20 && severities.has(box.name));
    return faulty.map((box) => this.#outline(box, `faulty ${severities.get(box.name)}`));
  }

  /** @param {Point[]} points @param {string} kind */
  #shape(points, kind) {
    return svg("polygon", {
      class: kind,
      points: points.map((at) => apply(this.#toScreen, at)).join(" "),
    });
  }

  /** @param {Box} box @param {string} kind */
  #outline(box, kind) {
    return this.#shape(cornersOf(this.model.poseOf(box), spaceOf(box)), kind);
  }

  /** @param {Box[]} boxes @param {string} words */
  #tag(boxes, words) {
    const [left, top, width, height] = this.model.bounds(...boxes);
    const [x, y] = apply(this.#toScreen, [left + width / 2, top + height]);
    const wide = 6.4 * words.length + 12;
    return svg(
      "g",
      { class: "tag", transform: `translate(${x} ${y + 10})` },
      svg("rect", { x: -wide / 2, width: wide, height: 19, rx: 4 }),
      svg("text", { y: 13.5 }, words),
    );
  }

  /** @param {Box} box */
  #handles(box) {
    const pose = this.model.poseOf(box);
    const space = this.#toScreen.multiply(spaceOf(box));
    const frame = space.multiply(frameOf(pose));
    const along = pose[2] >= pose[3] ? 0 : 1;
    // On a small box, handles at the sides would leave nothing to drag it by.
    const fits = (/** @type {Point} */ at) =>
      box.isLine
        ? !at[1 - along]
        : (at[0] && at[1]) || (!box.isSquare && pose[at[0] ? 3 : 2] * this.scale > 22);
    const isSmall = Math.min(pose[2], pose[3]) * this.scale < 44 && !box.isLine;
    const handles = HANDLES.filter(fits).map((at) => {
      const [x, y] = pointOf(pose, space, at);
      const degrees = (Math.atan2(at[1], at[0]) + Math.atan2(frame.b, frame.a)) * (180 / Math.PI);
      const cursor = `${CURSORS[(Math.round(degrees / 45) + 16) % 4]}-resize`;
      const about = { "data-handle": at.join(" "), transform: `translate(${x} ${y})` };
      return svg(
        "g",
        { ...about, class: isSmall ? "handle small" : "handle", style: { cursor } },
        svg("circle", { class: "reach", r: 8 }),
        svg("rect", { x: -4, y: -4, width: 8, height: 8, rx: 1.5 }),
      );
    });
    const [x, y] = apply(frame, [0, -pose[3] / 2 - TURNER_GAP / this.scale]);
    const [x1, y1] = pointOf(pose, space, [0, -1]);
    const turner = svg(
      "g",
      { class: "handle turner", "data-handle": "turn", transform: `translate(${x} ${y})` },
      svg("circle", { class: "reach", r: 9 }),
      svg("circle", { r: 4.5 }),
    );
    return [svg("line", { class: "stem", x1, y1, x2: x, y2: y }), turner, ...handles];
  }
}
