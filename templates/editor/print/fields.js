// A field for each kind of flag. Each is made once, and shown again in place.

import { html } from "../../preview/elements.js";
import { button, segments, symbolButton } from "../controls.js";
import { upload } from "../server.js";
import { choose, chosen, listOf, offered, textOf } from "./choices.js";
import { capitalised, labelOf, WORDING } from "./wording.js";

/** @typedef {import("./choices.js").Flag} Flag */
/** @typedef {import("./view.js").View} View */
/** @typedef {{element: HTMLElement, show(view: View): unknown}} Field */

const OTHER_PAPER = "other";
const COMMON_PAPERS = ["A4", "Letter"];

/** @param {Flag} flag */
function hintOf({ name, help }) {
  const own = WORDING[name];
  return own?.hint ?? (own?.options ? "" : capitalised(help.replace(/^For \w+: /, "")));
}

/** @param {string} text */
export const hint = (text = "") => html("p", { class: "hint" }, text);

/** @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) =>
  html("label", { class: "field" }, html("span", {}, label), control);

/** @param {string} legend @param {import("../../preview/elements.js").Child[]} children */
export const group = (legend, ...children) =>
  html("fieldset", {}, html("legend", {}, legend), ...children);

/** @param {HTMLInputElement} input @param {import("../../preview/elements.js").Child[]} words */
export const ticked = (input, ...words) =>
  html("label", { class: "tick" }, input, html("span", {}, ...words));

/** Leaves alone what is being typed. @param {HTMLInputElement} input @param {string} value */
export function setValue(input, value) {
  if (input !== document.activeElement) input.value = value;
}

/** What applies, whether it was chosen or not. @param {Flag} flag @param {View} view */
const choiceOf = ({ name, choices }, view) =>
  textOf(name) || (WORDING[name]?.unset ? "" : (view.usual?.[name] ?? choices[0]));

/** @param {Flag} flag @returns {[string, string, string?][]} */
const optionsOf = ({ name, choices }) =>
  choices.map((value) => [value, ...(WORDING[name]?.options?.[value] ?? [capitalised(value)])]);

/** @param {Flag} flag @returns {Field} */
function textField(flag) {
  const { name } = flag;
  const input = html("input", {
    type: "text",
    class: "own-undo",
    placeholder: WORDING[name]?.example ?? flag.default,
    onchange: ({ currentTarget }) => choose({ [name]: currentTarget.value.trim() }),
  });
  const element = html("div", {}, labelled(labelOf(name), input), hint(hintOf(flag)));
  return { element, show: () => setValue(input, textOf(name)) };
}

/** @param {Flag} flag @returns {Field} */
function colourField(flag) {
  const input = html("input", { type: "color" });
  input.onchange = () => choose({ [flag.name]: input.value });
  const element = html("div", {}, ticked(input, labelOf(flag.name)));
  return { element, show: () => setValue(input, textOf(flag.name) || flag.default) };
}

/** @param {Flag} flag @returns {Field} */
function switchField(flag) {
  const input = html("input", { type: "checkbox" });
  input.onchange = () => choose({ [flag.name]: input.checked });
  const element = html(
    "div",
    {},
    ticked(input, labelOf(flag.name), html("small", {}, hintOf(flag))),
  );
  return { element, show: () => Object.assign(input, { checked: flag.name in chosen.flags }) };
}

/** @param {Flag} flag @param {[string, string, string?][]} options @returns {Field} */
function listField(flag, options = optionsOf(flag)) {
  const unset = WORDING[flag.name]?.unset;
  const select = html(
    "select",
    { onchange: ({ currentTarget }) => choose({ [flag.name]: currentTarget.value }) },
    unset && html("option", { value: "" }, unset),
    options.map(([value, text]) => html("option", { value }, text)),
  );
  const help = hint();
  return {
    element: html("div", {}, labelled(labelOf(flag.name), select), help),
    show(view) {
      select.value = choiceOf(flag, view);
      help.textContent = options.find(([value]) => value === select.value)?.[2] ?? hintOf(flag);
    },
  };
}

/** @param {Flag} flag @returns {Field} */
function languageField(flag) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  /** @type {[string, string][]} */
  const options = offered.languages.map((code) => [code, names.of(code) ?? code]);
  return listField(
    flag,
    options.sort(([, one], [, other]) => one.localeCompare(other)),
  );
}

/** @param {Flag} flag @returns {Field} */
function radioField(flag) {
  const rows = optionsOf(flag).map(([value, text, more]) => {
    const onchange = () => choose({ [flag.name]: value });
    const input = html("input", { type: "radio", name: flag.name, value, onchange });
    return { input, row: ticked(input, text, html("small", {}, more)) };
  });
  return {
    element: html(
      "div",
      {},
      group(
        labelOf(flag.name),
        rows.map(({ row }) => row),
      ),
    ),
    show(view) {
      for (const { input } of rows) input.checked = input.value === choiceOf(flag, view);
    },
  };
}

