// The face on show, what is selected in it, and the changes on their way to its layout.

import { html } from "../../preview/elements.js";
import { button } from "../controls.js";
import { dialog, notify } from "../dialogs.js";
import { get } from "../server.js";
import { command, remember, state } from "../store.js";
import { boundsOf, cornersOf } from "./geometry.js";

/** @import {Box, Change, Layer, Pose, View} from "./types.js" */

/** It sends "view" for a new face, "selection", and "poses" as boxes are moved in the page. */
export class Model extends EventTarget {
  settings = remember("layouts", { set: "", number: 0, side: "front", guides: true, snaps: true });
  /** @type {View} */
  view = { sets: [], set: "" };
  /** @type {string[]} */
  selection = [];
  /** @type {Map<string, {layer: Layer, parent: string | null, siblings: Layer[]}>} */
  layers = new Map();
  /** @type {Map<Box, Pose>} Where boxes have been put since the face was drawn. */
  poses = new Map();
  /** @type {Map<string, number>} Which copy of a repeated box was clicked. */
  #copies = new Map();
  /** @type {Set<Promise<unknown>>} */
  #holds = new Set();
  #timesHeld = 0;
  /** @type {{key: string, done: Promise<void>} | null} */
  #loading = null;

  get face() {
    return this.view.face;
  }

  get boxes() {
    return this.face?.boxes ?? [];
  }

  get where() {
    const { set, number, side } = this.settings;
    return { set, number, side };
  }

  /** The selected boxes that have a place on this face, without any that is inside another. */
  get selected() {
    const outermost = this.outermost.map((name) => this.boxNamed(name));
    return outermost.filter((box) => box !== undefined);
  }

  /** The selected names, without any that is inside another. */
  get outermost() {
    return this.selection.filter(
      (name) => !this.selection.some((other) => this.isInside(name, other)),
    );
  }

