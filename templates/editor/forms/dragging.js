// Drags an item by its handle to any list of the same type, with a mouse, a pen or a finger.

import { html } from "../../preview/elements.js";

/** @typedef {import("./place.js").Place} Place */

const SCROLL_WITHIN = 60;

/** @type {WeakMap<Element, {signature: string, list: () => Place}>} */
const targets = new WeakMap();

/** @param {Element} element @param {string} signature Its items' type. @param {() => Place} list */
export function dropTarget(element, signature, list) {
  targets.set(element, { signature, list });
}

/** @param {HTMLElement} handle @param {string} signature @param {() => Place} item */
export function dragWith(handle, signature, item) {
  const line = html("div", { class: "drop-line" });
  /** @type {ReturnType<typeof landing>} */
  let drop = null;
  handle.onpointerdown = ({ pointerId }) => handle.setPointerCapture(pointerId);
  handle.onpointermove = ({ pointerId, clientX, clientY }) => {
    const dragged = handle.closest(".entry");
    if (!dragged || !handle.hasPointerCapture(pointerId)) return;
    dragged.classList.add("dragged");
    scrollNearEdge(dragged, clientY);
    drop = landing(clientX, clientY, signature, dragged);
    if (!drop) return line.remove();
    Object.assign(line.style, {
      left: `${drop.box.left}px`,
      top: `${drop.y}px`,
      width: `${drop.box.width}px`,
    });
    document.body.append(line);
  };
  handle.onpointerup = () => drop && item().moveTo(drop.list, drop.index);
  handle.onlostpointercapture = () => {
    drop = null;
    line.remove();
    handle.closest(".entry")?.classList.remove("dragged");
  };
}

/** The innermost list under a point that takes the item. @param {number} x @param {number} y @param {string} signature @param {Element} dragged */
function landing(x, y, signature, dragged) {
  for (let at = document.elementFromPoint(x, y); at; at = at.parentElement) {
    const target = targets.get(at);
    if (target?.signature !== signature || dragged.contains(at)) continue;
    const entries = [...(at.firstElementChild?.children ?? [])];
    const boxes = entries.map((entry) => entry.getBoundingClientRect());
    const index = boxes.filter(({ top, height }) => top + height / 2 < y).length;
    if (entries[index] === dragged || entries[index - 1] === dragged) return null;
    const box = at.getBoundingClientRect();
    return { list: target.list(), index, box, y: boxes[index - 1]?.bottom ?? box.top };
  }
  return null;
}

/** @param {Element} dragged @param {number} y */
function scrollNearEdge(dragged, y) {
  const scroller = dragged.closest(".desk, .panel");
  const { top = 0, bottom = 0 } = scroller?.getBoundingClientRect() ?? {};
  scroller?.scrollBy(0, y < top + SCROLL_WITHIN ? -16 : y > bottom - SCROLL_WITHIN ? 16 : 0);
}
