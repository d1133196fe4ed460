// The pages of the Rules area. A key that isn't named here still gets a page, or joins the first.

import { plainHelp } from "../forms/fields.js";
import { records, spelt } from "../forms/schema.js";

/**
 * A page shows some `keys` of the scenario, or else the one whose name is its id.
 * @typedef {{id: string, label: string, help: string, group: string, keys?: string[]}} Page
 */

const ORDER_OF_PLAY = ["rounds", "setup", "round", "finally"];
const GROUPS = {
  Play: [
    "endings",
    "tracks",
    "decks",
    "markers",
    "piles",
    "tables",
    "dials",
    "vars",
    "asks",
    "routines",
    "sides",
  ],
  Options: ["params", "variants", "requires"],
  Words: ["rules", "rulings", "rulebook", "odds_leave_out"],
  Pieces: ["counters", "units", "components", "maps", "aids"],
  Look: ["theme", "cover", "layouts", "reference"],
  More: [],
};
export const PRINT_PIECES = [...GROUPS.Pieces, "tracks", "decks", "markers", "dials"];
/** @type {Record<string, string>} */
const LABELS = {
  rules: "Standing rules",
  odds_leave_out: "Left out of the odds",
  requires: "Requirements",
};

/** @param {import("../forms/schema.js").Key} key */
function hasOwnPage({ name, type }) {
  const isLarge =
    ["map", "record"].includes(type.is) || (type.is === "list" && type.item.is === "record");
  return isLarge && !ORDER_OF_PLAY.includes(name);
}

/** @param {string} name */
const groupOf = (name) =>
  Object.entries(GROUPS).find(([, names]) => names.some((each) => each === name))?.[0] ?? "More";

const RANKED = Object.values(GROUPS).flat();
const rank = (/** @type {Page} */ { id }) =>
  RANKED.includes(id) ? RANKED.indexOf(id) : RANKED.length;

const sections = records.Scenario.filter(hasOwnPage)
  .map(({ name, help }) => ({
    id: name,
    label: LABELS[name] ?? spelt(name),
    help: plainHelp(help),
    group: groupOf(name),
  }))
  .sort((a, b) => rank(a) - rank(b));

/** The keys that are on a page other than the first. */
export const ELSEWHERE = ["format", ...ORDER_OF_PLAY, ...sections.map(({ id }) => id)];

/** @type {Page[]} */
export const PAGES = [
  { id: "about", label: "About the game", help: "What goes on its cover.", group: "" },
  {
    id: "order",
    label: "Order of play",
    help: "kitgen plays these steps to find faults and odds, and prints them on the reference.",
    group: "Play",
    keys: ORDER_OF_PLAY,
  },
  ...sections,
];

/** The page that shows a top-level key. @param {string | number | undefined} key */
export const pageWith = (key) =>
  PAGES.find(({ id, keys = [id] }) => keys.some((each) => each === key)) ?? PAGES[0];
