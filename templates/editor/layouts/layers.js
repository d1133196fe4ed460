// The list of a layout's boxes, from back to front, in which they are selected, ordered and nested.

import { html, refill } from "../../preview/elements.js";
import { menu } from "../dialogs.js";
import { symbol } from "../symbols.js";
import { SYMBOLS, symbolFor } from "./symbols.js";

/** @import {Canvas} from "./canvas.js" */
/** @import {Commands} from "./commands.js" */
/** @import {Layer} from "./types.js" */

/** @param {Canvas} canvas @param {Commands} commands */
export function layerList(canvas, commands) {
  const { model } = canvas;
  const element = html("div", {
    class: "layers",
    role: "tree",
    "aria-label": "Layers",
    "aria-multiselectable": "true",
  });
  /** @type {Map<string, HTMLElement>} */
  let rows = new Map();
  /** @type {Map<string, boolean>} Those that the user has opened or closed. */
  const opened = new Map();

  /** A box that this piece leaves out starts closed. @param {string} name */
  const isOpen = (name) => opened.get(name) ?? Boolean(model.boxNamed(name)?.isDrawn);
  /** @param {string} name @param {boolean} open */
  const setOpen = (name, open) => {
    opened.set(name, open);
    draw();
  };
  /** @param {EventTarget | null} target */
  const nameAt = (target) =>
    (target instanceof Element && target.closest("[data-box]")?.getAttribute("data-box")) || "";

  /** @param {Layer} layer @param {number} depth */
  const rowFor = ({ name, keys, layers, isHidden }, depth) => {
    const row =
      rows.get(name) ?? html("div", { role: "treeitem", "data-box": name, "aria-label": name });
    const fault = model.face?.faults.find(
      (each) => each.box === name || (!isOpen(name) && model.isInside(each.box, name)),
    );
    const isLeftOut = !model.boxNamed(name)?.isDrawn;
    row.classList.toggle("left-out", isLeftOut);
    row.title =
      fault?.message ??
      (isHidden ? "Hidden: it isn't printed" : isLeftOut ? "Not on this piece" : "");
    row.style.setProperty("--depth", String(depth));
    row.ariaLevel = String(depth + 1);
    row.ariaSelected = String(model.selection.includes(name));
    row.ariaExpanded = layers.length ? String(isOpen(name)) : null;
    const sign = symbolFor(keys, layers.length > 0);
    const look = JSON.stringify([sign, row.ariaExpanded, isHidden, fault?.severity, keys.repeat]);
    if (row.dataset.look !== look) {
      row.dataset.look = look;
      const eye = { class: isHidden ? "eye shut" : "eye", title: isHidden ? "Show" : "Hide" };
      row.replaceChildren(
        html(
          "span",
          { class: "twist" },
          layers.length > 0 && symbol(isOpen(name) ? "down" : "right"),
        ),
        html("span", { class: "kind" }, symbol(sign)),
        html("span", { class: "name" }, name, keys.repeat && html("small", {}, " repeats")),
        html("span", { class: `fault ${fault?.severity}` }, fault && symbol("warning")),
        html("span", eye, symbol(isHidden ? SYMBOLS.hidden : SYMBOLS.shown)),
      );
    }
    return row;
  };

  const draw = () => {
    const hadFocus = element.contains(document.activeElement);
    /** @param {Layer[]} layers @param {number} depth @returns {[string, HTMLElement][]} */
    const listed = (layers, depth) =>
      layers.flatMap((layer) => [
        [layer.name, rowFor(layer, depth)],
        ...(isOpen(layer.name) ? listed(layer.layers, depth + 1) : []),
      ]);
    rows = new Map(listed(model.face?.layers ?? [], 0));
    refill(element, [...rows.values()]);
    const current = rows.get(model.selection.at(-1) ?? "") ?? [...rows.values()].at(0);
    for (const row of rows.values()) row.tabIndex = row === current ? 0 : -1;
    if (hadFocus) current?.focus({ preventScroll: true });
    return current;
  };
  let lastSelected = "";
  model.on(["view", "selection"], () => {
    const isNew = lastSelected !== model.selection.join();
    lastSelected = model.selection.join();
    if (isNew)
      for (const name of model.selection.flatMap((each) => model.ancestors(each)))
        opened.set(name, true);
    const current = draw();
    if (isNew && lastSelected) current?.scrollIntoView({ block: "nearest" });
  });

  const wasDragged = followDrags(element, nameAt, commands, isOpen);
  element.addEventListener("click", (event) => {
    const name = nameAt(event.target);
    const part = event.target instanceof Element ? event.target.closest(".twist, .eye") : null;
    if (wasDragged()) return;
    if (part?.matches(".eye")) commands.toggleHidden([name]);
    else if (part?.childElementCount) setOpen(name, !isOpen(name));
    else if (name && (event.shiftKey || event.ctrlKey || event.metaKey)) model.toggle(name);
    else model.select(name ? [name] : []);
  });
  element.addEventListener(
    "dblclick",
    ({ target }) => target instanceof Element && target.closest(".name") && commands.rename(),
  );
  element.addEventListener("pointerover", ({ target }) =>
    canvas.mark({ hover: model.boxNamed(nameAt(target)) }),
  );
  element.addEventListener("pointerleave", () => canvas.mark({}));
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const name = nameAt(event.target);
    if (name && !model.selection.includes(name)) model.select([name]);
    menu({ x: event.clientX, y: event.clientY }, commands.menuItems);
  });
  element.addEventListener("keydown", (event) => {
    const [name, names] = [nameAt(event.target), [...rows.keys()]];
    const go = (/** @type {string | undefined} */ to) =>
      to &&
      model.select(event.shiftKey ? [...model.selection.filter((each) => each !== to), to] : [to]);
    const hasBoxes = Boolean(model.layers.get(name)?.layer.layers.length);
    /** @type {Record<string, () => unknown>} */
    const byKey = event.altKey
      ? {
          ArrowUp: () => commands.reorder(-1),
          ArrowDown: () => commands.reorder(1),
          ArrowLeft: () => commands.unnest(),
          ArrowRight: () => commands.nest(),
        }
      : {
          ArrowUp: () => go(names[names.indexOf(name) - 1]),
          ArrowDown: () => go(model.selection.length ? names[names.indexOf(name) + 1] : name),
          ArrowLeft: () =>
            hasBoxes && isOpen(name) ? setOpen(name, false) : go(model.ancestors(name)[0]),
          ArrowRight: () => setOpen(name, true),
          Home: () => go(names[0]),
          End: () => go(names.at(-1)),
          " ": () => model.toggle(name),
          Enter: () => {
            if (!model.selection.length) go(name);
            canvas.element.focus();
          },
        };
    if (!Object.hasOwn(byKey, event.key)) return;
    event.preventDefault();
    byKey[event.key]();
  });
  return element;
}

