// The panel of tools, terrains and kinds of line.

import { html, keptByKey, refill } from "../../preview/elements.js";
import { button, segments } from "../controls.js";
import { askText } from "../dialogs.js";
import { get } from "../server.js";
import { symbol } from "../symbols.js";
import { lineTool, usualWay } from "./line_tool.js";
import { nameTool, placeTool, zoneTool } from "./placing_tools.js";
import { selectTool } from "./select_tool.js";
import { brush, fill, leaveOut } from "./terrain_tools.js";

/** @import {MapModel} from "./model.js" */

export const STROKES = {
  select: "M6 4l13 8-6 1.5L10 20z",
  brush: "M20 4l-9.5 9M10.5 13c2 2 1 7-6.5 7 2.5-2 1-8 6.5-7z",
  fill: "M9 3l9 9-7 7-7-7 7-7M4 12h14M20 16c-2 3-1 4 0 4s2-1 0-4z",
  erase: "M14 4l6 6-9 9H7l-3.5-3.5zM9 9.5l6 6M11 19h9",
  line: "M3 19c9 0 1-8 9-7s2-7 9-7",
  place: "M12 21c-9-10-7-18 0-18s9 8 0 18zM12 7.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  zone: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
  name: "M5 7V5h14v2M12 5v14M9 19h6",
  hole: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM9 12h6",
};
const PAINTS = ["brush", "fill"];
// Apart in grey from the built-in fills, and from each other.
const NEW_COLOURS = ["#d9a8e0", "#f08f7a", "#8fd8d2", "#f2cf4d", "#9aa2ee", "#c98f5a"];

/** @param {MapModel} map */
export function toolbox(map) {
  const { settings } = map;
  // A new terrain, to be taken in hand once kitgen has drawn its swatch.
  let added = "";
  const tools = /** @type {const} */ ([
    ["select", "Select", "v", selectTool(map), true],
    ["place", "Place", "p", placeTool(map), true],
    ["zone", "Zone", "z", zoneTool(map), true],
    ["brush", "Brush", "b", brush(map, false), false],
    ["fill", "Fill", "f", fill(map), false],
    ["erase", "Erase", "e", brush(map, true), false],
    ["line", "Line", "l", lineTool(map), false],
    ["name", "Name", "n", nameTool(map), false],
    ["hole", "Leave out", "x", leaveOut(map), false],
  ]).map(([id, label, key, tool, suitsAll]) => {
    const title = `${label} (${key.toUpperCase()})`;
    const about = { type: "button", title, "aria-keyshortcuts": key, onclick: () => take(id) };
    const element = html("button", about, symbol({ strokes: STROKES[id] }), label);
    return { id, key, tool, suitsAll, element };
  });
  const offered = () => tools.filter(({ suitsAll }) => suitsAll || map.view?.palette);
  const inHand = () => offered().find(({ id }) => id === settings.tool) ?? tools[0];

  /** @param {string} tool */
  function take(tool, terrain = map.terrain?.key) {
    const selected = PAINTS.includes(tool) ? [...map.path, "terrain", terrain] : settings.selected;
    map.choose({ tool, terrain, selected });
  }

  /** @param {string} key */
  const takeTerrain = (key) => take(settings.tool === "fill" ? "fill" : "brush", key);

  async function addTerrain() {
    const title = await askText("A terrain of your own", "Its name", { action: "Add" });
    if (!title) return;
    const { letters = [], terrains = [] } = map.view?.palette ?? {};
    const taken = terrains.map(({ key }) => key);
    const letter = [...title.toLowerCase(), ...letters].find((each) => letters.includes(each));
    const key = letter ?? (await get("forms/id", { title, taken })).id;
    const colour = NEW_COLOURS.find((each) => !terrains.some(({ fill }) => fill === each));
    const value = { title, colour: colour ?? NEW_COLOURS[0] };
    const edits = [{ op: "set", path: [...map.path, "terrain", key], value }];
    added = key;
    await map.save(`Add ${title}`, {}, () => edits);
  }

  /** @param {string} label */
  function swatches(label) {
    const element = html("div", { class: "map-swatches", role: "group", "aria-label": label });
    const buttonsFor = keptByKey(() =>
      html("button", { type: "button" }, html("img", { alt: "" }), html("span")),
    );
    /** @param {{key: string, title: string, swatch: string}[]} items @param {string | false} chosen @param {(key: string) => void} choose */
    const show = (items, chosen, choose) => {
      const buttons = buttonsFor(items.map(({ key }) => key));
      items.forEach(({ key, title, swatch }, index) => {
        const [picture, name] = buttons[index].children;
        if (picture.getAttribute("src") !== swatch) picture.setAttribute("src", swatch);
        if (name.textContent !== title) name.textContent = title;
        buttons[index].ariaPressed = String(key === chosen);
        buttons[index].onclick = () => choose(key);
      });
      refill(element, buttons);
    };
    return { element, show };
  }

  const [terrains, lines] = [swatches("Terrain"), swatches("Lines")];
  const width = segments(
    "Brush size",
    [
      ["small", "One cell"],
      ["wide", "Wide"],
    ],
    (size) => map.choose({ isWide: size === "wide" }),
  );
  const way = segments(
    "How the line runs",
    [
      ["along", "Along sides"],
      ["through", "Through cells"],
      ["around", "Round cells"],
    ],
    (chosen) => map.choose({ way: chosen }),
  );
  const adder = button("Your own…", addTerrain, { symbol: "add", kind: "quiet" });
  const palette = html(
    "div",
    {},
    html("h3", {}, "Terrain"),
    terrains.element,
    adder,
    html("h3", {}, "Lines"),
    lines.element,
  );
  const buttons = tools.map(({ element }) => element);
  const element = html(
    "section",
    { class: "panel map-toolbox", "aria-label": "Tools" },
    html("div", { class: "map-tools" }, buttons),
    palette,
  );

  map.addEventListener("choice", () => {
    element.inert = !map.view;
    if (!map.view) return;
    const [own, { id }] = [map.view.palette, inHand()];
    for (const each of tools) {
      each.element.hidden = !offered().includes(each);
      each.element.ariaPressed = String(each.id === id);
    }
    palette.hidden = !own;
    width.element.hidden = id !== "brush" && id !== "erase";
    way.element.hidden = id !== "line" || map.isExtending;
    width.set(settings.isWide ? "wide" : "small");
    way.set(/** @type {"along"} */ (settings.way));
    if (!own) return;
    const fresh = own.terrains.find(({ key }) => key === added);
    if (fresh) {
      added = "";
      return takeTerrain(fresh.key);
    }
    terrains.show(own.terrains, PAINTS.includes(id) && map.terrain.key, takeTerrain);
    const kinds = Object.entries(own.lines).map(([key, swatch]) => {
      return { key, swatch, title: key[0].toUpperCase() + key.slice(1) };
    });
    lines.show(kinds, id === "line" && settings.line, (line) =>
      map.choose({ tool: "line", line, way: usualWay(line), selected: [] }),
    );
  });

  /** Whether it is a tool's letter. @param {string} letter */
  function takeKey(letter) {
    const found = offered().find(({ key }) => key === letter.toLowerCase());
    if (found) take(found.id);
    return Boolean(found);
  }
  return { element, options: [width.element, way.element], tool: () => inHand().tool, takeKey };
}
