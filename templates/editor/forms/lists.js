// Lists, whose items can be added, moved, copied and removed. Steps can also be nested.

import { html, refill } from "../../preview/elements.js";
import { button, symbolButton } from "../controls.js";
import { menu } from "../dialogs.js";
import { dragWith, dropTarget } from "./dragging.js";
import { entryControl } from "./entries.js";
import { plainHelp } from "./fields.js";
import { Place } from "./place.js";
import { isMapping, isStep, kindsOf, newValue, recordOf, records, spelt } from "./schema.js";

/** @typedef {import("./entries.js").Entry} Entry */
/** @typedef {import("./schema.js").Type} Type */

const INSTRUCTION = "Words for the players, which kitgen prints but doesn't play.";

/**
 * Asks which kind of value is wanted, if there are several.
 * @param {Element} opener @param {Type} type @param {(value: unknown) => unknown} take
 */
export function chooseNew(opener, type, take) {
  if (type.is !== "record" || !type.told_by) return take(newValue(type));
  const kinds = kindsOf(type).map(({ word, label, hint }) => ({
    label,
    hint: plainHelp(hint ?? ""),
    run: () => take(newValue(type, word)),
  }));
  const plain = { label: "Instruction", hint: INSTRUCTION, run: () => take("") };
  menu(opener, isStep(type) ? [plain, ...kinds] : kinds);
}

/**
 * @param {import("./schema.js").ListType} type @param {import("./single_values.js").About} about
 * @returns {import("./single_values.js").Control}
 */
export function listControl({ item }, about) {
  /** @type {Place} */
  let list;
  /** @type {Entry[]} */
  let entries = [];
  const signature = JSON.stringify(item);
  const noun = item.is === "record" && item.base.replace(/\B[A-Z]/g, " $&").toLowerCase();
  const items = html("div", { class: "entries" });
  const add = button(
    noun
      ? `Add ${/^[aeio]/.test(noun) ? "an" : "a"} ${noun}`
      : `Add to ${about.label.toLowerCase()}`,
    ({ currentTarget }) => chooseNew(currentTarget, item, (value) => list.insert(value ?? "")),
    { symbol: "add", kind: "quiet" },
  );
  const element = html("div", { class: "collection" }, items, add);
  dropTarget(element, signature, () => list);

  /** @param {Entry} entry @param {number} by */
  const move = (entry, by) => {
    const to = entries.indexOf(entry) + by;
    if (entries[to]) entry.place.moveTo(list, by > 0 ? to + 1 : to);
  };

  /** @param {Entry} entry @returns {import("../dialogs.js").MenuItem[]} */
  function actions(entry) {
    const index = entries.indexOf(entry);
    const { id: _, ...copy } = isMapping(entry.place.value) ? entry.place.value : {};
    const same = isMapping(entry.place.value) ? copy : entry.place.value;
    return [
      { label: "Move up", symbol: "up", disabled: index === 0, run: () => move(entry, -1) },
      {
        label: "Move down",
        symbol: "down",
        disabled: !entries[index + 1],
        run: () => move(entry, 1),
      },
      ...nesting(entry, index),
      { label: "Duplicate", symbol: "copy", run: () => list.insert(same, index + 1) },
      { label: "Remove", symbol: "remove", run: () => entry.place.remove() },
    ];
  }

  /** @param {Entry} entry @param {number} index @returns {import("../dialogs.js").MenuItem[]} */
  function nesting({ place }, index) {
    if (item.is !== "record" || !isStep(item)) return [];
    const above = entries[index - 1]?.place;
    const holders = above
      ? records[recordOf(item, above.value)].filter(({ type }) => type.is === "list")
      : [];
    const inwards = holders.map(({ name }) => {
      const run = () => place.moveTo(above.key(name), above.key(name).items.length);
      return {
        label: `Move into the "${name}" above`,
        symbol: /** @type {const} */ ("right"),
        run,
      };
    });
    const at = list.path.at(-2);
    const isInStep = element.closest(".entry")?.matches(".step") && typeof at === "number";
    if (!isInStep) return inwards;
    const outer = new Place(list.form, list.path.slice(0, -2), []);
    return [
      ...inwards,
      { label: "Move out", symbol: "left", run: () => place.moveTo(outer, at + 1) },
    ];
  }

  function newEntry() {
    const handle = symbolButton("grip", "Move: drag, or press the up and down keys", () => {});
    handle.classList.add("handle");
    // Phases are what a designer came to see, and other entries may be hundreds.
    const isOpen = item.is === "record" && item.base === "Phase";
    const entry = entryControl(item, about, {
      handle,
      actions,
      isOpen,
      noun: noun ? spelt(noun) : undefined,
    });
    dragWith(handle, signature, () => entry.place);
    handle.onkeydown = (event) => {
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (by) event.preventDefault();
      if (by) move(entry, by);
    };
    return entry;
  }

  const show = (/** @type {Place} */ latest) => {
    list = latest;
    const places = list.items;
    entries = matched(entries, places).map((entry) => entry ?? newEntry());
    for (const [index, entry] of entries.entries()) entry.show(places[index]);
    refill(
      items,
      entries.map((entry) => entry.element),
    );
  };
  return { element, show };
}

/**
 * For each place, the entry that was showing it: one whose value is the same, or else the next
 * that is left. So the cursor stays with its item when others are added or moved.
 * @param {Entry[]} entries @param {Place[]} places
 */
function matched(entries, places) {
  const [before, after] = [entries.map(({ place }) => place), places].map((some) =>
    some.map(({ value }) => JSON.stringify(value)),
  );
  const free = new Set(entries.keys());
  const take = (/** @type {number | undefined} */ index) =>
    index !== undefined && free.delete(index) ? entries[index] : undefined;
  return after
    .map((value, index) => (before[index] === value ? take(index) : undefined))
    .map((entry, at) => entry ?? take([...free].find((index) => before[index] === after[at])))
    .map((entry) => entry ?? take([...free][0]));
}