/**
 * Lets rows be dragged before, after or into others. A finger drags by the symbol, and else scrolls.
 * @param {HTMLElement} list @param {(target: EventTarget | null) => string} nameAt
 * @param {Commands} commands @param {(name: string) => boolean} isOpen
 * @returns {() => boolean} Whether the last press was a drag.
 */
function followDrags(list, nameAt, commands, isOpen) {
  const { model } = commands;
  /** @type {{y: number, name: string} | null} */
  let press = null;
  /** @type {{parent: string | null, before: string | null} | null} */
  let slot = null;
  let isDragging = false;
  const dragged = () =>
    model.selection.includes(press?.name ?? "") ? model.outermost : [press?.name ?? ""];
  const unmark = () => list.querySelector("[data-drop]")?.removeAttribute("data-drop");

  /** @param {Element | null | undefined} row @param {number} y */
  const slotIn = (row, y) => {
    const [name, names] = [nameAt(row ?? null), dragged()];
    const found = model.layers.get(name);
    if (!row || !found) return { parent: null, before: null };
    if (names.some((each) => each === name || model.isInside(name, each))) return null;
    const { top, height } = row.getBoundingClientRect();
    const zone = y < top + 0.3 * height ? "before" : y < top + 0.7 * height ? "inside" : "after";
    row.setAttribute("data-drop", zone);
    const { layer, parent, siblings } = found;
    const first = (/** @type {Layer[]} */ layers) =>
      layers.find((each) => !names.includes(each.name))?.name ?? null;
    if (zone === "before") return { parent, before: name };
    if (zone === "inside") return { parent: name, before: null };
    if (layer.layers.length && isOpen(name)) return { parent: name, before: first(layer.layers) };
    return { parent, before: first(siblings.slice(siblings.indexOf(layer) + 1)) };
  };

  list.addEventListener("pointerdown", (event) => {
    const name = nameAt(event.target);
    [press, slot, isDragging] = [
      name && !event.button ? { y: event.clientY, name } : null,
      null,
      false,
    ];
  });
  list.addEventListener("pointermove", (event) => {
    if (!press || !event.buttons || (!isDragging && Math.abs(event.clientY - press.y) < 5)) return;
    isDragging = true;
    list.setPointerCapture(event.pointerId);
    unmark();
    const under = document.elementFromPoint(event.clientX, event.clientY);
    slot = list.contains(under) ? slotIn(under?.closest("[data-box]"), event.clientY) : null;
    const { top, bottom } = list.getBoundingClientRect();
    list.scrollBy(
      0,
      Math.min(0, event.clientY - top - 20) + Math.max(0, event.clientY - bottom + 20),
    );
  });
  for (const kind of ["pointerup", "pointercancel"]) {
    list.addEventListener(kind, () => {
      if (slot && kind === "pointerup") commands.moveTo(dragged(), slot.parent, slot.before);
      [press, slot] = [null, null];
      unmark();
    });
  }
  return () => isDragging;
}
