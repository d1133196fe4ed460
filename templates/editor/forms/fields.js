// The control for any type, and the labelled fields of a record.

import { html, refill } from "../../preview/elements.js";
import { button, symbolButton } from "../controls.js";
import { menu } from "../dialogs.js";
import { listControl } from "./lists.js";
import { mapControl } from "./maps.js";
import {
  choiceOf,
  guessedType,
  isMapping,
  isStep,
  kindsOf,
  newValue,
  recordOf,
  records,
  spelt,
  typeFor,
} from "./schema.js";
import { choiceControl, scalarControl, ticksControl } from "./single_values.js";

/** @typedef {import("./place.js").Place} Place */
/** @typedef {import("./schema.js").Key} Key */
/** @typedef {import("./schema.js").Type} Type */
/** @typedef {import("./single_values.js").About} About */
/** @typedef {import("./single_values.js").Control} Control */
/**
 * Which of a record's keys to show.
 * @typedef {object} KeyChoice
 * @property {readonly string[]} [only] Just these, in this order, whether written or not.
 * @property {readonly string[]} [skip]
 * @property {readonly string[]} [first] These come first, whether written or not.
 * @property {boolean} [all] Those that aren't written too. Otherwise they are in a menu.
 */

const ALWAYS_SHOWN = ["title", "text", "do", "then", "rows", "cards", "effects", "winner"];
const FEW_KEYS = 3;
const SHAPES = {
  scalar: "one value",
  choice: "one value",
  list: "a list",
  map: "pairs",
  record: "settings",
  any: "",
};

/** It changes to suit how the value is written. @param {Type} type @param {About} about @returns {Control} */
export function control(type, about) {
  const element = html("div", { class: "control" });
  /** @type {{shape: string, control: Control} | undefined} */
  let current;
  const show = (/** @type {Place} */ place) => {
    const own = typeFor(type, place.value);
    if (current?.shape !== own.is) {
      current = { shape: own.is, control: controlOf(own, about) };
      element.replaceChildren(current.control.element);
    }
    current.control.show(place);
  };
  return { element, show };
}

/** @param {Type} type @param {About} about @returns {Control} */
function controlOf(type, about) {
  switch (type.is) {
    case "scalar":
      return scalarControl(type, about);
    case "choice":
      return choiceControl(type, about);
    case "list":
      return type.item.is === "choice" ? ticksControl(type.item, about) : listControl(type, about);
    case "map":
      return mapControl(type, about);
    case "record":
      return recordControl(type);
    case "any":
      return control(type, about);
  }
}

