// The editor's frame: the top bar, the rail of areas, and the shortcuts that work everywhere.

import { html } from "../../preview/elements.js";
import { checks, startChecking } from "../checks.js";
import { emptyState, symbolButton } from "../controls.js";
import { notify } from "../dialogs.js";
import { firstArea, goTo, offeredAreas, refreshArea, stage } from "../navigation.js";
import { Refusal } from "../server.js";
import { events, followFiles, isRefused, isSaving, start, state, step } from "../store.js";
import { symbol } from "../symbols.js";
import { problemList } from "./problem_list.js";

const logo = html("img", { src: "/editor/shell/logo.svg", alt: "" });

/** @param {"undo" | "redo"} way */
async function takeStep(way) {
  const label = await step(way);
  if (label) notify(`${way === "undo" ? "Undone" : "Redone"}: ${label}`);
}

/** @param {HTMLElement} problemsButton */
function topBar(problemsButton) {
  const title = html("h1");
  const saved = html("span", { id: "saved", class: "hint", title: state.folder });
  const undo = symbolButton("undo", "Undo", () => takeStep("undo"));
  const redo = symbolButton("redo", "Redo", () => takeStep("redo"));
  const show = () => {
    title.textContent = checks.title || (state.folder.split(/[\\/]/).at(-1) ?? "");
    document.title = `${title.textContent} · kitgen`;
    saved.textContent = isSaving() ? "Saving…" : isRefused() ? "Last change not saved" : "Saved";
    [undo.disabled, redo.disabled] = [!state.undo, !state.redo];
    undo.title = `Undo${state.undo && `: ${state.undo}`} (Ctrl+Z)`;
    redo.title = `Redo${state.redo && `: ${state.redo}`} (Ctrl+Shift+Z)`;
  };
  events.addEventListener("state", show);
  checks.addEventListener("change", show);
  show();
  return html("header", { class: "top" }, title, saved, undo, redo, problemsButton);
}

function rail() {
  const about = { type: "button", class: "home", title: "Start or open another game" };
  const home = html(
    "button",
    { ...about, "data-area": "start", onclick: () => goTo("start") },
    logo,
  );
  const buttons = offeredAreas().map((area, index) => {
    const own = { "data-area": area.id, title: `${area.label} (Alt+${index + 1})` };
    const parts = [symbol(area.symbol), html("span", {}, area.label)];
    return html("button", { type: "button", ...own, onclick: () => goTo(area.id) }, parts);
  });
  stage.addEventListener("area", (event) => {
    for (const each of [home, ...buttons]) {
      const isShown = event instanceof CustomEvent && each.dataset.area === event.detail;
      each.setAttribute("aria-current", isShown ? "page" : "false");
    }
  });
  return html("nav", { class: "rail", "aria-label": "Areas" }, home, buttons);
}

/** A field whose text is not the game's, such as a search, keeps the browser's own undo. */
function onShortcut(/** @type {KeyboardEvent} */ event) {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  const hasOwnUndo =
    event.target instanceof Element && event.target.matches("[type=search], .own-undo");
  const isAltDigit = event.altKey && !event.ctrlKey && /^\d$/.test(event.key);
  const area = isAltDigit && offeredAreas()[Number(event.key) - 1];
  if (area) goTo(area.id);
  else if ((key === "z" || key === "y") && !hasOwnUndo) {
    takeStep(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (key === "s") notify("Each change is saved as you make it.");
  else if (key === "p") goTo("print");
  else return;
  event.preventDefault();
}

/** @param {Event} event */
function onRefused(event) {
  const { message, text } = /** @type {CustomEvent} */ (event).detail;
  const copy = { label: "Copy what I typed", run: () => navigator.clipboard.writeText(text) };
  notify(message, { fault: true, action: text ? copy : undefined });
}

/** @param {unknown} error */
function onFailure(error) {
  const message = error instanceof Error ? error.message : String(error);
  const own = `The editor itself failed (${message}). Your files are safe. Reload the page.`;
  notify(error instanceof Refusal ? message : own, { fault: true });
}

events.addEventListener("refused", onRefused);
addEventListener("unhandledrejection", ({ reason }) => onFailure(reason));
addEventListener("beforeunload", (event) => isSaving() && event.preventDefault());
// A file that is dropped beside its target would otherwise replace the page.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => event.dataTransfer?.files.length && event.preventDefault());

try {
  await start(refreshArea);
} catch (error) {
  const cure = "Open the whole address that kitgen edit printed, or run it again.";
  document.body.append(emptyState("warning", "This page can't reach your game", cure));
  throw error;
}
if (state.game) {
  const { opener, drawer } = problemList();
  document.body.append(rail(), topBar(opener), stage, drawer);
  addEventListener("keydown", onShortcut);
} else {
  document.body.append(stage);
}
document.body.classList.toggle("in-game", Boolean(state.game));
followFiles();
await goTo(firstArea()).catch(onFailure);
if (state.scenario) startChecking();
// What the start screen had to say of the game that it made.
const note = sessionStorage.getItem("note");
sessionStorage.removeItem("note");
if (note) notify(note, { stays: true });
