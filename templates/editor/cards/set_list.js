// The list of the game's decks and sets, and the ways to add or remove one.

import { html, keptByKey, refill } from "../../preview/elements.js";
import { checks, problemsAt } from "../checks.js";
import { button } from "../controls.js";
import { askText, menu, notify } from "../dialogs.js";
import { pullSheet } from "../pull.js";
import { get, upload } from "../server.js";
import { command, edit, state, step, update } from "../store.js";
import { asTitle } from "./art.js";
import { worstOf } from "./faults.js";

/** @typedef {import("./table.js").CardSet} CardSet */
/** @typedef {{section: string, id: string}} Address */
/** @typedef {(address: Address) => unknown} Choose */

/** @type {Record<string, string>} */
const SECTIONS = {
  decks: "Decks",
  markers: "Hidden markers",
  counters: "Counters",
  units: "Units",
  components: "Components",
};
const KINDS = [
  { kind: "deck", label: "Deck of cards", hint: "Poker size, or any other", title: "Cards" },
  { kind: "counters", label: "Counters", hint: "Square, round or hex tokens", title: "Tokens" },
  { kind: "standees", label: "Standees", hint: "Figures that fold and stand", title: "Figures" },
  { kind: "markers", label: "Hidden markers", hint: "All alike from behind", title: "Secrets" },
];

export const isSpreadsheet = (/** @type {File} */ file) =>
  /\.(csv|tsv|txt|json|xls[xm]?|ods)$/i.test(file.name);

/** @param {Choose} choose */
export async function addSet(choose, { kind, label, title: value } = KINDS[0]) {
  const heading = `Add ${kind === "deck" ? "a deck" : label.toLowerCase()}`;
  const title = await askText(heading, "Name", { value, action: "Add" });
  const answer = title && (await command("cards/add", { kind, title }));
  if (answer) choose(answer);
}

/** Copies each into the game's folder, as a deck. @param {File[]} files @param {Choose} choose */
export async function addSpreadsheets(files, choose) {
  for (const file of files) {
    const { name, state: now } = await upload("cards/spreadsheet", file, { name: file.name });
    update(now);
    const title = asTitle(file.name.replace(/\.\w+$/, ""));
    const answer = await command("cards/add", { kind: "deck", title, from: name });
    if (!answer) return;
    choose(answer);
    notify(`This deck reads a copy of your file: ${name}, in ${state.folder}.`);
  }
}

/** @param {Choose} choose */
export function chooseSpreadsheet(choose) {
  const accept = ".csv,.tsv,.txt,.json,.xlsx,.xlsm,.ods";
  const chooser = html("input", { type: "file", accept, multiple: true });
  chooser.onchange = () => addSpreadsheets([...(chooser.files ?? [])], choose);
  chooser.click();
}

/** @param {Choose} choose */
export async function addGoogleSheet(choose) {
  const id = await pullSheet("decks");
  if (id) choose({ section: "decks", id });
}

/** @param {Choose} choose */
async function addUnit(choose) {
  const name = await askText("Add a unit card", "Name", { action: "Add" });
  if (!name) return;
  const { id } = await get("forms/id", { title: name });
  const edits = [{ op: "set", path: ["units", id], value: { title: name } }];
  if (await edit(`Add ${name}`, state.scenario ?? "", edits)) choose({ section: "units", id: "" });
}

/** @param {CardSet} set @param {CardSet[]} sets */
export async function removeSet({ section, id, title, sheet, entries }, sets) {
  const isLast = section !== "components" && sets.filter((s) => s.section === section).length < 2;
  const paths = isLast ? [[section]] : (entries ?? [id]).map((name) => [section, name]);
  const edits = paths.map((path) => ({ op: "remove", path }));
  if (!(await edit(`Delete ${title}`, state.scenario ?? "", edits))) return;
  const kept = sheet ? ` ${sheet} is still in the game's folder.` : "";
  notify(`Deleted ${title}.${kept}`, { action: { label: "Undo", run: () => step("undo") } });
}

/** @param {Choose} choose */
export function setList(choose) {
  const list = html("div", { class: "list" });
  const headingsFor = keptByKey(() => html("h3"));
  const buttonsFor = keptByKey(() => html("button", { type: "button" }));
  const add = button(
    "Add",
    ({ currentTarget }) =>
      menu(currentTarget, [
        ...KINDS.map((each) => ({ ...each, run: () => addSet(choose, each) })),
        { label: "Unit card", hint: "Stats and rules for one figure", run: () => addUnit(choose) },
        "A deck from your list",
        { label: "A spreadsheet file…", run: () => chooseSpreadsheet(choose) },
        { label: "A Google Sheet…", run: () => addGoogleSheet(choose) },
      ]),
    { symbol: "add", title: "Add a deck, counters or markers" },
  );

  /** @param {CardSet[]} sets @param {CardSet | undefined} current */
  function show(sets, current) {
    const headings = headingsFor(Object.keys(SECTIONS));
    const buttons = buttonsFor(sets.map(({ section, id }) => `${section} ${id}`));
    const parts = sets.flatMap((set, index) => {
      const { section, id, entries, sheet } = set;
      const [own, heading] = [buttons[index], headings[Object.keys(SECTIONS).indexOf(section)]];
      const places = (entries ?? [id]).map((name) => [section, name]);
      const problems = [
        ...places.flatMap((path) => problemsAt(state.scenario ?? "", path, { within: true })),
        ...checks.problems.filter(({ name }) => sheet && name === sheet),
      ];
      heading.textContent = SECTIONS[section];
      if (own.textContent !== set.title + (set.rows || "")) {
        own.replaceChildren(html("span", {}, set.title), html("small", {}, set.rows));
      }
      own.onclick = () => choose(set);
      own.ariaCurrent = String(set === current);
      own.dataset.fault = worstOf(problems);
      return section === sets[index - 1]?.section ? [own] : [heading, own];
    });
    refill(list, parts);
  }

  const about = { class: "panel cards-sets", "aria-label": "Decks and sets" };
  return { show, element: html("nav", about, list, add) };
}
