// The panel in which the odds follow each change.

import { html } from "../../preview/elements.js";
import { OddsPanel } from "../../preview/odds.js";
import { checks } from "../checks.js";
import { useStyles } from "../controls.js";

await useStyles("/preview/odds.css");

export function oddsPanel() {
  const odds = new OddsPanel();
  const status = html("span", { class: "hint", role: "status" });
  const heading = html(
    "div",
    { class: "toolbar" },
    html("h2", {}, "Odds"),
    html("span", { class: "gap" }),
    status,
  );
  const element = html(
    "aside",
    { class: "panel rules-odds", "aria-label": "Odds" },
    heading,
    odds.element,
  );
  const show = () => {
    if (checks.odds) odds.show(checks.odds);
    const isStale = !checks.isCurrent || !checks.odds;
    odds.element.classList.toggle("stale", isStale);
    status.textContent = !checks.isCurrent
      ? "Working them out…"
      : isStale
        ? "Waiting for the errors to be mended"
        : "";
  };
  checks.addEventListener("change", show);
  show();
  return element;
}
