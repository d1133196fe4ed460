// A form for any value of a file, made from the schema, with each problem at its own field.

import { html } from "../../preview/elements.js";
import { checks } from "../checks.js";
import { useStyles } from "../controls.js";
import { get } from "../server.js";
import { file, isSaving, isSettled, state, valueAt } from "../store.js";
import { control, focusIn, recordControl } from "./fields.js";
import { FormState, Place } from "./place.js";
import { offered, recordType, spelt, typeAt } from "./schema.js";

/** @typedef {import("../store.js").KeyPath} KeyPath */

await useStyles(new URL("form.css", import.meta.url));

/** @type {Record<string, {revision: number, answer: Promise<any>}>} */
const asked = {};

/** Asks once for each state of the files. Null, if the scenario can't be read. @param {string} route */
function askOnce(route) {
  if (asked[route]?.revision !== state.revision) {
    asked[route] = { revision: state.revision, answer: get(route).catch(() => null) };
  }
  return asked[route].answer;
}

/**
 * Put its `element` on the page, and call `show` whenever the files or the selection change.
 * @param {import("./fields.js").KeyChoice} [choice] Which keys to show, if the value is a record.
 */
export function keyForm(choice = {}) {
  const form = new FormState();
  const faults = html("div", { class: "faults" });
  const element = html("div", { class: "form" });
  /** @type {{name: string, path: KeyPath, record: string} | undefined} */
  let subject;
  /** @type {{key: string, control: import("./single_values.js").Control} | undefined} */
  let current;

  /**
   * @param {string} name The file. @param {KeyPath} path
   * @param {string} [record] The model's name for what is there, if the file is not the scenario.
   */
  async function show(name, path, record = "") {
    const own = { name, path, record };
    subject = own;
    if (!current) Object.assign(offered, await askOnce("forms/suggestions"));
    const { tree } = await file(name);
    if (subject !== own) return;
    const type = record ? recordType(record) : typeAt(recordType("Scenario"), tree, path);
    const key = JSON.stringify([own, type.is]);
    if (current?.key !== key) {
      const last = String(path.findLast((step) => typeof step === "string") ?? "");
      const about = { label: spelt(last), key: last, optional: true };
      current = {
        key,
        control: type.is === "record" ? recordControl(type, choice) : control(type, about),
      };
      element.replaceChildren(faults, current.control.element);
    }
    form.file = name;
    element.dataset.path = JSON.stringify(path);
    const focused = document.activeElement;
    if (!isSaving()) form.isRearranged = false;
    current.control.show(new Place(form, path, valueAt(tree, path)));
    // Moving an element takes the cursor out of it.
    if (focused instanceof HTMLElement && element.contains(focused))
      focused.focus({ preventScroll: true });
    goToWanted(focused);
    showProblems();
    showAdvice(own, current.control, valueAt(tree, path));
  }

  /** What takes a reading of the whole game comes after the fields. @param {NonNullable<typeof subject>} own @param {import("./single_values.js").Control} inner @param {unknown} value */
  async function showAdvice(own, inner, value) {
    const steps = [...element.querySelectorAll("[data-step]")];
    const [suggestions, wording] = await Promise.all([
      askOnce("forms/suggestions"),
      steps.length && own.name === state.scenario ? askOnce("forms/wording") : null,
    ]);
    if (subject !== own) return;
    const isNew = suggestions && JSON.stringify(offered) !== JSON.stringify(suggestions);
    Object.assign(offered, suggestions);
    if (isNew && isSettled()) inner.show(new Place(form, own.path, value));
    /** @type {Map<string | null, string>} */
    const texts = new Map(
      wording?.steps.map((/** @type {any} */ step) => [JSON.stringify(step.path), step.text]),
    );
    for (const step of steps) {
      const text = texts.get(step.getAttribute("data-step"));
      step.textContent = text === "" ? "Nothing is printed for this step." : (text ?? "");
      step.classList.toggle("silent", text === "");
    }
  }

  /** The innermost field on show that is at a path, or holds what is. */
  function fieldFinder() {
    const shown = [...element.querySelectorAll("[data-path]")].filter(
      (each) => !each.closest(".body[hidden]"),
    );
    const byPath = new Map(shown.map((each) => [each.getAttribute("data-path"), each]));
    // A form of some keys leaves the record's other problems to other forms.
    if (!choice.only && !choice.skip && !byPath.has(element.dataset.path ?? ""))
      byPath.set(element.dataset.path ?? "", element);
    return (/** @type {KeyPath} */ path) =>
      path
        .map((_, cut) => byPath.get(JSON.stringify(path.slice(0, path.length - cut))))
        .find(Boolean);
  }

  /** @param {Element | null} focused */
  function goToWanted(focused) {
    const target = form.wanted && !form.isRearranged && fieldFinder()(form.wanted);
    if (!form.isRearranged) form.wanted = null;
    if (!target) return;
    const isByKeyboard = focused?.matches(".handle") && element.contains(focused);
    if (!isByKeyboard) focusIn(target.querySelector(":scope > .body") ?? target);
    document.activeElement?.scrollIntoView({ block: "nearest" });
  }

  function showProblems() {
    if (!element.isConnected) return;
    const fieldAt = fieldFinder();
    /** @type {Map<Element, import("../checks.js").Problem[]>} */
    const found = new Map();
    for (const problem of checks.problems) {
      const place = [problem, problem.subject].find(
        (each) => each?.name === form.file && each.path,
      );
      const field = place?.path && fieldAt(place.path);
      if (field) found.set(field, [...(found.get(field) ?? []), problem]);
    }
    for (const slot of element.querySelectorAll(".faults")) {
      const problems = (slot.parentElement && found.get(slot.parentElement)) ?? [];
      if (slot.textContent === problems.map(({ message }) => message).join("")) continue;
      slot.replaceChildren(
        ...problems.map(({ severity, message }) =>
          html("p", { class: `fault ${severity}` }, message),
        ),
      );
      const inputs = slot.parentElement?.querySelectorAll(
        ":scope > .control > .value > :is(input, textarea, select)",
      );
      for (const input of inputs ?? [])
        input.ariaInvalid = String(problems.some((each) => each.severity === "error"));
    }
  }

  /** Opens the form at a path when it is next shown, with the cursor there. @param {KeyPath} path */
  function reveal(path) {
    form.wanted = path;
  }

  form.redraw = () => subject && show(subject.name, subject.path, subject.record);
  checks.addEventListener("change", showProblems);
  element.onbeforeinput = () => !(form.isRearranged && form.isRenumbered);
  return { element, show, reveal };
}
