// Mappings whose keys the user chooses: a section's named entries, or pairs such as labels.

import { html, refill } from "../../preview/elements.js";
import { button, showValue, symbolButton } from "../controls.js";
import { askText } from "../dialogs.js";
import { addEntry } from "../entry_chooser.js";
import { get } from "../server.js";
import { command, state } from "../store.js";
import { entryControl } from "./entries.js";
import { control } from "./fields.js";
import { chooseNew } from "./lists.js";
import { isMapping, newValue, recordOf, records, typeFor } from "./schema.js";
import { offerNames } from "./single_values.js";

/** @typedef {import("./place.js").Place} Place */
/** @typedef {import("./schema.js").MapType} MapType */
/** @typedef {import("./single_values.js").About} About */
/** @typedef {import("./single_values.js").Control} Control */

/** @param {MapType} type @param {About} about @returns {Control} */
export function mapControl(type, about) {
  return ["record", "any"].includes(type.value.is) ? namedEntries(type, about) : pairs(type, about);
}

/** @param {Place} place */
const keysAt = ({ value }) => Object.keys(isMapping(value) ? value : {});

/** @param {MapType} type @param {About} about @returns {Control} */
function namedEntries(type, about) {
  /** @type {Place} */
  let place;
  /** @type {Map<string, Control>} */
  let entries = new Map();
  const takesIds = type.key.is === "scalar" && type.key.kind === "id";
  const fault = (/** @type {string} */ name) =>
    keysAt(place).includes(name) ? "That name is taken." : "";

  /** @param {unknown} value @param {string} [suggested] */
  async function add(value, suggested = "") {
    const name = await askText(`Add to ${about.label.toLowerCase()}`, "Its name", {
      action: "Add",
      fault,
      value: suggested,
    });
    if (!name) return;
    const { id, title } = takesIds
      ? await get("forms/id", { title: name, taken: keysAt(place) })
      : { id: name, title: "" };
    const own = typeFor(type.value, value);
    const hasTitle =
      own.is === "record" && records[recordOf(own, value)]?.some((key) => key.name === "title");
    const { title: _, ...rest } = isMapping(value) ? Object(value) : {};
    const whole = hasTitle && isMapping(value) ? { ...(title && { title }), ...rest } : value;
    const { path, first, form } = place.key(id);
    if (!rest.from || path.length > 2 || form.file !== state.scenario) {
      place.rearrange(`Add ${name}`, [...first, { op: "set", path, value: whole }], path);
    } else if (await addEntry(name, String(path[0]), id, whole)) {
      form.wanted = path;
      form.redraw();
    }
  }

  /** @param {string} id */
  async function rename(id) {
    const name = await askText(`Rename ${id}`, "What steps and expressions call it", {
      value: id,
      action: "Rename",
      fault: (text) => (text === id ? "" : fault(text)),
    });
    if (!name || name === id) return;
    const to = takesIds ? (await get("forms/id", { title: name, taken: keysAt(place) })).id : name;
    const { path, form } = place;
    if (path.length > 1 || form.file !== state.scenario) {
      place.rearrange(
        `Rename ${id}`,
        [{ op: "rename", path: [...path, id], key: to }],
        [...path, to],
      );
    } else if (await command("forms/rename", { section: path[0], id, to })) {
      form.wanted = [...path, to];
      form.redraw();
    }
  }

  /** @param {import("./entries.js").Entry} entry @returns {import("../dialogs.js").MenuItem[]} */
  function actions({ place: own }) {
    const [id, keys] = [String(own.path.at(-1)), keysAt(place)];
    const index = keys.indexOf(id);
    const moveBefore = (/** @type {string | undefined} */ before) => () =>
      own.rearrange(`Move ${id}`, [{ op: "move", path: own.path, to: own.path, before }]);
    return [
      { label: "Rename…", run: () => rename(id), symbol: "keys" },
      { label: "Move up", symbol: "up", disabled: index === 0, run: moveBefore(keys[index - 1]) },
      {
        label: "Move down",
        symbol: "down",
        disabled: !keys[index + 1],
        run: moveBefore(keys[index + 2]),
      },
      { label: "Duplicate…", symbol: "copy", run: () => add(own.value) },
      { label: "Remove", symbol: "remove", run: () => own.remove() },
    ];
  }

  const list = html("div", { class: "entries" });
  const adder = button(
    `Add to ${about.label.toLowerCase()}`,
    ({ currentTarget }) => chooseNew(currentTarget, type.value, add),
    {
      symbol: "add",
      kind: "quiet",
    },
  );
  const show = (/** @type {Place} */ latest) => {
    place = latest;
    const keys = keysAt(place);
    const make = () => entryControl(type.value, about, { actions, isOpen: keys.length === 1 });
    entries = new Map(keys.map((key) => [key, entries.get(key) ?? make()]));
    for (const [key, entry] of entries) entry.show(place.key(key));
    refill(
      list,
      [...entries.values()].map((entry) => entry.element),
    );
  };
  return { element: html("div", { class: "collection" }, list, adder), show };
}

