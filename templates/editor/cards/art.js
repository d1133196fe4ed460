// The icons, pictures and colours in a table's cells: thumbnails, pickers, and dropped files.

import { html } from "../../preview/elements.js";
import { notify } from "../dialogs.js";
import { pickColour, pickIcon, pickPicture, thumbnail } from "../pickers.js";
import { get, post } from "../server.js";
import { addPicture } from "../store.js";
import { pickerOf } from "./roles.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("../pickers.js").Choice} Choice */

// Rows that are only scrolled past ask for nothing.
const FETCH_AFTER = 60;
const MOST_NAMED = 6;

/** @type {Map<string, Promise<Choice>>} */
const choices = new Map();
/** @type {Promise<Record<string, string>> | undefined} */
let lastPalette;

function palette(isFresh = false) {
  if (isFresh || !lastPalette) {
    lastPalette = get("forms/suggestions").then(
      (answer) => answer.colours,
      () => ({}),
    );
  }
  return lastPalette;
}

/** @param {string} kind @param {string} name @param {string} file That of the cell. */
export function cellArt(kind, name, file) {
  const element = html("span", { class: `art ${kind}` });
  const key = JSON.stringify([kind, name, file]);
  const show = async () => {
    if (!choices.has(key)) {
      if (!element.isConnected) return;
      const asked = get(kind === "icon" ? "icon" : "cards/picture", { name, file });
      choices.set(
        key,
        asked.catch(() => ({ name })),
      );
    }
    const choice = (await choices.get(key)) ?? { name };
    if (!choice.outline && !choice.picture) choices.delete(key);
    const shown = thumbnail(choice);
    shown.addEventListener("error", () => choices.delete(key));
    element.replaceChildren(shown);
  };
  if (kind === "colour") {
    palette().then((colours) => {
      element.style.backgroundColor = colours[name.toLowerCase()] ?? name;
    });
  } else if (choices.has(key)) show();
  else setTimeout(show, FETCH_AFTER);
  return element;
}

/** Fills the selected cells of the active column from its picker. @param {import("./selection.js").Selection} selection */
export async function pickFor({ table, active, rows }) {
  const column = table.columns[active.column];
  const kind = pickerOf(column);
  const colours = kind === "colour" ? await palette(true) : {};
  const own = table.cell(active.row, active.column).replaceAll("-", " ");
  const before = JSON.stringify(table.rows.map((row) => row.cells));
  const name = await (kind === "icon"
    ? pickIcon(own)
    : kind === "colour"
      ? pickColour(colours)
      : pickPicture());
  if (!name) return;
  if (before !== JSON.stringify(table.rows.map((row) => row.cells))) {
    return notify(`The table has changed meanwhile, so ${name} was not put in. Choose it again.`);
  }
  // In a spreadsheet, a colour's name is taken for a word to print.
  const text = (/** @type {number} */ row) =>
    table.homeOf(row) === table.homes[0] ? name : (colours[name] ?? name);
  table.setCells(
    `Choose ${column.label}`,
    rows.map((row) => [row, { [column.label]: text(row) }]),
  );
}

/**
 * One picture goes to that row. Several go to the rows that have their names.
 * @param {Table} table @param {File[]} files @param {number} row @param {number} [column]
 */
export async function dropPictures(table, files, row, column = -1) {
  const { columns, rows } = table;
  const aimedAt = columns[column] && pickerOf(columns[column]) === "picture" ? column : -1;
  const own = aimedAt < 0 ? table.columnFor("picture") : aimedAt;
  const label = columns[own]?.label ?? "Picture";
  const title = columns[table.columnFor("title")]?.label ?? "Title";
  const { lock, name: file } = table.homeOf(row);
  if (lock) return notify(`${file}: ${lock}`, { fault: true });

  const stems = files.map(({ name }) => name.replace(/\.\w+$/, ""));
  const namesOf = (/** @type {number} */ each) => [
    table.titleOf(each),
    table.cell(each, table.columnFor("id")),
    table.cell(each, own).replace(/^.*[/\\]|\.\w+$/g, ""),
  ];
  const asked = {
    rows: rows.map((each, at) => (each.note === "filtered" ? [] : namesOf(at))),
    pictures: files.map(({ name }) => name),
  };
  // Rows go by their words from here on, as the files may change while the pictures are copied.
  const firstCells = rows.map((each) => each.cells[0]);
  const names = await Promise.all(files.map((each) => addPicture(each)));
  if (!names.some(Boolean)) return;
  /** @type {string[]} The dropped file for each row. */
  const chosen =
    files.length === 1
      ? firstCells.map((_, at) => (at === row ? files[0].name : ""))
      : (await post("cards/art", asked)).chosen;
  await table.load();

  /** @type {import("./table.js").Cells} */
  const cells = chosen.flatMap((dropped, at) => {
    const name = names[asked.pictures.indexOf(dropped)];
    return name && table.cell(at, 0) === firstCells[at] ? [[at, { [label]: name }]] : [];
  });
  const spare = [...names.keys()].filter((at) => names[at] && !chosen.includes(files[at].name));
  const addRows = () =>
    table.setCells(
      `Add ${table.counted(spare.length)}`,
      spare.map((index, offset) => [
        table.rows.length + offset,
        { [title]: asTitle(stems[index]), [label]: names[index] ?? "" },
      ]),
    );
  await table.setCells("Add pictures", cells);
  if (spare.length && !cells.length && row >= rows.length) return void addRows();
  if (files.length === 1) return;
  const done = `Pictures went to ${table.counted(cells.length)}, by name.`;
  const listed = spare.slice(0, MOST_NAMED).map((index) => files[index].name);
  const more = spare.length > MOST_NAMED ? ` and ${spare.length - MOST_NAMED} more` : "";
  if (!spare.length) return notify(done);
  notify(`${done} No row is named like ${listed.join(", ")}${more}.`, {
    stays: true,
    action: { label: `Add as ${table.counted(spare.length)}`, run: addRows },
  });
}

/** @param {string} stem */
export const asTitle = (stem) =>
  stem
    .replace(/[-_\s]+/g, " ")
    .trim()
    .replace(/^./, (first) => first.toUpperCase());
