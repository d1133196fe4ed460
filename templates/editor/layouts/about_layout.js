// Which layout draws the face, what is wrong with it, and choosing another.

import { html } from "../../preview/elements.js";
import { button } from "../controls.js";
import { menu } from "../dialogs.js";
import { command } from "../store.js";
import { symbol } from "../symbols.js";
import { short } from "./geometry.js";

/** @import {Model} from "./model.js" */

/** `element` takes the inspector's place while nothing is selected. @param {Model} model */
export function aboutLayout(model) {
  const choose = async (/** @type {string} */ label, /** @type {object} */ choice) => {
    if (await command("layouts/choose", { ...model.where, label, ...choice })) model.select([]);
    await model.load();
  };
  const blank = () => choose("Start a blank layout", { new: "blank" });
  const showChoices = (/** @type {Element} */ opener) => {
    const { choices = [], name: current = "" } = model.view.layout ?? {};
    const entries = (/** @type {boolean} */ own) =>
      choices
        .filter(({ isOwn }) => isOwn === own)
        .map(({ name, summary }) => ({
          label: name === current ? `${name} (in use)` : name,
          hint: summary,
          disabled: name === current,
          run: () => choose(`Use the layout ${name}`, { name }),
        }));
    menu(opener, [
      { label: "Start a blank layout", symbol: "add", run: blank },
      {
        label: "Make a copy for this set",
        symbol: "copy",
        run: () => choose("Copy the layout", { new: "copy" }),
      },
      ...(entries(true).length ? ["This game's", ...entries(true)] : []),
      ...(entries(false).length ? ["Built in", ...entries(false)] : []),
    ]);
  };
  const chooser = button("", ({ currentTarget }) => showChoices(currentTarget), {
    title: "Choose another layout",
  });
  chooser.classList.add("layout-chooser");
  const element = html("div", { class: "inspector" });

  let last = "";
  model.on(["view", "selection"], () => {
    const { layout, face } = model.view;
    element.hidden = model.selection.length > 0;
    [chooser.hidden, chooser.disabled] = [!layout, !layout?.choices.length];
    const now = JSON.stringify([layout, face?.faults, face?.width, face?.height]);
    if (!layout || !face || now === last) return;
    last = now;
    chooser.replaceChildren(symbol("layout"), html("span", {}, layout.name), symbol("down"));
    chooser.ariaLabel = `Layout: ${layout.name}`;
    const facts = [
      layout.isBuiltIn
        ? "This layout is built in. Your first change copies it into the game's folder."
        : `It is kept in ${layout.file ?? "a file outside the game's folder"}.`,
      layout.isNamedByRow && "This piece's own row names it. To choose another, go to Cards.",
      layout.extends && `It builds on '${layout.extends}'.`,
      layout.sharedWith.length > 0 && `Changes also reach ${layout.sharedWith.join(", ")}.`,
    ];
    const faults = face.faults.map(({ box, message, severity }) =>
      html(
        "p",
        { class: `note ${severity}` },
        html("span", {}, message),
        box && button("Show", () => model.select([box])),
      ),
    );
    const legend = [
      ["cut", "The cut"],
      ["bleed", "Bleed: run colours into it"],
      ["safe", "Keep words inside this"],
    ];
    const size = html("div", { class: "hint" }, `${short(face.width)} × ${short(face.height)} mm`);
    element.replaceChildren(
      html("header", {}, html("div", {}, size, html("h2", {}, layout.name))),
      html("div", { class: "notes" }, faults),
      html(
        "section",
        {},
        html("p", {}, facts.filter(Boolean).join(" ")),
        html(
          "p",
          { class: "hint" },
          "Click a box to select it, and drag to move it. Under Add, Column puts each piece's own words or art on it.",
        ),
        layout.choices.length > 0 &&
          layout.isBuiltIn &&
          button("Start a blank layout", blank, { symbol: "add" }),
      ),
      html(
        "section",
        {},
        html("h3", {}, "Guides"),
        html(
          "ul",
          { class: "legend" },
          legend.map(([kind, words]) => html("li", { class: kind }, words)),
        ),
      ),
    );
  });
  return { element, chooser };
}
