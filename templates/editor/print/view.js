// What kitgen says of the choices: first the sheets, then the documents and the slower checks.

import { tell } from "../checks.js";
import { post } from "../server.js";
import { state } from "../store.js";
import { applies, choose, listOf, question } from "./choices.js";
import { inPlainWords } from "./wording.js";

/** @typedef {import("../checks.js").Problem} Problem */
/** @typedef {import("../../preview/pages.js").Page} Page */
/** @typedef {{id: string, title: string, count: number, pieces: Record<string, string>}} Component */
/** @typedef {{straight: number, outlines: number, holes: number}} Cuts */
/** @typedef {{part: number, parts: number}} Paging */
/**
 * @typedef {object} View
 * @property {{flag: string, message: string}} [fault] A choice can't be used. The rest is older.
 * @property {Problem[]} problems
 * @property {string[]} [notes] How the files were understood.
 * @property {string[]} [guesses] Pictures of where kitgen takes the cards to be.
 * @property {import("../../preview/choices.js").Kit} [kit]
 * @property {Component[]} [components]
 * @property {string[]} [only]
 * @property {Record<string, string>} [usual] What applies, of some flags that weren't given.
 * @property {Paging & {items: Page[]}} [sheets]
 * @property {Paging & {items: (import("../../preview/piece.js").Piece & {copies: number})[]}} [pieces]
 * @property {{sheets: Record<string, number>, cuts: Cuts}} [takes]
 * @property {boolean} [has_documents]
 * @property {Page[]} [booklet]
 * @property {string} [advice]
 * @property {"sheets" | "documents"} [awaited]
 */

const ASKER = crypto.randomUUID();
// A run of choices starts only one slow check.
const DOCUMENTS_AFTER = 400;

/** @param {string} message */
export const plain = (message) => inPlainWords(message, applies);

/** @param {Problem[]} problems */
export const plainProblems = (problems) =>
  problems.map((problem) => ({ ...problem, message: plain(problem.message) }));

/** A variant, param or component may have been renamed since it was chosen. @param {View} view */
function forgetWhatIsGone({ kit, only = listOf("only") }) {
  if (!kit) return;
  const has = (/** @type {{id: string}[]} */ list) => (/** @type {string} */ name) =>
    list.some(({ id }) => id === name.split("=")[0]);
  const numbers = listOf("numbers").filter(has(kit.params));
  const kept = { only, numbers, variants: listOf("variants").filter(has(kit.variants)) };
  if (Object.entries(kept).some(([name, list]) => list.length < listOf(name).length)) choose(kept);
}

/**
 * @param {(view: View) => unknown} show
 * @returns {(part: number) => Promise<void>} Asks again, unless nothing has changed.
 */
export function followChoices(show) {
  /** @type {View} */
  let view = { problems: [] };
  let [latest, latestChoices] = ["", ""];
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** @type {{booklet: Page[], problems: Problem[], advice: string} | undefined} */
  let documents;

  /** @param {View} next */
  const update = (next) => {
    view = next;
    show(view);
  };

  /** @param {string} key @param {object} body */
  async function addDocuments(key, body) {
    while (!documents) {
      await new Promise((resume) => setTimeout(resume, DOCUMENTS_AFTER));
      if (key !== latest) return;
      const found = await post("print/documents", { ...body, asker: ASKER });
      if (key !== latest) return;
      if (found.problems) documents = found;
    }
    const known = new Set(view.problems.map(({ message }) => message));
    const more = plainProblems(documents.problems).filter(({ message }) => !known.has(message));
    update({ ...view, ...documents, problems: [...view.problems, ...more], awaited: undefined });
  }

  /** @param {string} key @param {object} body */
  async function ask(key, body) {
    if (key !== latest) return;
    /** @type {View} */
    const answer = await post("print/view", body);
    if (key !== latest) return;
    if (answer.fault) {
      return update({
        ...view,
        kit: answer.kit ?? view.kit,
        fault: answer.fault,
        awaited: undefined,
      });
    }
    const problems = plainProblems(answer.problems);
    const booklet = answer.has_documents ? view.booklet : [];
    const awaited = answer.has_documents ? "documents" : undefined;
    update({ kit: view.kit, ...answer, problems, booklet, awaited });
    if (!state.scenario) tell({ problems, title: answer.kit?.title ?? "", isCurrent: true });
    forgetWhatIsGone(answer);
    if (awaited) addDocuments(key, body);
  }

  return async (part) => {
    const body = { ...question(), part };
    const choicesNow = JSON.stringify([question(), state.revision]);
    const key = `${choicesNow} ${part}`;
    if (key === latest) return;
    if (choicesNow !== latestChoices) documents = undefined;
    [latest, latestChoices] = [key, choicesNow];
    update({ ...view, awaited: "sheets" });
    const asked = queue.then(() => ask(key, body));
    queue = asked.catch(() => {
      latest = "";
    });
    await asked;
  };
}