/** @param {Flag} flag @returns {Field} */
function segmentField(flag) {
  const label = labelOf(flag.name);
  const options = optionsOf(flag).map(([value, text]) => /** @type {const} */ ([value, text]));
  const control = segments(label, options, (value) => choose({ [flag.name]: value }));
  const element = html(
    "div",
    {},
    html("div", { class: "field" }, html("span", {}, label), control.element),
  );
  return { element, show: (view) => control.set(choiceOf(flag, view)) };
}

/** For a flag that takes any of a few words. @param {Flag} flag @returns {Field} */
function severalField({ name }) {
  const onchange = () =>
    choose({ [name]: rows.filter(({ input }) => input.checked).map(({ input }) => input.value) });
  const rows = Object.entries(WORDING[name]?.options ?? {}).map(([value, [text]]) => {
    const input = html("input", { type: "checkbox", value });
    return { input, row: ticked(input, text) };
  });
  for (const { input } of rows) input.onchange = onchange;
  return {
    element: html(
      "div",
      {},
      group(
        labelOf(name),
        rows.map(({ row }) => row),
      ),
    ),
    show() {
      for (const { input } of rows) input.checked = listOf(name).includes(input.value);
    },
  };
}

/** @returns {Field} */
function paperField() {
  const isCommon = (/** @type {{name: string}} */ { name }) => COMMON_PAPERS.includes(name);
  const option = (/** @type {(typeof offered.papers)[0]} */ { name, width, height }) =>
    html("option", { value: name }, `${name}, ${Math.round(width)} × ${Math.round(height)} mm`);
  const select = html(
    "select",
    {},
    offered.papers.filter(isCommon).map(option),
    html("hr"),
    offered.papers.filter((paper) => !isCommon(paper)).map(option),
    html("option", { value: OTHER_PAPER }, "Another size…"),
  );
  const input = html("input", { type: "text", class: "own-undo" });
  const size = labelled("Width and height, such as 200x280mm", input);
  select.onchange = () => {
    const { width, height } = offered.papers.find(({ name }) => name === textOf("paper")) ?? {};
    choose({ paper: select.value === OTHER_PAPER ? `${width}x${height}mm` : select.value });
  };
  input.onchange = () => choose({ paper: input.value.trim() });
  return {
    element: html("div", {}, labelled(labelOf("paper"), select), size),
    show() {
      size.hidden = offered.papers.some(({ name }) => name === textOf("paper"));
      select.value = size.hidden ? textOf("paper") : OTHER_PAPER;
      setValue(input, textOf("paper"));
    },
  };
}

/** @param {() => unknown} calibrate @returns {Field} */
export function offsetField(calibrate) {
  const inputs = [0, 1].map(() => html("input", { type: "number", step: 0.25, class: "own-undo" }));
  for (const input of inputs) {
    input.onchange = () => choose({ back_offset: inputs.map(({ value }) => value || 0).join(",") });
  }
  const [right, down] = inputs;
  const pair = html(
    "div",
    { class: "pair" },
    labelled("Right, in mm", right),
    labelled("Down, in mm", down),
  );
  const help = hint("If backs miss their fronts, print this page. It shows the two numbers.");
  const command = html("code");
  const keeping = html("p", { class: "hint" }, "To keep them for every game, run ", command);
  const page = button("Make a calibration page", calibrate);
  return {
    element: html("div", {}, group(labelOf("back_offset"), pair, help, page, keeping)),
    show() {
      const shifts = textOf("back_offset").split(",");
      keeping.hidden = textOf("back_offset") === offered.saved.back_offset;
      command.textContent = `kitgen calibrate --flip ${textOf("flip")} --back-offset ${shifts} --save`;
      for (const [index, input] of inputs.entries()) setValue(input, shifts[index]);
    },
  };
}

/** @param {Flag} flag @returns {Field} */
function fileField(flag) {
  const { name } = flag;
  const input = html("input", { type: "file", hidden: true });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    const kept = await upload("print/file", file, { flag: name, name: file.name });
    input.value = "";
    choose({ [name]: "" }); // It may have the name of the last one.
    choose({ [name]: kept.name });
  };
  const fileName = html("span");
  const opener = button("Choose a file…", () => input.click());
  const remove = symbolButton("close", `Use no file for ${labelOf(name)}`, () => {
    choose({ [name]: "" });
    opener.focus();
  });
  const row = html("div", { class: "file" }, opener, fileName, remove, input);
  return {
    element: html("div", {}, group(labelOf(name), row, hint(hintOf(flag)))),
    show() {
      fileName.textContent = textOf(name);
      remove.hidden = !textOf(name);
    },
  };
}

/** @type {Record<string, ((flag: Flag) => Field) | undefined>} */
const BY_NAME = {
  paper: paperField,
  backs: radioField,
  ink: segmentField,
  flip: segmentField,
  split: severalField,
  language: languageField,
};
const BY_KIND = {
  switch: switchField,
  choice: listField,
  colour: colourField,
  file: fileField,
  text: textField,
};

/** @param {Flag} flag */
export const fieldFor = (flag) => (BY_NAME[flag.name] ?? BY_KIND[flag.kind])(flag);
