// What appears over the page: dialogs, menus and short notices.

import { html } from "../preview/elements.js";
import { button, symbolButton } from "./controls.js";
import { symbol } from "./symbols.js";

const NOTICE_LASTS = 5000;

/**
 * A modal dialog. Its answer is what `close` was given, or null if it was dismissed.
 * @template T
 * @param {string} title
 * @param {(close: (answer: T | null) => void) => import("../preview/elements.js").Child} fill
 * @param {{wide?: boolean}} [options] @returns {Promise<T | null>}
 */
export function dialog(title, fill, { wide = false } = {}) {
  return new Promise((resolve) => {
    const close = (/** @type {T | null} */ answer) => {
      box.close();
      box.remove();
      resolve(answer);
    };
    /** @type {HTMLDialogElement} */
    const box = html(
      "dialog",
      {
        class: wide ? "dialog wide" : "dialog",
        "aria-label": title,
        onclose: () => close(null),
        onpointerdown: ({ target }) => target === box && close(null),
      },
      html("div", { class: "dialog-body" }, fill(close)),
      html(
        "header",
        {},
        html("h2", {}, title),
        symbolButton("close", "Close", () => close(null)),
      ),
    );
    document.body.append(box);
    box.showModal();
  });
}

/**
 * Asks for one line of text.
 * @param {string} title @param {string} label
 * @param {{value?: string, action?: string, fault?: (text: string) => string}} [options]
 *   `fault` says what is wrong with a text, or nothing if it will do.
 * @returns {Promise<string | null>}
 */
export function askText(title, label, { value = "", action = "OK", fault = () => "" } = {}) {
  return dialog(title, (close) => {
    const input = html("input", { type: "text", value, required: true, autofocus: true });
    const message = html("p", { class: "fault", role: "alert" });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      message.textContent = fault(input.value.trim());
      if (!message.textContent) close(input.value.trim());
    };
    input.select();
    return html(
      "form",
      { onsubmit },
      html("label", { class: "field" }, html("span", {}, label), input),
      message,
      html(
        "div",
        { class: "actions" },
        button("Cancel", () => close(null)),
        html("button", { type: "submit", class: "button primary" }, action),
      ),
    );
  });
}

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [hint] A second line.
 * @property {string} [keys] Its shortcut.
 * @property {import("./symbols.js").SymbolName} [symbol]
 * @property {boolean} [disabled]
 */

/**
 * A menu under a control or at a point. A string among its items is a heading, and a node a note.
 * @param {Element | {x: number, y: number}} place @param {readonly (MenuItem | string | Node)[]} items
 */
export function menu(place, items) {
  const opener = document.activeElement;
  const close = () => {
    list.hidePopover();
    if (opener instanceof HTMLElement) opener.focus();
  };
  const entry = (/** @type {MenuItem} */ { label, hint, disabled, run, ...more }) => {
    const onclick = () => {
      close();
      run();
    };
    const text = html("span", {}, label, hint && html("small", {}, hint));
    const about = { type: "button", role: "menuitem", disabled, onclick };
    const keys = more.keys && html("kbd", { "aria-hidden": "true" }, more.keys);
    return html("button", about, more.symbol && symbol(more.symbol), text, keys);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    event.stopPropagation();
    if (event.key === "Escape" || event.key === "Tab") {
      event.preventDefault();
      return close();
    }
    const buttons = [...list.querySelectorAll("button")].filter((each) => !each.disabled);
    const at = buttons.findIndex((each) => each.matches(":focus"));
    const later = [...buttons.slice(at + 1), ...buttons.slice(0, at + 1)];
    const byKey = {
      ArrowDown: later[0],
      ArrowUp: later.at(-2),
      Home: buttons[0],
      End: buttons.at(-1),
    };
    const next =
      Reflect.get(byKey, event.key) ??
      later.find((each) => each.textContent?.[0]?.toLowerCase() === event.key);
    if (next) event.preventDefault();
    next?.focus();
  };
  /** @type {HTMLDivElement} */
  const list = html(
    "div",
    { class: "menu", role: "menu", popover: "auto", onkeydown },
    items.map((item) =>
      typeof item === "string" ? html("h3", {}, item) : item instanceof Node ? item : entry(item),
    ),
  );
  list.addEventListener("toggle", () => list.matches(":popover-open") || list.remove());
  (document.querySelector("dialog[open]") ?? document.body).append(list);
  list.showPopover();
  const box =
    place instanceof Element ? place.getBoundingClientRect() : new DOMRect(place.x, place.y);
  const within = (/** @type {number} */ start, /** @type {number} */ room) =>
    `${Math.max(8, Math.min(start, room - 8))}px`;
  list.style.left = within(box.left, innerWidth - list.offsetWidth);
  list.style.top = within(box.bottom + 4, innerHeight - list.offsetHeight);
  [...list.querySelectorAll("button")].find((each) => !each.disabled)?.focus();
}

const notices = html("div", { class: "notices", popover: "manual", "aria-live": "polite" });

/**
 * A short message at the foot of the page. One that tells of a fault stays until it is closed.
 * @param {string} message
 * @param {{fault?: boolean, stays?: boolean, action?: {label: string, run: () => unknown}}} [options]
 */
export function notify(message, { fault = false, stays = fault, action } = {}) {
  const says = (/** @type {Element} */ old) => old.querySelector("p")?.textContent === message;
  // The same fault again must not take away an offer, such as to copy what was typed.
  const offers = [...notices.querySelectorAll(".error:has(button + button)")];
  if (!action && offers.some(says)) return;
  for (const old of [...notices.children]) {
    if (!old.matches(".error") || says(old)) old.remove();
  }
  /** @type {HTMLDivElement} */
  const notice = html(
    "div",
    { class: fault ? "notice error" : "notice", role: fault ? "alert" : undefined },
    html("p", {}, message),
    action && button(action.label, action.run, { kind: "quiet" }),
    symbolButton("close", "Dismiss", () => notice.remove()),
  );
  if (!stays) setTimeout(() => notice.remove(), NOTICE_LASTS);
  notices.append(notice);
  // Moved and shown again, so that it lies over an open dialog and can be clicked there.
  (document.querySelector("dialog[open]") ?? document.body).append(notices);
  notices.showPopover();
}
