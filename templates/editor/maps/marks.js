// What is drawn over the map: strokes that kitgen has yet to draw, and what is selected.

import { svg } from "../../preview/elements.js";

/** @import {Point} from "./cells.js" */
/** @import {MapModel, Terrain} from "./model.js" */

const MOST_SYMBOLS = 150;

/** @param {string} look Its class. @param {string} d */
export const mark = (look, d) => svg("path", { class: look, d });

/** @param {string} look @param {Point} centre @param {number} r */
export const disc = (look, { x, y }, r) => svg("circle", { class: look, cx: x, cy: y, r });

/** Path data. @param {Point[]} points */
export const joined = (points) =>
  points.map(({ x, y }, index) => `${index ? "L" : "M"}${x} ${y}`).join("");

/** Cells of a terrain. A large area has only its colour. @param {MapModel} map @param {Point[]} cells @param {Terrain} terrain */
export function paintMark(map, cells, { fill, swatch }) {
  const side = 2.05 * Math.max(...map.cells.corners.flatMap(({ x, y }) => [x, y]));
  const size = { href: swatch, width: side, height: side };
  const symbols = cells
    .slice(-MOST_SYMBOLS)
    .map(({ x, y }) => svg("image", { ...size, x: x - side / 2, y: y - side / 2 }));
  return svg("g", {}, svg("path", { class: "paint", d: map.cells.outline(cells), fill }), symbols);
}

/** @param {MapModel} map */
export function selectionMarks({ selected, unit }) {
  if (!selected) return [];
  const { list, outline, handles } = selected;
  if (outline === undefined) return handles.map((handle) => disc("ring", handle, unit * 0.32));
  const corners = handles.filter(({ key }) => key !== "cells");
  return [
    mark(list === "zones" ? "area" : "glow", outline),
    ...corners.map((handle) => disc("handle", handle, unit * 0.12)),
  ];
}
