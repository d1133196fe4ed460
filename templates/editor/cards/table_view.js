// One deck or set at work: its toolbar, its grid or its pictures, and a line about its files.

import { html } from "../../preview/elements.js";
import { checks } from "../checks.js";
import { acceptFiles, button, searchBox, segments, symbolButton } from "../controls.js";
import { pickIcon } from "../pickers.js";
import { pullSheet } from "../pull.js";
import { remember } from "../store.js";
import { CellEditor } from "./cell_editor.js";
import { Faults } from "./faults.js";
import { gallery } from "./gallery.js";
import { Grid } from "./grid.js";
import { listenToKeys } from "./keyboard.js";
import { newColumnMenu, rowMenu } from "./menus.js";
import { listenToPointer } from "./pointer.js";
import { pickerOf } from "./roles.js";
import { Selection } from "./selection.js";
import { Table } from "./table.js";

/**
 * @param {import("./table.js").CardSet} set
 * @param {{onMenu: (opener: Element) => unknown,
 *   onDrop: (files: File[], row: number, column: number) => unknown}} handlers
 */
export function tableView(set, { onMenu, onDrop }) {
  const table = new Table(set);
  const view = remember(`view ${set.section} ${set.id}`, { as: "table", row: 0, column: -1 });
  const [selection, faults] = [new Selection(table), new Faults()];
  const grid = new Grid(selection, faults);
  const editor = new CellEditor(grid);
  const pictures = gallery(selection, faults, () => showAs("table"));
  listenToKeys(editor);
  listenToPointer(editor);
  selection.active = selection.far = { row: view.row, column: view.column };
  selection.isFaulty = (row) => faults.at(row).length > 0;

  const [title, banner] = [html("h2"), html("p", { class: "banner", role: "status" })];
  const toCsv = button("Edit a copy here instead", () =>
    table.change("Copy the list to a CSV file", { op: "copy_to_csv" }),
  );
  const [counts, files] = [html("span"), html("span", { class: "files" })];
  const holder = html("div", { class: "holder" });
  const search = searchBox("Search", (words) => narrow({ words }));
  search.input.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    editor.focus();
  };
  const views = segments(
    "View",
    [
      ["table", "Table"],
      ["pictures", "Pictures"],
    ],
    showAs,
  );
  const quiet = /** @type {const} */ ({ kind: "quiet" });
  const faulty = button("", () => narrow({ onlyFaulty: !selection.onlyFaulty }), quiet);
  const filtered = button("", () => narrow({ showsFiltered: !selection.showsFiltered }), quiet);
  const addRow = button("Row", toNewRow, { symbol: "add", title: `Add a ${table.noun}` });
  const addColumn = button(
    "Column",
    ({ currentTarget }) => newColumnMenu(currentTarget, selection, () => editor.focus()),
    { symbol: "add", title: "Add a column" },
  );
  const addIcon = symbolButton("icon", "Put an icon in the text", insertIcon);
  const rowButton = symbolButton({ strokes: "M4 6h16M4 12h16M4 18h16" }, "Row actions", (event) => {
    editor.focus();
    rowMenu(event.currentTarget, selection);
  });
  // The cursor stays in the cell, so that the icon goes where it is.
  addIcon.onmousedown = (event) => event.preventDefault();
  const pull = symbolButton("download", "Pull from Google Sheets", () =>
    pullSheet(set.section, set.id),
  );
  pull.hidden = !set.id;
  const more = symbolButton("more", "More", ({ currentTarget }) => onMenu(currentTarget));
  const element = html(
    "div",
    { class: "cards-table" },
    html(
      "div",
      { class: "toolbar" },
      [title, more, pull, html("span", { class: "gap" })],
      [addRow, addColumn, addIcon, rowButton, search.element, views.element],
    ),
    html("div", { class: "notes" }, banner, toCsv),
    holder,
    html("footer", {}, counts, faulty, filtered, files),
  );

  /** @param {string} as */
  function showAs(as, takesFocus = true) {
    view.as = as;
    views.set(as === "table" ? "table" : "pictures");
    holder.replaceChildren(as === "table" ? grid.element : pictures.element);
    selection.select(selection.active, selection.far);
    if (takesFocus && as === "table") editor.focus();
  }

  /** @param {Partial<Selection>} wanted */
  function narrow(wanted) {
    Object.assign(selection, wanted);
    selection.update(false);
    selection.select(selection.active);
    showCounts();
  }

  /** Clears any search, and goes to a cell. @param {import("./selection.js").Spot} spot */
  function goTo(spot) {
    search.input.value = "";
    const showsFiltered = selection.showsFiltered || table.rows[spot.row]?.note === "filtered";
    narrow({ words: "", onlyFaulty: false, showsFiltered });
    selection.select(spot);
    showAs("table");
  }

  function toNewRow() {
    goTo({ row: table.rows.length, column: Math.max(0, table.columnFor("title")) });
    editor.open();
  }

  async function insertIcon() {
    const { selectionStart, selectionEnd } = editor.field;
    const wasEditing = editor.edit;
    const name = await pickIcon();
    if (!name) return;
    showAs("table");
    editor.open();
    if (wasEditing) editor.field.setSelectionRange(selectionStart, selectionEnd);
    const before = editor.field.value.slice(0, editor.field.selectionStart);
    if (editor.edit) editor.insert(`${/\S$/.test(before) ? " " : ""}:${name}:`);
  }

  function showCounts() {
    const { rows, homes, lock, fault, source } = table;
    const printed = [...rows.keys()].filter((row) => !rows[row].note);
    const column = table.columnFor("count");
    const copies = printed.reduce((sum, row) => sum + Number(table.cell(row, column) || 1), 0);
    const found = selection.shown.filter((row) => row < rows.length).length;
    const leftOut = rows.filter(({ note }) => note === "filtered").length;
    const inAll = copies >= 0 && copies !== printed.length;
    counts.textContent = selection.words.trim()
      ? `${found.toLocaleString()} found`
      : table.counted(printed.length) + (inAll ? `, ${copies.toLocaleString()} with copies` : "");
    faulty.textContent = `${faults.rows} with problems`;
    faulty.hidden = !faults.rows && !selection.onlyFaulty;
    faulty.ariaPressed = String(selection.onlyFaulty);
    filtered.textContent = `${leftOut} left out by the filter`;
    filtered.hidden = !leftOut;
    filtered.ariaPressed = String(selection.showsFiltered);
    const used = homes.filter((_, at) => at === homes.length - 1 || rows[0]?.home === at);
    files.textContent = used.map(({ name }) => name).join(" and ") + (source && ` (${source})`);
    title.textContent = table.set.title;
    banner.textContent = fault || (lock && `${homes.at(-1)?.name}: ${lock}`);
    banner.classList.toggle("error", Boolean(fault));
    toCsv.hidden = !lock || Boolean(fault);
    addRow.disabled = addColumn.disabled = Boolean(lock);
  }

  function showFaults() {
    faults.find(table, checks.problems);
    selection.update();
    showCounts();
  }

  let [columnsSeen, rowsSeen] = ["", 0];
  table.addEventListener("change", () => {
    if (view.column < 0) {
      selection.active = selection.far = { row: 0, column: Math.max(0, table.columnFor("title")) };
    }
    showFaults();
    // After a paste into a new deck, say, but not as the user types.
    const hasArt = (/** @type {number} */ at) =>
      pickerOf(table.columns[at]) && table.rows.some(({ cells }) => cells[at]);
    const labels = table.columns.map(({ label }, at) => [label, hasArt(at)]).join("\t");
    if (labels !== columnsSeen || table.rows.length > 2 * rowsSeen + 1) {
      grid.fitColumns();
      editor.place();
    }
    [columnsSeen, rowsSeen] = [labels, table.rows.length];
  });
  selection.addEventListener("change", () => {
    [view.row, view.column] = [selection.active.row, selection.active.column];
  });
  const rowUnder = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest("[data-row]") : null;
  const aimAt = (/** @type {Element | null} */ row) => {
    for (const each of holder.querySelectorAll(".aimed-at")) each.classList.remove("aimed-at");
    row?.classList.add("aimed-at");
  };
  holder.addEventListener("dragover", (event) => aimAt(rowUnder(event)));
  holder.addEventListener("dragleave", () => aimAt(null));
  acceptFiles(holder, (dropped, event) => {
    const row = Number(rowUnder(event)?.getAttribute("data-row") ?? table.rows.length);
    const column = view.as === "table" ? grid.spotAt(event).column : -1;
    aimAt(null);
    editor.commit();
    if (selection.shown.includes(row)) selection.select({ ...selection.active, row });
    onDrop(dropped, row, column);
  });

  const start = (/** @type {boolean} */ takesFocus) => showAs(view.as, takesFocus);
  return { element, table, selection, faults, editor, search, showFaults, goTo, start };
}
