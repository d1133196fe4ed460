// A table's rows as pictures. Each is drawn when it comes into view.

import { html, refill } from "../../preview/elements.js";
import { PiecePicture } from "../../preview/piece.js";
import { post } from "../server.js";
import { state } from "../store.js";
import { worstOf } from "./faults.js";
import { whyNothing } from "./live_piece.js";

const DRAWN_AT_ONCE = 12;
const ADDED_AT_ONCE = 120;

/**
 * @param {import("./selection.js").Selection} selection @param {import("./faults.js").Faults} faults
 * @param {() => unknown} onOpen The user wants to edit the selected row.
 */
export function gallery(selection, faults, onOpen) {
  const { table } = selection;
  const element = html("div", { class: "desk cards-gallery", onkeydown });
  /** @type {Map<number, ReturnType<typeof tile>>} */
  const tiles = new Map();
  /** @type {Set<Element>} */
  const inView = new Set();
  let [most, isDrawing] = [ADDED_AT_ONCE, false];
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        inView[isIntersecting ? "add" : "delete"](target);
      }
      if (element.lastElementChild && inView.has(element.lastElementChild)) most += ADDED_AT_ONCE;
      show();
    },
    { root: element, rootMargin: "200px" },
  );

  /** @param {number} row */
  function tile(row) {
    const [picture, caption] = [new PiecePicture(), html("span")];
    const choose = () => selection.select({ ...selection.active, row });
    const about = { type: "button", "data-row": row, onfocus: choose, onclick: choose };
    const own = html("button", { ...about, ondblclick: onOpen }, picture.element, caption);
    watcher.observe(own);
    return { row, element: own, picture, caption, revision: -1 };
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const all = [...element.querySelectorAll("button")];
    const across = all.filter((each) => each.offsetTop === all[0].offsetTop).length;
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (by) all[all.findIndex((each) => each.matches(":focus")) + by]?.focus();
    else if (event.key === "Enter") onOpen();
    else return;
    event.preventDefault();
  }

  function show() {
    if (!element.isConnected) return;
    const rows = selection.shown.filter((row) => table.rows[row]?.note === "").slice(0, most);
    const shown = rows.map((row) => {
      const own = tiles.get(row) ?? tile(row);
      const count = table.cell(row, table.columnFor("count"));
      const copies = /^\d+$/.test(count) && count !== "1" ? `\u00a0×${count}` : "";
      tiles.set(row, own);
      own.caption.textContent = (table.titleOf(row) || `Row ${row + 1}`) + copies;
      own.element.dataset.fault = worstOf(faults.at(row));
      own.element.ariaCurrent = String(row === selection.active.row);
      own.element.tabIndex = row === selection.active.row || row === rows[0] ? 0 : -1;
      return own.element;
    });
    refill(element, shown);
    if (!isDrawing) draw();
  }

  async function draw() {
    isDrawing = true;
    while (element.isConnected) {
      await table.saved;
      const { revision } = state;
      const due = [...tiles.values()]
        .filter((each) => each.revision !== revision && inView.has(each.element))
        .filter((each) => each.row < table.rows.length)
        .slice(0, DRAWN_AT_ONCE);
      if (!due.length) break;
      const asked = post("cards/pieces", { ...table.address, rows: due.map(({ row }) => row) });
      const { rows = [] } = await asked.catch(() => ({}));
      for (const [index, each] of due.entries()) {
        const piece = rows[index]?.pieces[0];
        each.revision = revision;
        each.element.classList.toggle("drawn", Boolean(piece));
        each.element.title = piece ? "" : whyNothing(table, each.row);
        if (piece) each.picture.show(piece);
      }
    }
    isDrawing = false;
  }

  selection.addEventListener("change", show);
  return { element, show };
}
