// A grid's keys and clipboard, as in a spreadsheet program.

import { dropPictures, pickFor } from "./art.js";
import * as commands from "./commands.js";
import { ROW_HEIGHT } from "./grid.js";
import { pickerOf } from "./roles.js";

/** @type {Record<string, [down: number, across: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ALL_THE_WAY = 1e6;

/** @param {import("./cell_editor.js").CellEditor} editor */
export function listenToKeys(editor) {
  const { field, selection, table, grid } = editor;
  // After a run of Tabs, Enter goes back to the column in which it began.
  let tabbedFrom = -1;
  // Tab moves among cells, so after Escape it leaves the grid instead.
  let isLeaving = false;

  /** @param {number} way */
  function tab(way) {
    const { row, column } = selection.active;
    const [last, line] = [table.columns.length - 1, selection.lineOf(row)];
    const wraps = column + way < 0 || column + way > last;
    if (wraps && selection.shown[line + way] === undefined) return false;
    selection.step(wraps ? way : 0, wraps ? -way * last : way);
    tabbedFrom = wraps || way < 0 ? -1 : tabbedFrom < 0 ? column : tabbedFrom;
    return true;
  }

  /** Whether the key was used. @param {KeyboardEvent} event @param {boolean} ctrl */
  function whileEditing({ key, shiftKey, altKey }, ctrl) {
    const arrow = editor.edit?.isFresh && !shiftKey && !ctrl && !altKey && ARROWS[key];
    const mark = ctrl && !altKey && { b: "**", i: "*" }[key];
    if (key === "Escape") editor.cancel();
    else if (mark) editor.insert(mark, mark);
    else if (key === "Enter" && (shiftKey || altKey || ctrl)) editor.insert("\n");
    else if (key === "Enter" || key === "Tab" || arrow) {
      editor.commit();
      if (key === "Tab") return tab(shiftKey ? -1 : 1);
      const back = tabbedFrom < 0 ? 0 : tabbedFrom - selection.active.column;
      selection.step(...(arrow || /** @type {[number, number]} */ ([1, back])));
      tabbedFrom = -1;
    } else {
      if (ctrl && (key === "s" || key === "p")) editor.commit();
      return false;
    }
    return true;
  }

  /** Whether the key was used. @param {KeyboardEvent} event @param {boolean} ctrl */
  function moveAbout({ key, shiftKey }, ctrl) {
    const page = Math.max(1, Math.floor(grid.element.clientHeight / ROW_HEIGHT) - 2);
    const from = selection.lineOf((shiftKey ? selection.far : selection.active).row);
    const toLast = Math.max(0, selection.lineOf(table.rows.length - 1) - from);
    const [down, across] = ARROWS[key] ?? [];
    /** @type {Record<string, [number, number]>} */
    const steps = {
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [ctrl ? -ALL_THE_WAY : 0, -ALL_THE_WAY],
      End: [ctrl ? toLast : 0, ALL_THE_WAY],
    };
    const far = ARROWS[key] && [down > 0 ? toLast : down * ALL_THE_WAY, across * ALL_THE_WAY];
    const step = steps[key] ?? (ctrl ? far : ARROWS[key]);
    if (!step) return false;
    selection.step(step[0], step[1], shiftKey);
    tabbedFrom = -1;
    return true;
  }

  /** Whether the key was used. @param {KeyboardEvent} event @param {boolean} ctrl */
  function whileSelecting(event, ctrl) {
    const { key, shiftKey, altKey } = event;
    const { active, far, shown } = selection;
    const column = table.columns[active.column];
    const letter = ctrl && !altKey ? key.toLowerCase() : "";
    if (key === "Tab") return !isLeaving && tab(shiftKey ? -1 : 1);
    if (altKey && ARROWS[key]?.[0]) commands.nudgeRows(selection, key === "ArrowUp" ? -1 : 1);
    else if (key === "Enter" && ctrl) commands.insertRows(selection, shiftKey ? "above" : "below");
    else if (key === "Enter" && column && pickerOf(column) && !table.homeOf(active.row).lock) {
      pickFor(selection);
    } else if (key === "Enter" || key === "F2") editor.open();
    else if (key === "Delete" || key === "Backspace") {
      (ctrl ? commands.removeRows : commands.clear)(selection);
    } else if (key === " " && shiftKey) selection.selectRows(active.row, far.row);
    else if (letter === "a") selection.selectRows(shown[0] ?? 0, shown.at(-1));
    else if (letter === "d") (shiftKey ? commands.duplicateRows : commands.fillDown)(selection);
    else if (key === "Escape") selection.select(active);
    else return !altKey && moveAbout(event, ctrl);
    return true;
  }

  field.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const handle = editor.edit ? whileEditing : whileSelecting;
    const isUsed = handle(event, event.ctrlKey || event.metaKey);
    if (event.key !== "Shift") isLeaving = event.key === "Escape" && handle === whileSelecting;
    if (isUsed) event.preventDefault();
  });
  grid.element.addEventListener("pointerdown", () => {
    [tabbedFrom, isLeaving] = [-1, false];
  });
  for (const name of /** @type {const} */ (["copy", "cut"])) {
    field.addEventListener(name, (event) => {
      if (editor.edit) return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", commands.copiedText(selection));
      if (name === "cut") commands.clear(selection);
    });
  }
  field.addEventListener("paste", (event) => {
    if (editor.edit || !event.clipboardData) return;
    event.preventDefault();
    // A spreadsheet program adds a picture of the cells that it copies.
    const [text, files] = [event.clipboardData.getData("text/plain"), event.clipboardData.files];
    const { row, column } = selection.active;
    if (files.length && (!text || text === files[0].name)) {
      dropPictures(table, [...files], row, column);
    } else if (text) commands.paste(selection, text);
  });
}
