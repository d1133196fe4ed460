// The buttons that add a box, and where a new box goes.

import { html } from "../../preview/elements.js";
import { menu } from "../dialogs.js";
import { pickIcon, pickPicture } from "../pickers.js";
import { symbol } from "../symbols.js";
import { short } from "./geometry.js";
import { SYMBOLS } from "./symbols.js";

/** @import {MenuItem} from "../dialogs.js" */
/** @import {Model} from "./model.js" */
/** @import {Field, Point, Schema} from "./types.js" */
/** @typedef {{name: string, keys: Record<string, string>, size: Point}} NewBox Its size is in hundredths of the short side. */

/** @type {Point} */
const SQUARE = [30, 30];
/** @type {Point} */
const WIDE = [84, 30];
const FILLED = { fill: "{{ colour }}" };

/** @param {Model} model @param {Schema} schema @param {() => void} edit Goes to a box's content. */
export function adder(model, schema, edit) {
  /** @param {NewBox} box @param {Point} [at] Its middle, on the face. */
  const add = ({ name, keys, size }, at = undefined) => {
    const parent = at ? null : holderOf(model, schema);
    const place = placeFor(model, parent, keys, size, at);
    return model.change(`Add ${name}`, [
      { op: "add", box: name, parent, keys: { ...keys, ...place } },
    ]);
  };
  /** @param {string} picture @param {Point} [at] */
  const addPicture = (picture, at) =>
    add({ name: "picture", keys: { picture }, size: [60, 45] }, at);
  /** @param {string} label @param {import("../symbols.js").SymbolName} sign @param {NewBox} box @param {string} [hint] @returns {MenuItem} */
  const item = (label, sign, box, hint) => ({ label, hint, symbol: sign, run: () => add(box) });

  const columns = () => {
    const fields = (model.face?.fields ?? []).filter((field) => field.name !== "colour");
    const entry = (/** @type {Field} */ field) => {
      const box = boxFor(field, model);
      return item(
        field.label,
        box.keys.text ? SYMBOLS.text : box.keys.icon ? "icon" : "picture",
        box,
        field.sample,
      );
    };
    return [
      "Each piece's own",
      ...fields.filter((field) => field.isColumn).map(entry),
      "From kitgen",
      ...fields.filter((field) => !field.isColumn).map(entry),
    ];
  };
  const shapes = () =>
    (schema.keys.find((key) => key.name === "shape")?.words ?? []).map((shape) => {
      const run = () =>
        add(
          shape === "line"
            ? { name: "line", keys: { shape, line_width: "0.4mm" }, size: [84, 0] }
            : {
                name: shape,
                keys: shapeKeys(shape),
                size: /rect|bevel|scoop|ellipse/.test(shape) ? [60, 24] : SQUARE,
              },
        );
      return { label: titled(shape), run };
    });
  const others = () => [
    item(
      "Group",
      SYMBOLS.group,
      { name: "group", keys: {}, size: WIDE },
      "Holds boxes that move together",
    ),
    item(
      "Stack down",
      SYMBOLS.down,
      { name: "stack", keys: { stack: "down", gap: "1mm" }, size: [84, 50] },
      "Its boxes follow one another",
    ),
    item(
      "Stack across",
      SYMBOLS.across,
      { name: "row", keys: { stack: "across", gap: "1mm" }, size: [84, 14] },
      "Its boxes stand side by side",
    ),
    item(
      "Grid",
      SYMBOLS.grid,
      { name: "grid", keys: { grid: "4 x 2", gap: "1mm" }, size: WIDE },
      "Draws its boxes in every cell",
    ),
    ...Object.keys(schema.elements)
      .filter((kind) => !["text", "icon", "picture"].includes(kind))
      .map((kind) =>
        item(titled(kind), SYMBOLS.column, {
          name: kind,
          keys: { [kind]: sampleOf(kind) },
          size: WIDE,
        }),
      ),
  ];
  const addText = async () => {
    if (
      await add({
        name: "words",
        keys: { text: "Your words", ...lettering(model, 7) },
        size: [70, 13],
      })
    )
      edit();
  };

  /** @type {[string, import("../symbols.js").SymbolName, (button: Element) => unknown][]} */
  const buttons = [
    ["Column", SYMBOLS.column, (button) => menu(button, columns())],
    ["Text", SYMBOLS.text, addText],
    ["Shape", SYMBOLS.shape, (button) => menu(button, shapes())],
    [
      "Icon",
      "icon",
      () =>
        pickIcon().then(
          async (icon) => icon && add({ name: "icon", keys: { icon }, size: [22, 22] }),
        ),
    ],
    [
      "Picture",
      "picture",
      () => pickPicture().then(async (picture) => picture && addPicture(picture)),
    ],
    ["More", "more", (button) => menu(button, others())],
  ];
  const element = html(
    "div",
    { class: "adders", role: "group", "aria-label": "Add a box" },
    buttons.map(([label, sign, run]) =>
      html(
        "button",
        { type: "button", onclick: ({ currentTarget }) => run(currentTarget) },
        symbol(sign),
        label,
      ),
    ),
  );
  return { element, addPicture };
}

