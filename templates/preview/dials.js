// The Dial tab: each disc under its cover, to turn.

import { html, keptByKey, refill } from "./elements.js";
import { PiecePicture } from "./piece.js";

/** @typedef {import("./piece.js").Piece} Piece */
/** @typedef {{disc: Piece, cover: Piece, slots: number, wraps: boolean}} Dial */

function turnable() {
  /** @type {Dial} */
  let dial;
  // Turns are counted on past the last slot, so that the disc never spins back to wrap.
  let turns = 0;
  const [disc, cover] = [new PiecePicture(), new PiecePicture()];
  const [heading, readout] = [html("h2"), html("output")];
  const controls = [
    html("button", { type: "button", onclick: () => turn(-1) }, "Turn back"),
    html("button", { type: "button", onclick: () => turn(1) }, "Turn forward"),
    readout,
  ];
  const layers = html("div", { class: "layers" }, disc.element, cover.element);
  const element = html("section", { class: "dial" }, heading, html("p", {}, controls), layers);

  /** @param {number} by */
  function turn(by) {
    const { slots, wraps } = dial;
    turns = wraps ? turns + by : Math.max(0, Math.min(slots - 1, turns + by));
    disc.element.style.rotate = `${(-360 * turns) / slots}deg`;
    readout.value = `Slot ${(((turns % slots) + slots) % slots) + 1} of ${slots}`;
  }

  /** @param {Dial} latest */
  function show(latest) {
    dial = latest;
    heading.textContent = dial.disc.group;
    disc.outline(dial.disc);
    cover.outline(dial.cover);
    turn(0);
    return [disc, cover];
  }
  return { element, show };
}

export function dials() {
  const element = html("div", { class: "gallery" });
  const dialsFor = keptByKey(turnable);

  /**
   * @param {Dial[]} items
   * @returns {import("./pages.js").Picture[]}
   */
  function show(items) {
    const shown = dialsFor(items.map(({ disc }) => disc.name));
    const elements = shown.map((each) => each.element);
    refill(element, elements);
    return shown.flatMap((each, index) => each.show(items[index]));
  }
  return { element, show };
}
