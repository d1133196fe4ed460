// The tools that put down places, zones and names.

import { askText, notify } from "../dialogs.js";
import { valueAt } from "../store.js";
import { apart } from "./cells.js";
import { disc, joined, mark } from "./marks.js";
import { appending } from "./model.js";
import { overCells } from "./terrain_tools.js";

/** @import {Stroke, Tool} from "./canvas.js" */
/** @import {Cell, Spot} from "./cells.js" */
/** @import {Feature, MapModel} from "./model.js" */

/** A stroke that is only a click. @param {Spot} spot @param {(cell: Cell) => unknown} use @returns {Stroke} */
function click({ cell, reach }, use) {
  return { pans: true, finish: (hasMoved) => !hasMoved && reach <= 1.6 && use(cell) };
}

/** @param {MapModel} map @param {Cell} cell */
export const nameAt = ({ features }, cell) =>
  features.find(
    ({ list, handles }) => list === "names" && handles.some((at) => apart(at, cell) < 0.1),
  );

/** Whether two cells can be a zone's corners. @param {MapModel} map @param {Cell} a @param {Cell} b */
export const canBeCorners = ({ view }, a, b) =>
  view?.kind === "table" ? a.column !== b.column && a.row !== b.row : a.tile === b.tile;

/** @param {MapModel} map @param {Cell} a @param {Cell} b */
export function zoneMark({ view, cells }, a, b) {
  if (view?.kind !== "table") return mark("area", cells.outline(cells.between(a, b)));
  return mark("area", `${joined([a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }])}Z`);
}

/** @param {MapModel} map @returns {Tool} */
export function placeTool(map) {
  /** @param {Cell} cell */
  async function put(cell) {
    const [{ selected, isExtending }, shown] = [map, disc("token", cell, map.unit * 0.22)];
    if (selected && isExtending) {
      const editsFor = (/** @type {unknown} */ tree) =>
        appending(tree, [...selected.path, "at"], [cell.address]).edits;
      return map.save(`Put down ${selected.title}`, { mark: shown }, editsFor);
    }
    const title = await askText(`A place at ${cell.address}`, "Its name", { action: "Add" });
    if (!title) return;
    const place = { title, at: cell.address };
    map.choose({ tool: "select" });
    await map.add("places", place, shown);
  }
  return {
    advice: () =>
      map.isExtending
        ? `Click wherever else there is a ${map.selected?.title}.`
        : "Click where the place goes.",
    press: (spot) => click(spot, put),
  };
}

/** @param {MapModel} map @returns {Tool} */
export function nameTool(map) {
  /** @param {Cell} cell */
  async function put(cell) {
    const old = nameAt(map, cell);
    const value = await askText(`Name ${cell.address}`, "Its name", { value: old?.title });
    if (!value) return;
    const path = old?.path ?? [...map.path, "names", cell.address];
    const shown = { mark: disc("ring", cell, map.unit * 0.32) };
    if (await map.save(`Name ${value}`, shown, () => [{ op: "set", path, value }])) {
      map.choose({ selected: path });
    }
  }
  return { advice: () => "Click a cell to name it.", press: (spot) => click(spot, put) };
}

/** @param {MapModel} map @returns {Tool} */
export function zoneTool(map) {
  /** @param {Cell} from @param {Cell} to */
  async function add(from, to) {
    if (!canBeCorners(map, from, to)) return notify("Drag from one corner to the opposite one.");
    const title = await askText("A new zone", "Its name", { action: "Add" });
    if (!title) return;
    const zone = { title, from: from.address, to: to.address };
    map.choose({ tool: "select" });
    await map.add("zones", zone, zoneMark(map, from, to));
  }

  /** A rectangle that loses a cell becomes a list. @param {Feature} zone @param {Spot} spot */
  function reshape({ path, title, handles, cells: points = [] }, spot) {
    const own = points.map((point) => map.cells.spotAt(point).cell);
    const removes = own.includes(spot.cell);
    const show = (/** @type {Cell[]} */ cells) =>
      mark(removes ? "hole" : "area", map.cells.outline(cells));
    const take = (/** @type {Cell} */ cell) => (own.includes(cell) === removes ? [cell] : []);
    return overCells(spot, take, show, (cells) => {
      if (removes && cells.length === own.length) return notify("A zone needs at least one cell.");
      const [list, addresses] = [[...path, "cells"], cells.map(({ address }) => address)];
      const spellings = handles.filter((at) => cells.some((cell) => apart(at, cell) < 0.1));
      const gone = [...addresses, ...spellings.map(({ address }) => address)];
      return map.save(`Reshape ${title}`, { mark: show(cells) }, (tree) => {
        const listed = [valueAt(tree, list) ?? []].flat();
        if (!removes)
          return appending(
            tree,
            list,
            addresses.filter((a) => !listed.includes(a)),
          ).edits;
        const inRectangle = valueAt(tree, [...path, "to"]) ? own.map(({ address }) => address) : [];
        const value = [...new Set([...listed, ...inRectangle])].filter((a) => !gone.includes(a));
        const corners = ["from", "to"].map((key) => ({ op: "remove", path: [...path, key] }));
        return [{ op: "set", path: list, value }, ...corners];
      });
    });
  }

  return {
    advice: () =>
      map.isExtending
        ? `Click or drag over cells to add them to ${map.selected?.title}, or to take them out.`
        : "Drag from one corner of the zone to the opposite one.",
    press(spot) {
      if (map.isExtending) return map.selected && reshape(map.selected, spot);
      const from = spot.cell;
      let to = from;
      return {
        move({ cell }) {
          if (cell.tile === from.tile) to = cell;
        },
        marks: () => [zoneMark(map, from, to)],
        finish: () => add(from, to),
      };
    },
  };
}
