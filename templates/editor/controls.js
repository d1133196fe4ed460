// The controls that every area uses. Their look is in controls.css.

import { html } from "../preview/elements.js";
import { isSettled } from "./store.js";
import { symbol } from "./symbols.js";

/** @typedef {import("./symbols.js").SymbolName} SymbolName */
/** @typedef {(event: MouseEvent & {currentTarget: HTMLButtonElement}) => unknown} OnClick */

/**
 * @param {string} label @param {OnClick} onclick
 * @param {{symbol?: SymbolName, kind?: "primary" | "quiet" | "danger", title?: string}} [options]
 */
export function button(label, onclick, { symbol: name, kind, title } = {}) {
  const about = { type: "button", class: `button ${kind ?? ""}`, title, onclick };
  return html("button", about, name && symbol(name), html("span", {}, label));
}

/** A button that shows only its symbol. @param {SymbolName} name @param {string} label @param {OnClick} onclick */
export function symbolButton(name, label, onclick) {
  const about = { type: "button", class: "button quiet square", title: label, "aria-label": label };
  return html("button", { ...about, onclick }, symbol(name));
}

/** @param {string} label @param {(words: string) => unknown} onSearch */
export function searchBox(label, onSearch) {
  const input = html("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: ({ currentTarget }) => onSearch(currentTarget.value),
  });
  return { input, element: html("div", { class: "search" }, symbol("search"), input) };
}

/**
 * Buttons side by side, of which one is chosen.
 * @template {string} Value
 * @param {string} label @param {readonly (readonly [Value, string])[]} options
 * @param {(value: Value) => unknown} onChoose
 */
export function segments(label, options, onChoose) {
  /** @param {Value} chosen */
  const set = (chosen) => {
    for (const [index, [value]] of options.entries()) {
      buttons[index].setAttribute("aria-pressed", String(value === chosen));
    }
  };
  const buttons = options.map(([value, text]) => {
    const onclick = () => {
      set(value);
      onChoose(value);
    };
    return html("button", { type: "button", onclick }, text);
  });
  const about = { class: "segments", role: "group", "aria-label": label };
  return { set, element: html("div", about, buttons) };
}

/**
 * What an area or panel shows while it has nothing.
 * @param {SymbolName} name @param {string} heading @param {string} text @param {Node[]} actions
 */
export function emptyState(name, heading, text, ...actions) {
  const parts = [symbol(name), html("h2", {}, heading), html("p", {}, text)];
  return html("div", { class: "empty" }, parts, html("div", { class: "actions" }, actions));
}

/**
 * Shows a file's value in a field, without disturbing someone who is typing there.
 * @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} value
 */
export function showValue(field, value) {
  if (field.value === value) return;
  if (field !== document.activeElement) {
    field.value = value;
  } else if (isSettled() && field.value.trim() !== value.trim()) {
    const { selectionStart, selectionEnd } = field;
    field.value = value;
    if (selectionStart !== null) field.setSelectionRange(selectionStart, selectionEnd);
  }
}

/** Whether a key press is meant for a field, and not a shortcut. @param {Event} event */
export function isTyping({ target }) {
  const fields = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";
  return target instanceof Element && target.matches(fields);
}

/**
 * Lets files be dropped on an element, which has the class `dropping` while they are over it.
 * @param {HTMLElement} element @param {(files: File[], event: DragEvent) => unknown} onDrop
 */
export function acceptFiles(element, onDrop) {
  element.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    onDrop([...event.dataTransfer.files], event);
  });
}

/** Loads a style sheet once. @param {string | URL} address @returns {Promise<unknown>} */
export function useStyles(address) {
  const href = new URL(address, location.href).href;
  if ([...document.querySelectorAll("link")].some((link) => link.href === href)) {
    return Promise.resolve();
  }
  return new Promise((done) => {
    document.head.append(html("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}
