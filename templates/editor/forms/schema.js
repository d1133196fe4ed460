// The keys that a scenario may have, as kitgen's model declares them, and what follows from them.

import { get } from "../server.js";

/** @typedef {import("../store.js").Tree} Tree */
/** @typedef {{is: "scalar", kind: string}} ScalarType */
/** @typedef {{is: "choice", options: string[]}} ChoiceType */
/** @typedef {{is: "list", item: Type}} ListType */
/** @typedef {{is: "map", key: Type, value: Type}} MapType */
/** @typedef {{is: "any", types: Type[]}} AnyType */
/**
 * A record of one of several kinds, which are told apart by their `kind`, or by a key of their own.
 * @typedef {object} RecordType
 * @property {"record"} is
 * @property {"" | "kind" | "key"} told_by
 * @property {Record<string, string>} choices Each record's name, by that kind or key.
 * @property {string} base The record that is meant when nothing picks another.
 * @property {string} shorthand The key for which a single value stands.
 */
/** @typedef {ScalarType | ChoiceType | ListType | MapType | AnyType | RecordType} Type */
/** @typedef {{name: string, help: string, required: boolean, default: string, type: Type}} Key */

/** @type {{records: Record<string, Key[]>, switches: Record<string, boolean>}} */
export const { records, switches } = await get("forms/schema");

/** What the game offers to fields, as the form last asked. */
export const offered = {
  /** @type {Record<string, string[]>} */
  names: {},
  /** @type {Record<string, string>} */
  colours: {},
};

// A new entry starts with these, so that it is whole before it is changed.
const FIRST_VALUES = { int: 1, range: "0-10", span: "1", dice: "d6", repeat: 2, slots: 8 };

/** @param {string} name @returns {RecordType} */
export const recordType = (name) => ({
  is: "record",
  told_by: "",
  choices: {},
  base: name,
  shorthand: "",
});

/** @param {Tree} value */
export const isMapping = (value) =>
  Boolean(value) && typeof value === "object" && !Array.isArray(value);

/** @param {Tree} value */
export const isBlank = (value) => value === undefined || value === null;

/** @param {Type} type */
export const isStep = (type) => type.is === "record" && type.base === "Step";

/** `when_empty` gives `When empty`. @param {string} key */
export const spelt = (key) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

/** The kind, or the key, that says which record a value is. @param {RecordType} type @param {Tree} value */
export function choiceOf(type, value) {
  if (!isMapping(value) || !type.told_by) return "";
  const has = (/** @type {string} */ word) => Object.hasOwn(type.choices, word);
  if (type.told_by === "kind") return [String(value.kind).toLowerCase()].find(has) ?? "";
  // One kind's own key may be a lesser key of another.
  const found = Object.keys(value).filter(has);
  const takesAll = (/** @type {string} */ word) =>
    found.every((other) => records[type.choices[word]].some((key) => key.name === other));
  return found.find(takesAll) ?? found[0] ?? "";
}

/** The name of the record that a value is. @param {RecordType} type @param {Tree} value */
export const recordOf = (type, value) => type.choices[choiceOf(type, value)] ?? type.base;

/** The member of a type that takes a value written in this way. @param {Type} type @param {Tree} value @returns {Type} */
export function typeFor(type, value) {
  if (type.is === "scalar" && type.kind === "weights") {
    const number = /** @type {Type} */ ({ is: "scalar", kind: "int" });
    return { is: "map", key: number, value: number };
  }
  if (type.is !== "any") return type;
  const members = type.types.map((member) => typeFor(member, value));
  const shapes = isMapping(value)
    ? ["record", "map"]
    : Array.isArray(value)
      ? ["list"]
      : ["scalar"];
  return members.find((member) => shapes.includes(member.is)) ?? members[0];
}

/** The type of a value that the model doesn't know. @param {Tree} value @returns {Type} */
export function guessedType(value) {
  const text = /** @type {Type} */ ({ is: "scalar", kind: "text" });
  if (Array.isArray(value)) return { is: "list", item: guessedType(value[0]) };
  return isMapping(value)
    ? { is: "map", key: text, value: guessedType(Object.values(value)[0]) }
    : text;
}

/** The type of what lies at a path. @param {Type} type @param {Tree} value @param {import("../store.js").KeyPath} path @returns {Type} */
export function typeAt(type, value, [step, ...rest]) {
  const own = typeFor(type, value);
  if (step === undefined) return own;
  if (own.is === "list" && typeof step === "string")
    return typeAt(own.item, value, [step, ...rest]);
  const keys = own.is === "record" ? (records[recordOf(own, value)] ?? []) : [];
  const inner =
    own.is === "list"
      ? own.item
      : own.is === "map"
        ? own.value
        : keys.find(({ name }) => name === step)?.type;
  return typeAt(inner ?? guessedType(value?.[step]), value?.[step], rest);
}

/**
 * A new value of a type, with what it can't do without.
 * @param {Type} type @param {string} [choice] Which kind of record. @param {string} [key] Its key.
 * @returns {unknown}
 */
export function newValue(type, choice = "", key = "") {
  if (type.is === "any") return newValue(type.types[0], choice, key);
  if (type.is === "choice") return type.options.includes(choice) ? choice : type.options[0];
  if (type.is === "list") return [];
  if (type.is === "map") return offered.names[key]?.[0] ? { [offered.names[key][0]]: 1 } : {};
  if (type.is === "scalar") {
    if (type.kind === "name") return offered.names[key]?.[0] ?? null;
    const byKey = type.kind === "span" ? undefined : Reflect.get(FIRST_VALUES, key);
    return byKey ?? Reflect.get(FIRST_VALUES, type.kind) ?? null;
  }
  const needed = records[type.choices[choice] ?? type.base].filter((each) => each.required);
  return Object.fromEntries(
    needed.map((each) => [each.name, newValue(each.type, choice, each.name)]),
  );
}

/** The menu's lines for a type's kinds of record. @param {RecordType} type */
export function kindsOf(type) {
  return Object.entries(type.choices).map(([word, name]) => {
    const own = records[name].find((key) => key.name === (type.told_by === "kind" ? "kind" : word));
    const isShared = Object.values(type.choices).filter((other) => other === name).length > 1;
    return { word, label: spelt(word), hint: isShared ? "" : own?.help };
  });
}
