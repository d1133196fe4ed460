// The fields whose choices come from the game: its variants, params and components.

import { html, keptByKey, refill } from "../../preview/elements.js";
import { button, searchBox } from "../controls.js";
import { dialog } from "../dialogs.js";
import { choose, listOf } from "./choices.js";
import { group, hint, labelled, setValue, ticked } from "./fields.js";
import { counted } from "./wording.js";

/** @typedef {import("./fields.js").Field} Field */
/** @typedef {import("./view.js").Component} Component */

const MOST_LISTED = 300;

/** @param {string} flag @param {string} value @param {boolean} isIn */
function toggle(flag, value, isIn) {
  const others = listOf(flag).filter((other) => other !== value);
  choose({ [flag]: isIn ? [...others, value].sort() : others });
}

function tickRow() {
  const [input, title, more] = [html("input", { type: "checkbox" }), html("span"), html("small")];
  return { input, title, more, element: ticked(input, title, more) };
}

/** @returns {Field} */
export function variantsField() {
  const [list, rowsFor] = [html("div"), keptByKey(tickRow)];
  const box = group("Variants", list);
  return {
    element: html("div", {}, box),
    show({ kit }) {
      const variants = kit?.variants ?? [];
      const rows = rowsFor(variants.map(({ id }) => id)).map((row, index) => {
        const { id, title, text } = variants[index];
        [row.title.textContent, row.more.textContent] = [title, text];
        row.input.checked = listOf("variants").includes(id);
        row.input.onchange = () => toggle("variants", id, row.input.checked);
        return row.element;
      });
      refill(list, rows);
      box.hidden = !rows.length;
    },
  };
}

function paramRow() {
  const [input, help] = [html("input", { type: "number", class: "own-undo" }), hint()];
  const label = labelled("", input);
  return { input, help, title: label.children[0], element: html("div", {}, label, help) };
}

/** An empty one has its usual value, so a variant is never overridden unseen. @returns {Field} */
export function paramsField() {
  const [list, rowsFor] = [html("div", { class: "params" }), keptByKey(paramRow)];
  return {
    element: html("div", {}, list),
    show({ kit }) {
      const params = kit?.params ?? [];
      const rows = rowsFor(params.map(({ id }) => id)).map(({ input, help, ...row }, index) => {
        const { id, title, text, usual, set_by, min = "", max = "" } = params[index];
        const isOwn = (/** @type {string} */ pair) => pair.startsWith(`${id}=`);
        const value = listOf("numbers").find(isOwn)?.split("=")[1] ?? "";
        const usually = set_by ? `${set_by} sets ${usual}` : `Usually ${usual}`;
        row.title.textContent = title;
        help.textContent = value ? `${usually}. Empty this field to go back to that.` : "";
        Object.assign(input, { min, max, placeholder: usually, title: text });
        setValue(input, value);
        input.onchange = () => {
          const others = listOf("numbers").filter((pair) => !isOwn(pair));
          choose({
            numbers: input.value ? [...others, `${id}=${Math.round(input.valueAsNumber)}`] : others,
          });
        };
        return row.element;
      });
      refill(list, rows);
      list.hidden = !rows.length;
    },
  };
}

/** @param {Component[]} components */
function pickPieces(components) {
  const list = html("div", { class: "print-piece-list" });
  const row = (/** @type {[string, string]} */ [id, label]) => {
    const input = html("input", { type: "checkbox", checked: listOf("only").includes(id) });
    input.onchange = () => toggle("only", id, input.checked);
    const own = id.slice(id.lastIndexOf(".") + 1);
    return ticked(input, label, " ", html("small", { class: "hint" }, own));
  };
  const fill = (/** @type {string} */ words) => {
    const parts = components.flatMap(({ title, pieces }) => {
      const found = Object.entries(pieces).filter((piece) =>
        `${title} ${piece.join(" ")}`.toLowerCase().includes(words.trim().toLowerCase()),
      );
      const more = found.length - MOST_LISTED;
      const rest = more > 0 && hint(`Search for the other ${more}.`);
      return found.length ? [group(title, found.slice(0, MOST_LISTED).map(row), rest)] : [];
    });
    list.replaceChildren(...(parts.length ? parts : [hint("No piece has that name.")]));
  };
  fill("");
  return dialog("Choose single pieces", (close) => [
    searchBox("Search the pieces", fill).element,
    list,
    html(
      "div",
      { class: "actions" },
      button("Done", () => close(null), { kind: "primary" }),
    ),
  ]);
}

/** With none ticked, the whole kit is printed. @returns {Field} */
export function componentsField() {
  /** @type {Component[]} */
  let components = [];
  const [list, rowsFor, help] = [html("div"), keptByKey(tickRow), hint()];
  const pick = button("Single pieces…", () => pickPieces(components));
  const all = button("Everything", () => {
    choose({ only: [] });
    pick.focus();
  });
  return {
    element: html(
      "div",
      {},
      group("Only these", list, help, html("div", { class: "file" }, pick, all)),
    ),
    show(view) {
      components = view.components ?? components;
      const only = listOf("only");
      const rows = rowsFor(components.map(({ id }) => id)).map((row, index) => {
        const { id, title, count, pieces } = components[index];
        const picked = only.filter((name) => name in pieces).length;
        row.title.textContent = title || id;
        row.more.textContent = picked ? `${picked} chosen` : counted(count, "piece");
        row.input.checked = only.includes(id);
        row.input.indeterminate = picked > 0 && !row.input.checked;
        row.input.onchange = () => {
          const others = listOf("only").filter((name) => name !== id && !(name in pieces));
          choose({ only: row.input.checked ? [...others, id] : others });
        };
        return row.element;
      });
      refill(list, rows);
      help.textContent = only.length ? "" : "With none ticked, you get everything.";
      all.hidden = !only.length;
    },
  };
}
