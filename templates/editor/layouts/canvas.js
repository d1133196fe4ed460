// The face on its desk, at some zoom, with its guides and the handles of what is selected.

import { html, svg } from "../../preview/elements.js";
import { Camera } from "../camera.js";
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

const AROUND = 44;
const LIMITS = {
  scale: { least: 0.1, fitted: 5, most: 32 },
  spare: { x: 2 * AROUND, y: 2.5 * AROUND },
  lower: AROUND / 4,
  inSight: { start: AROUND, end: AROUND },
};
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

export class Canvas {
  /** @type {Marks} */
  #marks = {};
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
  camera = new Camera(this.element, LIMITS);

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    model.on(["view"], () => this.#drawFace());
    model.on(["poses"], () => this.#movePictures());
    model.on(["selection", "poses"], () => this.#drawOverlay());
    this.camera.addEventListener("move", () => {
      this.#world.setAttribute("transform", String(this.#toScreen));
      this.#drawOverlay();
    });
  }

  /** A pointer's place on the face. @param {{clientX: number, clientY: number}} event @returns {Point} */
  onFace(event) {
    const { x, y } = this.camera.pointAt(event);
    return [x, y];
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
    const { origin, scale } = this.camera;
    return new DOMMatrix().translate(origin.x, origin.y).scale(scale);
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
    this.camera.box = { x: 0, y: 0, width: face.width, height: face.height, bleed: face.bleed };
    if (size !== this.#size) this.camera.fit();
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
        : (at[0] && at[1]) || (!box.isSquare && pose[at[0] ? 3 : 2] * this.camera.scale > 22);
    const isSmall = Math.min(pose[2], pose[3]) * this.camera.scale < 44 && !box.isLine;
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
    const [x, y] = apply(frame, [0, -pose[3] / 2 - TURNER_GAP / this.camera.scale]);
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
