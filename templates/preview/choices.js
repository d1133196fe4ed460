// The controls for params and variants. A redraw changes them in place, as one may be in use.

import { find, html, keptByKey, refill } from "./elements.js";
import { settings } from "./settings.js";

/** @typedef {{id: string, title: string, text: string}} Variant */
/** @typedef {Variant & {usual: number, set_by: string | null, min?: number, max?: number}} Param */
/** @typedef {{title: string, params: Param[], variants: Variant[], has_dial: boolean}} Kit */
/** @typedef {(changes: Partial<import("./settings.js").Choices>) => void} Choose */

/** @param {Choose} choose */
function paramControl(choose) {
  /** @type {Param} */
  let param;
  // While the field holds something that has not been taken up, it is left alone.
  let isTyping = false;
  const title = html("span");
  const input = html("input", { type: "number" });
  const hint = html("span");
  const reset = html("button", { type: "button", class: "link" }, "Reset");
  const foot = html("p", { class: "hint" }, hint, " ", reset);
  const element = html("div", { class: "param" }, html("label", {}, title, input), foot);

  /** @param {number} value */
  function set(value) {
    const { [param.id]: _, ...numbers } = settings.numbers;
    isTyping = false;
    choose({ numbers: Number.isNaN(value) ? numbers : { ...numbers, [param.id]: value } });
  }

  function remark() {
    const { id, usual, set_by, min, max } = param;
    if (isTyping && !input.validity.valid) {
      return `Use a whole number${min === undefined ? "" : ` from ${min} to ${max}`}.`;
    }
    if (!Object.hasOwn(settings.numbers, id)) return set_by ? `Set by ${set_by}.` : "";
    return set_by ? `Overrides ${set_by}, which sets ${usual}.` : `Usually ${usual}.`;
  }

  /** @param {Param} latest */
  function show(latest) {
    param = latest;
    const isSet = Object.hasOwn(settings.numbers, param.id);
    const value = String(isSet ? settings.numbers[param.id] : param.usual);
    Object.assign(input, { name: param.id, min: param.min ?? "", max: param.max ?? "" });
    if (!isTyping && input.value !== value) input.value = value;
    title.textContent = param.title;
    element.title = param.text;
    hint.textContent = remark();
    foot.hidden = !hint.textContent;
    const isInvalid = isTyping && !input.validity.valid;
    reset.hidden = !(isSet || isInvalid);
    reset.ariaLabel = `Reset ${param.title}`;
    element.classList.toggle("attention", isInvalid || (isSet && param.set_by !== null));
  }

  input.oninput = () => {
    isTyping = true;
  };
  input.onchange = () => (input.validity.valid ? set(input.valueAsNumber) : show(param));
  input.onblur = () => {
    isTyping &&= !input.validity.valid;
  };
  reset.onclick = () => {
    set(Number.NaN);
    input.focus();
  };
  find("#reset", HTMLElement).addEventListener("click", () => {
    isTyping = false;
    show(param);
  });
  return { element, show };
}

/** @param {Choose} choose */
function variantControl(choose) {
  const title = html("span");
  const input = html("input", { type: "checkbox" });
  const element = html("label", {}, input, title);
  input.onchange = () => {
    const others = settings.variants.filter((other) => other !== input.name);
    choose({ variants: input.checked ? [...others, input.name].sort() : others });
  };

  /** @param {Variant} variant */
  function show(variant) {
    Object.assign(input, { name: variant.id, checked: settings.variants.includes(variant.id) });
    title.textContent = variant.title;
    element.title = variant.text;
  }
  return { element, show };
}

/**
 * @template {Variant} Item
 * @param {string} fieldset Its selector.
 * @param {() => {element: HTMLElement, show(item: Item): void}} make
 * @returns {(items: Item[]) => void}
 */
function controlList(fieldset, make) {
  const controlsFor = keptByKey(make);
  return (items) => {
    const controls = controlsFor(items.map(({ id }) => id));
    for (const [index, control] of controls.entries()) control.show(items[index]);
    const elements = controls.map(({ element }) => element);
    find(fieldset, HTMLElement).hidden = items.length === 0;
    refill(find(`${fieldset} > div`, HTMLElement), elements);
  };
}

/**
 * Pressing on one control ends the typing in another. If that one's hint appeared at once, it
 * would push the pressed control out from under the pointer, and the click would be lost.
 * @param {(kit: Kit) => void} show
 * @returns {(kit: Kit) => void}
 */
function afterAnyClick(show) {
  /** @type {Kit | undefined} */
  let waiting;
  let isPressed = false;
  find("aside", HTMLElement).onpointerdown = ({ button }) => {
    isPressed = button === 0;
  };
  const release = () => {
    isPressed = false;
    if (waiting) show(waiting);
    waiting = undefined;
  };
  for (const name of ["pointerup", "pointercancel"])
    addEventListener(name, () => setTimeout(release));
  return (kit) => {
    if (isPressed) waiting = kit;
    else show(kit);
  };
}

/**
 * @param {Choose} choose
 * @returns {(kit: Kit) => void} Brings the controls up to date.
 */
export function choiceControls(choose) {
  const showParams = controlList("#params", () => paramControl(choose));
  const showVariants = controlList("#variants", () => variantControl(choose));
  find("#reset", HTMLElement).onclick = () => choose({ numbers: {}, variants: [] });

  /** @param {Kit} kit */
  function show({ params, variants }) {
    showParams(params);
    showVariants(variants);
    const set = params.filter(({ id }) => Object.hasOwn(settings.numbers, id));
    const ticked = variants.filter(({ id }) => settings.variants.includes(id));
    const flags = [
      ...ticked.map(({ id }) => `--variant ${id}`),
      ...set.map(({ id }) => `--set ${id}=${settings.numbers[id]}`),
    ];
    const shown = flags.flatMap((flag) => [html("span", {}, flag), " "]);
    find("#flags", HTMLElement).replaceChildren(...shown);
    find("#chosen", HTMLElement).hidden = flags.length === 0;
  }
  return afterAnyClick(show);
}
