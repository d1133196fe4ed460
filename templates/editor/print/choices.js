// What the user has chosen. Each choice is a flag of the command that would do the same.

import { get } from "../server.js";
import { remember } from "../store.js";
import { WORDING } from "./wording.js";

/** @typedef {string | boolean | string[]} Value */
/**
 * @typedef {object} Flag
 * @property {string} name
 * @property {"switch" | "choice" | "colour" | "file" | "text"} kind
 * @property {string} help
 * @property {string[]} choices
 * @property {string} default
 */
/** @typedef {{id: string, summary: string, flags: Flag[]}} Target The PDF's id is empty. */

/**
 * @type {{
 *   targets: Target[], saved: Record<string, string>, languages: string[],
 *   papers: {name: string, width: number, height: number}[]
 * }}
 */
export const offered = await get("print/options");

/** @type {{target: string, flags: Record<string, Value>, opened: string[]}} */
export const chosen = remember("print", { target: "", flags: {}, opened: [] });

/** It sends "change" after each choice. */
export const choices = new EventTarget();

export const target = () =>
  offered.targets.find(({ id }) => id === chosen.target) ?? offered.targets[0];

/** @param {string} id */
export function chooseTarget(id) {
  chosen.target = id;
  choices.dispatchEvent(new Event("change"));
}

/** An empty value takes the choice back. @param {Record<string, Value>} values */
export function choose(values) {
  const entries = Object.entries({ ...chosen.flags, ...values });
  chosen.flags = Object.fromEntries(entries.filter(([, value]) => value && String(value)));
  choices.dispatchEvent(new Event("change"));
}

/** @param {string} name */
export const textOf = (name) => String(chosen.flags[name] ?? offered.saved[name] ?? "");

/** @param {string} name */
export const listOf = (name) => [chosen.flags[name] ?? []].flat().map(String);

/** Whether the target takes a flag, and the flag that it goes with is given. @param {string} name */
export function applies(name) {
  const { needs } = WORDING[name] ?? {};
  return target().flags.some((flag) => flag.name === name) && (!needs || needs in chosen.flags);
}

/** The choices, as the routes take them. */
export function question() {
  const flags = Object.entries(chosen.flags).filter(([name]) => applies(name));
  return { target: target().id, flags: Object.fromEntries(flags) };
}
