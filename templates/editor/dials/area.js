// The Dials area: choose an effect, and click it onto the slots of the disc.

import { dials } from "../../preview/dials.js";
import { html, keptByKey, refill } from "../../preview/elements.js";
import { AwaitedChanges } from "../awaited_changes.js";
import { checks, problemsAt } from "../checks.js";
import { button, emptyState, segments, symbolButton, useStyles } from "../controls.js";
import { askText, dialog, notify } from "../dialogs.js";
import { entryChooser, notifyRemoved, writtenItems } from "../entry_chooser.js";
import { keyForm } from "../forms/form.js";
import { get } from "../server.js";
import { command, edit, remember, state } from "../store.js";
import { slotDisc } from "./disc.js";

/** @typedef {{title: string, colour: string, symbol: string, slots: number[]}} Effect */

await useStyles("/preview/piece.css");

/** @returns {Promise<{name: string, keys: object} | null>} */
function askNew() {
  return dialog("New dial", (close) => {
    const name = html("input", { type: "text", required: true, placeholder: "Weather" });
    const slots = html("input", { type: "number", required: true, min: 1, max: 60, value: 8 });
    const end = html(
      "select",
      {},
      html("option", { value: "" }, "It stops"),
      html("option", { value: "wrap" }, "It goes round to slot 1"),
    );
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const keys = { slots: slots.valueAsNumber, ...(end.value && { at_end: end.value }) };
      close({ name: name.value.trim() || name.placeholder, keys });
    };
    const fields = Object.entries({ Name: name, Slots: slots, "After the last slot": end }).map(
      ([label, input]) => html("label", { class: "field" }, html("span", {}, label), input),
    );
    const submit = html("button", { type: "submit", class: "button primary" }, "Make the dial");
    return html("form", { onsubmit }, fields, html("div", { class: "actions" }, submit));
  });
}

