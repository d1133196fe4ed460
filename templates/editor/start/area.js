// The start screen: a game to open, one to copy, or files to make one from.

import { html } from "../../preview/elements.js";
import { acceptFiles, button } from "../controls.js";
import { askText, notify } from "../dialogs.js";
import { LINK_LABEL } from "../pull.js";
import { get, post, request } from "../server.js";
import { symbol } from "../symbols.js";
import { droppedFiles, gameFrom } from "./dropped.js";

/** @typedef {{name: string, title: string, game?: string, story?: string}} Offer */

/** @param {HTMLElement} root @returns {import("../navigation.js").Area} */
export function open(root) {
  const lists = html("div");

  /** @param {() => Promise<any>} make Its answer is null if no game was opened. */
  async function start(make) {
    if (root.ariaBusy === "true") return;
    root.ariaBusy = "true";
    try {
      const opened = await make();
      if (opened?.note) sessionStorage.setItem("note", opened.note);
      if (opened) return location.reload();
    } catch (error) {
      notify(error instanceof Error ? error.message : String(error), { fault: true });
    }
    root.ariaBusy = "false";
  }

  /** @param {object} source @param {string} [value] */
  async function named(source, value = "") {
    const title = await askText("Start a game", "What is it called?", { value, action: "Start" });
    return title && post("start/new", { ...source, title });
  }

  async function fromLink() {
    const link = await askText("Start from a Google Sheet", LINK_LABEL, { action: "Next" });
    return link && named({ link });
  }

  /** @param {Offer} offer */
  function tile({ name, title, game, story }) {
    const picture = html("img", { alt: "", "data-name": name });
    const onclick = () => start(() => named({ model: name }, title));
    const text = html("span", {}, game ? `For ${game}` : story);
    return html(
      "button",
      { type: "button", class: "start-tile", onclick },
      html("div", {}, picture),
      html("b", {}, title),
      text,
    );
  }

  /** @type {HTMLInputElement} */
  const chooser = html("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange() {
      const files = [...(chooser.files ?? [])].map((file) => ({ name: file.name, file }));
      chooser.value = "";
      if (files.length) start(() => gameFrom(files));
    },
  });
  const blank = () => start(() => named({}));
  const home = html("p", { class: "hint" });
  const ways = html(
    "div",
    { class: "start-ways" },
    html(
      "div",
      {},
      symbol("cards"),
      html("h2", {}, "From nothing"),
      html("p", {}, "Add cards, maps and rules as you go."),
      button("New game", blank, { kind: "primary", symbol: "add" }),
    ),
    html(
      "div",
      { class: "start-drop" },
      symbol("download"),
      html("h2", {}, "From what you have"),
      html("p", {}, "Drop a spreadsheet, a PDF of cards, pictures or a whole folder here."),
      html(
        "div",
        { class: "actions" },
        button("Choose files…", () => chooser.click()),
        button("Google Sheet…", () => start(fromLink)),
      ),
      chooser,
    ),
  );
  const logo = html("img", { src: "/editor/shell/logo.svg", alt: "" });
  const heading = html(
    "header",
    {},
    logo,
    html("div", {}, html("h1", {}, "Make a game, and print it"), home),
  );
  root.append(
    html("div", { class: "desk" }, html("div", { class: "start" }, heading, ways, lists)),
  );
  acceptFiles(root, (_, { dataTransfer }) => {
    const reading = dataTransfer && droppedFiles(dataTransfer);
    if (reading) start(() => reading.then(({ files, folder }) => gameFrom(files, folder)));
  });

  /** @param {string} title @param {string} kind @param {HTMLElement[]} items */
  const group = (title, kind, items) =>
    items.length ? [html("h2", {}, title), html("div", { class: kind }, items)] : [];

  async function refresh() {
    if (lists.childElementCount) return;
    /** @type {{home: string, own: Offer[], starters: Offer[], kits: Offer[]}} */
    const offers = await get("start/offers");
    home.textContent = `Each game gets a folder of plain files in ${offers.home}`;
    const own = offers.own.map(({ name, title }) =>
      button(title, () => start(() => post("start/open", { name })), { symbol: "cards" }),
    );
    lists.replaceChildren(
      ...group("Carry on with", "start-own", own),
      ...group("Copy a complete game", "start-tiles", offers.starters.map(tile)),
      ...group("Copy a scenario for a game that you own", "start-tiles", offers.kits.map(tile)),
    );
    drawPictures();
  }

  // One at a time, so that a click never waits behind them.
  async function drawPictures() {
    for (const picture of lists.querySelectorAll("img")) {
      while (root.ariaBusy === "true" || root.hidden)
        await new Promise((resume) => setTimeout(resume, 300));
      const answer = await request("start/picture", { name: picture.dataset.name }).catch(
        () => null,
      );
      if (answer) picture.src = URL.createObjectURL(await answer.blob());
    }
  }
  return { refresh };
}
