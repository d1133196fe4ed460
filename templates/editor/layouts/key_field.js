// The control for one key of the selected boxes: typed, chosen from a menu, or bound to a column.

import { html } from "../../preview/elements.js";
import { showValue, symbolButton } from "../controls.js";
import { menu } from "../dialogs.js";
import { pickIcon, pickPicture } from "../pickers.js";
import { titled } from "./adding.js";
import { short } from "./geometry.js";
import { labelFor } from "./model.js";
import { colourOf, pickColour } from "./palette.js";
import { SYMBOLS } from "./symbols.js";

/** @import {MenuItem} from "../dialogs.js" */
/** @import {Model} from "./model.js" */
/** @import {Key} from "./types.js" */
/** @typedef {{element: HTMLElement, show(placeholder?: string): void, focus(): void}} KeyField */

/** @type {Record<string, string>} */
const LABELS = {
  text: "Words",
  if: "Only if",
  line: "Outline",
  line_width: "Outline width",
  radius: "Corners",
  rotate: "Angle",
  min_size: "Smallest size",
  leading: "Line spacing",
  tracking: "Letter spacing",
  outline: "Letter outline",
  outline_width: "Its width",
  align: "Across",
  valign: "Down",
  role: "In low ink",
  min_height: "Least height",
  max_width: "Most width",
  optional: "May be left out",
};
const COLOURS = ["fill", "line", "colour", "outline", "shadow"];
const PLACES = ["left", "right", "top", "bottom", "width", "height", "min_height", "max_width"];
const TESTS = ["if", "repeat", "optional"];
const LONG = ["text", "table", "cells"];
/** @type {Record<string, string[]>} What to offer for keys that take more than a list of words. */
const SUGGESTED = {
  font: ["body", "bold", "italic", "bold italic", "heading"],
  size: [7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 32].map((size) => `${size}pt`),
  opacity: ["100%", "75%", "50%", "25%"],
  dash: ["dashed", "dotted"],
  gradient: ["down", "up", "left", "right", "radial"],
  focus: ["top", "bottom", "left", "right"],
  rotate: ["90", "180", "270"],
  clip: ["true"],
  optional: ["true"],
  small_caps: ["true"],
};
/** @type {Record<string, [string, string, {strokes: string}][]>} */
const BUTTONS = {
  align: [
    ["start", "Left", SYMBOLS.textStart],
    ["centre", "Centre", SYMBOLS.textCentre],
    ["end", "Right", SYMBOLS.textEnd],
    ["justify", "Justify", SYMBOLS.textJustify],
  ],
  valign: [
    ["top", "Top", SYMBOLS.textTop],
    ["middle", "Middle", SYMBOLS.textMiddle],
    ["bottom", "Bottom", SYMBOLS.textBottom],
  ],
};

