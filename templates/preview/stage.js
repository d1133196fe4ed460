// The main part of the page: which tab's view is on it, where it is scrolled to, and its pictures.

import { find, refill } from "./elements.js";

/** @typedef {import("./pages.js").Picture} Picture */

const SCROLLS = "kitgen-scrolls";
const PICTURES_AT_ONCE = 4;

const stage = find("#stage", HTMLElement);
/** How far down each view was left. @type {Record<string, number>} */
const scrolls = JSON.parse(sessionStorage.getItem(SCROLLS) ?? "{}");
let current = "";
// Until a view has been filled, it is too short to be scrolled to its place.
let isFilled = false;

function noteScroll() {
  if (isFilled) scrolls[current] = scrollY;
  sessionStorage.setItem(SCROLLS, JSON.stringify(scrolls));
}

history.scrollRestoration = "manual";
addEventListener("pagehide", noteScroll);

/**
 * Puts a view on the stage, as it was last seen.
 * @param {string} name What its place is remembered by.
 * @param {Element} view
 */
export function putOnStage(name, view) {
  if (name === current) return;
  noteScroll();
  [current, isFilled] = [name, false];
  refill(stage, [view]);
  scrollTo(0, scrolls[name] ?? 0);
}

/** A tab that is out of sight draws no frames. */
function painted() {
  if (document.hidden) return Promise.resolve();
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}

/** @param {Picture} picture */
function isInView({ element }) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom >= 0 && top <= innerHeight;
}

/**
 * Fetches the pictures of the view, which has just been filled. Those in sight come first, and
 * `data-loading` says which are still to come.
 * @param {Picture[]} pictures
 * @param {AbortSignal} signal
 */
export async function loadView(pictures, signal) {
  if (!isFilled) scrollTo(0, scrolls[current] ?? 0);
  isFilled = true;
  stage.dataset.loading = "in-view";
  const first = new Set(pictures.filter(isInView));
  await Promise.all([...first].map((picture) => picture.load()));
  await painted();
  if (signal.aborted) return;
  stage.dataset.loading = "rest";
  // A few at a time, so that the next save's questions never queue behind them.
  const rest = pictures.filter((picture) => !first.has(picture));
  const fetchInTurn = async () => {
    while (rest.length && !signal.aborted) await rest.shift()?.load();
  };
  await Promise.all([painted(), ...Array.from({ length: PICTURES_AT_ONCE }, fetchInTurn)]);
  if (!signal.aborted) delete stage.dataset.loading;
}
