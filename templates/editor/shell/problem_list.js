// The drawer that lists the game's problems, and the button in the top bar that opens it.

import { html } from "../../preview/elements.js";
import { countProblems } from "../../preview/problems.js";
import { checks } from "../checks.js";
import { symbolButton } from "../controls.js";
import { reveal } from "../navigation.js";
import { remember } from "../store.js";
import { symbol } from "../symbols.js";

/** @typedef {import("../checks.js").Problem} Problem */

export function problemList() {
  const view = remember("problems", { isOpen: false });
  const list = html("ul", { class: "problem-list" });
  const toggle = (isOpen = !view.isOpen) => {
    view.isOpen = isOpen;
    drawer.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
  };
  const opener = html("button", { type: "button", id: "checks", onclick: () => toggle() });
  const close = symbolButton("close", "Close the problems", () => toggle(false));
  const drawer = html(
    "aside",
    { class: "problems", "aria-label": "Problems" },
    html("header", {}, html("h2", {}, "Problems"), close),
    list,
  );
  let listed = "";
  const show = () => {
    const { problems, isCurrent } = checks;
    const worst = problems.some((each) => each.severity === "error") ? "error" : "warning";
    const clear = isCurrent ? "Ready to print" : "Checking…";
    opener.className = `button quiet ${problems.length ? worst : isCurrent ? "clear" : ""}`;
    opener.setAttribute("aria-busy", String(!isCurrent));
    opener.replaceChildren(
      symbol(problems.length ? worst : isCurrent ? "done" : "more"),
      html("span", {}, countProblems(problems) || clear),
    );
    if (listed === JSON.stringify(problems)) return;
    listed = JSON.stringify(problems);
    const none = html("li", { class: "hint" }, "kitgen has found nothing wrong.");
    list.replaceChildren(...(problems.length ? problems.map(problemEntry) : [none]));
  };
  checks.addEventListener("change", show);
  show();
  toggle(view.isOpen);
  return { opener, drawer };
}

/** @param {Problem} problem */
export function problemEntry(problem) {
  const { severity, message, story, file, line } = problem;
  const place = [problem, problem.subject].find((each) => each?.name && each.path);
  const where = [problem.name ?? file, line && `line ${line}`].filter(Boolean).join(", ");
  const onclick = () => place?.name && place.path && reveal(place.name, place.path);
  const parts = [
    symbol(severity),
    html(
      "span",
      {},
      message,
      story.map((sentence) => html("small", {}, sentence)),
    ),
    html("small", {}, where),
  ];
  const row = place ? html("button", { type: "button", onclick }, parts) : html("div", {}, parts);
  return html("li", { class: severity }, row);
}
