// Keeps the page in step with the files and with the user's choices.

import { followChanges } from "./changes.js";
import { choiceControls } from "./choices.js";
import { dials } from "./dials.js";
import { find } from "./elements.js";
import { gallery } from "./gallery.js";
import { OddsPanel } from "./odds.js";
import { pages } from "./pages.js";
import { countProblems, hasErrors, problemArticle } from "./problems.js";
import { changeSettings, isFirstVisit, question, settings, tabNamed } from "./settings.js";
import { loadView, putOnStage } from "./stage.js";

/** @typedef {import("./problems.js").Problem} Problem */
/** @typedef {import("./choices.js").Kit} Kit */
/**
 * What a tab shows. Its items are of the kind that the tab's view takes.
 * @typedef {{items: never[], part?: number, parts?: number}} Shown
 * @typedef {{designs: number, found: number, faulty: number}} Counts
 * @typedef {{is_stale: boolean, problems: Problem[], kit?: Kit, shown?: Shown & Counts}} View
 * @typedef {object} Findings
 * @property {Problem[]} [problems] Missing if the work was stopped.
 * @property {import("./odds.js").Odds | null} odds
 * @property {import("./pages.js").Page[]} booklet
 * @property {string} advice
 */

const AWAITED = {
  booklet: "Setting the cover, reference and odds…",
  odds: "Working out the odds…",
};
const NO_ANSWER = "kitgen gave no answer. If it is still running, its terminal says why.";
const STOPPED = "The preview has stopped. Start it again to carry on.";

/** @param {string} id */
const byId = (id) => find(`#${id}`, HTMLElement);
const [search, onlyFaulty, zoom] = ["#search", "#faulty", "#zoom"].map((selector) =>
  find(selector, HTMLInputElement),
);
const switches = [...byId("toggles").querySelectorAll("input")].filter((input) => input !== zoom);
const views = {
  pieces: gallery(),
  sheets: pages(),
  booklet: pages(),
  odds: new OddsPanel(),
  dials: dials(),
};
const showChoices = choiceControls(choose);
const asker = crypto.randomUUID();
let drawing = new AbortController();
/** @type {Kit | undefined} */
let kit;

/**
 * @param {string} name
 * @param {URLSearchParams | string} query
 * @param {AbortSignal} [signal]
 */
async function ask(name, query, signal) {
  const answer = await (await fetch(`${name}.json?${query}`, { signal })).json();
  signal?.throwIfAborted();
  return answer;
}

/** @param {Partial<typeof settings>} changes */
function choose(changes) {
  changeSettings(changes);
  showSettings();
  redraw();
}

function showSettings() {
  const { tab, part, show } = settings;
  for (const button of byId("tabs").querySelectorAll("button")) {
    button.ariaPressed = String(button.dataset.tab === tab);
  }
  for (const each of document.querySelectorAll("[data-for]")) {
    each.toggleAttribute("hidden", !each.matches(`[data-for~=${tab}]`));
  }
  for (const box of switches) {
    box.checked = show.includes(box.name);
    const isOffered = box.closest("[hidden]") === null;
    document.body.classList.toggle(`show-${box.name}`, box.checked && isOffered);
  }
  [zoom.value, onlyFaulty.checked] = [settings.zoom, settings.onlyFaulty];
  document.body.style.setProperty("--zoom", zoom.value);
  if (kit) showChoices(kit);
  putOnStage(`${tab} ${part} ${tab === "pieces" ? settings.search : ""}`, views[tab].element);
}

/** @param {Kit} latest */
function showKit(latest) {
  kit = latest;
  document.title = `${kit.title} · kitgen`;
  byId("title").textContent = kit.title;
  find("[data-tab=dials]", HTMLElement).hidden = !kit.has_dial;
  showChoices(kit);
}

/** @param {Partial<Shown>} shown */
function showPager({ part = 0, parts = 1 }) {
  byId("pager").hidden = parts < 2;
  byId("part").textContent = `Part ${part + 1} of ${parts}`;
  for (const [id, to] of Object.entries({ earlier: part - 1, later: part + 1 })) {
    byId(id).toggleAttribute("disabled", to < 0 || to >= parts);
    byId(id).onclick = () => choose({ part: to });
  }
}

/** @param {Counts} counts */
function showCounts({ designs, found, faulty }) {
  const all = `${designs} design${designs === 1 ? "" : "s"}`;
  const some = found < designs ? `${found} of ${all}` : all;
  byId("found").textContent = faulty ? `${some}; ${faulty} faulty` : some;
  byId("faulty-choice").hidden = !faulty;
}

