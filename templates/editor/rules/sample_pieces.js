// A strip of the pieces that a page's entries print, over its form.

import { html, refill } from "../../preview/elements.js";
import { PiecePicture } from "../../preview/piece.js";
import { useStyles } from "../controls.js";
import { get } from "../server.js";
import { state } from "../store.js";

await useStyles("/preview/piece.css");

// The whole kit is drawn for them, so they wait for a pause in typing.
const PAUSE = 400;

export function samplePieces() {
  const element = html("div", {
    class: "rules-pieces",
    hidden: true,
    tabindex: 0,
    role: "group",
    "aria-label": "Pieces",
  });
  /** @type {PiecePicture[]} */
  const pictures = [];
  let [subject, asked, timer] = ["", "", 0];

  /** @param {string[] | null} components None for one piece of each, and null for no strip. */
  function show(components) {
    const isSame = subject === JSON.stringify(components);
    subject = JSON.stringify(components);
    const own = `${subject} ${state.revision}`;
    if (asked === own) return;
    asked = own;
    clearTimeout(timer);
    if (!isSame) element.replaceChildren();
    element.hidden = !components;
    if (components) timer = setTimeout(() => draw(components, own), isSame ? PAUSE : 0);
  }

  /** @param {string[]} component @param {string} own */
  async function draw(component, own) {
    /** @type {{pieces: import("../../preview/piece.js").Piece[]}} */
    const { pieces } = await get("forms/pieces", { component });
    if (asked !== own) return;
    const shown = pieces.map((piece, index) => {
      pictures[index] ??= new PiecePicture();
      const { element: picture } = pictures[index];
      picture.style.setProperty(
        "--piece-scale",
        `${Math.min(3, 150 / (piece.height + 2 * piece.bleed))}px`,
      );
      pictures[index].show(piece);
      return picture;
    });
    refill(element, shown);
  }
  return { element, show };
}
