// The odds, for a narrow panel or a whole page. It needs odds.css.

import { html, refill } from "./elements.js";

/**
 * @typedef {object} Figure
 * @property {string} title
 * @property {number} [chance] From 0 to 1. The game's length and a final value have none.
 * @property {string} caption
 * @property {[label: string, chance: number][]} columns By round, or by final value.
 * @property {boolean} is_assumed
 * @property {boolean} is_sampled
 * @property {boolean} [is_remainder] It is what the others leave, such as "No winner".
 */

/** @typedef {{id: string, heading: string, figures: Figure[]}} Group */
/** @typedef {{heading: string, rows: {title: string, text: string}[]}} Note */
/** @typedef {{groups: Group[], notes: Note[]}} Odds As `odds_json` gives them. */

// These groups compare their figures, so each one's chart is folded away until it is wanted.
const COMPARED = ["winners", "endings"];

/** @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  if (chance < 1 && chance >= 0.9995) return ">99.9%";
  return `${(100 * chance).toFixed(chance === 0 || chance === 1 ? 0 : 1)}%`;
}

/** @param {number} share */
function bar(share) {
  return html("span", { class: "odds-bar", style: { "--share": share } }, html("i"));
}

/**
 * Upright where there is room for every figure, and otherwise a row for each.
 * @param {Figure["columns"]} columns
 * @param {string} by What they stand for.
 */
function chart(columns, by) {
  const tallest = Math.max(...columns.map(([, each]) => each));
  const size = ["few", "some", "many"][Math.min(2, Math.floor((columns.length - 1) / 6))];
  const cells = columns.map(([label, each]) =>
    html("li", {}, html("span", {}, label), bar(each / tallest), html("b", {}, percent(each))),
  );
  return [
    html("ol", { class: `odds-chart odds-${size}` }, cells),
    html("p", { class: "odds-axis" }, `Chance, by ${by}`),
  ];
}

/** @param {Figure} figure */
function headline({ title, chance, is_assumed, is_sampled }) {
  return [
    html("span", { class: "odds-title" }, title, is_assumed && "\u00a0†"),
    chance !== undefined && html("b", {}, is_sampled && "≈", percent(chance)),
  ];
}

/** Put its `element` on the page once, and `show` each new set of odds in it. */
export class OddsPanel {
  element = html("div", { class: "odds" });
  /** The figures whose charts the user has unfolded. @type {Set<string>} */
  #unfolded = new Set();
  /** The sections on show, by their content, so that unchanged ones are left alone.
   * @type {Map<string, HTMLElement>} */
  #sections = new Map();

  /** @param {Odds} odds */
  show({ groups, notes }) {
    const focused = this.element.querySelector("summary:focus")?.getAttribute("data-figure");
    this.#sections = new Map(
      [...groups, ...notes].map((part) => {
        const key = JSON.stringify(part);
        return [key, this.#sections.get(key) ?? this.#section(part)];
      }),
    );
    const sections = [...this.#sections.values()];
    const none = "There are no odds yet. They come from steps that draw, roll or end the game.";
    refill(this.element, sections.length ? sections : [html("p", { class: "odds-none" }, none)]);
    for (const summary of this.element.querySelectorAll("summary")) {
      if (summary.dataset.figure === focused) summary.focus({ preventScroll: true });
    }
  }

  /** @param {Group | Note} part */
  #section(part) {
    const heading = html("h3", {}, part.heading);
    if ("figures" in part) {
      const figures = part.figures.map((figure) => this.#figure(figure, part.id));
      return html("section", { "data-group": part.id }, heading, figures);
    }
    const rows = part.rows.map(({ title, text }) =>
      html("p", {}, title && html("b", {}, `${title} `), text),
    );
    return html("section", { class: "odds-note" }, heading, rows);
  }

  /**
   * @param {Figure} figure
   * @param {string} group
   */
  #figure(figure, group) {
    const kind = `odds-figure${figure.is_remainder ? " odds-remainder" : ""}`;
    const isCompared = COMPARED.includes(group);
    const head = [...headline(figure), isCompared && bar(figure.chance ?? 0)];
    const detail = [
      figure.caption && html("p", { class: "odds-caption" }, figure.caption),
      figure.columns.length > 0 &&
        chart(figure.columns, group === "scores" ? "final value" : "round"),
    ];
    if (!(isCompared && figure.caption)) {
      return html("div", { class: kind }, html("div", { class: "odds-head" }, head), detail);
    }
    const key = `${group}: ${figure.title}`;
    const summary = html("summary", { class: "odds-head", "data-figure": key }, head);
    const folded = html("details", { class: kind, open: this.#unfolded.has(key) }, summary, detail);
    folded.ontoggle = () => (folded.open ? this.#unfolded.add(key) : this.#unfolded.delete(key));
    return folded;
  }
}
