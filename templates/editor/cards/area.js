// The Cards area: each deck or set as a table, beside the piece of the selected row.

import { html } from "../../preview/elements.js";
import { checks } from "../checks.js";
import { acceptFiles, button, emptyState, useStyles } from "../controls.js";
import { askText, menu, notify } from "../dialogs.js";
import { get } from "../server.js";
import { edit, remember, state } from "../store.js";
import { dropPictures } from "./art.js";
import { cellFinder } from "./faults.js";
import { inspector } from "./inspector.js";
import {
  addGoogleSheet,
  addSet,
  addSpreadsheets,
  chooseSpreadsheet,
  isSpreadsheet,
  removeSet,
  setList,
} from "./set_list.js";
import { tableView } from "./table_view.js";

/** @typedef {import("./table.js").CardSet} CardSet */
/** @typedef {import("./set_list.js").Address} Address */

await useStyles("/preview/piece.css");
await useStyles("/editor/cards/grid.css");

/** @param {HTMLElement} root @returns {import("../navigation.js").Area} */
export function open(root) {
  const scenario = state.scenario ?? "";
  const chosen = remember("cards", { section: "", id: "" });
  /** @type {Map<string, ReturnType<typeof tableView>>} */
  const views = new Map();
  /** @type {CardSet[]} */
  let sets = [];
  /** @type {ReturnType<typeof tableView> | undefined} */
  let view;
  let [asked, panelShows] = [0, ""];
  const [list, panel] = [setList(choose), inspector()];
  const middle = html("div", { class: "cards-middle" });
  const fault = html("p", { class: "banner error", role: "alert" });
  const invitation = emptyState(
    "cards",
    "Make your first deck",
    "Type your cards into a table, or paste them from a spreadsheet, and see each as it will print. You can also drop a spreadsheet here.",
    button("Add a deck", () => addSet(choose), { kind: "primary", symbol: "add" }),
    button("Use a spreadsheet…", () => chooseSpreadsheet(choose)),
    button("Pull a Google Sheet…", () => addGoogleSheet(choose)),
  );
  middle.append(fault, html("div"));
  root.append(list.element, middle, panel.element);
  panel.element.hidden = true;

  /** @param {Address} address */
  function choose({ section, id }) {
    Object.assign(chosen, { section, id });
    return refresh();
  }

  /** @param {File[]} files @param {number} row */
  function drop(files, row, column = -1) {
    if (files.every(isSpreadsheet)) addSpreadsheets(files, choose);
    else if (view) dropPictures(view.table, files, row, column);
    else notify("Add a deck first. Then drop pictures on its rows.");
  }

  /** @param {Element} opener */
  function setMenu(opener) {
    if (!view) return;
    const { set } = view.table;
    const rename = async () => {
      const value = await askText("Rename", "Name", { value: set.title, action: "Rename" });
      const path = [set.section, set.id, "title"];
      if (value) edit(`Rename ${set.title}`, scenario, [{ op: "set", path, value }]);
    };
    menu(opener, [
      { label: "Rename…", run: rename, disabled: !set.id },
      { label: `Delete ${set.title}`, run: () => removeSet(set, sets) },
    ]);
  }

  /** @param {CardSet} set */
  function viewOf(set) {
    const key = `${set.section} ${set.id}`;
    const known = views.get(key);
    if (known) return known;
    const made = tableView(set, { onMenu: setMenu, onDrop: drop });
    made.selection.addEventListener("change", showPiece);
    made.editor.addEventListener("type", showPiece);
    views.set(key, made);
    return made;
  }

  function showPiece() {
    if (!view || root.hidden) return;
    const { table, selection, editor, faults } = view;
    const { row } = selection.active;
    panel.piece.show({ table, row, typed: editor.typed }, faults.at(row));
    const shows = JSON.stringify([table.address, row, table.rows[row], state.revision]);
    if (shows !== panelShows) table.saved.then(() => panel.show(selection)).catch(() => {});
    panelShows = shows;
  }

  async function refresh() {
    const own = ++asked;
    try {
      const answer = await get("cards/sets");
      if (own !== asked) return await latest;
      latest = showSets(answer.sets);
      await latest;
      fault.textContent = "";
    } catch (error) {
      // What was last on show stays, while a text editor leaves the scenario unreadable.
      fault.textContent = error instanceof Error ? error.message : String(error);
    }
  }
  let latest = Promise.resolve();

  /** @param {CardSet[]} found */
  async function showSets(found) {
    const set = found.find((s) => s.section === chosen.section && s.id === chosen.id) ?? found[0];
    const next = set && viewOf(set);
    if (next) next.table.set = set;
    sets = found;
    await next?.table.load();
    if (sets !== found) return;
    list.show(sets, set);
    panel.element.hidden = !next;
    const shown = next?.element ?? invitation;
    if (middle.lastElementChild !== shown) {
      view?.editor.commit();
      const isIdle = !root.querySelector(".form :focus") && !document.querySelector("dialog[open]");
      view = next;
      middle.lastElementChild?.replaceWith(shown);
      view?.start(isIdle);
    }
    view?.showFaults();
  }

  checks.addEventListener("change", () => {
    if (root.hidden) return;
    list.show(sets, view?.table.set);
    view?.showFaults();
  });
  acceptFiles(invitation, (files) => drop(files, 0));
  acceptFiles(list.element, (files) => drop(files, view?.table.rows.length ?? 0));
  acceptFiles(panel.piece.element, (files) => drop(files, view?.selection.active.row ?? 0));
  addEventListener("keydown", (event) => {
    const isFind = event.key === "f" && (event.ctrlKey || event.metaKey);
    if (!isFind || root.hidden || !view || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    view.search.input.select();
  });
  addEventListener("beforeunload", (event) => {
    if (!view?.editor.edit) return;
    view.editor.commit();
    event.preventDefault();
  });

  return {
    refresh,
    leave: () => view?.editor.commit(),
    async reveal(name, path) {
      const [section, id] = path;
      const holds = (/** @type {CardSet} */ set) =>
        name === scenario
          ? set.section === section && (set.entries ?? [set.id]).includes(String(id))
          : set.sheet === name;
      const candidates = sets.filter(holds);
      for (const set of candidates) {
        await choose(set);
        const spot = view && cellFinder(view.table)({ name, path });
        if (!view || !spot) return panel.reveal("set", path);
        if (view.table.rows[spot.row]?.note === "filtered" && set !== candidates.at(-1)) continue;
        view.goTo({ row: Math.max(0, spot.row), column: Math.max(0, spot.column) });
        if (spot.column >= 0 || name !== scenario) return;
        await panel.show(view.selection);
        return panel.reveal("row", path);
      }
    },
  };
}
