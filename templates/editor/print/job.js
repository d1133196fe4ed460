// The dialog that follows a PDF or an export from its first stage to its download.

import { html } from "../../preview/elements.js";
import { button } from "../controls.js";
import { dialog } from "../dialogs.js";
import { get, post } from "../server.js";
import { problemEntry } from "../shell/problem_list.js";
import { symbol } from "../symbols.js";
import { question } from "./choices.js";
import { plain, plainProblems } from "./view.js";
import { capitalised, counted, cutsText, sheetsText } from "./wording.js";

/** @typedef {"PDF" | "draft" | "export" | "calibration page"} Product */
/** @typedef {{name: string, address: string, files: number}} Download */
/**
 * @typedef {object} Made
 * @property {string} folder
 * @property {[string, string][]} [lines] An export's report.
 * @property {number} [pages]
 * @property {Record<string, number>} [sheets]
 * @property {import("./view.js").Cuts} [cuts]
 * @property {string} [paper]
 * @property {string} [backs]
 * @property {string} [flip]
 */
/**
 * @typedef {object} Job
 * @property {"running" | "made" | "failed" | "cancelled"} state
 * @property {string[]} stages
 * @property {{product: Product}} about
 * @property {import("../checks.js").Problem[]} problems
 * @property {Made} [made]
 * @property {Download[]} [downloads]
 */
/** @typedef {(answer: null) => void} Close */

/** @param {Job} job @param {Close} close */
function problemList({ problems }, close) {
  const onclick = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("button") && close(null);
  const entries = plainProblems(problems).map(problemEntry);
  return entries.length > 0 && html("ul", { class: "problem-list", onclick }, entries);
}

/** @param {Made} made @returns {[string, string][]} */
function report({ lines, pages, sheets, cuts, paper, backs, flip, folder }) {
  const sides = backs === "duplex" ? `On both sides, flipped on the ${flip} edge` : "On one side";
  /** @type {[string, string][]} */
  const ofPdf = [
    ["Paper", [paper, pages && counted(pages, "page")].filter(Boolean).join(", ")],
    ["Print", sides],
    ["Takes", sheetsText(sheets ?? {})],
    ["Cutting", cuts ? cutsText(cuts) : ""],
  ];
  return [...(lines ?? ofPdf), ["Kept in", folder]];
}

/** @param {Download} download @param {string} label @param {string} kind */
function saveLink({ name, address }, label, kind = "") {
  const about = { class: `button ${kind}`, href: address, download: name };
  return html("a", about, symbol("download"), html("span", {}, label));
}

/** @param {Job} job @param {Made} made @param {Close} close */
function success(job, made, close) {
  const [main, ...others] = job.downloads ?? [];
  const { product } = job.about;
  const rows = report(made).filter(([, text]) => text);
  const isPdf = product !== "export" && main?.name.endsWith(".pdf");
  const opener = html(
    "a",
    { class: "button primary", href: main?.address, target: "_blank" },
    symbol("print"),
    html("span", {}, "Open the PDF"),
  );
  const download =
    main && `Download ${main.files > 1 ? `${main.files} files, as a zip` : main.name}`;
  return [
    html(
      "p",
      { class: "print-outcome", role: "alert" },
      symbol("done"),
      `The ${product} is ready${job.problems.length ? `, with ${counted(job.problems.length, "warning")}` : ""}.`,
    ),
    problemList(job, close),
    html(
      "dl",
      {},
      rows.map(([heading, text]) => [html("dt", {}, heading), html("dd", {}, plain(text))]),
    ),
    isPdf &&
      html(
        "p",
        { class: "print-advice" },
        "Print at ",
        html("b", {}, "100%"),
        " or ",
        html("b", {}, "Actual size"),
        ", never “Fit to page”. Try one sheet first, and measure its scale bar.",
      ),
    others.length > 0 &&
      html(
        "div",
        { class: "actions more" },
        others.map((each) => saveLink(each, each.name)),
      ),
    main &&
      html(
        "div",
        { class: "actions" },
        isPdf ? [saveLink(main, "Save the PDF"), opener] : saveLink(main, download, "primary"),
      ),
  ];
}

/** @param {Job} job @param {Close} close */
function failure(job, close) {
  const { product } = job.about;
  // A draft gets past faults in the game, but not past a full disk or a wrong choice.
  const canDraft =
    product === "PDF" && job.problems.every(({ code, file }) => file && code !== "not-written");
  const draft = () => {
    close(null);
    make("draft");
  };
  return [
    html(
      "p",
      { class: "print-outcome error", role: "alert" },
      symbol("error"),
      `The ${product} was not made.`,
    ),
    problemList(job, close),
    canDraft &&
      html(
        "p",
        { class: "hint" },
        "Choose an error to mend it. Or make a draft, in which each faulty piece is marked.",
      ),
    html(
      "div",
      { class: "actions" },
      canDraft && button("Make a draft", draft),
      button("Close", () => close(null), { kind: "primary" }),
    ),
  ];
}

/** Closing the dialog cancels the work. @param {Product} product */
async function follow(product) {
  const stages = html("ol", { class: "print-stages", "aria-live": "polite" });
  const body = html("div", { class: "print-job" });
  let isRunning = true;
  /** @type {Close} */
  let close = () => {};
  const closed = dialog(`Make the ${product}`, (closer) => {
    close = closer;
    body.append(
      html("progress", { "aria-label": `Making the ${product}` }),
      stages,
      html(
        "div",
        { class: "actions" },
        button("Cancel", () => close(null)),
      ),
    );
    return body;
  });
  closed.then(() => isRunning && post("print/cancel"));
  // A stray click beside it must not throw the work away.
  Object.assign(body.closest("dialog") ?? {}, { onpointerdown: null });
  try {
    /** @type {Job} */
    let job;
    do {
      job = await get("print/job", { stages: stages.children.length });
      const news = job.stages.slice(stages.children.length);
      stages.append(...news.map((stage) => html("li", {}, symbol("done"), capitalised(stage))));
      if (!body.isConnected) return;
    } while (job.state === "running");
    isRunning = false;
    if (job.state === "cancelled") return close(null);
    const parts = job.made ? success(job, job.made, close) : failure(job, close);
    body.replaceChildren(...parts.filter((part) => part instanceof Node));
    const main = body.querySelector(".primary");
    if (main instanceof HTMLElement) main.focus({ preventScroll: true });
  } catch (error) {
    isRunning = false;
    close(null);
    throw error;
  }
}

/** @param {Product} product */
export async function make(product) {
  const { target, flags } = question();
  const calibration = product === "calibration page";
  const body = {
    target,
    flags: { ...flags, draft: product === "draft" },
    calibration,
    about: { product },
  };
  await post("print/make", body);
  await follow(product);
}

/** Takes up work that was running when the page was reloaded. */
export async function resume() {
  /** @type {Partial<Job>} */
  const job = await get("print/job");
  if (job.state === "running" && job.about) await follow(job.about.product);
}
