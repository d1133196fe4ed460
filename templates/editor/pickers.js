// Dialogs that choose an icon, or a picture from the game's folder.

import { html, svg } from "../preview/elements.js";
import { acceptFiles, button, searchBox } from "./controls.js";
import { dialog, notify } from "./dialogs.js";
import { get } from "./server.js";
import { addPicture } from "./store.js";

/** @typedef {{name: string, outline?: string, picture?: string, fault?: string}} Choice */

/** An icon's name, or null. @param {string} [words] What to search for first. */
export function pickIcon(words = "") {
  return pick("Choose an icon", "icons", words, () => [
    html("p", { class: "hint" }, "Icons from game-icons.net. Your kit credits those that it uses."),
  ]);
}

/** A picture's path in the game's folder, or null. */
export function pickPicture() {
  return pick("Choose a picture", "pictures", "", (close, grid) => {
    const add = async (/** @type {File[]} */ files) => {
      const names = await Promise.all(files.map(addPicture));
      if (names[0]) close(names[0]);
    };
    /** @type {HTMLInputElement} */
    const chooser = html("input", {
      type: "file",
      accept: "image/*",
      multiple: true,
      hidden: true,
      onchange: () => add([...(chooser.files ?? [])]),
    });
    acceptFiles(grid, add);
    return [
      html("p", { class: "hint" }, "A picture that you add or drop here is copied into art/."),
      button("Add a picture…", () => chooser.click(), { symbol: "add" }),
      chooser,
    ];
  });
}

/**
 * A palette colour's name, another as #rrggbb, or null.
 * @param {Record<string, string>} palette @returns {Promise<string | null>}
 */
export function pickColour(palette) {
  return dialog("Choose a colour", (close) => {
    const swatches = Object.entries(palette).map(([name, background]) =>
      html(
        "button",
        { type: "button", onclick: () => close(name) },
        html("b", { style: { background } }),
        name,
      ),
    );
    const other = html("input", {
      type: "color",
      onchange: ({ currentTarget }) => close(currentTarget.value),
    });
    return [
      html("div", { class: "choices colours", onkeydown: moveAmongChoices }, swatches),
      html(
        "label",
        { class: "actions" },
        html("span", { class: "hint" }, "Or any other colour"),
        other,
      ),
    ];
  });
}

/** An icon or picture as the pickers' routes give it. @param {Choice} choice */
export function thumbnail({ outline, picture }) {
  if (outline) {
    return svg(
      "svg",
      { viewBox: "0 0 512 512", "aria-hidden": "true" },
      svg("path", { d: outline }),
    );
  }
  return picture ? html("img", { src: picture, alt: "", loading: "lazy" }) : html("b", {}, "?");
}

/**
 * @param {string} title @param {"icons" | "pictures"} route @param {string} first
 * @param {(close: (name: string) => void, grid: HTMLElement) => Node[]} foot
 * @returns {Promise<string | null>}
 */
function pick(title, route, first, foot) {
  const fill = (/** @type {(name: string | null) => void} */ close) => {
    const grid = html("div", { class: `choices ${route}`, onkeydown: moveAmongChoices });
    let asked = 0;
    const load = async (/** @type {string} */ words, from = 0) => {
      const own = ++asked;
      /** @type {{items: Choice[], count: number}} */
      const { items, count } = await get(route, { words, from }).catch((error) => {
        notify(error.message, { fault: true });
        return { items: [], count: 0 };
      });
      if (own !== asked) return;
      if (from) grid.lastElementChild?.remove();
      else grid.replaceChildren();
      const tiles = items.map((choice) => {
        const about = { type: "button", title: choice.fault ?? choice.name };
        const name = html("span", {}, choice.name);
        return html(
          "button",
          { ...about, onclick: () => close(choice.name) },
          thumbnail(choice),
          name,
        );
      });
      grid.append(...tiles);
      if (from) tiles[0]?.focus();
      const shown = from + items.length;
      if (shown < count) grid.append(button(`More (${count - shown})`, () => load(words, shown)));
      const none = words ? `No ${route} match. Try another word.` : "There are none here yet.";
      if (!count) grid.append(html("p", { class: "hint" }, none));
    };
    const search = searchBox(`Search ${route}`, load);
    search.input.value = first;
    search.input.select();
    search.input.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      grid.querySelector("button")?.[event.key === "Enter" ? "click" : "focus"]();
    };
    load(first);
    return [search.element, grid, html("div", { class: "actions" }, foot(close, grid))];
  };
  return dialog(title, fill, { wide: true });
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function moveAmongChoices(event) {
  const tiles = [...event.currentTarget.querySelectorAll("button")];
  const across = tiles.filter((tile) => tile.offsetTop === tiles[0].offsetTop).length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!by) return;
  event.preventDefault();
  tiles[tiles.findIndex((tile) => tile.matches(":focus")) + by]?.focus();
}