/** @param {MapType} type @param {About} about @returns {Control} */
function pairs(type, about) {
  /** @type {Place} */
  let place;
  /** @type {ReturnType<typeof pair>[]} */
  let rows = [];

  /** A new pair has no key, and is in the file only once it has been given one. @param {string} key */
  function pair(key) {
    const name = html("input", {
      type: "text",
      "aria-label": `${about.label}: which`,
      autocomplete: "off",
      value: key,
    });
    if (type.key.is === "scalar" && type.key.kind === "name") offerNames(name, "name", about);
    const value = control(type.value, { label: `${about.label}: value` });
    const remove = symbolButton("close", "Remove", () => {
      rows = rows.filter((other) => other !== row);
      if (row.key) place.key(row.key).remove();
      else place.form.redraw();
    });
    const element = html(
      "div",
      { class: "pair" },
      name,
      value.element,
      remove,
      html("div", { class: "faults" }),
    );
    const row = { key, name, value, element, isAwaited: false };
    // Until it has a key, there is nowhere to write its value.
    value.element.addEventListener("focusin", () => row.key || name.focus());
    name.oninput = () => name.setCustomValidity("");
    name.onchange = () => {
      const [old, wanted] = [row.key, name.value.trim()];
      if (!wanted || wanted === old) return showValue(name, old);
      if (keysAt(place).includes(wanted)) {
        name.setCustomValidity(`'${wanted}' is here already.`);
        return name.reportValidity();
      }
      const own = place.key(wanted);
      const edit = old
        ? { op: "rename", path: place.key(old).path, key: wanted }
        : { op: "set", path: own.path, value: newValue(type.value) };
      Object.assign(row, { key: wanted, isAwaited: true });
      own.value = old ? place.key(old).value : undefined;
      value.show(own);
      place.rearrange(`Change ${about.label.toLowerCase()}`, [...own.first, edit]);
    };
    return row;
  }

  const list = html("div", { class: "entries" });
  const add = () => {
    if (rows.at(-1)?.key !== "") rows.push(pair(""));
    show(place);
    rows.at(-1)?.name.focus();
  };
  const adder = button(`Add to ${about.label.toLowerCase()}`, add, {
    symbol: "add",
    kind: "quiet",
  });
  adder.ariaLabel = adder.textContent;

  /** @param {Place} latest */
  function show(latest) {
    place = latest;
    if (!place.form.isRearranged) for (const row of rows) row.isAwaited = false;
    const written = keysAt(place).map((key) => rows.find((row) => row.key === key) ?? pair(key));
    rows = [
      ...written,
      ...rows.filter((row) => (!row.key || row.isAwaited) && !written.includes(row)),
    ];
    for (const { key, name, value, element } of rows) {
      if (!name.matches(":focus")) name.value = key;
      element.dataset.path = place.key(key).id;
      value.show(place.key(key));
    }
    refill(
      list,
      rows.map((row) => row.element),
    );
  }
  return { element: html("div", { class: "collection pairs" }, list, adder), show };
}
