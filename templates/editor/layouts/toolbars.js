// The bars around the canvas: which face it shows, and how.

import { html } from "../../preview/elements.js";
import { TRUE_SIZE } from "../camera.js";
import { button, segments, symbolButton } from "../controls.js";
import { menu } from "../dialogs.js";
import { titled } from "./adding.js";
import { showShortcuts } from "./shortcuts.js";
import { SYMBOLS } from "./symbols.js";

/** @import {Canvas} from "./canvas.js" */
/** @import {Commands} from "./commands.js" */

/** Refills a list only when its options change. @param {HTMLSelectElement} list @param {unknown} source @param {() => Element[]} options */
function offer(list, source, options) {
  const key = JSON.stringify(source);
  if (offered.get(list) !== key) list.replaceChildren(...options());
  offered.set(list, key);
}
/** @type {WeakMap<Element, string>} */
const offered = new WeakMap();

/** The set, its side, and the piece. @param {Commands} commands @param {HTMLElement} layoutButton */
export function faceBar(commands, layoutButton) {
  const { model } = commands;
  /** @type {HTMLSelectElement} */
  const sets = html("select", {
    "aria-label": "Set",
    onchange: () => model.goTo({ set: sets.value, number: 0 }),
  });
  const side = segments(
    "Side",
    [
      ["front", "Front"],
      ["back", "Back"],
    ],
    (chosen) => model.goTo({ side: chosen }),
  );
  /** @type {HTMLSelectElement} */
  const pieces = html("select", {
    "aria-label": "Piece",
    onchange: () => model.goTo({ number: pieces.selectedIndex }),
  });
  const stepping = html(
    "div",
    { class: "stepping" },
    symbolButton("left", "Previous piece", () => commands.step(-1)),
    pieces,
    symbolButton("right", "Next piece", () => commands.step(1)),
    button("Fullest", commands.toFullest, {
      title: "Go to the piece with the least room to spare (F)",
    }),
  );
  model.on(["view"], () => {
    const { sets: all, labels = [], hasBack, number = 0, set } = model.view;
    offer(sets, all, () =>
      [...new Set(all.map((each) => each.section))].map((section) =>
        html(
          "optgroup",
          { label: titled(section) },
          all
            .filter((each) => each.section === section)
            .map(({ id, title }) => html("option", { value: id }, title)),
        ),
      ),
    );
    offer(pieces, labels, () =>
      labels.map((label, n) => html("option", {}, `${n + 1}/${labels.length} · ${label}`)),
    );
    sets.value = all.some(({ id }) => id === set) ? set : (all.at(0)?.id ?? "");
    pieces.selectedIndex = number;
    side.set(model.view.side === "back" ? "back" : "front");
    [side.element.hidden, stepping.hidden] = [!hasBack, labels.length < 2];
  });
  return html(
    "div",
    { class: "toolbar" },
    sets,
    side.element,
    layoutButton,
    html("span", { class: "gap" }),
    stepping,
  );
}

/** Zoom, guides and snapping. @param {Canvas} canvas */
export function viewBar(canvas) {
  const { settings } = canvas.model;
  const { camera } = canvas;
  const sizes = [1, 2, 4].map((times) => ({
    label: `${times * 100}%`,
    run: () => camera.zoom((times * TRUE_SIZE) / camera.scale),
  }));
  const zoom = button("", () => menu(zoom, [{ label: "Fit", run: () => camera.fit() }, ...sizes]), {
    kind: "quiet",
    title: "Zoom",
  });
  zoom.classList.add("zoom");
  camera.addEventListener("move", () =>
    zoom.replaceChildren(`${Math.round((100 * camera.scale) / TRUE_SIZE)}%`),
  );
  /** @param {"guides" | "snaps"} setting @param {{strokes: string}} sign @param {string} label */
  const toggle = (setting, sign, label) => {
    const control = symbolButton(sign, label, () => {
      settings[setting] = !settings[setting];
      control.ariaPressed = String(settings[setting]);
      canvas.drawGuides();
    });
    control.ariaPressed = String(settings[setting]);
    return control;
  };
  return html(
    "div",
    { class: "view-bar" },
    symbolButton(SYMBOLS.minus, "Zoom out", () => camera.zoom(0.8)),
    zoom,
    symbolButton("add", "Zoom in", () => camera.zoom(1.25)),
    toggle("guides", SYMBOLS.guides, "Show the bleed, the cut and the safe area"),
    toggle("snaps", SYMBOLS.snap, "Snap to edges and middles"),
    symbolButton("keys", "Keyboard shortcuts", showShortcuts),
  );
}
