// A value's place in a file, and the edits that change it.
//
// A file may write a record as one value, or a list as its one item. Such a value is left as it
// is written until a change needs the long form.

import { edit } from "../store.js";
import { isBlank, isMapping, spelt } from "./schema.js";

/** @typedef {import("../store.js").Edit} Edit */
/** @typedef {import("../store.js").KeyPath} KeyPath */
/** @typedef {import("../store.js").Tree} Tree */

/** What all the fields of one form share. */
export class FormState {
  file = "";
  /** @type {KeyPath | null} What to open, and to put the cursor in, when it is next shown. */
  wanted = null;
  /** Whether things have been added, moved or removed since it was shown, so paths are stale. */
  isRearranged = false;
  /** Whether that change renumbers a list, so that typing could land in the wrong item. */
  isRenumbered = false;
  /** Shows it again, as it is. */
  redraw = () => {};
}

export class Place {
  /** Whether it stands for its whole record, which emptying it must not take away. */
  isShorthand = false;

  /**
   * @param {FormState} form @param {KeyPath} path @param {Tree} value
   * @param {Edit[]} [first] The edits that give what holds it its long form.
   */
  constructor(form, path, value, first = []) {
    this.form = form;
    this.path = path;
    this.value = value;
    this.first = first;
  }

  get id() {
    return JSON.stringify(this.path);
  }

  /** Whether the form is to open at it, or at something in it. */
  get isWanted() {
    const { wanted } = this.form;
    return Boolean(wanted) && this.path.every((key, index) => wanted?.[index] === key);
  }

  get #name() {
    return spelt(String(this.path.findLast((key) => typeof key === "string") ?? "")).toLowerCase();
  }

  /** @param {string} key @param {string} [shorthand] The key for which a single value stands. */
  key(key, shorthand = "") {
    const { form, path, value, first } = this;
    if (typeof value !== "string" || !shorthand) {
      const inner = isMapping(value) && Object.hasOwn(value, key) ? value[key] : undefined;
      return new Place(form, [...path, key], inner, first);
    }
    if (key === shorthand)
      return Object.assign(new Place(form, path, value, first), { isShorthand: true });
    const long = { op: "set", path, value: { [shorthand]: value } };
    return new Place(form, [...path, key], undefined, [...first, long]);
  }

  /** The places of a list's items. */
  get items() {
    const { form, path, value, first } = this;
    if (!Array.isArray(value)) return isBlank(value) ? [] : [this];
    return value.map((item, index) => new Place(form, [...path, index], item, first));
  }

  /** The edits that make it a list, however it is written. */
  get asList() {
    const { path, value, first } = this;
    const items = isBlank(value) ? [] : [value];
    return Array.isArray(value) ? first : [...first, { op: "set", path, value: items }];
  }

  /** Changes in a row to one place are one step of undo. @param {unknown} value */
  set(value) {
    const written = this.isShorthand ? (value ?? "") : value;
    return this.#change([...this.first, { op: "set", path: this.path, value: written }]);
  }

  /** Takes out a key that has been emptied, in the same step of undo. */
  unset() {
    if (this.isShorthand) return this.set(null);
    return this.#change([...this.first, { op: "remove", path: this.path }]);
  }

  remove() {
    return this.rearrange(`Remove from ${this.#name}`, [{ op: "remove", path: this.path }]);
  }

  /** Adds an item to a list. @param {unknown} value */
  insert(value, index = this.items.length) {
    const path = [...this.path, index];
    return this.rearrange(
      `Add to ${this.#name}`,
      [...this.asList, { op: "insert", path, value }],
      path,
    );
  }

  /** Moves it into a list. @param {Place} list @param {number} index Counted before it leaves. */
  moveTo(list, index) {
    const to = [...list.path, index];
    const depth = this.path.length - 1;
    const [from, passed] = [this.path[depth], to[depth]];
    const isSibling = this.path.slice(0, depth).every((key, at) => key === to[at]);
    const shifts =
      isSibling && typeof from === "number" && typeof passed === "number" && from < passed;
    const after = shifts ? to.with(depth, passed - 1) : to;
    return this.rearrange("Move", [...list.asList, { op: "move", path: this.path, to }], after);
  }

  /**
   * A change after which other values may have other paths.
   * @param {string} label @param {Edit[]} edits @param {KeyPath | null} [wanted] Where to go next.
   */
  async rearrange(label, edits, wanted = null) {
    const { form } = this;
    if (form.isRearranged) return false;
    form.isRearranged = true;
    form.isRenumbered = edits.some(({ path }) => typeof path?.at(-1) === "number");
    const isDone = await edit(label, form.file, edits);
    form.wanted = isDone ? wanted : null;
    form.redraw();
    return isDone;
  }

  /** @param {Edit[]} edits */
  #change(edits) {
    const { file } = this.form;
    return edit(`Change ${this.#name}`, file, edits, { merge: `${file} ${this.id}` });
  }
}