/** @param {Model} model @param {Key} key @returns {KeyField} */
export function keyField(model, key) {
  const { name, help } = key;
  const label = LABELS[name] ?? titled(name);
  const isLong = LONG.includes(name);
  const input = isLong
    ? html("textarea", { rows: 2 })
    : html("input", { type: "text", spellcheck: "false" });
  Object.assign(input, { id: `box-key-${name}`, title: help, autocomplete: "off" });
  const fault = html("p", { class: "fault", id: `box-fault-${name}` });
  input.setAttribute("aria-describedby", fault.id);
  /** @type {string[] | null} The boxes that what is being typed is meant for. */
  let typingFor = null;
  let saving = 0;
  let pause = 0;

  const write = async (/** @type {string} */ value, names = model.selection, merge = "") => {
    const changes = names.map((box) => ({ op: "set", box, keys: { [name]: value } }));
    saving++;
    await model
      .change(labelFor(`Set the ${label.toLowerCase()} of`, names), changes, merge)
      .finally(() => saving--);
    show();
  };
  const commit = () => {
    clearTimeout(pause);
    const names = typingFor;
    typingFor = null;
    if (names) write(input.value, names, `${name} ${names}`);
  };
  const typed = (delay = 0) => {
    typingFor ??= model.selection;
    clearTimeout(pause);
    if (delay) pause = setTimeout(commit, delay);
  };
  // Words show as they are typed, unless a {{ field }} is still open. The rest wait for Enter.
  input.oninput = () => typed(isLong && !/\{(?![^{]*\}\})/.test(input.value) ? 60 : 0);
  input.onchange = input.onblur = commit;
  input.onkeydown = (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const number = /^(-?[\d.]+)([a-z%]*)$/.exec(input.value || input.placeholder);
    if (event.key === "Enter" && !isLong) commit();
    else if (way && event.altKey) menu(more, choices());
    else if (way && number && !isLong) {
      const step =
        (number[2] === "in" || name === "leading" || name.endsWith("_width") ? 0.1 : 1) *
        (event.shiftKey ? 10 : 1);
      input.value = short(Number(number[1]) + way * step) + number[2];
      typed(80);
    } else return;
    event.preventDefault();
  };

  /** @returns {(MenuItem | string)[]} */
  const choices = () => {
    const words = [
      ...(SUGGESTED[name] ?? key.words),
      ...(name === "font" ? (model.face?.fonts ?? []) : []),
    ];
    const pick = { icon: () => pickIcon(), picture: pickPicture }[name];
    const bind = (/** @type {string} */ field) => {
      if (TESTS.includes(name)) return write(field);
      const { value, selectionStart, selectionEnd } = input;
      if (name !== "text") return write(`{{ ${field} }}${PLACES.includes(name) ? "mm" : ""}`);
      const [start, end] = [selectionStart ?? 0, selectionEnd ?? 0];
      input.value = `${value.slice(0, start)}{{ ${field} }}${value.slice(end)}`;
      return write(input.value);
    };
    return [
      ...(pick
        ? [
            {
              label: `Choose ${name === "icon" ? "an icon" : "a picture"}…`,
              run: () => pick().then(async (it) => it && write(it)),
            },
          ]
        : []),
      ...words.map((word) => ({ label: titled(word), run: () => write(word) })),
      ...(input.value && name !== "text" ? [{ label: "Clear", run: () => write("") }] : []),
      name === "text"
        ? "Insert a column"
        : name === "if"
          ? "If it has a value for"
          : "From a column",
      ...(model.face?.fields ?? [])
        .filter((field) => name === "text" || field.isColumn)
        .map((field) => ({
          label: field.label,
          hint: words.length ? "" : field.sample,
          run: () => bind(field.name),
        })),
    ];
  };
  const more = symbolButton(
    name === "text" ? "add" : "down",
    `${label}: ${name === "text" ? "insert a column" : "choices and columns"}`,
    () => menu(more, choices()),
  );
  more.tabIndex = -1;
  const swatch =
    COLOURS.includes(name) &&
    html("button", {
      type: "button",
      class: "swatch",
      "aria-label": `${label}: choose a colour`,
      onclick: ({ currentTarget }) => model.face && pickColour(currentTarget, model.face, write),
    });
  const buttons = (BUTTONS[name] ?? []).map(([word, title, sign]) =>
    symbolButton(sign, title, () => write(word)),
  );
  const row = html("div", { class: "segments", role: "group", "aria-label": label }, buttons);
  const entry = html("div", { class: "entry" }, swatch, input, more);
  const element = html(
    "div",
    { class: "key", "data-key": name },
    html("label", { for: input.id, title: help }, label),
    entry,
    buttons.length > 0 && row,
    fault,
  );

  let shownFor = "";
  /** @param {string} [placeholder] */
  const show = (placeholder) => {
    const values = new Set(model.selection.map((box) => model.keysOf(box)[name] ?? ""));
    const value = values.size === 1 ? [...values][0] : "";
    if (shownFor !== model.selection.join()) {
      commit();
      input.value = value;
    } else if (!typingFor && !saving) showValue(input, value);
    shownFor = model.selection.join();
    if (placeholder !== undefined) input.placeholder = values.size > 1 ? "Mixed" : placeholder;
    const faults = (model.face?.faults ?? []).filter(
      (each) => each.key === name && model.selection.includes(each.box),
    );
    fault.textContent = faults.map((each) => each.message).join(" ");
    fault.className = `fault ${faults[0]?.severity ?? ""}`;
    input.ariaInvalid = String(faults.some((each) => each.severity === "error"));
    element.classList.toggle("bound", value.includes("{{"));
    // Two keys share a row, unless one needs more. It stays put under someone who is typing.
    if (input !== document.activeElement)
      element.classList.toggle(
        "wide",
        isLong || value.length > (PLACES.includes(name) ? 9 : 15) || faults.length > 0,
      );
    if (swatch && model.face) swatch.style.setProperty("--colour", colourOf(value, model.face));
    const word =
      { "": BUTTONS[name]?.[0][0], left: "start", right: "end", center: "centre" }[value] ?? value;
    const chosen = (BUTTONS[name] ?? []).findIndex(([each]) => each === word);
    for (const [index, each] of buttons.entries()) each.ariaPressed = String(index === chosen);
    [entry.hidden, row.hidden] = [chosen >= 0 && input !== document.activeElement, chosen < 0];
  };
  const focus = () => {
    input.focus();
    input.select();
  };
  return { element, show, focus };
}
