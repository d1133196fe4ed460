// The keys of the selected boxes. Its fields are made once from the schema, and only shown or hidden.

import { html } from "../../preview/elements.js";
import { button, segments, symbolButton } from "../controls.js";
import { menu } from "../dialogs.js";
import { sampleOf, titled } from "./adding.js";
import { short } from "./geometry.js";
import { keyField } from "./key_field.js";
import { labelFor } from "./model.js";
import { SYMBOLS } from "./symbols.js";

/** @import {Commands} from "./commands.js" */
/** @import {Model} from "./model.js" */
/** @import {Schema} from "./types.js" */

// Any key that is not named here, such as a new one, goes under "More".
const SECTIONS = {
  place: ["left", "right", "top", "bottom", "width", "height", "rotate", "padding"],
  stacked: ["grow", "min_height", "max_width"],
  content: ["font", "size", "colour", "min_size", "align", "valign", "fit", "focus"],
  look: ["fill", "line", "shape", "radius", "line_width", "opacity"],
  inside: ["stack", "gap", "grid", "columns", "cells"],
  when: ["if", "repeat"],
};
/** @type {Record<string, string>} */
const DEFAULTS = {
  rotate: "0",
  padding: "0",
  font: "body",
  size: "10pt",
  min_size: "8pt",
  colour: "automatic",
  fit: "fit",
  fill: "none",
  line: "none",
  shape: "rectangle",
  radius: "0",
  line_width: "0.25mm",
  opacity: "100%",
  stack: "none",
  gap: "0",
  grid: "none",
  if: "always",
  repeat: "once",
  leading: "1.2",
};