/** @param {string} word */
export const titled = (word) => word[0].toUpperCase() + word.slice(1).replaceAll("_", " ");

/** What a box shows when it is first given this kind of content. @param {string} kind */
export const sampleOf = (kind) =>
  kind === "table" ? "Roll | Result\n1-3 | Miss\n4-6 | Hit" : `{{ ${kind} }}`;

/** @param {string} shape @returns {Record<string, string>} */
function shapeKeys(shape) {
  if (shape === "rectangle") return FILLED;
  return { shape, ...FILLED, ...(/bevel|scoop/.test(shape) ? { radius: "2mm" } : {}) };
}

/** @param {Model} model */
const unitOf = ({ face }) => Math.min(face?.width ?? 0, face?.height ?? 0) / 100;

/** Centred type, of about so many hundredths of the short side. @param {Model} model @param {number} size */
function lettering(model, size) {
  const points = Math.min(48, Math.max(8, Math.round((size * unitOf(model) * 72) / 25.4)));
  return { size: `${points}pt`, align: "centre", valign: "middle" };
}

/** @param {Field} field @param {Model} model @returns {NewBox} */
function boxFor({ name: field, label, sample }, model) {
  const [name, value] = [/^\w+$/u.test(field) ? field : label.toLowerCase(), `{{ ${field} }}`];
  if (field === "icon") return { name, keys: { icon: value }, size: [44, 44] };
  if (field === "picture" || /\.(png|jpe?g|svg|webp)$/i.test(sample)) {
    return { name, keys: { picture: value, fit: "fill" }, size: [84, 56] };
  }
  const text = { text: value };
  if (field === "title")
    return { name, keys: { ...text, font: "heading", ...lettering(model, 9) }, size: [84, 15] };
  if (field === "flavour")
    return { name, keys: { ...text, font: "italic", ...lettering(model, 5) }, size: [84, 14] };
  if (field === "text")
    return { name, keys: { ...text, ...lettering(model, 5.6) }, size: [84, 40] };
  const isShort = sample.length > 0 && sample.length < 4;
  return {
    name,
    keys: { ...text, ...lettering(model, isShort ? 9 : 5.6) },
    size: isShort ? [16, 16] : [60, 11],
  };
}

/** The selected stack, grid or group takes new boxes. @param {Model} model @param {Schema} schema */
function holderOf(model, schema) {
  const [name, another] = model.selection;
  const keys = model.keysOf(name);
  const isGroup = ![...Object.keys(schema.elements), "fill", "line", "shape"].some(
    (key) => keys[key],
  );
  return name && !another && (keys.stack || keys.grid || isGroup) ? name : null;
}

/**
 * The keys that place a new box.
 * @param {Model} model @param {string | null} parent @param {Record<string, string>} keys @param {Point} size @param {Point} [at]
 * @returns {Record<string, string>}
 */
function placeFor(model, parent, keys, size, at) {
  const mm = (/** @type {number} */ length) => `${short(length)}mm`;
  const [width, height] = size.map((share) => Math.round(share * unitOf(model)));
  if (parent) {
    const { stack, grid } = model.keysOf(parent);
    const [, , roomAcross = width, roomDown = height] = model.boxNamed(parent)?.pose ?? [];
    if (stack === "down")
      return keys.text || !height ? {} : { height: mm(Math.min(height, roomDown / 2)) };
    if (stack || grid) return {};
    return {
      width: mm(Math.min(width, roomAcross)),
      ...(height ? { height: mm(Math.min(height, roomDown)) } : {}),
    };
  }
  const [left, top] = at
    ? [at[0] - width / 2, at[1] - height / 2].map(Math.round)
    : clearestSpot(model, width, height);
  return {
    left: mm(left),
    top: mm(top),
    width: mm(width),
    ...(height ? { height: mm(height) } : {}),
  };
}

/** Where a new box covers least of the others: high in the middle, or else at a side. @param {Model} model @param {number} width @param {number} height */
function clearestSpot(model, width, height) {
  const { width: across = 0, height: down = 0, safe = 0 } = model.face ?? {};
  const margin = Math.ceil(safe) + 1;
  const taken = model.boxes
    .filter(
      (box) =>
        !box.copy && (box.isDrawn ? box.isSolid : box.parent < 0 && !model.keysOf(box.name).if),
    )
    .map((box) => model.bounds(box));
  const tops = Array.from(
    { length: Math.max(1, down - height - 2 * margin + 1) },
    (_, n) => margin + n,
  );
  const lefts = [
    (across - width) / 2,
    ...(width < across / 2 ? [margin, across - width - margin] : []),
  ];
  const covered = (/** @type {number[]} */ [left, top]) =>
    taken.reduce((sum, [x, y, wide, tall]) => {
      const shared = [
        Math.min(x + wide, left + width + 1) - Math.max(x, left - 1),
        Math.min(y + tall, top + height + 1) - Math.max(y, top - 1),
      ];
      return sum + Math.max(0, shared[0]) * Math.max(0, shared[1]);
    }, 0);
  const spots = lefts.flatMap((left) => tops.map((top) => [left, top]));
  return spots.reduce((best, spot) => (covered(spot) < covered(best) - 0.01 ? spot : best));
}
