// The game's problems and odds, which follow each change: first the quick checks, then all.

import { get } from "./server.js";
import { events, state, update } from "./store.js";

/** @typedef {import("./store.js").KeyPath} KeyPath */
/** @typedef {{name: string | null, path: KeyPath | null, line: number, column: number}} Place */
/**
 * `subject` is where the piece that was being drawn is written. The fault may lie in its layout.
 * @typedef {Place & {
 *   severity: "error" | "warning", code: string, message: string, file: string, source: string,
 *   story: string[], subject: Place | null
 * }} Problem
 */

// Checks wait for a pause in typing, so that the picture comes first.
const QUICK_AFTER = 250;
const FULL_AFTER = 350;
// By this, kitgen can stop work on what this page asked for earlier.
const ASKER = crypto.randomUUID();

/** It sends "change" whenever one of its fields does. */
class Checks extends EventTarget {
  title = "";
  /** @type {Problem[]} */
  problems = [];
  /** @type {any} As the preview's odds display takes them. */
  odds = null;
  /** Whether the problems and odds are those of the files as they now are. */
  isCurrent = false;
}

export const checks = new Checks();

let withOdds = false;
/** @type {Problem[]} */
let slowOnes = [];
let run = 0;

/**
 * The problems at a path in a file, or with `within`, anywhere under it.
 * @param {string} name @param {KeyPath} path @param {{within?: boolean}} [options]
 */
export function problemsAt(name, path, { within = false } = {}) {
  const isThere = (/** @type {Place | null} */ place) =>
    place?.name === name &&
    place.path &&
    (within || place.path.length === path.length) &&
    path.every((key, index) => place.path?.[index] === key);
  return checks.problems.filter((problem) => isThere(problem) || isThere(problem.subject));
}

/** Says whether odds are wanted from now on. @param {boolean} wanted */
export function wantOdds(wanted) {
  if (wanted === withOdds) return;
  withOdds = wanted;
  check(0);
}

export function startChecking() {
  events.addEventListener("files", () => check(QUICK_AFTER));
  check(0);
}

/** @param {number} delay */
async function check(delay) {
  const own = ++run;
  const goesOn = async (/** @type {number} */ pause) => {
    await new Promise((resume) => setTimeout(resume, pause));
    return own === run;
  };
  if (checks.isCurrent) tell({ isCurrent: false });
  try {
    if (!(await goesOn(delay))) return;
    const quick = await get("problems");
    if (quick.state.revision === state.revision) update(quick.state);
    if (own !== run) return;
    // The last full check's own findings stay until the next, so that they don't flicker.
    const isQuick = (/** @type {Problem} */ one) =>
      quick.problems.some((/** @type {Problem} */ other) => other.message === one.message);
    const problems = [...quick.problems, ...slowOnes.filter((one) => !isQuick(one))];
    tell({ title: quick.title || checks.title, problems });
    if (!(await goesOn(delay && FULL_AFTER))) return;
    const found = await get("findings", { tab: withOdds ? "odds" : "pieces", asker: ASKER });
    if (own !== run) return;
    if (!found.problems) return void check(1000);
    slowOnes = found.problems.filter((/** @type {Problem} */ one) => !isQuick(one));
    tell({ problems: found.problems, odds: found.odds, isCurrent: true });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (own === run) events.dispatchEvent(new CustomEvent("refused", { detail: { message } }));
  }
}

/** Finished cards are checked by the Print area alone. @param {Partial<Checks>} values */
export function tell(values) {
  Object.assign(checks, values);
  checks.dispatchEvent(new Event("change"));
}
