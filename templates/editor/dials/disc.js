// The printed disc, with a switch over each slot for the pointer and the keys.

import { html, svg } from "../../preview/elements.js";
import { PiecePicture } from "../../preview/piece.js";

/** @typedef {import("../../preview/dials.js").Dial & {outlines: {own: string, reach: string}[]}} DrawnDial */

/** @param {(slots: number[], isOn: boolean) => unknown} onStroke Slots count from 1. */
export function slotDisc(onStroke) {
  const picture = new PiecePicture();
  const layer = svg("svg", { class: "dial-slots", role: "group", "aria-label": "Slots" });
  /** @type {SVGGElement[]} */
  let switches = [];
  /** @type {Set<number>} */
  let marked = new Set();
  /** @type {{slots: Set<number>, isOn: boolean} | null} */
  let stroke = null;
  let cursor = 1;

  function paint() {
    switches.forEach((each, index) => {
      const isOn = stroke?.slots.has(index + 1) ? stroke.isOn : marked.has(index + 1);
      each.ariaChecked = String(isOn);
      each.tabIndex = index + 1 === cursor ? 0 : -1;
    });
  }

  /** @param {PointerEvent} event */
  function slotAt({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    return switches.findIndex((each) => each.contains(under)) + 1;
  }

  layer.onpointerdown = (event) => {
    const slot = slotAt(event);
    if (!slot || event.button) return;
    layer.setPointerCapture(event.pointerId);
    [stroke, cursor] = [{ slots: new Set([slot]), isOn: !marked.has(slot) }, slot];
    paint();
  };
  layer.onpointermove = (event) => {
    for (const each of stroke ? [...(event.getCoalescedEvents?.() ?? []), event] : []) {
      const slot = slotAt(each);
      if (slot) stroke?.slots.add(slot);
    }
    paint();
  };
  const finish = (/** @type {PointerEvent} */ { type }) => {
    const done = stroke;
    stroke = null;
    if (done && type === "pointerup") onStroke([...done.slots], done.isOn);
    paint();
  };
  layer.onpointerup = finish;
  layer.onpointercancel = finish;
  layer.onkeydown = (event) => {
    const count = switches.length;
    const by = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const next = by ? ((cursor - 1 + by + count) % count) + 1 : { Home: 1, End: count }[event.key];
    if (next) {
      if (event.shiftKey && by) onStroke([next], marked.has(cursor));
      cursor = next;
      paint();
      switches[cursor - 1].focus();
    } else if (event.key === " " || event.key === "Enter") onStroke([cursor], !marked.has(cursor));
    else return;
    event.preventDefault();
  };

  /** @param {DrawnDial} dial */
  function show({ disc, outlines }) {
    const loaded = picture.show(disc);
    layer.setAttribute("viewBox", picture.element.getAttribute("viewBox") ?? "");
    for (const extra of switches.slice(outlines.length)) extra.remove();
    switches = outlines.map(({ own, reach }, index) => {
      const about = { role: "checkbox", "aria-label": `Slot ${index + 1}` };
      const parts = () => ["reach", "own"].map((part) => svg("path", { class: part }));
      const each = switches[index] ?? layer.appendChild(svg("g", about, parts()));
      each.children[0].setAttribute("d", reach);
      each.children[1].setAttribute("d", own);
      return each;
    });
    cursor = Math.min(cursor, outlines.length);
    return loaded;
  }

  /** Lights the chosen effect's slots. @param {Set<number>} slots @param {string} colour */
  function mark(slots, colour) {
    marked = slots;
    layer.style.setProperty("--effect", colour);
    paint();
  }

  const focus = () => switches[cursor - 1]?.focus();
  return {
    focus,
    element: html("div", { class: "dial-disc" }, picture.element, layer),
    show,
    mark,
  };
}
