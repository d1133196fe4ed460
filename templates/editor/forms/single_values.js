// The controls for single values: text, numbers, switches, choices, names, icons and colours.

import { html } from "../../preview/elements.js";
import { showValue, symbolButton } from "../controls.js";
import { menu } from "../dialogs.js";
import { pickColour, pickIcon, pickPicture, thumbnail } from "../pickers.js";
import { get } from "../server.js";
import { isSettled } from "../store.js";
import { symbol } from "../symbols.js";
import { isBlank, offered, switches } from "./schema.js";

/** @typedef {import("./place.js").Place} Place */
/** @typedef {{element: HTMLElement, show(place: Place): void}} Control */
/**
 * @typedef {object} About
 * @property {string} label
 * @property {string} [key] The key's name, which says what names to offer.
 * @property {string} [record]
 * @property {string} [default]
 * @property {boolean} [optional] Whether the key is taken out when it is emptied.
 */

const PROSE = ["text", "verbatim"];
const EXPRESSIONS = ["formula", "amount"];
const EXAMPLES = { range: "such as 0-10", span: "such as 2-4", length: "such as 40mm" };

const suggestions = html("datalist", { id: "form-suggestions" });

/** @param {string} kind @param {About} about */
function namesFor(kind, { key = "", record = "" }) {
  const { names } = offered;
  return (kind === "name" ? (names[`${record}.${key}`] ?? names[key]) : names[kind]) ?? [];
}

/**
 * Offers names in a field. In an expression, they complete its last word.
 * @param {HTMLInputElement} input @param {string} kind @param {About} about
 */
export function offerNames(input, kind, about) {
  const offer = () => {
    const all = namesFor(kind, about);
    const start = EXPRESSIONS.includes(kind) ? input.value.replace(/[\w.]*$/, "") : "";
    suggestions.replaceChildren(...all.map((name) => html("option", { value: start + name })));
    document.body.append(suggestions);
  };
  input.setAttribute("list", suggestions.id);
  input.addEventListener("focus", offer);
  if (EXPRESSIONS.includes(kind)) input.addEventListener("input", offer);
}

/** @param {import("./schema.js").ScalarType} type @param {About} about @returns {Control} */
export function scalarControl({ kind }, about) {
  if (kind === "bool") return switchControl(about);
  /** @type {Place} */
  let place;
  const isProse = PROSE.includes(kind);
  const common = {
    "aria-label": about.label,
    placeholder: about.default || Reflect.get(EXAMPLES, kind),
    spellcheck: String(kind === "text"),
    autocomplete: "off",
  };
  const input = isProse
    ? html("textarea", { ...common, rows: 1 })
    : html("input", { ...common, type: "text", inputmode: kind === "int" ? "numeric" : undefined });
  if (input instanceof HTMLInputElement && [...EXPRESSIONS, "name", "size"].includes(kind)) {
    offerNames(input, kind, about);
  }
  let isTypedIn = false;
  input.oninput = () => {
    isTypedIn = true;
    const text = isProse ? input.value : input.value.trim();
    // A paragraph that is being retyped keeps its layout in the file only while it is some text.
    const blank = isProse && /\n|.{60}/.test(writtenText(place.value)) ? "" : null;
    const parts = text.split(",").map((part) => part.trim());
    place.set(kind === "span" && parts.length > 1 ? parts.filter(Boolean) : text || blank);
    fitHeight(input);
  };
  // Not at once, or retyping a value would cost it its place and its comment.
  const finish = () => {
    if (isTypedIn && about.optional && !input.value.trim()) place.unset();
    isTypedIn = false;
  };
  // A browser sees no change in a field that was empty, was typed in, and is empty again.
  for (const name of ["change", "blur"]) input.addEventListener(name, finish);
  const choose = (/** @type {string | null} */ value) => {
    if (value === null) return;
    input.value = value;
    place.set(value);
  };
  const picker = pickerFor(kind, about.label, input, choose);
  // A browser offers only the names that match what is in the field already.
  const list = symbolButton("down", `List what "${about.label}" can be`, ({ currentTarget }) =>
    menu(
      currentTarget,
      namesFor(kind, about).map((label) => ({ label, run: () => choose(label) })),
    ),
  );
  list.tabIndex = -1;
  const element = html("div", { class: `value ${kind}` }, picker?.element, input, list);
  const show = (/** @type {Place} */ latest) => {
    place = latest;
    const text = writtenText(place.value);
    const bare = (/** @type {string} */ span) => span.replace(/[\s,]/g, "");
    if (!(kind === "span" && bare(text) === bare(input.value))) showValue(input, text);
    fitHeight(input);
    picker?.show(text);
    list.hidden = EXPRESSIONS.includes(kind) || !namesFor(kind, about).length;
  };
  return { element, show };
}

