// @ts-nocheck
// Pieces with their guides, whole pages, and dials that turn.

import { html, refill, svg } from "./elements.js";

let clipCount = 0;
const slotShown = new Map();
// The groups and figures on the page. Those that a save doesn't change stay where they are.
let shown = new Map();

function frame(piece, bleed, label, ...children) {
  const [width, height] = [piece.width + 2 * bleed, piece.height + 2 * bleed];
  const viewBox = `${-bleed} ${-bleed} ${width} ${height}`;
  return svg(
    "svg",
    { viewBox, role: "img", "aria-label": label, style: { "--mm": width } },
    children,
  );
}

function cutOut(piece, side, bleed) {
  const id = `cut-${clipCount++}`;
  const transform = side === "back" ? `matrix(-1 0 0 1 ${piece.width} 0)` : undefined;
  const cut = { d: piece.outline + piece.holes, transform };
  const image = svg("image", {
    "data-href": piece[side],
    x: -bleed,
    y: -bleed,
    width: piece.width + 2 * bleed,
    height: piece.height + 2 * bleed,
  });
  const shrink = (length) => 1 - (2 * piece.safe) / length;
  const inset = `matrix(${shrink(piece.width)} 0 0 ${shrink(piece.height)} ${piece.safe} ${piece.safe})`;
  return svg(
    "g",
    {},
    svg("clipPath", { id }, svg("path", { ...cut, "clip-rule": "evenodd" })),
    svg(
      "g",
      { class: "art", "clip-path": `url(#${id})` },
      svg("path", { ...cut, fill: "#fff" }),
      image,
    ),
    svg("path", { class: "guide trim", ...cut, d: cut.d + piece.folds }),
    svg(
      "g",
      { transform },
      svg("path", { class: "guide safe", d: piece.outline, transform: inset }),
    ),
  );
}

function figure(piece, side, bleed, caption) {
  return html(
    "figure",
    { class: side, "data-name": piece.name },
    frame(piece, bleed, `${piece.label}, ${side}`, cutOut(piece, side, bleed)),
    html("figcaption", {}, caption),
  );
}

export function showPieces({ items, bleed }) {
  const earlier = shown;
  shown = new Map();
  const kept = (about, make) => {
    const key = JSON.stringify(about);
    const node = (!shown.has(key) && earlier.get(key)) || make();
    shown.set(key, node);
    return node;
  };
  const side = (piece, name, caption) =>
    kept([piece, name], () => figure(piece, name, bleed, caption));
  const groups = new Map();
  for (const piece of items) groups.set(piece.group, [...(groups.get(piece.group) ?? []), piece]);
  return [...groups].map(([title, pieces]) => {
    // A back that a run of pieces share is shown once, after the last of them.
    const figures = pieces.flatMap((piece, index) => [
      side(piece, "front", piece.name + (piece.copies > 1 ? ` ×${piece.copies}` : "")),
      piece.back && piece.back !== pieces[index + 1]?.back && side(piece, "back", "back"),
    ]);
    const group = kept(title, () =>
      html("section", { class: "group" }, html("h2", {}, title), html("div", { class: "row" })),
    );
    refill(group.lastElementChild, figures.filter(Boolean));
    return group;
  });
}

export function showPages(pages) {
  const figures = pages.map(({ label, picture }) =>
    html(
      "figure",
      { class: label.endsWith("back") ? "page back" : "page" },
      html("img", { "data-href": picture, alt: label }),
      html("figcaption", {}, label),
    ),
  );
  return [html("div", { class: "row" }, figures)];
}

export function showDials({ items, bleed }) {
  return items.map(({ disc, cover, slots, wraps }) => {
    const turning = cutOut(disc, "front", bleed);
    const readout = html("output");
    turning.classList.add("disc");
    turning.style.transformOrigin = `${disc.width / 2}px ${disc.height / 2}px`;
    const turn = (by) => {
      // Turns are counted on past the last slot, so that the disc never spins back to wrap.
      let turns = (slotShown.get(disc.name) ?? 0) + by;
      if (!wraps) turns = Math.max(0, Math.min(slots - 1, turns));
      slotShown.set(disc.name, turns);
      turning.style.transform = `rotate(${(-360 * turns) / slots}deg)`;
      readout.value = `Slot ${(((turns % slots) + slots) % slots) + 1} of ${slots}`;
    };
    turn(0);
    return html(
      "section",
      { class: "dial" },
      html("h2", {}, disc.group),
      html(
        "p",
        {},
        html("button", { onclick: () => turn(-1) }, "Turn back"),
        html("button", { onclick: () => turn(1) }, "Turn forward"),
        readout,
      ),
      frame(disc, bleed, disc.group, turning, cutOut(cover, "front", bleed)),
    );
  });
}
