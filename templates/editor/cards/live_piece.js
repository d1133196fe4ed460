// The selected row as it will be printed, front and back. It follows each keystroke.

import { html, refill } from "../../preview/elements.js";
import { PiecePicture } from "../../preview/piece.js";
import { post } from "../server.js";
import { state } from "../store.js";
import { NOTES } from "./grid.js";

/** @typedef {import("../../preview/piece.js").Piece} Piece */
/** @typedef {{severity: string, message: string}} Fault */
/** @typedef {{pieces: Piece[], problems: Fault[]}} Drawn */
/** @typedef {{table: import("./table.js").Table, row: number, typed: object | null}} Wanted */

// A counter is shown larger than life, but no larger than this many pixels to the millimetre.
const LARGEST_SCALE = 8;

export function livePiece() {
  const empty = html("p", { class: "hint" });
  const faults = html("div", { class: "live-faults", "aria-live": "polite" });
  const sides = html("div", { class: "live-sides" });
  const element = html("div", { class: "live-piece" }, sides, empty);
  /** @type {{picture: PiecePicture, caption: HTMLElement, element: HTMLElement}[]} */
  const figures = [];
  /** @type {Wanted | undefined} */
  let wanted;
  /** @type {Fault[][]} */
  const found = [[], []];
  let [lastKey, isDrawing] = ["", false];

  /** One request at a time, and always for the latest. */
  async function draw() {
    isDrawing = true;
    while (wanted) {
      await wanted.table.saved;
      const { table, row, typed } = wanted;
      wanted = undefined;
      const key = JSON.stringify([table.address, row, typed, state.revision]);
      if (key === lastKey) continue;
      lastKey = key;
      /** @type {Drawn} */
      const { pieces = [], problems = [] } = await post("cards/pieces", {
        ...table.address,
        rows: [row],
        typed: typed ?? {},
      }).then(
        (answer) => answer.rows[0] ?? {},
        (error) => ({ problems: [{ severity: "error", message: error.message }] }),
      );
      empty.textContent = pieces.length ? "" : whyNothing(table, row);
      showFaults(0, problems);
      // The next request needn't wait for this picture.
      showPieces(pieces).then(() => {
        element.dataset.shows = JSON.stringify([row, typed]);
      });
    }
    isDrawing = false;
  }

  /** @param {Piece[]} pieces */
  function showPieces(pieces) {
    const shown = [
      ...pieces.map((piece) => /** @type {const} */ ([piece, "front"])),
      ...pieces
        .filter((piece, index) => piece.back && !index)
        .map((piece) => /** @type {const} */ ([piece, "back"])),
    ];
    const arrivals = shown.map(([piece, side], index) => {
      const [picture, caption] = [new PiecePicture(), html("figcaption")];
      figures[index] ??= {
        picture,
        caption,
        element: html("figure", {}, picture.element, caption),
      };
      const size = [piece.width, piece.height].map((length) => +length.toFixed(1)).join(" × ");
      const own = figures[index];
      own.caption.textContent = side === "back" ? "Back" : index ? "And with it" : `${size} mm`;
      own.element.className = side;
      own.element.style.maxWidth = `${(piece.width + 2 * piece.bleed) * LARGEST_SCALE}px`;
      own.element.style.setProperty("--ratio", String(piece.width / piece.height));
      return own.picture.show(piece, side);
    });
    const elements = figures.slice(0, shown.length).map((figure) => figure.element);
    refill(sides, elements);
    return Promise.all(arrivals);
  }

  /** @param {0 | 1} source The drawing, or the game's checks. @param {Fault[]} problems */
  function showFaults(source, problems) {
    found[source] = problems;
    const all = found.flat().sort((one, other) => one.severity.localeCompare(other.severity));
    const byMessage = new Map(all.map(({ message, severity }) => [message, severity]));
    if (faults.textContent === [...byMessage.keys()].join("")) return;
    faults.replaceChildren(
      ...[...byMessage].map(([text, severity]) => html("p", { class: `fault ${severity}` }, text)),
    );
  }

  return {
    element,
    faults,
    /** @param {Wanted} latest @param {Fault[]} problems Those that the checks have found. */
    show(latest, problems) {
      wanted = latest;
      showFaults(1, latest.typed ? [] : problems);
      if (!isDrawing) draw();
    },
  };
}

/** @param {import("./table.js").Table} table @param {number} row */
export function whyNothing(table, row) {
  if (!table.rows[row]) return table.lock ? "" : `Type in this row to add a ${table.noun}.`;
  if (table.cell(row, table.columnFor("count")) === "0") return "Its count is 0: none is printed.";
  return NOTES[table.rows[row].note] ?? "Nothing is printed for this row as it is.";
}
