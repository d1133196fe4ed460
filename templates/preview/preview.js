// @ts-nocheck
// Keeps the page in step with the files and with the user's choices.

import { html, refill } from "./elements.js";
import { showDials, showPages, showPieces } from "./pieces.js";
import { countProblems, showOdds, showProblems } from "./reports.js";

const byId = (id) => document.getElementById(id);
const state = { tab: "pieces", part: 0, numbers: {}, variants: [], revision: 0, request: 0 };
const SHOW = { pieces: showPieces, sheets: ({ items }) => showPages(items), dials: showDials };
const AWAITED = {
  booklet: "Setting the cover, reference and odds…",
  odds: "Working out the odds…",
};
const NO_ANSWER =
  "kitgen gave no answer. If it is still running, its terminal says why. Save to try again.";

async function ask(name, extra = {}) {
  const query = new URLSearchParams({ tab: state.tab, part: state.part, ...extra });
  for (const [param, value] of Object.entries(state.numbers))
    query.append("set", `${param}=${value}`);
  for (const variant of state.variants) query.append("variant", variant);
  return (await fetch(`${name}.json?${query}`)).json();
}

function choose(changes) {
  Object.assign(state, changes);
  for (const button of byId("tabs").children) {
    button.setAttribute("aria-pressed", button.dataset.tab === state.tab);
  }
  redraw();
}

function fillFieldset(id, controls) {
  const focused = document.activeElement?.name;
  byId(id).hidden = controls.length === 0;
  byId(id).lastElementChild.replaceChildren(...controls);
  if (focused) byId(id).elements.namedItem(focused)?.focus();
}

function showChoices({ title, params, variants, has_dial }) {
  document.title = `${title} · kitgen`;
  byId("title").textContent = title;
  document.querySelector("[data-tab=dials]").hidden = !has_dial;
  state.variants = state.variants.filter((id) => variants.some((variant) => variant.id === id));
  for (const id in state.numbers)
    if (!params.some((param) => param.id === id)) delete state.numbers[id];
  fillFieldset(
    "params",
    params.map(({ id, title, text, value, min, max }) => {
      const onchange = ({ target }) => {
        if (Number.isSafeInteger(target.valueAsNumber)) state.numbers[id] = target.valueAsNumber;
        else delete state.numbers[id];
        choose({});
      };
      const input = {
        type: "number",
        name: id,
        value: state.numbers[id] ?? value,
        min,
        max,
        onchange,
      };
      return html("label", { title: text }, title, html("input", input));
    }),
  );
  fillFieldset(
    "variants",
    variants.map(({ id, title, text }) => {
      const others = () => state.variants.filter((other) => other !== id);
      const onchange = ({ target }) =>
        choose({ variants: target.checked ? [...others(), id] : others() });
      const input = { type: "checkbox", name: id, checked: state.variants.includes(id), onchange };
      return html("label", { title: text }, html("input", input), title);
    }),
  );
}

function pager({ part, parts }) {
  if (!(parts > 1)) return [];
  const button = (label, to) =>
    html("button", { disabled: to < 0 || to >= parts, onclick: () => choose({ part: to }) }, label);
  return [
    html(
      "p",
      {},
      button("Earlier", part - 1),
      button("Later", part + 1),
      `Part ${part + 1} of ${parts}`,
    ),
  ];
}

function report(problems, otherwise) {
  const failed = problems.some((problem) => problem.severity === "error");
  byId("problems").hidden = problems.length === 0;
  byId("problems").firstElementChild.textContent = countProblems(problems);
  byId("problems").lastElementChild.replaceChildren(...showProblems(problems));
  // Warnings stay folded away if the user has put them there. Errors don't.
  if (failed) byId("problems").open = true;
  byId("status").textContent = failed ? "This can't be printed yet." : otherwise;
  document.body.classList.toggle("failed", failed);
  return !failed;
}

// `data-loading` says which pictures are still to come: those in view are fetched first.
async function stage(children) {
  const main = byId("stage");
  refill(main, children);
  main.dataset.tab = state.tab;
  const request = state.request;
  const pending = [...main.querySelectorAll("[data-href]:not([href], [src])")];
  const batches = {
    "in-view": pending.filter(isInView),
    rest: pending.filter((each) => !isInView(each)),
  };
  for (const [name, images] of Object.entries(batches)) {
    main.dataset.loading = name;
    await Promise.all(images.map(load));
    await painted();
    if (request !== state.request) return;
  }
  delete main.dataset.loading;
}

// A tab that is out of sight draws no frames.
function painted() {
  if (document.hidden) return Promise.resolve();
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}

function isInView(image) {
  const { top, bottom } = image.getBoundingClientRect();
  return bottom >= 0 && top <= innerHeight;
}

function load(image) {
  return new Promise((done) => {
    image.onload = image.onerror = done;
    image.setAttribute(image.tagName === "IMG" ? "src" : "href", image.dataset.href);
  });
}

// Says why a tab that was waiting for the rules will stay empty.
function giveUp(reason) {
  const waiting = byId("waiting");
  if (waiting) waiting.textContent = reason;
}

async function redraw() {
  const request = ++state.request;
  const overtaken = () => request !== state.request;
  try {
    await draw(overtaken);
    const failed = document.body.classList.contains("failed");
    if (!overtaken())
      giveUp(`There is nothing to show here${failed ? " until the errors are mended" : ""}.`);
  } catch (error) {
    console.error(error);
    if (overtaken()) return;
    giveUp("");
    byId("status").textContent = NO_ANSWER;
    document.body.classList.add("failed");
  }
}

async function draw(overtaken) {
  const view = await ask("view");
  if (overtaken()) return;
  const shown = view.shown ? [...pager(view.shown), ...SHOW[state.tab](view.shown)] : [];
  let staged;
  if (view.kit) showChoices(view.kit);
  if (view.shown || byId("stage").dataset.tab !== state.tab || byId("waiting")) {
    staged = stage(
      state.tab in AWAITED ? [html("p", { id: "waiting" }, AWAITED[state.tab])] : shown,
    );
  }
  if (!report(view.problems, "Playing the rules…")) return;
  await staged;
  if (overtaken()) return;

  const findings = await ask("findings");
  if (overtaken()) return;
  if (!findings.problems)
    return report(view.problems, "The rules were not played. Save to try again.");
  report(findings.problems, "Ready to print.");
  if (findings.odds) stage(showOdds(findings.odds));
  if (findings.booklet.length) stage(showPages(findings.booklet));
  if (findings.advice) stage([html("pre", {}, findings.advice)]);
}

async function followFiles() {
  for (;;) {
    try {
      const { revision } = await ask("change", { since: state.revision });
      if (revision !== state.revision) redraw();
      state.revision = revision;
    } catch {
      byId("status").textContent = "The preview has stopped. Start it again to carry on.";
      state.revision = 0;
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

function applyToggles() {
  for (const box of byId("toggles").querySelectorAll("[type=checkbox]")) {
    document.body.classList.toggle(`show-${box.name}`, box.checked);
  }
  document.body.style.setProperty("--zoom", byId("zoom").value);
}

byId("toggles").oninput = applyToggles;
byId("tabs").onclick = ({ target }) =>
  target.dataset.tab && choose({ tab: target.dataset.tab, part: 0 });
applyToggles();
Object.assign(state, await ask("start"));
followFiles();
