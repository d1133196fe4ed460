// One entry of a list or a section: a step, a record that folds away, or a single value.

import { html } from "../../preview/elements.js";
import { symbolButton } from "../controls.js";
import { menu } from "../dialogs.js";
import { symbol } from "../symbols.js";
import { control, recordControl } from "./fields.js";
import { choiceOf, isMapping, isStep, spelt } from "./schema.js";

/** @typedef {import("./place.js").Place} Place */
/** @typedef {import("../dialogs.js").MenuItem} MenuItem */
/** @typedef {import("./single_values.js").Control & {place: Place}} Entry */

const LONGEST_SUMMARY = 160;

/**
 * @param {import("./schema.js").Type} type @param {import("./single_values.js").About} about
 * @param {{handle?: HTMLElement, actions: (entry: Entry) => (MenuItem | string)[], isOpen?: boolean, noun?: string}} options
 * @returns {Entry}
 */
export function entryControl(type, about, { handle, actions, isOpen = false, noun }) {
  const step = type.is === "record" && isStep(type) ? recordControl(type) : null;
  const folds = !step && (type.is === "record" || type.is === "any");
  const inner = step ?? control(type, { ...about, optional: false, default: "" });
  const options = symbolButton("more", "Options", ({ currentTarget }) => {
    const spare = step?.spare() ?? [];
    menu(currentTarget, [...actions(entry), ...(spare.length ? ["Add a setting", ...spare] : [])]);
  });
  const [name, summary] = [html("b"), html("span", { class: "hint" })];
  const onclick = () => {
    isOpen = !isOpen;
    entry.place.form.redraw();
  };
  const fold = html(
    "button",
    { type: "button", class: "fold", onclick },
    symbol("right"),
    name,
    summary,
  );
  const faults = html("div", { class: "faults" });
  const wording = step && html("p", { class: "wording" });
  const body = html("div", { class: "body" }, inner.element, wording);
  const parts = folds ? [handle, fold, options, faults, body] : [handle, body, options, faults];
  const element = html(
    "div",
    { class: `entry ${step ? "step" : folds ? "folding" : "single"}` },
    parts,
  );

  /** @param {Place} place */
  function show(place) {
    entry.place = place;
    element.dataset.path = place.id;
    if (wording) wording.dataset.step = place.id;
    if (type.is === "record") element.dataset.kind = choiceOf(type, place.value);
    if (folds) {
      isOpen ||= place.isWanted;
      [name.textContent, summary.textContent] = describe(place, noun ?? about.label);
      fold.ariaExpanded = String(isOpen);
      body.hidden = !isOpen;
    }
    if (isOpen || !folds) inner.show(place);
  }
  /** @type {Entry} */
  const entry = { element, show, place: /** @type {Place} */ ({}) };
  return entry;
}

/** An entry's name, and a line about it. @param {Place} place @param {string} list */
function describe({ path, value }, list) {
  const last = path.at(-1);
  const texts = Object.entries(isMapping(value) ? value : { text: value }).filter(
    ([, each]) => typeof each === "string",
  );
  const named =
    texts.find(([key]) => key === "title") ??
    (typeof last === "number"
      ? texts.find(([key]) => /^(id|phase|question)$/.test(key))
      : undefined);
  const fallback = typeof last === "number" ? `${list} ${last + 1}` : spelt(String(last));
  const rest = texts
    .filter((each) => each !== named)
    .map(([key, text]) => (key === "text" ? text : `${spelt(key).toLowerCase()} ${text}`));
  return [named?.[1] ?? fallback, rest.join(" · ").slice(0, LONGEST_SUMMARY)];
}