/** @param {import("./schema.js").ChoiceType} type @param {About} about @returns {Control} */
export function choiceControl({ options }, about) {
  /** @type {Place} */
  let place;
  const onchange = () => (select.value ? place.set(select.value) : place.unset());
  /** @type {HTMLSelectElement} */
  const select = html("select", { "aria-label": about.label, onchange });
  const usual = about.default ? `${about.default} (usual)` : "(usual)";
  if (about.optional) select.append(html("option", { value: "" }, usual));
  select.append(...options.map((value) => html("option", { value }, value)));
  const stranger = html("option", { disabled: true });
  const show = (/** @type {Place} */ latest) => {
    place = latest;
    if (select.matches(":focus") && !isSettled()) return;
    const text = writtenText(place.value);
    const known = options.find((option) => option.toLowerCase() === text.trim().toLowerCase());
    stranger.textContent = text;
    if (text && !known) select.append(stranger);
    else stranger.remove();
    select.value = known ?? text;
  };
  return { element: html("div", { class: "value choice" }, select), show };
}

/** A list of choices, as ticks. @param {import("./schema.js").ChoiceType} type @param {About} about @returns {Control} */
export function ticksControl({ options }, about) {
  /** @type {Place} */
  let place;
  const onchange = () => place.set(options.filter((_, index) => boxes[index].checked));
  /** @type {HTMLInputElement[]} */
  const boxes = options.map(() => html("input", { type: "checkbox", onchange }));
  const labels = options.map((option, index) => html("label", {}, boxes[index], option));
  const element = html(
    "div",
    { class: "value ticks", role: "group", "aria-label": about.label },
    labels,
  );
  const show = (/** @type {Place} */ latest) => {
    place = latest;
    if (element.matches(":focus-within") && !isSettled()) return;
    const ticked = writtenText(place.value ?? about.default)
      .toLowerCase()
      .split(", ");
    for (const [index, box] of boxes.entries()) box.checked = ticked.includes(options[index]);
  };
  return { element, show };
}

/** @param {About} about @returns {Control} */
function switchControl(about) {
  /** @type {Place} */
  let place;
  const onchange = () => {
    if (about.optional && String(box.checked) === about.default) place.unset();
    else place.set(box.checked);
  };
  /** @type {HTMLInputElement} */
  const box = html("input", { type: "checkbox", "aria-label": about.label, onchange });
  const show = (/** @type {Place} */ latest) => {
    place = latest;
    if (box.matches(":focus") && !isSettled()) return;
    const on = switches[(writtenText(place.value) || (about.default ?? "")).trim().toLowerCase()];
    box.indeterminate = typeof on !== "boolean";
    box.checked = on === true;
  };
  return { element: html("div", { class: "value bool" }, box), show };
}

/**
 * The button before a field, which shows its icon or colour and chooses another.
 * @param {string} kind @param {string} label @param {{value: string}} input
 * @param {(value: string | null) => void} choose
 */
function pickerFor(kind, label, input, choose) {
  const name = `Choose the ${label.toLowerCase()}`;
  if (kind === "filename" && /picture|image/i.test(label)) {
    return { element: symbolButton("picture", name, () => pickPicture().then(choose)), show() {} };
  }
  if (kind === "colour") {
    const swatch = html("i", { class: "swatch" });
    const element = symbolButton("add", name, () => pickColour(offered.colours).then(choose));
    element.replaceChildren(swatch);
    const show = (/** @type {string} */ colour) => {
      const known = Object.hasOwn(offered.colours, colour) ? offered.colours[colour] : "";
      swatch.style.background = /^#[\da-f]{3,6}$/i.test(colour) ? colour : known;
    };
    return { element, show };
  }
  if (kind !== "icon") return null;
  const element = symbolButton("icon", name, () => pickIcon().then(choose));
  let shown = "";
  const show = async (/** @type {string} */ icon) => {
    if (icon === shown) return;
    shown = icon;
    const found = icon && (await get("icon", { name: icon }));
    if (icon !== shown && icon !== input.value) return;
    element.replaceChildren(found?.outline || found?.picture ? thumbnail(found) : symbol("icon"));
  };
  return { element, show };
}

/** @param {import("../store.js").Tree} value @returns {string} */
function writtenText(value) {
  if (isBlank(value)) return "";
  if (Array.isArray(value)) return value.map(writtenText).join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** For browsers that can't size a field by its text. @param {HTMLInputElement | HTMLTextAreaElement} field */
function fitHeight(field) {
  if (!(field instanceof HTMLTextAreaElement) || CSS.supports("field-sizing", "content")) return;
  const lines = field.value.split("\n").map((line) => Math.ceil(line.length / 55) || 1);
  field.rows = lines.reduce((sum, count) => sum + count);
}
