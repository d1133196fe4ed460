// The rulebook's own text, under its settings.

import { html } from "../../preview/elements.js";
import { button, showValue } from "../controls.js";
import { get } from "../server.js";
import { change, command, state } from "../store.js";

const NEW_FILE = "rules.md";
const OUTLINE = "# Aim\n\n# Set-up\n\n# How to play\n\n# The end of the game\n";

export function rulebookText() {
  let name = "";
  const oninput = () => command("text", { name, text: text.value });
  /** @type {HTMLTextAreaElement} */
  const text = html("textarea", {
    class: "rulebook-text",
    "aria-label": "The rulebook's text",
    oninput,
  });
  const hint = html(
    "p",
    { class: "hint" },
    "Start a line with # for a heading, or - for a list. Put *stars* round italics, and **two** round bold.",
  );
  const begin = button("Start a rulebook", start, { kind: "primary", symbol: "add" });

  async function start() {
    const isThere = await get("text", { name: NEW_FILE }).catch(() => null);
    const edits = { [state.scenario ?? ""]: [{ op: "set", path: ["rulebook"], value: NEW_FILE }] };
    change("Start a rulebook", { edits, create: isThere ? {} : { [NEW_FILE]: OUTLINE } });
  }

  /** @param {import("../store.js").Tree} rulebook */
  async function show(rulebook) {
    name = typeof rulebook === "string" ? rulebook : (rulebook?.file ?? "");
    const found = name && (await get("text", { name }).catch(() => null));
    begin.hidden = Boolean(name);
    text.hidden = hint.hidden = !found;
    if (found) showValue(text, found.text);
  }
  return { element: html("div", { class: "rulebook" }, begin, hint, text), show };
}
