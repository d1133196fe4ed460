// One side of a piece, cut to its shape, with guides. It needs piece.css.

import { svg } from "./elements.js";

/**
 * A piece as `Gallery.piece` gives it. Lengths are millimetres.
 * @typedef {object} Piece
 * @property {string} name Its component's id and its own, as in `events.teddy`.
 * @property {string} group Its component's title.
 * @property {string} label
 * @property {number} width
 * @property {number} height
 * @property {number} bleed How far its pictures run past the cut.
 * @property {number} safe How far from the cut anything that matters must be.
 * @property {string} outline Path data, as are `holes` and `folds`.
 * @property {string} holes
 * @property {string} folds
 * @property {string} front A picture's address.
 * @property {string | null} back
 */

/** @typedef {"front" | "back"} Side */

let clipCount = 0;

/**
 * @param {Element} element
 * @param {Record<string, string | number>} attributes
 */
function change(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** What each image is showing, or is about to. @type {WeakMap<Element, Promise<void>>} */
const arrivals = new WeakMap();

/**
 * Gives an image another picture. The browser shows the old one until the new one has come.
 * @param {HTMLImageElement | SVGImageElement} image
 * @param {string} address
 * @returns {Promise<void>} Settles when this picture, or a later one, has come or has failed to.
 */
export function loadPicture(image, address) {
  const attribute = image instanceof HTMLImageElement ? "src" : "href";
  if (image.getAttribute(attribute) !== address) {
    const arrival = new Promise((done) => {
      const listening = new AbortController();
      for (const name of ["load", "error"]) {
        image.addEventListener(name, () => done(listening.abort()), { signal: listening.signal });
      }
    });
    arrivals.set(image, arrival);
    image.setAttribute(attribute, address);
  }
  return arrivals.get(image) ?? Promise.resolve();
}

/** Put its `element` on the page once, and `show` any number of pieces in it. */
export class PiecePicture {
  #clipId = `piece-cut-${clipCount++}`;
  #clip = svg("path", { "clip-rule": "evenodd" });
  #paper = svg("path", { class: "piece-paper", "fill-rule": "evenodd" });
  #image = svg("image");
  #trim = svg("path", { class: "piece-trim" });
  #safe = svg("path", { class: "piece-safe" });
  #address = "";

  /** Its units are millimetres, from the top left of the trimmed piece. */
  element = svg(
    "svg",
    { class: "piece", role: "img" },
    svg("clipPath", { id: this.#clipId }, this.#clip),
    this.#paper,
    svg("g", { class: "piece-art", "clip-path": `url(#${this.#clipId})` }, this.#image),
    this.#trim,
    this.#safe,
  );

  /**
   * @param {Piece} piece
   * @param {Side} [side]
   */
  show(piece, side = "front") {
    this.outline(piece, side);
    return this.load();
  }

  /**
   * The first half of `show`: it takes the piece's size and shape, but fetches nothing.
   * @param {Piece} piece
   * @param {Side} [side]
   */
  outline(piece, side = "front") {
    const { bleed, safe } = piece;
    const [width, height] = [piece.width + 2 * bleed, piece.height + 2 * bleed];
    const transform = side === "back" ? `matrix(-1 0 0 1 ${piece.width} 0)` : "scale(1)";
    const cut = { d: piece.outline + piece.holes, transform };
    const [across, down] = [piece.width, piece.height].map((length) => 1 - (2 * safe) / length);
    change(this.element, {
      viewBox: `${-bleed} ${-bleed} ${width} ${height}`,
      "aria-label": `${piece.label}, ${side}`,
    });
    this.element.style.setProperty("--piece-width", String(width));
    change(this.#clip, cut);
    change(this.#paper, cut);
    change(this.#image, { x: -bleed, y: -bleed, width, height });
    change(this.#trim, { ...cut, d: cut.d + piece.folds });
    change(this.#safe, {
      d: piece.outline,
      transform: `${transform} matrix(${across} 0 0 ${down} ${safe} ${safe})`,
    });
    this.#address = piece[side] ?? "";
  }

  /** The second half of `show`. A side with nothing printed on it is blank paper. */
  async load() {
    if (this.#address) await loadPicture(this.#image, this.#address);
    else this.#image.removeAttribute("href");
  }
}
