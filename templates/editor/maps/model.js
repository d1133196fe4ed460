// The map that is on show, what is chosen on it, and the changes that are on their way to its file.

import { AwaitedChanges } from "../awaited_changes.js";
import { notifyRemoved } from "../entry_chooser.js";
import { edit, file, remember, state, valueAt } from "../store.js";
import { Cells } from "./cells.js";

/** @import {Edit, KeyPath, Tree} from "../store.js" */
/** @import {Cell, Point, Stop} from "./cells.js" */
/** @typedef {Stop & {key: string, path: KeyPath}} Handle A written address, under its key. */
/**
 * A place, zone, line or name.
 * @typedef {object} Feature
 * @property {"places" | "zones" | "lines" | "names"} list
 * @property {KeyPath} path
 * @property {string} title
 * @property {Handle[]} handles
 * @property {string} [kind] A line's.
 * @property {string} [outline] A zone's or a line's, as path data.
 * @property {Point[]} [cells] A zone's.
 */
/** @typedef {{key: string, title: string, fill: string, swatch: string}} Terrain */
/**
 * @typedef {object} Palette
 * @property {Terrain[]} terrains
 * @property {string} clear
 * @property {(string | null)[]} painted Each cell's terrain. A missing cell has none.
 * @property {Record<number, string[]>} missing How each missing cell is written, by its index.
 * @property {string[]} letters Those that are free for a new terrain.
 * @property {Record<string, string>} lines Each kind's swatch.
 * @property {string} locked Why the terrain can't be painted, if it can't.
 */
/**
 * @typedef {object} View
 * @property {string} kind
 * @property {string} picture
 * @property {Point & {width: number, height: number}} box
 * @property {string} surfaceId
 * @property {ConstructorParameters<typeof Cells>[0] | null} surface
 * @property {Feature[]} features
 * @property {Palette | null} palette
 */
/**
 * A change, as it is shown until kitgen has drawn it.
 * @typedef {object} Awaited
 * @property {SVGElement} [mark]
 * @property {{cells: Set<Cell>, key: string}} [paint]
 * @property {string} [shifts] A list whose entries now have other paths.
 */

/** @param {KeyPath} path @param {KeyPath} start */
export const startsWith = (path, start) => start.every((key, index) => path[index] === key);

/** The edits that add to a list, however it is written. @param {Tree} tree @param {KeyPath} path @param {unknown[]} items */
export function appending(tree, path, items) {
  const old = [valueAt(tree, path) ?? []].flat();
  return { index: old.length, edits: [{ op: "set", path, value: [...old, ...items] }] };
}

/** It sends "marks" when the canvas has something new to show, and "choice" when the panels do. */
export class MapModel extends EventTarget {
  file = state.scenario ?? "";
  settings = remember("maps", {
    id: "",
    tool: "select",
    terrain: "forest",
    isWide: false,
    line: "river",
    way: "along",
    /** What the side panel shows. Empty, for the map itself. @type {KeyPath} */
    selected: [],
  });
  /** @type {View | null} */
  view = null;
  cells = new Cells({ size: 1, corners: [], sides: [], cells: [] });
  /** Whether the tool adds to what is selected, rather than making another. */
  isExtending = false;
  /** @type {AwaitedChanges<Awaited>} */
  awaited = new AwaitedChanges(() => this.tell("marks"));
  /** @type {Promise<unknown>} */
  #saving = Promise.resolve();

  get path() {
    return ["maps", this.settings.id];
  }

  /** How large a cell is, or on a table would be. */
  get unit() {
    return this.view?.kind === "table" ? 12 : this.cells.size;
  }

  /** The one in hand. */
  get terrain() {
    const terrains = this.view?.palette?.terrains ?? [];
    return terrains.find(({ key }) => key === this.settings.terrain) ?? terrains[1];
  }

  /** Those whose paths can be trusted. */
  get features() {
    const shifted = this.awaited.all.map(({ shifts }) => shifts);
    return this.view?.features.filter(({ list }) => !shifted.includes(list)) ?? [];
  }

  get selected() {
    return this.features.find(({ path }) => startsWith(this.settings.selected, path));
  }

  /** @param {"marks" | "choice"} name */
  tell(name) {
    this.dispatchEvent(new Event(name));
  }

  /** @param {View | null} view @param {number} revision */
  show(view, revision) {
    this.view = view;
    if (view?.surface) this.cells = new Cells(view.surface);
    for (const cell of this.cells.all) cell.isMissing = view?.palette?.painted[cell.index] === null;
    this.awaited.drawnAt(revision);
    if (!this.selected && this.settings.tool !== "line") this.isExtending = false;
    this.tell("choice");
  }

  /** @param {Partial<MapModel["settings"]>} wanted */
  choose(wanted, isExtending = false) {
    Object.assign(this.settings, wanted);
    this.isExtending = isExtending;
    this.tell("choice");
  }

  /** A cell's terrain, with the strokes that are still being saved. @param {Cell} cell */
  terrainOf(cell) {
    const stroke = this.awaited.all.findLast(({ paint }) => paint?.cells.has(cell));
    return stroke?.paint?.key ?? this.view?.palette?.painted[cell.index];
  }

  /**
   * Shows a change at once, and saves it after those before it.
   * @param {string} label @param {Awaited} shown
   * @param {(tree: Tree) => Edit[]} editsFor It is given the file as it is by then.
   */
  save(label, shown, editsFor) {
    const saving = this.#saving
      .then(async () => edit(label, this.file, editsFor((await file(this.file)).tree)))
      .catch(() => false);
    this.#saving = saving;
    return this.awaited.add(shown, saving);
  }

  /** Adds a place or zone, and selects it. @param {string} list @param {{title: string}} value @param {SVGElement} mark */
  async add(list, value, mark) {
    /** @type {KeyPath} */
    let selected = [...this.path, list];
    const isSaved = await this.save(`Add ${value.title}`, { mark }, (tree) => {
      const { index, edits } = appending(tree, selected, [value]);
      selected = [...selected, index];
      return edits;
    });
    if (isSaved) this.choose({ selected });
  }

  /** An emptied list goes too. @param {Feature} feature */
  async remove({ list, path, title }) {
    this.choose({ selected: [] });
    const isSaved = await this.save(`Remove ${title}`, { shifts: list }, (tree) => {
      const whole = path.slice(0, 3);
      const isLast = Object.keys(valueAt(tree, whole) ?? {}).length === 1;
      return [{ op: "remove", path: isLast ? whole : path }];
    });
    if (isSaved) notifyRemoved(title);
  }
}
