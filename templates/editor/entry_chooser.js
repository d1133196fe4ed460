// Chooses one entry of a section, such as a map, and adds, copies, renames and removes them.

import { html } from "../preview/elements.js";
import { button, symbolButton } from "./controls.js";
import { askText, menu, notify } from "./dialogs.js";
import { spelt } from "./forms/schema.js";
import { get } from "./server.js";
import { command, edit, file, state, step, valueAt } from "./store.js";

/** @typedef {import("./store.js").Tree} Tree */

/** Says what has gone, and offers it back. @param {string} name */
export function notifyRemoved(name) {
  notify(`Removed ${name}.`, { action: { label: "Undo", run: () => step("undo") } });
}

/**
 * Adds an entry to a section of the scenario, and says so if its spreadsheet was copied for it.
 * @param {string} name @param {string} section @param {string} id @param {unknown} keys
 */
export async function addEntry(name, section, id, keys) {
  const answer = await command("forms/add", { label: `Add ${name}`, section, id, keys });
  if (answer?.note) notify(answer.note);
  return Boolean(answer);
}

/**
 * @param {string} section @param {string} noun
 * @param {{id: string}} view Where the choice is kept.
 * @param {{askNew: () => Promise<{name: string, keys: object} | null>, onChoose: () => unknown}} area
 */
export function entryChooser(section, noun, view, { askNew, onChoose }) {
  const scenario = state.scenario ?? "";
  /** @type {Record<string, Tree>} */
  let entries = {};
  const select = html("select", {
    "aria-label": `Which ${noun}`,
    onchange: ({ currentTarget }) => choose(currentTarget.value),
  });

  /** @param {string} id */
  function choose(id) {
    view.id = id;
    return onChoose();
  }

  /** @param {string} id */
  function nameOf(id) {
    const title = valueAt(entries, [id, "title"]);
    return typeof title === "string" && title ? title : spelt(id);
  }

  /** @param {string} name @param {object} keys */
  async function write(name, keys) {
    const { id, title } = await get("forms/id", { title: name, taken: Object.keys(entries) });
    const value = { ...(title && { title }), ...keys };
    if (await addEntry(name, section, id, value)) await choose(id);
  }

  async function add() {
    const wanted = await askNew();
    if (wanted) await write(wanted.name, wanted.keys);
  }

  async function duplicate() {
    const { title: _, ...keys } = entries[view.id] ?? {};
    const name = await askText(`Duplicate ${nameOf(view.id)}`, "The copy's name");
    if (name) await write(name, keys);
  }

  async function rename() {
    const { id } = view;
    const name = await askText(`Rename ${id}`, "What steps and expressions call it", { value: id });
    if (!name || name === id) return;
    const to = (await get("forms/id", { title: name, taken: Object.keys(entries) })).id;
    if (await command("forms/rename", { section, id, to })) await choose(to);
  }

  async function remove() {
    const name = nameOf(view.id);
    const path = Object.keys(entries).length > 1 ? [section, view.id] : [section];
    if (await edit(`Remove ${name}`, scenario, [{ op: "remove", path }])) notifyRemoved(name);
  }

  const options = symbolButton("more", `Options for this ${noun}`, ({ currentTarget }) =>
    menu(currentTarget, [
      { label: "Duplicate…", symbol: "copy", run: duplicate },
      { label: "Change its id…", symbol: "keys", run: rename },
      { label: `Remove this ${noun}`, symbol: "remove", run: remove },
    ]),
  );

  /** The chosen entry as it is written, or undefined if the game has none. */
  async function read() {
    const written = valueAt((await file(scenario)).tree, [section]);
    entries = written && typeof written === "object" && !Array.isArray(written) ? written : {};
    const ids = Object.keys(entries);
    if (!ids.includes(view.id)) view.id = ids[0] ?? "";
    const listed = ids.map((id) => [id, nameOf(id)]);
    const shown = [...select.options].map(({ value, textContent }) => [value, textContent]);
    if (JSON.stringify(listed) !== JSON.stringify(shown)) {
      select.replaceChildren(...listed.map(([value, name]) => html("option", { value }, name)));
    }
    select.value = view.id;
    return ids.length ? /** @type {Tree} */ (entries[view.id] ?? {}) : undefined;
  }

  const adder = button(`New ${noun}`, add, { symbol: "add", kind: "quiet" });
  return { controls: [select, options, adder], add, read };
}

/** A list's items with their paths, however it is written. @param {Tree} value @param {import("./store.js").KeyPath} path */
export function writtenItems(value, path) {
  if (!Array.isArray(value)) return value ? [{ value, path }] : [];
  return value.map((item, index) => ({ value: item, path: [...path, index] }));
}