/** @param {Commands} commands @param {Schema} schema */
export function inspector(commands, schema) {
  const { model } = commands;
  const kinds = Object.keys(schema.elements);
  const fields = new Map(schema.keys.map((key) => [key.name, keyField(model, key)]));
  const grid = (/** @type {string[]} */ names) =>
    html(
      "div",
      { class: "keys" },
      names.map((name) => fields.get(name)?.element),
    );
  const section = (/** @type {string} */ title, /** @type {Node[]} */ ...parts) =>
    html("section", {}, html("h3", {}, title), parts);
  const named = [...kinds, ...Object.values(SECTIONS).flat()];

  const title = html("h2");
  const path = html("div", { class: "path" });
  const notes = html("div", { class: "notes" });
  const arranging = arrangeButtons(commands);
  const content = contentChooser(model, kinds);
  const optional = [
    section("In its stack", grid(SECTIONS.stacked)),
    section("Boxes inside it", grid(SECTIONS.inside)),
  ];
  const places = grid(SECTIONS.place);
  places.classList.add("places");
  const more = html(
    "details",
    {},
    html("summary", {}, html("h3", {}, "More")),
    grid([...fields.keys()].filter((name) => !named.includes(name))),
  );
  const element = html(
    "div",
    { class: "inspector" },
    html(
      "header",
      {},
      html("div", {}, path, title),
      symbolButton("copy", "Duplicate", commands.duplicate),
      symbolButton("remove", "Delete", commands.remove),
      symbolButton("more", "More to do with it", ({ currentTarget }) =>
        menu(currentTarget, commands.menuItems),
      ),
    ),
    notes,
    section("Position and size", arranging.element, places),
    section("Shows", content.element, grid([...kinds, ...SECTIONS.content])),
    section("Look", grid(SECTIONS.look)),
    optional,
    section("When", grid(SECTIONS.when)),
    more,
  );

  let lastHead = "";
  const showHead = () => {
    const { selection, face } = model;
    const [name] = selection;
    const box = model.boxNamed(name);
    const faults = (face?.faults ?? []).filter(
      (fault) => !fault.key && selection.includes(fault.box),
    );
    const isHidden = model.layers.get(name)?.layer.isHidden;
    const ancestors = selection.length > 1 ? [] : model.ancestors(name).slice(0, 3).reverse();
    const head = JSON.stringify([selection, faults, isHidden, ancestors, box?.isDrawn, box?.stack]);
    if (head === lastHead) return;
    lastHead = head;
    title.textContent = selection.length > 1 ? `${selection.length} boxes` : name;
    path.replaceChildren(
      ...ancestors.map((each) =>
        html("button", { type: "button", onclick: () => model.select([each]) }, each),
      ),
    );
    const note = (
      /** @type {string} */ words,
      /** @type {string} */ label,
      /** @type {() => unknown} */ run,
    ) => html("p", { class: "note" }, html("span", {}, words), button(label, run));
    const about = () => {
      if (isHidden)
        return [note("It is hidden, and isn't printed.", "Show", () => commands.toggleHidden())];
      const isBlank = kinds.some((kind) => model.keysOf(name)[kind]) && !model.keysOf(name).if;
      const why = isBlank ? "It has nothing to show here." : "This piece leaves it out.";
      if (!box?.isDrawn) return [note(why, "Find one with it", commands.toOneShowing)];
      return box.stack
        ? [note("Its stack places it, so its edges are margins.", "Free it", commands.free)]
        : [];
    };
    notes.replaceChildren(
      ...faults.map((fault) => html("p", { class: `note ${fault.severity}` }, fault.message)),
      ...(selection.length > 1 ? [] : about()),
    );
  };

  const show = () => {
    element.hidden = !model.selection.length;
    for (const [name, field] of fields) {
      field.show(measured(model, name) ?? DEFAULTS[name] ?? "");
      const isInUse = field.element.contains(document.activeElement);
      field.element.hidden =
        !isInUse && !model.selection.some((box) => applies(model, schema, box, name));
    }
    if (element.hidden) return;
    if (more.querySelector("[aria-invalid=true]")) more.open = true;
    for (const each of optional) each.hidden = !each.querySelector(".key:not([hidden])");
    showHead();
    arranging.show();
    content.show();
  };
  model.on(["view", "selection"], show);

  /** Goes to a key's field; by default, to what the box shows. @param {string} [key] */
  const focus = (key = kinds.find((kind) => model.keysOf(model.selection[0])[kind]) ?? "fill") => {
    const field = fields.get(key);
    if (field && more.contains(field.element)) more.open = true;
    field?.focus();
  };
  return { element, focus };
}

/** Whether a key is set on a box, or could do something there. @param {Model} model @param {Schema} schema @param {string} box @param {string} key */
function applies(model, { elements }, box, key) {
  const keys = model.keysOf(box);
  if (keys[key]) return true;
  const kind = Object.keys(elements).find((each) => keys[each]);
  const { layer, parent } = model.layers.get(box) ?? {};
  const stack = parent && model.keysOf(parent).stack;
  const holdsBoxes = !kind || Boolean(layer?.layers.length);
  const hasWords = kind === "text" || kind === "table";
  /** @type {Record<string, unknown>} */
  const when = {
    grow: stack,
    min_height: stack,
    max_width: stack === "across",
    colour: kind || keys.pattern,
    align: hasWords || keys.stack === "across",
    valign: hasWords || keys.stack === "down",
    stack: holdsBoxes && !keys.grid,
    grid: holdsBoxes && !keys.stack,
    gap: keys.stack || keys.grid,
    columns: keys.stack === "across",
    cells: keys.grid,
  };
  if (key in when) return Boolean(when[key]);
  if (key in elements) return false;
  const owners = Object.keys(elements).filter((each) => elements[each].includes(key));
  return (
    !owners.length ||
    owners.includes(kind ?? "") ||
    (kind === "table" && key in DEFAULTS && owners.includes("text"))
  );
}

