// The Print area: choices on one side, the sheets on the other, and a button that makes the file.

import { html } from "../../preview/elements.js";
import { countProblems, hasErrors } from "../../preview/problems.js";
import { button } from "../controls.js";
import { choices, target, textOf } from "./choices.js";
import { sheetDesk } from "./desk.js";
import { make, resume } from "./job.js";
import { choicePanel } from "./panel.js";
import { followChoices, plain } from "./view.js";
import { cutsText, sheetsText } from "./wording.js";

/** @typedef {import("./view.js").View} View */

/** With the paper that the cover, reference and odds take. @param {View} view */
function sheetsTaken({ takes, booklet = [], usual }) {
  const { paper = 0, ...others } = takes?.sheets ?? {};
  const perSheet = (textOf("backs") || usual?.backs) === "duplex" ? 2 : 1;
  return sheetsText({ ...others, paper: paper + Math.ceil(booklet.length / perSheet) });
}

/** @param {HTMLElement} root @returns {import("../navigation.js").Area} */
export function open(root) {
  /** @type {View} */
  let view = { problems: [] };
  let part = 0;
  const [takes, cuts, trouble] = [
    html("b"),
    html("p", { class: "hint" }),
    html("p", { class: "fault" }),
  ];
  const partial = html("p", { class: "hint" });
  const panel = choicePanel(() => start("calibration page"));
  const desk = sheetDesk((wanted) => {
    part = wanted;
    ask(part);
  }, panel.focusOn);
  const go = button("Make the PDF", () => start(target().id ? "export" : "PDF"), {
    kind: "primary",
  });
  const footer = html(
    "footer",
    {},
    html("div", { role: "status" }, takes, partial, cuts, trouble),
    go,
  );
  root.append(
    html(
      "aside",
      { class: "panel print-panel", "aria-label": "Print choices" },
      panel.element,
      footer,
    ),
    desk.element,
  );

  /** @param {import("./job.js").Product} product */
  function start(product) {
    if (view.fault?.flag && !view.awaited) panel.focusOn(view.fault.flag);
    else make(product);
  }

  const ask = followChoices((latest) => {
    view = latest;
    panel.show(view);
    desk.show(view);
    go.children[0].textContent = target().id ? "Make the export" : "Make the PDF";
    takes.textContent = sheetsTaken(view);
    partial.textContent = view.only?.length ? "Only the pieces that you chose" : "";
    cuts.textContent = view.takes ? cutsText(view.takes.cuts) : "";
    const found = view.problems.length
      ? `${countProblems(view.problems)}, listed above the ${view.pieces ? "pieces" : "sheets"}`
      : "";
    trouble.textContent = view.fault
      ? view.fault.flag
        ? "A choice above can't be used."
        : plain(view.fault.message)
      : found;
    trouble.classList.toggle("warning", !hasErrors(view.problems) && !view.fault);
  });

  choices.addEventListener("change", () => ask(part));
  resume();
  return {
    refresh() {
      ask(part); // Not awaited: a large PDF's sheets must not hold up the rest of the editor.
    },
  };
}
