// Selects places, names, lines and zones, and drags their addresses.

import { svg } from "../../preview/elements.js";
import { notify } from "../dialogs.js";
import { apart, least } from "./cells.js";
import { stopAt } from "./line_tool.js";
import { disc, joined, mark } from "./marks.js";
import { canBeCorners, nameAt, zoneMark } from "./placing_tools.js";

/** @import {Stroke, Tool} from "./canvas.js" */
/** @import {Cell, Spot, Stop} from "./cells.js" */
/** @import {Feature, Handle, MapModel} from "./model.js" */

const UPPERMOST_FIRST = ["places", "names", "lines", "zones"];
const ADVICE = {
  nothing: "Click something to select it. Drag the map to move about.",
  places: "Drag it to move it. Delete removes it.",
  names: "Drag it to another cell. Delete removes it.",
  lines:
    "Drag a point to move it, or the line to bend it. Click a point and Delete to take it out.",
  zones: "Drag it, or one of its corners. Delete removes it.",
};
const probe = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {MapModel} map @returns {Tool} */
export function selectTool(map) {
  /** The address that was last pressed, which Delete takes out. @type {Handle["path"] | undefined} */
  let held;
  const heldHandle = () => map.selected?.handles.find(({ path }) => String(path) === String(held));

  /** @param {Feature} feature @param {Spot} spot @param {number} slack */
  function handleAt({ outline, handles }, spot, slack) {
    const reach = Math.max(slack, map.unit * (outline === undefined ? 0.36 : 0.2));
    const near = handles.filter((each) => each.key !== "cells" && apart(each, spot) <= reach);
    return least(near, (each) => apart(each, spot));
  }

  /** @param {Spot} spot @param {number} slack */
  function featuresAt(spot, slack) {
    probe.lineWidth = Math.max(slack, map.unit * 0.3);
    const isHit = (/** @type {Feature} */ feature) => {
      const { list, outline } = feature;
      if (outline === undefined) return handleAt(feature, spot, slack);
      const test = list === "zones" ? "isPointInPath" : "isPointInStroke";
      return probe[test](new Path2D(outline), spot.x, spot.y);
    };
    const rank = (/** @type {Feature} */ { list }) => UPPERMOST_FIRST.indexOf(list);
    return map.features.filter(isHit).sort((a, b) => rank(a) - rank(b));
  }

  /** @param {Feature} feature @param {Map<Handle, Stop>} moves @param {SVGElement} shown */
  function save({ list, path, title }, moves, shown) {
    const changes = [...moves].filter(([handle, to]) => apart(handle, to) > 0.1);
    if (!changes.length) return;
    const edits = changes.map(([handle, { address }]) =>
      list === "names"
        ? { op: "rename", path, key: address }
        : { op: "set", path: handle.path, value: address },
    );
    if (list === "names") map.choose({ selected: path.with(-1, changes[0][1].address) });
    for (const [handle, { x, y, address }] of changes) Object.assign(handle, { x, y, address });
    const shifts = list === "names" ? list : undefined;
    return map.save(`Move ${title}`, { mark: shown, shifts }, () => edits);
  }

  /** @param {Feature} feature @param {Handle} handle @returns {Stroke} */
  function dragHandle(feature, handle) {
    const { list, handles } = feature;
    const index = handles.indexOf(handle);
    const other =
      list === "zones" && handles.find((each) => each !== handle && each.key !== "cells");
    const corner = other && map.cells.spotAt(other).cell;
    const isEnd = index === 0 || index === handles.length - 1;
    const way = handle.key === "along" || (handle.key === "through" && isEnd) ? handle.key : "";
    /** @type {Stop} */
    let to = handle;
    const show = () => {
      if (corner) return zoneMark(map, corner, map.cells.spotAt(to).cell);
      if (list !== "lines") return disc("token", to, map.unit * 0.22);
      const around = [handles[index - 1] ?? [], to, handles[index + 1] ?? []].flat();
      return svg("g", {}, mark("sketch", joined(around)), disc("handle", to, map.unit * 0.12));
    };
    return {
      move(spot) {
        if (corner && !canBeCorners(map, corner, spot.cell)) return;
        if (list === "names" && (nameAt(map, spot.cell) ?? feature) !== feature) return;
        to = stopAt(map, way, spot);
      },
      marks: () => [to !== handle && show()],
      finish: () => save(feature, new Map([[handle, to]]), show()),
    };
  }

  /** Gives a line another point, between the two that it suits best. @param {Feature} line @returns {Stroke} */
  function bend({ title, handles }) {
    /** @type {{to: Stop, before: Handle, after: Handle} | undefined} */
    let turn;
    /** @type {Handle[] | undefined} */
    let pair;
    const show = () => mark("sketch", joined(turn ? [turn.before, turn.to, turn.after] : []));
    return {
      move(spot) {
        const pairs = handles.slice(1).map((after, index) => [handles[index], after]);
        pair ??= least(pairs, ([a, b]) => apart(a, spot) + apart(spot, b) - apart(a, b));
        const [before, after] = pair ?? handles;
        turn = { to: stopAt(map, before.key === "along" ? "along" : "", spot), before, after };
      },
      marks: () => [show()],
      finish() {
        if (!turn) return;
        const edits = [{ op: "insert", path: turn.after.path, value: turn.to.address }];
        return map.save(`Bend ${title}`, { mark: show(), shifts: "lines" }, () => edits);
      },
    };
  }

  /** It stays where it last fitted on the map. @param {Feature} zone @param {Cell} start @returns {Stroke} */
  function dragZone(zone, start) {
    const { cells } = map;
    /** @type {Map<Handle, Cell>} */
    let moves = new Map();
    let last = start;
    /** A rectangle keeps its columns and rows, and listed cells their shape. @param {Handle} handle @param {Cell} end */
    const moved = (handle, end) => {
      if (handle.key === "cells") {
        const to = cells.spotAt({ x: handle.x + end.x - start.x, y: handle.y + end.y - start.y });
        return to.reach < 0.5 ? to.cell : undefined;
      }
      const { column, row } = cells.spotAt(handle).cell;
      const [across, down] = [column + end.column - start.column, row + end.row - start.row];
      return cells.all.find(
        (each) => each.column === across && each.row === down && !each.isMissing,
      );
    };
    const show = () => {
      const own = (/** @type {boolean} */ isListed) =>
        [...moves].filter(([{ key }]) => (key === "cells") === isListed).map(([, cell]) => cell);
      const [from, to] = own(false);
      return svg("g", {}, to && zoneMark(map, from, to), mark("area", cells.outline(own(true))));
    };
    return {
      move({ cell }) {
        if (cell === last) return;
        last = cell;
        const ends = zone.handles.flatMap((handle) => moved(handle, cell) ?? []);
        const isSplit = zone.handles[1]?.key === "to" && ends[0]?.tile !== ends[1]?.tile;
        if (ends.length < zone.handles.length || isSplit) return;
        moves = new Map(zone.handles.map((handle, index) => [handle, ends[index]]));
      },
      marks: () => [show()],
      finish: () => save(zone, moves, show()),
    };
  }

  function remove() {
    const [{ selected }, handle] = [map, heldHandle()];
    if (!selected) return;
    const { list, title, handles } = selected;
    held = undefined;
    if (!handle || list === "zones" || handles.length < (handle.key === "through" ? 3 : 2)) {
      return map.remove(selected);
    }
    notify(`Took ${handle.address} out of ${title}.`);
    const edits = [{ op: "remove", path: handle.path }];
    return map.save(`Change ${title}`, { shifts: list }, () => edits);
  }

  return {
    sides: () => (map.view?.palette ? "too" : undefined),
    advice: () => ADVICE[map.selected?.list ?? "nothing"],
    held() {
      const handle = heldHandle();
      return [handle && map.selected?.list === "lines" && disc("token", handle, map.unit * 0.12)];
    },
    takeKey(key) {
      if (key === "Escape") map.choose({ selected: [] });
      else if (key === "Delete" || key === "Backspace") remove();
      else return false;
      return true;
    },
    press(spot, slack) {
      const [{ selected }, found] = [map, featuresAt(spot, slack)];
      const isKept = selected && (handleAt(selected, spot, slack) || found[0] === selected);
      const feature = isKept ? selected : found[0];
      const handle = feature && (isKept || !feature.outline) && handleAt(feature, spot, slack);
      held = handle ? handle.path : undefined;
      // Another click goes on to whatever lies under the same point.
      const next = isKept ? (found[found.indexOf(selected) + 1] ?? found[0] ?? selected) : feature;
      const select = () => map.choose({ selected: next?.path ?? [] });
      const bends = feature?.list === "lines" && /along|through/.test(feature.handles[1]?.key);
      if (!handle && !(isKept && (selected.list === "zones" || bends))) {
        return { pans: true, finish: (hasMoved) => hasMoved || select() };
      }
      if (!isKept) select();
      const drag = handle
        ? dragHandle(feature, handle)
        : bends
          ? bend(feature)
          : dragZone(feature, spot.cell);
      const stays = handle && feature.list === "lines";
      return { ...drag, finish: (hasMoved) => (hasMoved ? drag.finish(true) : stays || select()) };
    },
  };
}