  /** @param {string} name */
  boxNamed(name) {
    const copies = this.boxes.filter((box) => box.name === name);
    return copies[this.#copies.get(name) ?? 0] ?? copies.at(0);
  }

  /** @param {string} name */
  keysOf(name) {
    return this.layers.get(name)?.layer.keys ?? {};
  }

  /** The layers around one, from the nearest outwards. @param {string} name @returns {string[]} */
  ancestors(name) {
    const parent = this.layers.get(name)?.parent;
    return parent ? [parent, ...this.ancestors(parent)] : [];
  }

  /** @param {string} name @param {string} outer */
  isInside(name, outer) {
    return this.ancestors(name).includes(outer);
  }

  /** @param {Box} box */
  poseOf(box) {
    return this.poses.get(box) ?? box.pose;
  }

  /** The upright rectangle on the face that holds these boxes. @param {Box[]} boxes */
  bounds(...boxes) {
    return boundsOf(boxes.flatMap((box) => cornersOf(this.poseOf(box), spaceOf(box))));
  }

  /** @param {readonly (string | Box)[]} chosen */
  select(chosen) {
    for (const each of chosen) if (typeof each !== "string") this.#copies.set(each.name, each.copy);
    this.selection = [
      ...new Set(chosen.map((each) => (typeof each === "string" ? each : each.name))),
    ];
    this.tell("selection");
  }

  /** Adds a box to the selection, or takes it out. @param {string} name */
  toggle(name) {
    const others = this.selection.filter((each) => each !== name);
    this.select(this.selection.includes(name) ? others : [...others, name]);
  }

  /** Shows boxes in new places at once. Nothing is written. @param {Iterable<[Box, Pose]>} poses */
  show(poses) {
    for (const [box, pose] of poses) this.poses.set(box, pose);
    this.tell("poses");
  }

  /** Keeps the face on show as it is, until the function that it returns is called. */
  hold() {
    let release = () => {};
    const held = new Promise((resolve) => {
      release = () => resolve(this.#holds.delete(held));
    });
    this.#holds.add(held);
    this.#timesHeld++;
    return release;
  }

  /** @param {Partial<Model["where"]>} where */
  goTo(where) {
    if (where.set !== undefined || where.side !== undefined) this.selection = [];
    Object.assign(this.settings, where);
    return this.load();
  }

  /** Shows the face as the files now have it. */
  load() {
    const key = JSON.stringify([this.where, state.revision, this.#timesHeld]);
    if (this.#loading?.key !== key) this.#loading = { key, done: this.#fetch(key) };
    return this.#loading.done;
  }

  /** @param {string} key @returns {Promise<void>} */
  async #fetch(key) {
    while (this.#holds.size) await Promise.all(this.#holds);
    const timesHeld = this.#timesHeld;
    /** @type {View} */
    const view = await get("layouts/face", this.where).catch((error) => {
      this.#loading = null;
      throw error;
    });
    if (this.#loading?.key !== key || timesHeld !== this.#timesHeld) return this.load();
    this.view = view;
    if (view.face)
      Object.assign(this.settings, { set: view.set, number: view.number, side: view.side });
    this.poses.clear();
    this.layers.clear();
    this.#index(view.face?.layers ?? [], null);
    if (view.face) this.selection = this.selection.filter((name) => this.layers.has(name));
    this.tell("view");
  }

  /** @param {Layer[]} siblings @param {string | null} parent */
  #index(siblings, parent) {
    for (const layer of siblings) {
      this.layers.set(layer.name, { layer, parent, siblings });
      this.#index(layer.layers, layer.name);
    }
  }

  /** Writes where these boxes are now shown, and draws them there. @param {string} verb @param {Box[]} boxes */
  async place(verb, boxes, options = {}) {
    await this.write(verb, boxes, options).finally(this.hold());
    await this.load();
  }

  /** @param {string} verb @param {Box[]} boxes */
  write(verb, boxes, { op = "place", merge = "" } = {}) {
    const changes = boxes.map((box) => ({
      op,
      box: box.name,
      copy: box.copy,
      pose: this.poseOf(box),
    }));
    return this.#send(
      labelFor(
        verb,
        boxes.map((box) => box.name),
      ),
      changes,
      merge,
    );
  }

  /** Makes changes as one step of undo, and selects any boxes that they make. @param {string} label @param {Change[]} changes */
  async change(label, changes, merge = "") {
    const made = changes.length ? (await this.#send(label, changes, merge))?.made : null;
    if (made?.length) this.selection = made;
    await this.load();
    return Boolean(made);
  }

  /** @param {string} label @param {Change[]} changes @param {string} merge */
  async #send(label, changes, merge) {
    // If the change is refused, the user is offered whatever was typed.
    const text = Object.values(changes[0]?.keys ?? {}).find(Boolean);
    const body = { ...this.where, label, changes, merge, text: merge ? text : "" };
    let answer = await command("layouts/change", body);
    if (answer?.question && (await agrees(label, answer.question, answer.answer))) {
      answer = await command("layouts/change", { ...body, agreed: true });
    }
    if (answer?.notes?.length) notify(answer.notes.join("\n"));
    return answer;
  }

  /** @param {"view" | "selection" | "poses"} what */
  tell(what) {
    this.dispatchEvent(new Event(what));
  }

  /** @param {readonly ("view" | "selection" | "poses")[]} kinds @param {() => unknown} listener */
  on(kinds, listener) {
    for (const kind of kinds) this.addEventListener(kind, listener);
  }
}

/** @param {Box} box */
export const spaceOf = (box) => new DOMMatrix(box.space);

/** @param {string} verb @param {readonly string[]} names */
export const labelFor = (verb, names) =>
  `${verb} ${names.length > 1 ? `${names.length} boxes` : names[0]}`;

/** @param {string} title @param {string} question @param {string} answer */
function agrees(title, question, answer) {
  return dialog(title, (/** @type {(answer: boolean | null) => void} */ close) => [
    html("p", {}, question),
    html(
      "div",
      { class: "actions" },
      button("Leave it", () => close(false)),
      button(answer, () => close(true), { kind: "primary" }),
    ),
  ]);
}
