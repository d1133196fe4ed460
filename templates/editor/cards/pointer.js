// A grid under the mouse or a finger: selecting, dragging rows, resizing columns, and menus.

import { html } from "../../preview/elements.js";
import { pickFor } from "./art.js";
import { moveRows } from "./commands.js";
import { HEAD_HEIGHT, ROW_HEIGHT } from "./grid.js";
import { columnMenu, newColumnMenu, rowMenu } from "./menus.js";

const NARROWEST = 48;
const SCROLL_EVERY = 40;

/** @param {import("./cell_editor.js").CellEditor} editor */
export function listenToPointer(editor) {
  const { grid, selection, table, field } = editor;
  const { element } = grid;

  /**
   * Follows the pointer until it is let go, and scrolls while it is past an edge.
   * @param {(event: PointerEvent) => unknown} onMove @param {() => unknown} [onEnd]
   */
  function drag(onMove, onEnd) {
    const listening = new AbortController();
    /** @type {PointerEvent | undefined} */
    let last;
    const past = (/** @type {number} */ at, /** @type {number[]} */ ...[low, high]) =>
      Math.min(0, at - low) + Math.max(0, at - high);
    const timer = setInterval(() => {
      if (!last) return;
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const by = [
        past(last.clientX, left, right),
        past(last.clientY, top + HEAD_HEIGHT, bottom - 8),
      ];
      if (!by[0] && !by[1]) return;
      element.scrollBy(by[0], last.target instanceof Element && isInHead(last.target) ? 0 : by[1]);
      onMove(last);
    }, SCROLL_EVERY);
    const move = (/** @type {PointerEvent} */ event) => {
      last = event;
      onMove(event);
    };
    const end = () => {
      listening.abort();
      clearInterval(timer);
      onEnd?.();
    };
    addEventListener("pointermove", move, listening);
    addEventListener("pointerup", end, listening);
    addEventListener("pointercancel", end, listening);
  }

  function dragRows() {
    const mark = html("div", { class: "drop-line" });
    let to = -1;
    const onMove = (/** @type {PointerEvent} */ event) => {
      const line = Math.min(Math.round(grid.spotAt(event).line), selection.shown.length);
      to = selection.shown[line] ?? table.rows.length;
      mark.style.top = `${(to < table.rows.length ? line : selection.shown.filter((row) => row < to).length) * ROW_HEIGHT}px`;
      grid.body.append(mark);
    };
    drag(onMove, () => {
      mark.remove();
      if (to >= 0) moveRows(selection, to);
    });
  }

  /** @param {PointerEvent} event @param {number} column */
  function resize({ clientX }, column) {
    const [{ label }, width] = [table.columns[column], grid.widths[column]];
    drag((event) => {
      const own = Math.max(NARROWEST, Math.round(width + event.clientX - clientX));
      table.kept.widths = { ...table.kept.widths, [label]: own };
      selection.select(selection.active, selection.far, false);
    });
  }

  /** @param {PointerEvent} event @param {Element} target */
  function pressInHead(event, target) {
    const { shown, active } = selection;
    const column = columnOf(target);
    const [top, bottom] = [shown[0] ?? 0, shown.at(-1) ?? 0];
    if (target.closest(".corner")) return selection.selectRows(top, bottom);
    if (target.closest(".resize")) return resize(event, column);
    if (column < 0 || target.closest("button")) return;
    const from = { row: top, column: event.shiftKey ? active.column : column };
    selection.select(from, { row: bottom, column }, false);
  }

  /** @param {PointerEvent} event @param {Element} target */
  function pressInBody(event, target) {
    const { row, column } = grid.spotAt(event);
    const { active, far } = selection;
    const isWholeRow = selection.has(row, 0) && selection.has(row, table.columns.length - 1);
    const onNumber = target.closest("[role=rowheader]");
    if (event.button) {
      const isChosen = onNumber ? isWholeRow : selection.has(row, column);
      return isChosen || (onNumber ? selection.selectRows(row) : selection.select({ row, column }));
    }
    if (onNumber) {
      if (isWholeRow && !event.shiftKey) return dragRows();
      const first = event.shiftKey ? active.row : row;
      selection.selectRows(first, row);
      return drag((later) => selection.selectRows(first, grid.spotAt(later).row));
    }
    const isAgain = [active, far].every((spot) => spot.row === row && spot.column === column);
    opensOnClick = isAgain && event.pointerType === "touch";
    const from = event.shiftKey ? active : { row, column };
    selection.select(from, { row, column }, false);
    if (event.pointerType === "touch") return;
    drag((later) => {
      const to = grid.spotAt(later);
      const { far: now } = selection;
      if (to.row !== now.row || to.column !== now.column) selection.select(from, to, false);
    });
  }

  // A finger has no double click: a second tap opens the cell.
  let opensOnClick = false;
  /** @param {string} name @param {(event: any, target: Element) => unknown} handle */
  const on = (name, handle) =>
    element.addEventListener(name, (event) => {
      if (event.target instanceof Element) handle(event, event.target);
    });
  on("pointerdown", (event, target) => {
    if (target === field || target === element) return;
    editor.commit();
    if (isInHead(target)) pressInHead(event, target);
    else if (target.closest("[role=row] > *")) pressInBody(event, target);
  });
  on("mousedown", (event, target) => {
    if (target === field) return;
    if (target === element && event.offsetX < element.clientWidth) editor.commit();
    event.preventDefault();
    editor.focus();
  });
  on("click", (_, target) => {
    const opener = target.closest("button");
    if (opener?.matches(".add-column")) newColumnMenu(opener, selection, () => editor.focus());
    else if (opener) columnMenu(opener.parentElement ?? opener, selection, columnOf(target));
    else if (target.closest(".pick")) pickFor(selection);
    else if (opensOnClick && target.closest("[role=gridcell]")) editor.open();
  });
  on("dblclick", (_, target) => {
    if (target.closest("[role=gridcell]") && !target.closest(".pick")) editor.open();
  });
  on("contextmenu", (event, target) => {
    if (editor.edit) return;
    event.preventDefault();
    const place = target === field ? field : { x: event.clientX, y: event.clientY };
    const show = () =>
      isInHead(target) ? columnMenu(place, selection, columnOf(target)) : rowMenu(place, selection);
    // A menu that opened while the button was down would close as it came up.
    if (event.buttons) addEventListener("pointerup", () => setTimeout(show), { once: true });
    else show();
  });
}

/** @param {Element} target */
const isInHead = (target) => Boolean(target.closest(".grid-head"));

/** @param {Element} target */
const columnOf = (target) =>
  Number(target.closest("[data-column]")?.getAttribute("data-column") ?? -1);
