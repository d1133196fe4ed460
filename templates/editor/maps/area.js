// The Maps area: paint terrain, draw rivers and roads, and place things, on the map as it prints.

import { html } from "../../preview/elements.js";
import { checks, problemsAt } from "../checks.js";
import { button, emptyState, isTyping, symbolButton } from "../controls.js";
import { entryChooser } from "../entry_chooser.js";
import { mapWithSheet, reveal } from "../navigation.js";
import { get } from "../server.js";
import { state } from "../store.js";
import { MapCanvas } from "./canvas.js";
import { inspector } from "./inspector.js";
import { MapModel } from "./model.js";
import { askNewMap } from "./size_dialogs.js";
import { toolbox } from "./toolbox.js";

/** @param {HTMLElement} root @returns {import("../navigation.js").Area} */
export function open(root) {
  const map = new MapModel();
  let [asked, shownId, fault] = [0, "", ""];
  const chooser = entryChooser("maps", "map", map.settings, {
    async askNew() {
      const wanted = await askNewMap();
      if (wanted) map.choose({ tool: "grid" in wanted.keys ? "brush" : "place" });
      return wanted;
    },
    onChoose: () => {
      map.choose({ selected: [] });
      return refresh();
    },
  });
  const tools = toolbox(map);
  const share = html("span");
  const canvas = new MapCanvas(map, tools.tool, (now) => {
    share.textContent = `${Math.round(now * 100)}%`;
  });
  const { camera } = canvas;
  const panel = inspector(
    map,
    ({ handles }) => handles[0] && camera.follow(handles[0]),
    () => canvas.element.focus(),
  );
  const advice = html("p", { class: "hint" });
  const done = button("Done", () => map.choose({}), { symbol: "done" });
  const keys = html(
    "p",
    { class: "map-key-help" },
    "Arrows move · Space clicks · Shift and arrows drag",
    html("span", {}, " · R picks a side"),
  );
  const warning = html("button", { type: "button", class: "map-fault", hidden: true });
  const fitter = html(
    "button",
    {
      type: "button",
      class: "button quiet",
      title: "Fit the map (0)",
      onclick: () => camera.fit(),
    },
    share,
  );
  const zoom = html(
    "div",
    { class: "map-zoom" },
    symbolButton({ strokes: "M5 12h14" }, "Zoom out", () => camera.zoom(0.8)),
    fitter,
    symbolButton("add", "Zoom in", () => camera.zoom(1.25)),
  );
  const invitation = emptyState(
    "map",
    "No maps yet",
    "Paint a map of hexes or squares to play on, or show where things stand on an open table.",
    button("Make a map", chooser.add, { symbol: "add", kind: "primary" }),
  );
  const work = html(
    "div",
    { class: "map-work", hidden: true },
    html("div", { class: "toolbar" }, chooser.controls, html("span", { class: "gap" }), zoom),
    tools.element,
    html(
      "div",
      { class: "desk" },
      canvas.element,
      html("div", { class: "map-advice" }, advice, tools.options, done),
      html("div", { class: "map-foot" }, warning, canvas.readout, keys),
    ),
    panel.elements,
  );
  invitation.hidden = true;
  root.append(invitation, work);

  function showAdvice() {
    const problem = problemsAt(map.file, map.path, { within: true }).find(
      ({ severity }) => severity === "error",
    );
    advice.textContent = map.view ? tools.tool().advice() : "This map can't be drawn yet.";
    done.hidden = !map.isExtending;
    warning.textContent = problem?.message ?? fault;
    warning.hidden = !warning.textContent;
    warning.onclick = () => problem?.name && reveal(problem.name, problem.path ?? [], "maps");
  }
  map.addEventListener("choice", showAdvice);
  checks.addEventListener("change", showAdvice);

  root.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    if (defaultPrevented || ctrlKey || metaKey || altKey || isTyping(event)) return;
    const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[key];
    if (factor) camera.zoom(factor);
    else if (key === "0") camera.fit();
    else if (key === "Escape" && map.isExtending) map.choose({});
    else if (key === "Delete" && map.selected) map.remove(map.selected);
    else if (!tools.takeKey(key)) return;
    event.preventDefault();
  });

  async function refresh() {
    const own = ++asked;
    const written = await chooser.read();
    const [{ id }, { revision }] = [map.settings, state];
    [invitation.hidden, work.hidden] = [Boolean(written), !written];
    if (id !== shownId) {
      // Until the next map has come, a stroke would be meant for the last.
      map.awaited.clear();
      [map.view, canvas.element.hidden] = [null, true];
    } else if (written) panel.showForm();
    if (!written) return;
    const query = { id, known: map.view?.surfaceId };
    const view = await get("maps/map", query).catch((error) => ({ fault: error.message }));
    const putOnShow = view.picture && (await canvas.load(view));
    if (own !== asked) return;
    [shownId, fault] = [id, view.fault ?? ""];
    // While a fault lasts, the last picture stays, faded.
    canvas.element.hidden &&= !view.picture;
    canvas.element.inert = !view.picture;
    map.show(view.picture ? view : null, revision);
    putOnShow?.();
  }

  return {
    refresh,
    async reveal(name, path) {
      if (name !== map.file) {
        map.settings.id = (await mapWithSheet(name)) ?? map.settings.id;
        await refresh();
        return canvas.goTo(
          map.cells.all.find(({ row, column }) => row === path[0] && column === path[1]),
        );
      }
      if (path.length < 2) return;
      map.settings.id = String(path[1]);
      await refresh();
      panel.reveal(path);
      const [first] = map.selected?.handles ?? [];
      if (first) camera.follow(first);
    },
  };
}
