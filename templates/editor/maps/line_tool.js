// Draws rivers, roads and the like. Each click adds an address, and kitgen finds the way between.

import { svg } from "../../preview/elements.js";
import { valueAt } from "../store.js";
import { apart } from "./cells.js";
import { disc, joined, mark } from "./marks.js";
import { appending } from "./model.js";

/** @import {KeyPath} from "../store.js" */
/** @import {Tool} from "./canvas.js" */
/** @import {Point, Spot, Stop} from "./cells.js" */
/** @import {MapModel} from "./model.js" */

/** How a kind of line runs, unless the user says otherwise. @param {string} kind */
export const usualWay = (kind) =>
  ["road", "trail", "railway"].includes(kind) ? "through" : "along";

/** The side, or for a line `through` cells the cell, unless it is leaving the map. @param {MapModel} map @param {string} way @param {Spot} spot */
export function stopAt({ cells }, way, { cell, side, reach }) {
  const leaves = way === "through" && reach > 0.9 && !cells.across(cell, side);
  return way === "along" || leaves ? cells.sideOf(cell, side) : cell;
}

/** @param {MapModel} map @returns {Tool} */
export function lineTool(map) {
  /** The line in hand. `unsaved` waits until it is a line. @type {{path?: KeyPath, last?: Stop, unsaved: Stop[]} | null} */
  let line = null;
  const { settings } = map;
  const isSide = (/** @type {Stop} */ stop) => stop.address.includes("/");

  // Undo may have shortened it, or taken it away.
  map.addEventListener("choice", () => {
    if (!map.isExtending || settings.tool !== "line") line = null;
    else if (!map.awaited.all.length && !line?.unsaved.length) {
      const { selected } = map;
      line = selected ? { path: selected.path, last: selected.handles.at(-1), unsaved: [] } : null;
    }
  });

  /** @param {Point[]} points */
  function sketch(points) {
    const dots = points.map((point) => disc("handle", point, map.unit * 0.09));
    return svg("g", {}, settings.way !== "around" && mark("sketch", joined(points)), dots);
  }

  function end() {
    const wasDrawing = Boolean(line);
    if (wasDrawing) map.choose({});
    return wasDrawing;
  }

  /** @param {Stop[]} stops */
  async function add(stops) {
    const [{ line: kind, way }, mapPath] = [settings, map.path];
    const own = line ?? { unsaved: [] };
    const shown = sketch([own.last ?? [], stops].flat());
    const isNew = !own.last;
    [own.last, own.unsaved] = [stops.at(-1), [...own.unsaved, ...stops]];
    line = own;
    if (isNew) map.choose({ selected: [] }, true);
    if (isNew && way === "through" && stops.length < 2) return;
    const addresses = own.unsaved.splice(0).map(({ address }) => address);
    const saving = map.save(`Draw a ${kind}`, { mark: shown }, (tree) => {
      if (own.path && valueAt(tree, [...own.path, way])) {
        return appending(tree, [...own.path, way], addresses).edits;
      }
      const lines = [...mapPath, "lines"];
      const { index, edits } = appending(tree, lines, [{ kind, [way]: addresses }]);
      own.path = [...lines, index];
      return edits;
    });
    if (way === "through" && isSide(stops[stops.length - 1])) end();
    const isSaved = await saving;
    if (isSaved && own.path && settings.tool === "line" && (!line || line === own)) {
      map.choose({ selected: own.path }, line === own);
    }
  }

  return {
    sides: () => (settings.way === "along" ? "always" : "too"),
    advice() {
      const { line: kind, way } = settings;
      if (map.isExtending)
        return `Click on. Click the last point again, or press Enter, to finish.`;
      if (way === "around") return `Click each cell that the ${kind} goes round.`;
      if (way === "along") return `Click the sides where the ${kind} starts, turns and ends.`;
      return `Click the cells where the ${kind} starts, turns and ends, or just off the map.`;
    },
    hover(spot) {
      const stop = stopAt(map, settings.way, spot);
      const outline = isSide(stop)
        ? mark("side", map.cells.edge(spot.cell, spot.side))
        : mark("hover", map.cells.outline([spot.cell]));
      return [outline, line?.last && sketch([line.last, stop])];
    },
    held: () => line?.unsaved.map((stop) => disc("handle", stop, map.unit * 0.12)) ?? [],
    takeKey: (key) => (key === "Enter" || key === "Escape") && end(),
    press(first) {
      if (first.reach > 3) return { pans: true, finish: (hasMoved) => hasMoved || end() };
      const stops = [stopAt(map, settings.way, first)];
      const isLast = (/** @type {Stop} */ stop, last = stops.at(-1)) =>
        last && apart(stop, last) < 0.1;
      return {
        marks: () => [sketch([line?.last ?? [], stops].flat())],
        // A drag takes only what it passes close to, and so leaves no spurs.
        move(spot) {
          const stop = stopAt(map, settings.way, spot);
          const isClose = apart(stop, spot) < map.unit * (isSide(stop) ? 0.2 : 0.42);
          if (!isClose || stops.slice(-2).some((last) => isLast(stop, last))) return;
          // Only its ends may be off the map.
          const isInner = stops.length > 1 || line?.last;
          if (settings.way === "through" && isInner && isSide(stops[stops.length - 1])) stops.pop();
          stops.push(stop);
        },
        finish(hasMoved) {
          if (line?.last && isLast(stops[0], line.last)) stops.shift();
          const isWhole = hasMoved && stops.length > 1 && !line;
          if (stops.length) add(stops);
          if (!stops.length || isWhole) end();
        },
      };
    },
  };
}