/** What a place that is not written comes to on this piece. @param {Model} model @param {string} key */
function measured(model, key) {
  const [box, another] = model.selected;
  if (!box || another) return undefined;
  const [x, y, across, down, degrees] = box.pose;
  const [width, height] = degrees % 180 === 90 ? [down, across] : [across, down];
  const [left, top] = [
    x + (across - width) / 2 - box.around[0],
    y + (down - height) / 2 - box.around[1],
  ];
  const edges = box.stack
    ? { left: 0, top: 0, right: 0, bottom: 0 }
    : { left, top, right: box.around[2] - left - width, bottom: box.around[3] - top - height };
  const length = /** @type {Record<string, number>} */ ({ ...edges, width, height })[key];
  return length === undefined ? undefined : `${short(length)}mm`;
}

/** @param {Commands} commands */
function arrangeButtons(commands) {
  const aligning = [
    symbolButton(SYMBOLS.alignLeft, "Align left", () => commands.align(0, 0)),
    symbolButton(SYMBOLS.alignCentre, "Align centres", () => commands.align(0, 0.5)),
    symbolButton(SYMBOLS.alignRight, "Align right", () => commands.align(0, 1)),
    symbolButton(SYMBOLS.alignTop, "Align top", () => commands.align(1, 0)),
    symbolButton(SYMBOLS.alignMiddle, "Align middles", () => commands.align(1, 0.5)),
    symbolButton(SYMBOLS.alignBottom, "Align bottom", () => commands.align(1, 1)),
  ];
  const spacing = [
    symbolButton(SYMBOLS.spaceAcross, "Space evenly across", () => commands.distribute(0)),
    symbolButton(SYMBOLS.spaceDown, "Space evenly down", () => commands.distribute(1)),
  ];
  const show = () => {
    const { selected } = commands.model;
    for (const [index, each] of aligning.entries()) {
      each.disabled = selected.every((box) => box.stack === (index < 3 ? "across" : "down"));
    }
    for (const each of spacing) each.disabled = selected.length < 3;
  };
  return { show, element: html("div", { class: "arranging" }, aligning, spacing) };
}

/** The kind of thing that a box shows, and the column that it takes it from. @param {Model} model @param {string[]} kinds */
function contentChooser(model, kinds) {
  const kindNow = () => kinds.find((kind) => model.keysOf(model.selection[0])[kind]) ?? "";
  const set = (/** @type {string} */ kind, /** @type {string} */ value) => {
    const keys = Object.fromEntries(kinds.map((each) => [each, each === kind ? value : ""]));
    const changes = model.selection.map((box) => ({ op: "set", box, keys }));
    model.change(labelFor("Set the content of", model.selection), changes);
  };
  const options = [
    /** @type {const} */ (["", "None"]),
    ...kinds.map((kind) => /** @type {const} */ ([kind, titled(kind)])),
  ];
  const kind = segments(
    "What it shows",
    options,
    (chosen) => chosen !== kindNow() && set(chosen, sampleOf(chosen)),
  );
  /** @type {HTMLSelectElement} */
  const column = html("select", {
    id: "box-column",
    onchange: () => set(kindNow(), `{{ ${column.value} }}`),
  });
  const binding = html(
    "div",
    { class: "key wide" },
    html("label", { for: column.id }, "From the column"),
    column,
  );
  let listed = "";
  const show = () => {
    const fields = model.face?.fields ?? [];
    const value = model.keysOf(model.selection[0])[kindNow()] ?? "";
    const names = fields.map((field) => field.name);
    if (listed !== names.join()) {
      listed = names.join();
      column.replaceChildren(
        html("option", { value: "", disabled: true }, "As written below"),
        ...fields.map(({ name, label }) => html("option", { value: name }, label)),
      );
    }
    column.value = names.find((name) => /^\{\{ *(.*?) *\}\}$/.exec(value)?.[1] === name) ?? "";
    binding.hidden = !kindNow();
    kind.set(kindNow());
  };
  return { show, element: html("div", { class: "keys" }, kind.element, binding) };
}