/** The key's help, without the marks that the terminal needs. @param {string} help */
export const plainHelp = (help) => help.replace(/; `kitgen [^.]*/, "").replaceAll("`", "");

/** Puts the cursor in the first field of an element. @param {Element} element */
export function focusIn(element) {
  const first =
    element.querySelector("input, textarea, select") ??
    element.querySelector("button:not([hidden])");
  if (first instanceof HTMLElement) first.focus();
}

/** @param {Key} key @param {string} record */
function field(key, record) {
  /** @type {Place} */
  let place;
  const label = spelt(key.name);
  const about = { label, key: key.name, record, default: key.default, optional: !key.required };
  const inner = control(key.type, about);
  const shapes = key.type.is === "any" ? key.type.types.map((type) => typeFor(type, null)) : [];
  const options = symbolButton("more", `Options for ${label}`, ({ currentTarget }) => {
    const write = (/** @type {Type} */ type) => () => place.set(newValue(type));
    menu(currentTarget, [
      ...shapes.map((type) => ({ label: `Start again, as ${SHAPES[type.is]}`, run: write(type) })),
      { label: "Clear", symbol: "remove", run: () => place.unset(), disabled: key.required },
    ]);
  });
  const onclick = () => focusIn(inner.element);
  const name = html("span", { class: "name", title: plainHelp(key.help), onclick }, label);
  const saysMore = plainHelp(key.help).split(" ").length > 3;
  const help = saysMore && html("p", { class: "hint help" }, plainHelp(key.help));
  const faults = html("div", { class: "faults" });
  const element = html(
    "div",
    { class: "row", "data-key": key.name },
    name,
    inner.element,
    options,
    help,
    faults,
  );
  const show = (/** @type {Place} */ latest) => {
    place = latest;
    const { is } = typeFor(key.type, place.value);
    element.dataset.path = place.id;
    element.classList.toggle("wide", is !== "scalar" && is !== "choice");
    options.hidden =
      !shapes.length &&
      (place.value === undefined || key.required || (Boolean(key.help) && is !== "record"));
    inner.show(place);
  };
  return { element, show };
}

/**
 * A record's fields. `spare` gives a menu's lines for the keys that aren't on show.
 * @param {import("./schema.js").RecordType} type @param {KeyChoice} [choice]
 */
export function recordControl(type, { only, skip = [], first = [], all = false } = {}) {
  /** @type {Place} */
  let place;
  /** @type {Map<string, Control>} */
  const fields = new Map();
  // A field stays once it has been shown, so that emptying it doesn't take it from under the cursor.
  const shown = new Set();
  let record = "";
  /** @type {Key[]} */
  let keys = [];
  const rows = html("div", { class: "rows" });
  const spare = () =>
    keys
      .filter(({ name }) => !shown.has(name))
      .map(({ name, help }) => {
        const run = () => {
          shown.add(name);
          place.form.wanted = place.key(name, type.shorthand).path;
          place.form.redraw();
        };
        return { label: spelt(name), hint: plainHelp(help), run };
      });
  const more = button("More settings", ({ currentTarget }) => menu(currentTarget, spare()), {
    symbol: "add",
    kind: "quiet",
  });
  const element = html("div", { class: "record" }, rows, more);

  const show = (/** @type {Place} */ latest) => {
    place = latest;
    const { value } = place;
    if (record !== recordOf(type, value)) {
      record = recordOf(type, value);
      fields.clear();
      shown.clear();
    }
    const known = keysOf(type, record, choiceOf(type, value));
    const strange = Object.keys(isMapping(value) ? value : {}).filter(
      (name) => !known.some((key) => key.name === name),
    );
    const others = strange.map((name) => ({
      name,
      help: "",
      required: false,
      default: "",
      type: guessedType(value[name]),
    }));
    keys = only
      ? only.flatMap((name) => known.filter((key) => key.name === name))
      : [...known, ...others];
    const rank = (/** @type {Key} */ key) => [...first, key.name].indexOf(key.name);
    keys = keys.filter(({ name }) => !skip.includes(name)).sort((a, b) => rank(a) - rank(b));
    for (const name of first) shown.add(name);
    for (const { name, required } of keys) {
      const inner = place.key(name, type.shorthand);
      const isUsual = isStep(type)
        ? name === "then" || (name === "text" && record === type.base)
        : ALWAYS_SHOWN.includes(name) || known.length <= FEW_KEYS;
      const isWanted = !inner.isShorthand && inner.isWanted;
      if (all || only || required || isUsual || isWanted || inner.value !== undefined)
        shown.add(name);
    }
    const controls = keys
      .filter(({ name }) => shown.has(name))
      .map((key) => {
        const own = fields.get(key.name) ?? field(key, record);
        fields.set(key.name, own);
        own.show(place.key(key.name, type.shorthand));
        return own.element;
      });
    refill(rows, controls);
    more.hidden = isStep(type) || controls.length === keys.length;
  };
  return { element, show, spare };
}

/**
 * A record's keys: first that which says what it is, and last those that hold lists.
 * @param {import("./schema.js").RecordType} type @param {string} record @param {string} choice
 * @returns {Key[]}
 */
function keysOf(type, record, choice) {
  const options = kindsOf(type).map(({ word }) => word);
  const kind = { name: "kind", help: "What it is.", required: true, default: "" };
  const own = records[record] ?? [];
  if (type.told_by === "kind") {
    return [
      { ...kind, type: { is: "choice", options } },
      ...own.filter(({ name }) => name !== "kind"),
    ];
  }
  const rank = (/** @type {Key} */ key) =>
    key.name === choice ? 0 : key.type.is === "list" && key.type.item.is === "record" ? 2 : 1;
  return own.toSorted((a, b) => rank(a) - rank(b));
}
