// Choosing a colour: the piece's own, one of the theme's, or any other.

import { html } from "../../preview/elements.js";
import { button } from "../controls.js";

/** @import {Face} from "./types.js" */

const OWN = "{{ colour }}";
const STRENGTHS = ["", " 55%", " 20%", " 135%"];

/** A CSS colour that is near enough for a swatch. @param {string} written @param {Face} face */
export function colourOf(written, { colours, ownColour }) {
  const [, name = "", strength = "100"] =
    /^(\{\{.*?\}\}|\S+)(?: (\d+)%(?! opaque))?/.exec(written) ?? [];
  const own = name.replaceAll(" ", "") === "{{colour}}" && ownColour;
  const colour =
    own || colours.find(([each]) => each === name)?.[1] || (/^#[\da-f]{3,8}$/i.test(name) && name);
  if (!colour) return "transparent";
  const share = Number(strength);
  return `color-mix(in srgb, ${colour} ${100 - Math.min(100, Math.abs(share - 100))}%, ${share > 100 ? "black" : "white"})`;
}

/** @param {HTMLElement} opener @param {Face} face @param {(written: string) => unknown} choose */
export function pickColour(opener, face, choose) {
  const take = (/** @type {string} */ written) => {
    box.hidePopover();
    opener.focus();
    choose(written);
  };
  const swatch = (/** @type {string} */ written) => {
    const title = written.replace(OWN, "The piece's colour");
    const about = { type: "button", class: "swatch", title, "aria-label": title };
    return html("button", {
      ...about,
      style: { "--colour": colourOf(written, face) },
      onclick: () => take(written),
    });
  };
  const names = face.colours.map(([name]) => name);
  /** @type {HTMLElement} */
  const box = html(
    "div",
    {
      class: "menu palette",
      popover: "auto",
      role: "dialog",
      "aria-label": "Colours",
      onkeydown: (event) => event.stopPropagation(),
    },
    html("h3", {}, "Each piece's own"),
    html(
      "div",
      {},
      STRENGTHS.map((strength) => swatch(OWN + strength)),
    ),
    html("h3", {}, "The theme's"),
    html("div", {}, names.map(swatch)),
    html(
      "div",
      {},
      names.filter((name) => !/white|paper/.test(name)).map((name) => swatch(`${name} 20%`)),
    ),
    html(
      "footer",
      {},
      html(
        "label",
        {},
        html("input", {
          type: "color",
          onchange: ({ currentTarget }) => take(currentTarget.value),
        }),
        "Any other",
      ),
      button("None", () => take("")),
    ),
  );
  box.addEventListener("toggle", () => box.matches(":popover-open") || box.remove());
  document.body.append(box);
  box.showPopover();
  const { left, bottom } = opener.getBoundingClientRect();
  box.style.left = `${Math.min(left, innerWidth - box.offsetWidth - 8)}px`;
  box.style.top = `${Math.min(bottom + 8, innerHeight - box.offsetHeight - 8)}px`;
  box.querySelector("button")?.focus();
}
