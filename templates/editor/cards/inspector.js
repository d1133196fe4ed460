// The panel beside the table: the selected piece, its other keys, and its deck's settings.

import { html } from "../../preview/elements.js";
import { button, segments } from "../controls.js";
import { keyForm } from "../forms/form.js";
import { reveal } from "../navigation.js";
import { remember, state } from "../store.js";
import { moveToScenario } from "./commands.js";
import { livePiece } from "./live_piece.js";

/** @typedef {import("./table.js").Table} Table */

const IN_COLUMNS = [
  "title",
  "text",
  "flavour",
  "icon",
  "picture",
  "colour",
  "count",
  "fields",
  "subtitle",
  "rank",
];
const FIRST_SETTINGS = ["title", "size", "shape", "colour", "icon", "layout", "back"];

export function inspector() {
  const scenario = state.scenario ?? "";
  const view = remember("cards panel", { tab: "set" });
  const piece = livePiece();
  const rowForm = keyForm({ skip: IN_COLUMNS });
  const setForm = keyForm({ first: FIRST_SETTINGS, skip: ["cards", "faces"] });
  const [note, heading] = [html("p", { class: "hint" }), html("h2")];
  const toScenario = button("Move it into the scenario", () => subject?.onMove());
  const rowPart = html("div", { class: "keys" }, note, toScenario, rowForm.element);
  const setPart = html("div", { class: "keys" }, setForm.element);
  const tabs = segments(
    "Settings",
    [
      ["set", "Whole set"],
      ["row", "This row"],
    ],
    (tab) => {
      view.tab = tab;
      showKeys();
    },
  );
  /** @type {{table: Table, row: number, onMove: () => unknown} | undefined} */
  let subject;

  function toLayout() {
    if (!subject) return;
    const { table, row } = subject;
    const { section, id } = table.set;
    const isPrinted = (/** @type {number} */ at) =>
      !table.rows[at].note && table.cell(at, table.columnFor("count")) !== "0";
    const printed = [...table.rows.keys()].filter(isPrinted);
    const name = id || (table.rows[row] ?? table.rows[0]).key;
    const number = id ? Math.max(0, printed.indexOf(row)) : 0;
    reveal(scenario, [section, name, "cards", number], "layouts");
  }

  async function showKeys() {
    if (!subject) return;
    const { table, row } = subject;
    const [{ section, id }, written, home] = [table.set, table.rows[row], table.homeOf(row)];
    const tab = id && view.tab === "set" ? "set" : "row";
    const [setTab, rowTab] = tabs.element.children;
    setTab.textContent = section === "decks" ? "Whole deck" : "Whole set";
    rowTab.textContent = `This ${table.noun}`;
    tabs.set(tab);
    tabs.element.hidden = !id;
    [rowPart.hidden, setPart.hidden] = [tab !== "row", tab !== "set"];
    if (tab === "set") return setForm.show(scenario, [section, id]);
    const hasKeys = written?.home === 0 && written.key !== "" && !home.lock;
    const plays = section === "decks" || section === "markers";
    const steps = plays ? " Only a row in the scenario can have steps for kitgen to play." : "";
    toScenario.hidden = !plays || !written?.home || Boolean(home.lock || written.note);
    note.textContent = written?.home ? `This row is written in ${home.name}.${steps}` : "";
    rowForm.element.hidden = !hasKeys;
    if (hasKeys) await rowForm.show(scenario, [...home.path, written.key]);
  }

  const layout = button("Layout", toLayout, { symbol: "layout", title: "Change how it looks" });
  const element = html(
    "aside",
    { class: "panel cards-inspector", "aria-label": "The selected piece" },
    html("div", { class: "stand" }, html("header", {}, heading, layout), piece.element),
    html("div", { class: "settings" }, piece.faults, tabs.element, rowPart, setPart),
  );
  return {
    element,
    piece,
    /** @param {import("./selection.js").Selection} selection */
    show(selection) {
      const [{ table }, { row }] = [selection, selection.active];
      subject = { table, row, onMove: () => moveToScenario(selection) };
      heading.textContent = table.titleOf(row) || (table.rows[row] ? `Row ${row + 1}` : "New row");
      return showKeys();
    },
    /** Opens the form that has a key. @param {"set" | "row"} tab @param {import("../store.js").KeyPath} path */
    reveal(tab, path) {
      view.tab = tab;
      (tab === "row" ? rowForm : setForm).reveal(path);
      return showKeys();
    },
  };
}
