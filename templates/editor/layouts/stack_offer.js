// What is asked when a box is dropped where its stack would not put it.

import { html } from "../../preview/elements.js";
import { button } from "../controls.js";

/** @import {Canvas} from "./canvas.js" */
/** @import {Box} from "./types.js" */

/** The box stays where it was dropped until the user answers, or does anything else. @param {Canvas} canvas */
export function stackOffer(canvas) {
  const { model } = canvas;
  const element = html("div", {
    class: "offer",
    role: "alertdialog",
    "aria-label": "It is in a stack",
    hidden: true,
  });
  const putBack = () => {
    if (element.hidden) return;
    const hadFocus = element.contains(document.activeElement);
    element.hidden = true;
    model.poses.clear();
    model.show([]);
    if (hadFocus) canvas.element.focus();
  };
  model.on(["view", "selection"], putBack);
  addEventListener(
    "pointerdown",
    ({ target }) => (target instanceof Node && element.contains(target)) || putBack(),
    true,
  );
  canvas.element.addEventListener("focus", putBack);
  element.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape") putBack();
  });

  /** @param {Box} box */
  const show = (box) => {
    const stack = model.boxes[box.parent].name;
    const repeated = [box.name, ...model.ancestors(box.name)].findLast(
      (name) => model.keysOf(name).repeat,
    );
    const free = () => {
      element.hidden = true;
      canvas.element.focus();
      model.place("Free", [box], { op: "free" });
    };
    const holder = (repeated && model.ancestors(repeated)[0]) || stack;
    const [words, answer] = repeated
      ? [
          `'${repeated}' repeats, and '${holder}' places its copies.`,
          button(`Select ${holder}`, () => model.select([holder]), { kind: "primary" }),
        ]
      : [
          `The stack '${stack}' places this box. Freed, it stays here and keeps this size.`,
          button("Free it", free, { kind: "primary" }),
        ];
    element.replaceChildren(html("p", {}, words), answer, button("Put it back", putBack));
    element.hidden = false;
    answer.focus();
  };
  return { element, show };
}
