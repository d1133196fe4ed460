// The panel of choices: the usual ones on show, and the rest folded away.

import { html, refill } from "../../preview/elements.js";
import { button } from "../controls.js";
import { applies, choose, chooseTarget, chosen, offered, target } from "./choices.js";
import { fieldFor, labelled, offsetField } from "./fields.js";
import { componentsField, paramsField, variantsField } from "./game_fields.js";
import { plain } from "./view.js";

/** @typedef {import("./fields.js").Field} Field */
/** @typedef {import("./view.js").View} View */

const ON_SHOW = ["paper", "backs", "ink"];
const FOLDED = {
  "Reading the cards": ["pages", "grid", "pairs", "size"],
  "Its backs, and exact measures": [
    "mirror",
    "turn_backs",
    "backs_from",
    "cell",
    "origin",
    "gutter",
  ],
  "Variants and language": ["variants", "numbers", "language"],
  "Components and boxes": ["only", "boxes", "thickness"],
  "Cuts and margins": ["cuts", "marks", "bleed", "gap", "margin"],
  "Your printer": ["flip", "back_offset", "split"],
};
const PLACED = ["draft", ...ON_SHOW, ...Object.values(FOLDED).flat()];

/** @param {string} title @param {string[]} names */
function fold(title, names) {
  const [body, count] = [html("div", { class: "print-fields" }), html("small")];
  const about = { open: chosen.opened.includes(title) };
  const element = html("details", about, html("summary", {}, title, count), body);
  element.ontoggle = () => {
    const others = chosen.opened.filter((other) => other !== title);
    chosen.opened = element.open ? [...others, title] : others;
  };
  return { element, body, count, names };
}

/** @param {() => unknown} calibrate */
export function choicePanel(calibrate) {
  /** @type {Record<string, (() => Field) | undefined>} */
  const special = {
    back_offset: () => offsetField(calibrate),
    only: componentsField,
    variants: variantsField,
    numbers: paramsField,
  };
  /** @type {Map<string, Field & {fault: HTMLElement}>} */
  const fields = new Map();
  const [pdf, ...exports] = offered.targets;
  const option = (/** @type {string} */ value, /** @type {string} */ text) =>
    html("option", { value }, text.replace(/\.$/, ""));
  const targets = html(
    "select",
    { onchange: ({ currentTarget }) => chooseTarget(currentTarget.value) },
    option(pdf.id, "A PDF to print yourself"),
    html(
      "optgroup",
      { label: "Exports" },
      exports.map(({ id, summary }) => option(id, summary)),
    ),
  );
  const first = html("div", { class: "print-fields" });
  const folds = Object.entries(FOLDED).map(([title, names]) => fold(title, names));
  const reset = button(
    "Reset all choices",
    () => {
      choose(Object.fromEntries(Object.keys(chosen.flags).map((name) => [name, ""])));
      targets.focus();
    },
    { kind: "quiet" },
  );
  const element = html(
    "div",
    { class: "print-choices" },
    html("div", { class: "print-fields" }, labelled("What to make", targets)),
    first,
    folds.map((each) => each.element),
    reset,
  );

  /** @param {string[]} names @param {View} view */
  function shown(names, view) {
    const flags = names.flatMap((name) => target().flags.filter((flag) => flag.name === name));
    const wanted = flags.filter(({ name }) => applies(name));
    return wanted.map((flag) => {
      let field = fields.get(flag.name);
      if (!field) {
        const fault = html("p", { class: "fault", role: "alert" });
        field = { ...(special[flag.name]?.() ?? fieldFor(flag)), fault };
        field.element.append(fault);
        fields.set(flag.name, field);
      }
      field.show(view);
      const message = view.fault?.flag === flag.name ? plain(view.fault.message) : "";
      if (field.fault.textContent !== message) field.fault.textContent = message;
      for (const input of field.element.querySelectorAll("input"))
        input.ariaInvalid = String(!!message);
      return field.element;
    });
  }

  /** @param {View} view */
  function show(view) {
    targets.value = target().id;
    const own = target()
      .flags.map(({ name }) => name)
      .filter((name) => !PLACED.includes(name));
    refill(first, shown([...own, ...ON_SHOW], view));
    for (const { element: details, body, count, names } of folds) {
      refill(body, shown(names, view));
      details.hidden = !body.children.length;
      if (view.fault && names.includes(view.fault.flag)) details.open = true;
      const changed = names.filter((name) => name in chosen.flags && applies(name)).length;
      count.textContent = changed ? `${changed} set` : "";
    }
    reset.hidden = !Object.keys(chosen.flags).length;
  }

  /** Puts the cursor in a flag's field, or else the first that is folded. @param {string} name */
  function focusOn(name) {
    const field = fields.get(name)?.element ?? element.querySelector("details .print-fields > *");
    field?.closest("details")?.toggleAttribute("open", true);
    const controls = [...(field?.querySelectorAll("input, select, button") ?? [])].reverse();
    const control =
      controls.find((each) => each.matches("[type=text]") && each.checkVisibility()) ??
      controls.at(-1);
    if (control instanceof HTMLElement) control.focus();
  }

  return { element, show, focusOn };
}
