// The Pieces tab: each design, under its component's title.

import { html, keptByKey, refill } from "./elements.js";
import { PiecePicture } from "./piece.js";

/** @typedef {import("./piece.js").Piece & {copies: number, faults: string[]}} Design */
/** @typedef {import("./piece.js").Side} Side */

function figure() {
  const picture = new PiecePicture();
  const caption = html("figcaption");
  const element = html("figure", {}, picture.element, caption);

  /**
   * @param {Design} design
   * @param {Side} side
   */
  function show(design, side) {
    const { name, label, copies, faults } = design;
    picture.outline(design, side);
    element.className = side;
    element.dataset.name = element.title = name;
    if (side === "back") return caption.replaceChildren("Back");
    element.classList.toggle("faulty", faults.length > 0);
    caption.replaceChildren(
      html("span", {}, label, copies > 1 && html("b", {}, `\u00a0×${copies}`)),
      ...faults.slice(0, 1).map((message) => html("p", { title: message }, message)),
    );
  }
  return { element, show, load: () => picture.load() };
}

function group() {
  const [heading, row] = [html("h2"), html("div", { class: "row" })];
  return {
    element: html("section", {}, heading, row),
    heading,
    row,
    figuresFor: keptByKey(figure),
  };
}

/**
 * A back that a run of pieces share is shown once, after the last of them.
 * @param {Design[]} designs
 * @returns {[Design, Side][]}
 */
function sidesOf(designs) {
  return designs.flatMap((design, index) => {
    const hasBack = design.back && design.back !== designs[index + 1]?.back;
    /** @type {Side[]} */
    const sides = hasBack ? ["front", "back"] : ["front"];
    return sides.map((side) => /** @type {[Design, Side]} */ ([design, side]));
  });
}

export function gallery() {
  const element = html("div", { class: "gallery" });
  const groupsFor = keptByKey(group);

  /**
   * @param {Design[]} designs
   * @returns {import("./pages.js").Picture[]}
   */
  function show(designs) {
    const titles = [...new Set(designs.map((design) => design.group))];
    const groups = groupsFor(titles);
    const pictures = groups.flatMap(({ heading, row, figuresFor }, place) => {
      const sides = sidesOf(designs.filter((design) => design.group === titles[place]));
      const figures = figuresFor(sides.map(([design, side]) => `${design.name} ${side}`));
      for (const [index, each] of figures.entries()) each.show(...sides[index]);
      const elements = figures.map((each) => each.element);
      heading.textContent = titles[place];
      refill(row, elements);
      return figures;
    });
    const sections = groups.map((each) => each.element);
    refill(element, sections);
    return pictures;
  }
  return { element, show };
}