/** @param {HTMLElement} root @returns {import("../navigation.js").Area} */
export function open(root) {
  const name = state.scenario ?? "";
  const view = remember("dials", { id: "", effect: 0, side: "disc", keys: "effect" });
  /** @type {ReturnType<typeof writtenItems>} */
  let written = [];
  /** @type {{effects: (Effect | null)[], drawn: import("./disc.js").DrawnDial | null, fault?: string}} */
  let shown = { effects: [], drawn: null };
  let asked = 0;
  // An effect must be on a slot, so a new one is only a name until one has been clicked.
  let unplaced = "";
  /** @type {AwaitedChanges<{id: string, effect: number, slots: number[], on: boolean}>} */
  const awaited = new AwaitedChanges(showEffects);
  const chooser = entryChooser("dials", "dial", view, {
    askNew,
    onChoose: () => choose({ effect: 0 }),
  });
  const [disc, covered] = [slotDisc(onStroke), dials()];
  const [effectForm, dialForm] = [
    keyForm({ all: true, first: ["title", "text"] }),
    keyForm({ skip: ["effects"], first: ["title", "slots", "at_end"] }),
  ];
  const [advice, list] = [html("p", { class: "dial-advice" }), html("div", { class: "list" })];
  const sides = segments(
    "View",
    [
      ["disc", "The disc"],
      ["cover", "As players see it"],
    ],
    (side) => {
      view.side = side;
      refresh();
    },
  );
  const keys = segments(
    "Settings of",
    [
      ["effect", "This effect"],
      ["dial", "The dial"],
    ],
    (whose) => {
      view.keys = whose;
      showForms();
    },
  );
  const remover = symbolButton("remove", "Remove this effect", removeEffect);
  const rowsFor = keptByKey(() => {
    const parts = { symbol: html("img", { alt: "" }), title: html("span"), slots: html("small") };
    return { ...parts, element: html("button", { type: "button" }, Object.values(parts)) };
  });
  const invitation = emptyState(
    "dial",
    "No dials yet",
    "A dial is a disc that turns under a cover, to show the weather, the hour or the next event.",
    button("Make a dial", chooser.add, { symbol: "add", kind: "primary" }),
  );
  const adder = button("Add an effect", addEffect, { symbol: "add" });
  const gap = () => html("span", { class: "gap" });
  const work = html(
    "div",
    { class: "dial-work", hidden: true },
    html("div", { class: "toolbar" }, chooser.controls, gap(), sides.element),
    html("div", { class: "desk" }, advice, disc.element, covered.element),
    html(
      "section",
      { class: "panel dial-effects", "aria-label": "Effects" },
      html("div", { class: "toolbar" }, html("h2", {}, "Effects"), gap(), adder),
      list,
    ),
    html(
      "section",
      { class: "panel dial-keys", "aria-label": "Settings" },
      html("div", { class: "toolbar" }, keys.element, gap(), remover),
      effectForm.element,
      dialForm.element,
    ),
  );
  invitation.hidden = true;
  root.append(invitation, work);

  /** An effect's slots, with the clicks that are still being saved. @param {number} index */
  function slotsOf(index) {
    const slots = new Set(shown.effects[index]?.slots);
    for (const { id, effect, slots: own, on } of awaited.all) {
      if (id !== view.id || effect !== index) continue;
      for (const slot of own) slots[on ? "add" : "delete"](slot);
    }
    return slots;
  }

  /** @param {number} index */
  function titleOf(index) {
    return (
      shown.effects[index]?.title || String(written[index]?.value?.title ?? `Effect ${index + 1}`)
    );
  }

  /** @param {number[]} slots @param {boolean} on */
  async function onStroke(slots, on) {
    if (!written.length && !unplaced && !awaited.all.length) await addEffect();
    if (!written[view.effect] && !unplaced && !awaited.all.length) return;
    if (!on && [...slotsOf(view.effect)].every((slot) => slots.includes(slot))) {
      const message = `${titleOf(view.effect)} needs at least one slot. Give it another first.`;
      return notify(message, { action: { label: "Remove the effect", run: removeEffect } });
    }
    const change = { id: view.id, effect: view.effect, slots, on, title: unplaced };
    unplaced = "";
    return awaited.add(change, command("dials/slots", change));
  }

  /** @param {Partial<typeof view>} wanted */
  function choose(wanted, newTitle = "") {
    Object.assign(view, wanted);
    unplaced = newTitle;
    showEffects();
    return refresh();
  }

  async function addEffect() {
    const title = await askText("Add an effect", "Its name, such as Rain", { action: "Add" });
    if (!title) return;
    choose({ effect: written.length, side: "disc", keys: "effect" }, title);
    disc.focus();
  }

  async function removeEffect() {
    const title = titleOf(view.effect);
    const path = written.length > 1 ? written[view.effect].path : ["dials", view.id, "effects"];
    if (await edit(`Remove ${title}`, name, [{ op: "remove", path }])) notifyRemoved(title);
  }

  function showEffects() {
    const rows = rowsFor(written.map((_, index) => String(index)));
    rows.forEach(({ element, symbol, title, slots }, index) => {
      const { value, path } = written[index];
      const picture = shown.effects[index]?.symbol;
      if (picture && symbol.getAttribute("src") !== picture) symbol.src = picture;
      symbol.hidden = !picture;
      title.textContent = titleOf(index);
      slots.textContent = [value?.slots ?? []].flat().join(", ");
      element.ariaCurrent = String(index === view.effect);
      element.classList.toggle("faulty", problemsAt(name, path, { within: true }).length > 0);
      element.onclick = () => choose({ effect: index, keys: "effect" });
    });
    refill(
      list,
      rows
        .map(({ element }) => element)
        .concat(unplaced ? html("button", { type: "button", "aria-current": true }, unplaced) : []),
    );
    disc.mark(slotsOf(view.effect), shown.effects[view.effect]?.colour ?? "transparent");
    advice.textContent = adviceNow();
  }

  function adviceNow() {
    if (!shown.drawn) {
      const [problem] = problemsAt(name, ["dials", view.id], { within: true });
      return `This dial can't be drawn yet. ${shown.fault ?? problem?.message ?? ""}`;
    }
    if (view.side === "cover") return "";
    if (unplaced) return `Click the first slot on which ${unplaced} shows.`;
    if (!written.length) return "Click a slot to give it the first effect.";
    return `Click or drag over slots to put ${titleOf(view.effect)} on them, or take it off.`;
  }

  function showForms() {
    const effect = view.keys === "effect" ? written[view.effect] : undefined;
    keys.set(effect ? "effect" : "dial");
    for (const each of [effectForm.element, remover]) each.hidden = !effect;
    dialForm.element.hidden = Boolean(effect);
    return effect
      ? effectForm.show(name, effect.path, "Effect")
      : dialForm.show(name, ["dials", view.id]);
  }

  async function refresh() {
    const own = ++asked;
    const dial = await chooser.read();
    const { revision } = state;
    const failed = (/** @type {Error} */ error) => ({
      effects: [],
      drawn: null,
      fault: error.message,
    });
    const answer = dial && (await get("dials/dial", { id: view.id }).catch(failed));
    if (own !== asked) return;
    [invitation.hidden, work.hidden] = [Boolean(dial), !dial];
    if (!dial) return;
    [shown, written] = [answer, writtenItems(dial.effects, ["dials", view.id, "effects"])];
    awaited.drawnAt(revision);
    if (!unplaced && !awaited.all.length) {
      view.effect = Math.max(0, Math.min(view.effect, written.length - 1));
    }
    sides.set(view.side === "cover" ? "cover" : "disc");
    disc.element.hidden = !shown.drawn || view.side === "cover";
    covered.element.hidden = !shown.drawn || view.side !== "cover";
    if (shown.drawn && view.side !== "cover") disc.show(shown.drawn);
    else if (shown.drawn) for (const picture of covered.show([shown.drawn])) picture.load();
    showEffects();
    await showForms();
  }

  checks.addEventListener("change", showEffects);
  return {
    refresh,
    reveal(_, path) {
      const [, id, key, index] = path;
      const isEffect = key === "effects";
      Object.assign(view, { id: String(id ?? view.id), keys: isEffect ? "effect" : "dial" });
      if (isEffect) view.effect = typeof index === "number" ? index : 0;
      (isEffect ? effectForm : dialForm).reveal(path);
      return choose({});
    },
  };
}
