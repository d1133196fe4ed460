// What can be done to the selected boxes, from a key, a button or a menu.

import { askText, notify } from "../dialogs.js";
import { get } from "../server.js";
import { unstacked } from "./drags.js";
import { boundsOf, cornersOf, moved } from "./geometry.js";
import { labelFor, spaceOf } from "./model.js";
import { SYMBOLS } from "./symbols.js";

/** @import {Model} from "./model.js" */
/** @import {Box, Point} from "./types.js" */

export class Commands {
  /** @type {Promise<unknown> | null} */
  #nudging = null;
  /** @type {Set<Box>} */
  #nudged = new Set();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
  }

  remove = () => this.#toEach("Delete", this.model.outermost, { op: "remove" });
  duplicate = () => this.#toEach("Duplicate", this.model.outermost, { op: "duplicate" });

  /** @param {readonly string[]} names */
  toggleHidden(names = this.model.selection) {
    const hidden = !names.every((name) => this.model.layers.get(name)?.layer.isHidden);
    return this.#toEach(hidden ? "Hide" : "Show", names, { op: "hide", hidden });
  }

  rename = async () => {
    const [box] = this.model.selection;
    const to = box && (await askText("Rename the box", "Name", { value: box, action: "Rename" }));
    if (to && to !== box) await this.model.change(`Rename ${box}`, [{ op: "rename", box, to }]);
  };

  /** @param {readonly string[]} names @param {string | null} parent @param {string | null} before */
  moveTo(names, parent, before) {
    const inOrder = [...this.model.layers.keys()].filter((name) => names.includes(name));
    return this.#toEach("Move", inOrder, { op: "move", parent, before });
  }

  /** Later boxes lie in front, or further along their stack. @param {number} places */
  reorder(places) {
    const { name, parent, names, index } = this.#position;
    const to = Math.max(0, Math.min(names.length - 1, index + places));
    if (name && to !== index)
      this.moveTo([name], parent, names.filter((each) => each !== name)[to] ?? null);
  }

  /** Into the box before it. */
  nest() {
    const { name, names, index } = this.#position;
    if (index > 0) this.moveTo([name], names[index - 1], null);
  }

  unnest() {
    const { name, parent } = this.#position;
    const outer = parent ? this.model.layers.get(parent) : undefined;
    const after = outer?.siblings[outer.siblings.indexOf(outer.layer) + 1];
    if (outer) this.moveTo([name], outer.parent, after?.name ?? null);
  }

  selectParent() {
    this.model.select(this.model.ancestors(this.model.selection[0]).slice(0, 1));
  }

  /** Along a stack, it changes places with the next box that is drawn. @param {Point} by */
  nudge(by) {
    const { model } = this;
    const [only, another] = model.selected;
    const along = only && !another && only.stack ? by[only.stack === "down" ? 1 : 0] : 0;
    if (along) {
      const { names, index } = this.#position;
      const drawn = names.map((name, place) => (model.boxNamed(name) ? place - index : 0));
      return this.reorder(
        (along > 0 ? drawn.find((n) => n > 0) : drawn.findLast((n) => n < 0)) ?? 0,
      );
    }
    const boxes = another ? unstacked(model) : model.selected;
    model.show(boxes.map((box) => [box, moved(model.poseOf(box), spaceOf(box), by)]));
    for (const box of boxes) this.#nudged.add(box);
    this.#nudging ??= this.#writeNudges();
  }

  /** Keys that repeat faster than they are saved go together. */
  async #writeNudges() {
    const release = this.model.hold();
    do {
      await new Promise((resume) => setTimeout(resume, 120));
      const boxes = [...this.#nudged];
      this.#nudged.clear();
      const merge = `nudge ${boxes.map((box) => box.name)}`;
      if (boxes.length) await this.model.write("Move", boxes, { merge });
    } while (this.#nudged.size);
    this.#nudging = null;
    release();
    await this.model.load();
  }

  /** One box lines up with the box around it, and several with one another. @param {number} axis @param {number} share */
  align(axis, share) {
    const { model } = this;
    const [only, another] = model.selected;
    const isAcrossStack = only && !another && only.stack === ["down", "across"][axis];
    const boxes = isAcrossStack ? [only] : unstacked(model);
    if (!boxes.length) return;
    const room = another
      ? model.bounds(...model.selected)
      : boundsOf(cornersOf([...only.around, 0], spaceOf(only)));
    this.#shift("Align", boxes, axis, (box) => {
      const own = model.bounds(box);
      return room[axis] + share * (room[axis + 2] - own[axis + 2]) - own[axis];
    });
  }

  /** Leaves equal gaps between three or more boxes. @param {number} axis */
  distribute(axis) {
    const { model } = this;
    const boxes = unstacked(model).sort((a, b) => model.bounds(a)[axis] - model.bounds(b)[axis]);
    if (boxes.length < 3) return;
    const [all, each] = [model.bounds(...boxes), boxes.map((box) => model.bounds(box))];
    const taken = (/** @type {number} */ count) =>
      each.slice(0, count).reduce((sum, own) => sum + own[axis + 2], 0);
    const gap = (all[axis + 2] - taken(boxes.length)) / (boxes.length - 1);
    this.#shift(
      "Space out",
      boxes,
      axis,
      (_, index) => all[axis] + taken(index) + gap * index - each[index][axis],
    );
  }

  free = () =>
    this.model.place(
      "Free",
      this.model.selected.filter((box) => box.stack),
      { op: "free" },
    );

  /** @param {number} by */
  step(by) {
    const count = this.model.view.labels?.length ?? 1;
    return this.model.goTo({ number: (this.model.settings.number + by + count) % count });
  }

  /** With a text box selected, the fullest in that box. */
  toFullest = async () => {
    const { model } = this;
    const box = model.selection.find((name) => model.keysOf(name).text) ?? "";
    await model.goTo(await get("layouts/fullest", { ...model.where, box }));
    notify(box ? `This one is the fullest in the box '${box}'.` : "This one is the fullest.");
  };

  toOneShowing = async () => {
    const [box] = this.model.selection;
    const { number } = await get("layouts/showing", { ...this.model.where, box });
    if (number === null) notify(`No piece of this set shows '${box}'.`);
    else await this.model.goTo({ number });
  };

  /** @returns {import("../dialogs.js").MenuItem[]} */
  get menuItems() {
    const { selection, selected, layers } = this.model;
    const { parent, names, index } = this.#position;
    const [none, notOne] = [!selection.length, selection.length !== 1];
    const isHidden = !none && selection.every((name) => layers.get(name)?.layer.isHidden);
    const [isFirst, isLast] = [notOne || index < 1, notOne || index === names.length - 1];
    const inStack = selected.some((box) => box.stack);
    return [
      { label: "Duplicate", symbol: "copy", run: this.duplicate, disabled: none },
      { label: "Rename…", symbol: SYMBOLS.text, run: this.rename, disabled: notOne },
      {
        label: isHidden ? "Show" : "Hide",
        symbol: SYMBOLS.hidden,
        run: () => this.toggleHidden(),
        disabled: none,
      },
      {
        label: inStack ? "Later in its stack" : "Bring forward",
        symbol: "down",
        run: () => this.reorder(1),
        disabled: isLast,
      },
      {
        label: inStack ? "Earlier in its stack" : "Send backward",
        symbol: "up",
        run: () => this.reorder(-1),
        disabled: isFirst,
      },
      {
        label: `Put inside ${names[index - 1] ?? "a box"}`,
        symbol: "right",
        run: () => this.nest(),
        disabled: isFirst,
      },
      {
        label: `Take out of ${parent ?? "its box"}`,
        symbol: "left",
        run: () => this.unnest(),
        disabled: notOne || !parent,
      },
      { label: "Free from its stack", symbol: SYMBOLS.group, run: this.free, disabled: !inStack },
      { label: "Delete", symbol: "remove", run: this.remove, disabled: none },
    ];
  }

  /** That of the first selected box, among those beside it. */
  get #position() {
    const [name] = this.model.selection;
    const { parent = null, siblings = [] } = this.model.layers.get(name) ?? {};
    const names = siblings.map((layer) => layer.name);
    return { name, parent, names, index: names.indexOf(name) };
  }

  /** @param {string} verb @param {Box[]} boxes @param {number} axis @param {(box: Box, index: number) => number} far */
  #shift(verb, boxes, axis, far) {
    const { model } = this;
    const by = boxes.map(far);
    model.show(
      boxes.map((box, n) => [
        box,
        moved(model.poseOf(box), spaceOf(box), axis ? [0, by[n]] : [by[n], 0]),
      ]),
    );
    model.place(verb, boxes);
  }

  /** @param {string} verb @param {readonly string[]} names @param {{op: string, [more: string]: unknown}} change */
  #toEach(verb, names, change) {
    return this.model.change(
      labelFor(verb, names),
      names.map((box) => ({ ...change, box })),
    );
  }
}
