// What will be made: the sheets and documents, or an export's pieces, under what kitgen has to say.

import { html, keptByKey, refill } from "../../preview/elements.js";
import { pages } from "../../preview/pages.js";
import { PiecePicture } from "../../preview/piece.js";
import { hasErrors } from "../../preview/problems.js";
import { button, emptyState, segments, symbolButton, useStyles } from "../controls.js";
import { problemEntry } from "../shell/problem_list.js";
import { remember, state } from "../store.js";
import { textOf } from "./choices.js";
import { plain } from "./view.js";

await useStyles("/preview/piece.css");

/** @typedef {import("./view.js").View} View */
/** @typedef {import("../../preview/pages.js").Picture} Picture */

const ZOOMS = /** @type {const} */ ([
  ["small", "Small"],
  ["medium", "Medium"],
  ["large", "Large"],
]);
const FADED = "Low ink fades the words on finished cards too. Grey keeps them dark.";

/** Fetches each picture when it is about to come into sight. @param {Element} scroller */
function lazyLoader(scroller) {
  /** @type {Map<Element, Picture>} */
  let waiting = new Map();
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        const picture = waiting.get(target);
        target.classList.add("loading");
        picture
          ?.load()
          .then(() => waiting.get(target) === picture && target.classList.remove("loading"));
      }
    },
    { root: scroller, rootMargin: "300px" },
  );
  return (/** @type {Picture[]} */ pictures) => {
    observer.disconnect();
    waiting = new Map(pictures.map((picture) => [picture.element, picture]));
    for (const element of waiting.keys()) observer.observe(element);
  };
}

function pieceList() {
  const element = html("div", { class: "print-pieces" });
  const figuresFor = keptByKey(() => {
    const [picture, caption] = [new PiecePicture(), html("figcaption")];
    return { picture, caption, element: html("figure", {}, picture.element, caption) };
  });
  /** @param {NonNullable<View["pieces"]>["items"]} items @returns {Picture[]} */
  function show(items) {
    const figures = figuresFor(items.map(({ name }) => name));
    refill(
      element,
      figures.map((figure) => figure.element),
    );
    return figures.map(({ picture, caption, element: figure }, index) => {
      const { label, copies } = items[index];
      picture.outline(items[index]);
      caption.textContent = copies > 1 ? `${label} ×${copies}` : label;
      return { element: figure, load: () => picture.load() };
    });
  }
  return { element, show };
}

/** @param {(flag: string) => unknown} focusOn */
function findings(focusOn) {
  const element = html("div", { class: "print-findings" });
  let listed = "";
  /** @param {View} view */
  function show({ problems, notes = [], guesses = [], advice }) {
    const isFaded = !state.scenario && textOf("ink") === "low";
    const remark = isFaded ? FADED : advice;
    const key = JSON.stringify([problems, notes, guesses, remark]);
    if (key === listed) return;
    listed = key;
    const heading = hasErrors(problems) ? "Mend these first" : "Before you print";
    const list = html("ul", { class: "problem-list" }, problems.map(problemEntry));
    const said = notes.map((note) => html("p", {}, plain(note)));
    const alt = "The doubtful pages, with a numbered box round each card that kitgen found";
    const found = state.scenario
      ? html("details", {}, html("summary", {}, "How your spreadsheets were read"), said)
      : [
          html("h3", {}, "What kitgen found"),
          guesses.map((src) =>
            html("a", { href: src, target: "_blank" }, html("img", { src, alt })),
          ),
          said,
          button("That's not right…", () => focusOn("")),
        ];
    refill(element, [
      ...(problems.length || remark
        ? [html("section", {}, html("h3", {}, heading), list, remark && html("p", {}, remark))]
        : []),
      ...(notes.length || guesses.length ? [html("section", {}, found)] : []),
    ]);
  }
  return { element, show };
}

/** @param {(part: number) => unknown} turnTo @param {(flag: string) => unknown} focusOn */
export function sheetDesk(turnTo, focusOn) {
  const settings = remember("print desk", {
    zoom: /** @type {(typeof ZOOMS)[number][0]} */ ("medium"),
  });
  const [sheets, booklet, pieces, said] = [pages(), pages(), pieceList(), findings(focusOn)];
  const [title, status, place] = [
    html("h2"),
    html("span", { class: "hint", role: "status" }),
    html("span"),
  ];
  const bookletTitle = html("h3", {}, "At the front of the PDF");
  const nothing = emptyState(
    "print",
    "No sheets yet",
    "Cards, counters and maps will appear here.",
  );
  const scroller = html(
    "div",
    { class: "desk", tabindex: 0, role: "region", "aria-label": "What will be made" },
    said.element,
    sheets.element,
    pieces.element,
    nothing,
    bookletTitle,
    booklet.element,
  );
  const zoom = segments("Size on screen", ZOOMS, (value) => {
    settings.zoom = scroller.dataset.zoom = value;
  });
  zoom.set(settings.zoom);
  scroller.dataset.zoom = settings.zoom;
  let part = 0;
  const turn = (/** @type {number} */ step) => {
    scroller.scrollTop = 0;
    turnTo(part + step);
  };
  const earlier = symbolButton("left", "Earlier", () => turn(-1));
  const later = symbolButton("right", "Later", () => turn(1));
  const toCover = button("Cover", () => bookletTitle.scrollIntoView(), {
    kind: "quiet",
    symbol: "down",
  });
  const paging = html("span", { class: "print-paging" }, earlier, place, later);
  const toolbar = html(
    "div",
    { class: "toolbar" },
    title,
    status,
    html("span", { class: "gap" }),
    toCover,
    paging,
    zoom.element,
  );
  const load = lazyLoader(scroller);

  /** @param {View} view */
  function show(view) {
    const { part: at = 0, parts = 1, items = [] } = view.sheets ?? view.pieces ?? {};
    part = at;
    title.textContent = view.pieces ? "Pieces" : "Sheets";
    status.textContent = {
      sheets: "Laying out…",
      documents: "Checking, and setting the cover…",
      "": "",
    }[view.awaited ?? ""];
    scroller.ariaBusy = String(view.awaited === "sheets" || Boolean(view.fault));
    place.textContent = `${part + 1} of ${parts}`;
    [paging.hidden, earlier.disabled, later.disabled] = [parts < 2, part === 0, part + 1 === parts];
    toCover.hidden = bookletTitle.hidden = !view.booklet?.length;
    booklet.element.ariaBusy = String(view.awaited === "documents");
    nothing.hidden =
      items.length > 0 ||
      view.awaited === "sheets" ||
      view.problems.length > 0 ||
      !bookletTitle.hidden;
    said.show(view);
    load([
      ...sheets.show(view.sheets?.items ?? []),
      ...pieces.show(view.pieces?.items ?? []),
      ...booklet.show(view.booklet ?? []),
    ]);
  }
  return { element: html("div", { class: "print-main" }, toolbar, scroller), show };
}