/**
 * @param {string} text
 * @param {"working" | "ready" | "failed"} state
 */
function showStatus(text, state) {
  byId("status").textContent = text;
  document.body.dataset.state = state;
}

/**
 * @param {string} text
 * @param {boolean} [isStale] Whether what is on the stage is out of date.
 */
function showNotice(text, isStale = false) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
  byId("stage").classList.toggle("stale", isStale);
}

function showFailure() {
  const hasPicture = views[settings.tab].element.childElementCount > 0;
  const text = hasPicture ? "This is out of date" : "There is nothing to show here";
  showNotice(`${text} until the errors are mended.`, true);
}

/** @param {Problem[]} problems */
function showProblems(problems) {
  const panel = find("#problems", HTMLDetailsElement);
  panel.hidden = problems.length === 0;
  find("#problems summary", HTMLElement).textContent = countProblems(problems);
  find("#problems div", HTMLElement).replaceChildren(...problems.map(problemArticle));
  if (!hasErrors(problems)) return;
  // Warnings stay folded away if the user has put them there. Errors don't.
  panel.open = true;
  showStatus("This can't be printed yet.", "failed");
}

/**
 * All that needs no play.
 * @param {View} view
 * @param {AbortSignal} signal
 */
async function showView({ shown, is_stale }, signal) {
  const { tab } = settings;
  showPager(shown ?? {});
  if (tab === "odds" || tab === "booklet") return showNotice(AWAITED[tab], true);
  if (!shown) return showFailure();
  const pictures = views[tab].show(shown.items);
  if (tab === "pieces") showCounts(shown);
  if (is_stale) showFailure();
  else if (shown.items.length) showNotice("");
  else showNotice(shown.designs ? "No piece has those words." : "There is nothing to show here.");
  await loadView(pictures, signal);
}

/**
 * @param {Findings} findings
 * @param {AbortSignal} signal
 */
async function showFindings({ problems = [], odds, booklet, advice }, signal) {
  if (!(settings.tab in AWAITED)) return;
  if (hasErrors(problems) && !odds && !booklet.length) return showFailure();
  showNotice(odds || booklet.length ? "" : advice || "There is nothing to show here.");
  if (odds) views.odds.show(odds);
  await loadView(settings.tab === "booklet" ? views.booklet.show(booklet) : [], signal);
}

/** @param {AbortSignal} signal */
async function draw(signal) {
  /** @type {View} */
  const view = await ask("view", question(), signal);
  if (view.kit) showKit(view.kit);
  showStatus("Playing the rules…", "working");
  showProblems(view.problems);
  await showView(view, signal);
  // A fault in a piece needn't keep the odds from being worked out.
  if (hasErrors(view.problems) && (view.is_stale || settings.tab !== "odds")) {
    if (settings.tab in AWAITED && !signal.aborted) showFailure();
    return;
  }

  const query = `${question()}&asker=${asker}`;
  /** @type {Findings} */
  let findings = await ask("findings", query, signal);
  // It is stopped by a save, of which this page may not yet have heard.
  if (!findings.problems) findings = await ask("findings", query, signal);
  if (!findings.problems) throw new Error("The rules were not played.");
  showStatus("Ready to print.", "ready");
  showProblems(findings.problems.length ? findings.problems : view.problems);
  await showFindings(findings, signal);
}

async function redraw() {
  drawing.abort();
  drawing = new AbortController();
  const { signal } = drawing;
  try {
    await draw(signal);
  } catch (error) {
    if (signal.aborted) return;
    console.error(error);
    showStatus("No answer.", "failed");
    showNotice(`${NO_ANSWER} Save to try again.`, true);
  }
}

for (const button of byId("tabs").querySelectorAll("button")) {
  button.onclick = () => choose({ tab: tabNamed(button.dataset.tab), part: 0 });
}
byId("toggles").oninput = () => {
  const show = switches.filter((box) => box.checked).map((box) => box.name);
  changeSettings({ show, zoom: zoom.value });
  showSettings();
};
search.value = settings.search;
search.oninput = () => choose({ search: search.value, part: 0 });
onlyFaulty.onchange = () => choose({ onlyFaulty: onlyFaulty.checked, part: 0 });
showSettings();

/** @type {import("./settings.js").Choices} */
const firstChoices = await ask("start", "");
if (isFirstVisit) changeSettings(firstChoices);
followChanges(
  async (since, signal) => (await ask("change", `since=${since}`, signal)).revision,
  (revision) => {
    if (revision) return redraw();
    drawing.abort();
    showStatus("Stopped.", "failed");
    showNotice(STOPPED);
  },
);
