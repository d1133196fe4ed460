// The Layouts area: a face on a canvas, between its layers and the keys of what is selected.

import { html } from "../../preview/elements.js";
import { acceptFiles, button, emptyState } from "../controls.js";
import { menu } from "../dialogs.js";
import { goTo } from "../navigation.js";
import { get } from "../server.js";
import { addPicture, state } from "../store.js";
import { aboutLayout } from "./about_layout.js";
import { adder } from "./adding.js";
import { Canvas } from "./canvas.js";
import { Commands } from "./commands.js";
import { inspector } from "./inspector.js";
import { layerList } from "./layers.js";
import { Model } from "./model.js";
import { followPointer } from "./pointer.js";
import { followKeys } from "./shortcuts.js";
import { stackOffer } from "./stack_offer.js";
import { faceBar, viewBar } from "./toolbars.js";

/** @type {import("./types.js").Schema} */
const schema = await get("layouts/keys");

/** @param {HTMLElement} root @returns {import("../navigation.js").Area} */
export function open(root) {
  const model = new Model();
  const [canvas, commands] = [new Canvas(model), new Commands(model)];
  const [keys, about, offer] = [
    inspector(commands, schema),
    aboutLayout(model),
    stackOffer(canvas),
  ];
  const edit = () => model.selection.length && keys.focus();
  const adding = adder(model, schema, edit);
  followPointer(canvas, {
    offerToFree: offer.show,
    edit,
    showMenu: (at) => menu(at, commands.menuItems),
  });
  followKeys(root, canvas, commands, edit);
  acceptFiles(canvas.element, async ([file], event) => {
    const [at, name] = [canvas.onFace(event), await addPicture(file)];
    if (name) await adding.addPicture(name, at);
  });

  const bar = faceBar(commands, about.chooser);
  const nothing = html("div", { class: "nothing" });
  const parts = [
    html(
      "div",
      { class: "panel boxes" },
      html("h3", {}, "Add"),
      adding.element,
      html("h3", {}, "Layers", html("small", {}, "back to front")),
      layerList(canvas, commands),
    ),
    html("div", { class: "desk" }, canvas.element, offer.element, viewBar(canvas)),
    html("div", { class: "panel details" }, about.element, keys.element),
  ];
  root.append(bar, ...parts, nothing);
  model.on(["view"], () => {
    const { face, sets, fault = "" } = model.view;
    for (const part of parts) part.hidden = !face;
    [bar.hidden, nothing.hidden] = [!sets.length, Boolean(face)];
    const toCards = button("Go to Cards", () => goTo("cards"), { kind: "primary" });
    if (!face)
      nothing.replaceChildren(emptyState("layout", "There is nothing to lay out", fault, toCards));
  });

  return {
    refresh: () => model.load(),
    async reveal(file, path) {
      const isScenario = file === state.scenario;
      if (isScenario && path[0] !== "layouts") {
        await model.goTo({ set: String(path[1]), number: Number(path[3]) || 0, side: "front" });
        return;
      }
      const { layout } = model.view;
      if (isScenario ? layout?.name !== path[1] : layout?.file !== file) {
        await model.goTo(await get("layouts/using", { file, name: isScenario ? path[1] : "" }));
      }
      const [box, key] = path.slice(path.lastIndexOf("boxes") + 1).map(String);
      if (!model.layers.has(box)) return;
      model.select([box]);
      if (key) keys.focus(key);
    },
  };
}
