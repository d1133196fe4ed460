// The tools that change cells: brush, eraser, fill, and the one that leaves cells out.

import { notify } from "../dialogs.js";
import { command, valueAt } from "../store.js";
import { mark, paintMark } from "./marks.js";
import { appending } from "./model.js";

/** @import {Stroke, Tool} from "./canvas.js" */
/** @import {Cell, Spot} from "./cells.js" */
/** @import {MapModel, Terrain} from "./model.js" */

/** Says why, if it can't. @param {MapModel} map */
function canPaint({ view }) {
  if (view?.palette?.locked) notify(view.palette.locked);
  return !view?.palette?.locked;
}

/** @param {MapModel} map @param {Cell[]} cells @param {Terrain} terrain */
function paint(map, cells, terrain) {
  const addresses = cells.map(({ address }) => address);
  return map.awaited.add(
    {
      mark: paintMark(map, cells, terrain),
      paint: { cells: new Set(cells), key: terrain.key },
    },
    command("maps/paint", { id: map.settings.id, terrain: terrain.key, cells: addresses }),
  );
}

/**
 * A stroke that gathers the cells that it passes over.
 * @param {Spot} first @param {(cell: Cell) => Cell[]} take
 * @param {(cells: Cell[]) => SVGElement} show @param {(cells: Cell[]) => unknown} finish
 * @returns {Stroke}
 */
export function overCells(first, take, show, finish) {
  /** @type {Set<Cell>} */
  const cells = new Set();
  /** @type {SVGElement | undefined} */
  let shown;
  const move = (/** @type {Spot} */ { cell, reach }) => {
    const before = cells.size;
    for (const each of reach <= 1.05 ? take(cell) : []) cells.add(each);
    if (cells.size > before) shown = undefined;
  };
  const marks = () => {
    shown ??= show([...cells]);
    return [shown];
  };
  move(first);
  return { move, marks, finish: () => cells.size && finish([...cells]) };
}

/** @param {MapModel} map @param {boolean} erases @returns {Tool} */
export function brush(map, erases) {
  const under = (/** @type {Cell} */ cell) =>
    map.settings.isWide ? [cell, ...map.cells.around(cell)] : [cell];
  return {
    advice: () =>
      map.view?.palette?.locked ||
      (erases
        ? "Click or drag over cells to clear them."
        : `Click or drag to paint ${map.terrain?.title}.`),
    hover: ({ cell }) => [mark("hover", map.cells.outline(under(cell)))],
    press(spot) {
      const { terrains = [], clear } = map.view?.palette ?? {};
      const terrain = (erases && terrains.find(({ key }) => key === clear)) || map.terrain;
      const show = (/** @type {Cell[]} */ cells) => paintMark(map, cells, terrain);
      if (canPaint(map)) return overCells(spot, under, show, (cells) => paint(map, cells, terrain));
    },
  };
}

/** @param {MapModel} map @returns {Tool} */
export function fill(map) {
  /** @param {Cell} first */
  function area(first) {
    const [cells, key] = [new Set([first]), map.terrainOf(first)];
    for (const cell of cells) {
      for (const next of map.cells.around(cell)) if (map.terrainOf(next) === key) cells.add(next);
    }
    return [...cells];
  }
  return {
    advice: () =>
      map.view?.palette?.locked || `Click an area to fill it with ${map.terrain?.title}.`,
    press: ({ cell, reach }) => ({
      pans: true,
      finish: (hasMoved) =>
        !hasMoved && reach <= 1 && canPaint(map) && paint(map, area(cell), map.terrain),
    }),
  };
}

/** @param {MapModel} map @returns {Tool} */
export function leaveOut(map) {
  /** @param {Cell[]} cells @param {boolean} restores @param {SVGElement} shown */
  function save(cells, restores, shown) {
    if (!restores && cells.length === map.cells.all.filter((cell) => !cell.isMissing).length) {
      return notify("A map needs at least one cell.");
    }
    const path = [...map.path, "missing"];
    const addresses = cells.map(({ address }) => address);
    const spellings = cells.flatMap(({ index }) => map.view?.palette?.missing[index] ?? []);
    for (const cell of cells) cell.isMissing = !restores;
    return map.save(restores ? "Put cells back" : "Leave out cells", { mark: shown }, (tree) => {
      const old = [valueAt(tree, path) ?? []].flat();
      if (!restores)
        return appending(
          tree,
          path,
          addresses.filter((a) => !old.includes(a)),
        ).edits;
      const value = old.filter((each) => !addresses.includes(each) && !spellings.includes(each));
      return [value.length ? { op: "set", path, value } : { op: "remove", path }];
    });
  }
  return {
    takesMissing: true,
    held: () => [mark("hole", map.cells.outline(map.cells.all.filter((cell) => cell.isMissing)))],
    advice: () => "Click or drag over cells to leave them out of the map, or to put them back.",
    press(spot) {
      const restores = Boolean(spot.cell.isMissing);
      const show = (/** @type {Cell[]} */ cells) =>
        mark(restores ? "area" : "hole", map.cells.outline(cells));
      const take = (/** @type {Cell} */ cell) =>
        Boolean(cell.isMissing) === restores ? [cell] : [];
      return overCells(spot, take, show, (cells) => save(cells, restores, show(cells)));
    },
  };
}
