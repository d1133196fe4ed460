// The Rules area: every key of the scenario as a form, with the odds beside it.

import { html } from "../../preview/elements.js";
import { checks, problemsAt, wantOdds } from "../checks.js";
import { button } from "../controls.js";
import { keyForm } from "../forms/form.js";
import { records } from "../forms/schema.js";
import { file, remember, state } from "../store.js";
import { oddsPanel } from "./odds_panel.js";
import { ELSEWHERE, PAGES, PRINT_PIECES, pageWith } from "./pages.js";
import { rulebookText } from "./rulebook_text.js";
import { samplePieces } from "./sample_pieces.js";

/** @typedef {import("./pages.js").Page} Page */

/** @param {HTMLElement} root @returns {import("../navigation.js").Area} */
export function open(root) {
  const name = state.scenario ?? "";
  const view = remember("rules", { page: "order", hasOdds: innerWidth >= 1180 });
  /** @type {Map<string, ReturnType<typeof keyForm>>} */
  const forms = new Map();
  const [title, help] = [html("h2"), html("p", { class: "hint" })];
  const rulebook = rulebookText();
  const pieces = samplePieces();
  const holder = html("div");
  const odds = oddsPanel();
  const oddsButton = button("Odds", () => showOdds(!view.hasOdds), { symbol: "rules" });
  const desk = html(
    "div",
    { class: "desk" },
    html(
      "div",
      { class: "rules-page" },
      html("header", {}, title, oddsButton, help),
      pieces.element,
      holder,
      rulebook.element,
    ),
  );
  const links = PAGES.map((page) => {
    const count = html("small");
    const onclick = () => {
      view.page = page.id;
      desk.scrollTop = 0;
      refresh();
    };
    const about = { type: "button", "data-page": page.id, title: page.help, onclick };
    return { page, count, element: html("button", about, html("span", {}, page.label), count) };
  });
  const list = links.flatMap(({ page, element }, index) => [
    page.group !== (PAGES[index - 1]?.group ?? "") && html("h3", {}, page.group),
    element,
  ]);
  root.append(
    html(
      "nav",
      { class: "panel rules-pages", "aria-label": "Pages" },
      html("div", { class: "list" }, list),
    ),
    desk,
    odds,
  );

  /** @param {boolean} isShown */
  function showOdds(isShown) {
    view.hasOdds = isShown;
    odds.hidden = !isShown;
    oddsButton.ariaPressed = String(isShown);
    wantOdds(isShown);
  }

  /** @param {Page} page */
  function formOf({ id, keys }) {
    const form =
      forms.get(id) ??
      keyForm(id === "about" ? { skip: ELSEWHERE, all: true } : { only: keys, all: true });
    forms.set(id, form);
    return form;
  }

  /** @param {Page} page */
  const keysOn = (page) =>
    records.Scenario.map((key) => key.name).filter((key) => pageWith(key) === page);

  function markFaults() {
    for (const { page, element } of links) {
      const found = keysOn(page).flatMap((key) => problemsAt(name, [key], { within: true }));
      element.dataset.fault =
        found.find(({ severity }) => severity === "error")?.severity ?? found[0]?.severity ?? "";
    }
  }

  async function refresh() {
    const page = PAGES.find(({ id }) => id === view.page) ?? PAGES[0];
    const form = formOf(page);
    showOdds(view.hasOdds);
    const tree = (await file(name)).tree ?? {};
    if (page.id !== view.page && PAGES.some(({ id }) => id === view.page)) return;
    for (const { page: each, count, element } of links) {
      const { is } = records.Scenario.find((key) => key.name === each.id)?.type ?? {};
      const value = tree[each.id];
      const entries =
        is === "list" ? [value ?? []].flat() : is === "map" ? Object.keys(value ?? {}) : [];
      count.textContent = String(entries.length || "");
      element.ariaCurrent = String(each === page);
    }
    [title.textContent, help.textContent] = [page.label, page.help];
    if (holder.firstElementChild !== form.element) holder.replaceChildren(form.element);
    rulebook.element.hidden = page.id !== "rulebook";
    holder.hidden = page.id === "rulebook" && !tree.rulebook;
    const ids = PRINT_PIECES.includes(page.id) ? Object.keys(tree[page.id] ?? {}) : [];
    pieces.show(page.id === "theme" ? [] : ids.length ? ids : null);
    markFaults();
    await form.show(name, page.keys || page.id === "about" ? [] : [page.id]);
    if (page.id === "rulebook") await rulebook.show(tree.rulebook);
  }

  checks.addEventListener("change", markFaults);
  return {
    refresh,
    leave: () => wantOdds(false),
    reveal(where, path) {
      const page = pageWith(
        where === name ? path[0] : where.endsWith(".md") ? "rulebook" : "theme",
      );
      view.page = page.id;
      if (where === name) formOf(page).reveal(path);
      return refresh();
    },
  };
}
