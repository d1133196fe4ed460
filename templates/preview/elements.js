// Builds elements. Children that are strings become text, so a scenario's words are never markup.

/**
 * What an element may hold. False, null, undefined, 0 and "" are left out, and lists are flattened.
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child
 */

/**
 * Attributes by name. One that is false or undefined is left out. `onclick` and the like are
 * listeners, and `style` holds CSS properties by their CSS names.
 * @template {Element} E
 * @typedef {{
 *   [Name in keyof GlobalEventHandlersEventMap as `on${Name}`]?:
 *     (event: GlobalEventHandlersEventMap[Name] & {currentTarget: E}) => unknown
 * } & {style?: Record<string, string | number>, [name: string]: unknown}} Attributes
 */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} node
 * @param {Attributes<E>} attributes
 * @param {Child[]} children
 */
function fill(node, { style = {}, ...attributes }, children) {
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, String(value));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) Reflect.set(node, name, value);
    else node.setAttribute(name, String(value));
  }
  for (const child of children.flat(2)) {
    if (child) node.append(child instanceof Node ? child : String(child));
  }
  return node;
}

/**
 * As replaceChildren, but a child that stays is not touched, so the browser need not redraw it.
 * @param {Element} parent
 * @param {readonly Element[]} children
 */
export function refill(parent, children) {
  const staying = new Set(children);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes<HTMLElementTagNameMap[Tag]>} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes<SVGElementTagNameMap[Tag]>} [attributes]
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The page's element that matches a selector.
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} kind Such as HTMLInputElement.
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} at ${selector}.`);
  return found;
}

/**
 * Makes a part of the page for each key, but gives back the last call's part for the same key.
 * @template Part
 * @param {() => Part} make
 * @returns {(keys: string[]) => Part[]}
 */
export function keptByKey(make) {
  /** @type {Map<string, Part[]>} */
  let kept = new Map();
  return (keys) => {
    const earlier = kept;
    kept = new Map();
    return keys.map((key) => {
      const part = earlier.get(key)?.shift() ?? make();
      kept.set(key, [...(kept.get(key) ?? []), part]);
      return part;
    });
  };
}
