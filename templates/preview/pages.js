// Whole pages, of sheets or of the booklet. Each keeps its place while its picture is replaced.

import { html, keptByKey, refill } from "./elements.js";
import { loadPicture } from "./piece.js";

/** @typedef {{label: string, picture: string, width: number, height: number, is_back?: boolean}} Page */
/** @typedef {{element: Element, load(): Promise<void>}} Picture Laid out, but not yet fetched. */

function figure() {
  const [image, caption] = [html("img"), html("figcaption")];
  const element = html("figure", { class: "page" }, image, caption);

  /** @param {Page} page */
  function show({ label, picture, width, height, is_back = false }) {
    element.classList.toggle("back", is_back);
    image.style.aspectRatio = `${width} / ${height}`;
    image.alt = caption.textContent = label;
    return { element, load: () => loadPicture(image, picture) };
  }
  return { element, show };
}

export function pages() {
  const element = html("div", { class: "pages" });
  const figuresFor = keptByKey(figure);

  /**
   * @param {Page[]} items
   * @returns {Picture[]}
   */
  function show(items) {
    const figures = figuresFor(items.map((_, index) => String(index)));
    const elements = figures.map((each) => each.element);
    refill(element, elements);
    return figures.map((each, index) => each.show(items[index]));
  }
  return { element, show };
}
