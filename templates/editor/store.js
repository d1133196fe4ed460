// The page's knowledge of the game's files, and its one queue of changes to them.
//
// Each change goes with the versions of the files that were on show when it was made. If another
// program or tab has written since, it is refused, so nothing is ever overwritten unseen.

import { followChanges } from "../preview/changes.js";
import { get, post, Refusal, request, upload, useGame } from "./server.js";

/** @typedef {readonly (string | number)[]} KeyPath */
/** @typedef {any} Tree What is written in a file: objects, arrays, strings and null. */
/** @typedef {{op: string, path?: KeyPath, value?: unknown, [more: string]: unknown}} Edit */
/**
 * @typedef {object} State
 * @property {string} game Its id while it is open. Empty, on the start screen.
 * @property {string} folder
 * @property {string | null} scenario Its file's name. A PDF or a folder of pictures has none.
 * @property {number} revision
 * @property {Record<string, string>} versions
 * @property {string} undo
 * @property {string} redo
 */
/**
 * @typedef {object} Change
 * @property {Record<string, Edit[]>} [edits] By file.
 * @property {Record<string, string>} [create] The text of new files, by name.
 * @property {string} [merge] Changes in a row with the same key are one step of undo.
 */

/** @type {State} */
export const state = {
  game: "",
  folder: "",
  scenario: null,
  revision: 0,
  versions: {},
  undo: "",
  redo: "",
};

/**
 * "state" when `state` or `isSaving` changes; "files" after the page has shown a change of the
 * files; "refused", with a Refusal and any text that was not saved.
 */
export const events = new EventTarget();

/** @type {Record<string, string>} */
let seen = {};
/** @type {Map<string, Promise<{name: string, version: string, tree: Tree}>>} */
const files = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let unsaved = 0;
// Counts refusals. The changes that wait behind a refused one were built on it, and go with it.
let refusals = 0;
let lastRefusal = "";
let wasRefused = false;
// Counts this page's own writes, and notes the last that touched each file.
let writesDone = 0;
/** @type {Record<string, number>} */
const writtenAt = {};
/** @type {{change: Change, done: Promise<boolean>} | null} */
let waiting = null;
/** @type {() => Promise<unknown>} */
let show = async () => {};
let showing = false;
let mustShow = false;

export const isSaving = () => unsaved > 0;

/** Whether the last change was refused. */
export const isRefused = () => wasRefused;

/** Whether what is being shown is the last word: no change is on its way, or still to be shown. */
export const isSettled = () => !unsaved && !mustShow;

/** The value at a path, or undefined. @param {Tree} tree @param {KeyPath} path @returns {Tree} */
export function valueAt(tree, path) {
  const step = (/** @type {Tree} */ node, /** @type {string | number} */ key) =>
    node && typeof node === "object" && Object.hasOwn(node, key) ? node[key] : undefined;
  return path.reduce(step, tree);
}

/** A text file as it is written, after every change that has been made. @param {string} name */
export function file(name) {
  const known = files.get(name);
  if (known) return known;
  const read = inTurn(async () => {
    const answer = await get("file", { name });
    seen[name] ??= answer.version;
    return answer;
  });
  read.catch(() => files.delete(name));
  files.set(name, read);
  return read;
}

/**
 * Edits one file. It never throws: a refusal is shown to the user, and the answer is false.
 * @param {string} label For undo, such as "Move title".
 * @param {string} name @param {Edit[]} edits @param {{merge?: string}} [options]
 */
export function edit(label, name, edits, { merge = "" } = {}) {
  return change(label, { edits: { [name]: edits }, merge });
}

/** As `edit`, for several files or new ones. @param {string} label @param {Change} wanted */
export function change(label, wanted) {
  for (const name in { ...wanted.edits, ...wanted.create }) files.delete(name);
  // Keystrokes that come faster than they are saved go together.
  if (waiting?.change.edits && wanted.merge && waiting.change.merge === wanted.merge) {
    const { edits } = waiting.change;
    for (const [name, more] of Object.entries(wanted.edits ?? {})) {
      edits[name] = [...(edits[name] ?? []), ...more];
    }
    waiting.change.create = { ...waiting.change.create, ...wanted.create };
    return waiting.done;
  }
  const own = structuredClone(wanted);
  const send = (/** @type {object} */ versions) => post("edit", { label, ...own, ...versions });
  const done = write(send, () => typedText(own), own).then(Boolean);
  waiting = { change: own, done };
  return done;
}

/**
 * Has a route of the area's own make a change. Its answer, or null if it was refused.
 * @param {string} route It answers with `session.change(...)`. @param {object} body
 */
export function command(route, body) {
  files.clear();
  const typed = () => String(Reflect.get(body, "text") ?? "");
  return write((versions) => post(route, { ...body, ...versions }), typed);
}

/**
 * Saves a picture in the game's folder. Its name there, or null if it was refused.
 * @param {File} picture @returns {Promise<string | null>}
 */
export async function addPicture(picture) {
  return (await write(() => upload("picture", picture, { name: picture.name })))?.name ?? null;
}

/** The label of the step that was taken, if any. @param {"undo" | "redo"} way */
export async function step(way) {
  return /** @type {string} */ ((await write(() => post(way)))?.label ?? "");
}

/**
 * A view's own settings, which outlast a reload. Assigning to one of its keys saves it.
 * @template {object} T @param {string} key @param {T} defaults @returns {T}
 */
export function remember(key, defaults) {
  const place = `${state.folder} ${key}`;
  const values = { ...defaults, ...JSON.parse(sessionStorage.getItem(place) ?? "{}") };
  return new Proxy(values, {
    set(target, name, value) {
      target[name] = value;
      sessionStorage.setItem(place, JSON.stringify(target));
      return true;
    },
  });
}

/** Takes kitgen's word for how the files now are. @param {State} now */
export function update(now) {
  if (state.game !== now.game) return location.reload();
  if (now.revision < state.revision) return;
  const changed = now.revision !== state.revision;
  for (const name of files.keys()) {
    if (state.versions[name] !== now.versions[name]) files.delete(name);
  }
  Object.assign(state, now);
  seen = { ...now.versions, ...seen };
  events.dispatchEvent(new Event("state"));
  if (changed) showFiles();
}

/** Opens the game. @param {() => Promise<unknown>} shower Brings the page up to date. */
export async function start(shower) {
  Object.assign(state, await get("state"));
  useGame(state.game);
  seen = { ...state.versions };
  show = shower;
}

/** Hears of each change of the files from now on, whoever makes it. */
export function followFiles() {
  followChanges(
    async (since, signal) => (await (await request("change", { since }, { signal })).json()).count,
    // Behind any change of this page's own, which may be what this one is.
    () => inTurn(async () => update(await get("state"))).catch(refused),
  );
}

async function showFiles() {
  mustShow = true;
  if (showing) return;
  showing = true;
  while (mustShow) {
    mustShow = false;
    const before = { ...seen };
    const versions = { ...state.versions };
    const writes = writesDone;
    await show().catch(refused);
    // Only now are others' changes on show, so only now may this page build on them.
    for (const name in versions) {
      const isOwn = (writtenAt[name] ?? 0) > writes;
      if (!isOwn && versions[name] !== before[name]) seen[name] = versions[name];
    }
    events.dispatchEvent(new Event("files"));
  }
  showing = false;
}

/**
 * @param {(versions: {seen: Record<string, string>}) => Promise<any>} send
 * @param {() => string} [typed] @param {Change} [own]
 */
function write(send, typed = () => "", own = undefined) {
  const [refusalsThen, seenThen, writesThen] = [refusals, { ...seen }, writesDone];
  waiting = null;
  unsaved++;
  events.dispatchEvent(new Event("state"));
  return inTurn(async () => {
    if (waiting?.change === own) waiting = null;
    try {
      if (refusals !== refusalsThen) throw new Refusal(lastRefusal, 409);
      // What was on show when it was made, and what this page has itself written since.
      const ownSince = Object.entries(seen).filter(
        ([name]) => !(name in seenThen) || writtenAt[name] > writesThen,
      );
      const answer = await send({ seen: { ...seenThen, ...Object.fromEntries(ownSince) } });
      writesDone++;
      wasRefused = false;
      for (const name in answer.written) writtenAt[name] = writesDone;
      Object.assign(seen, answer.written);
      unsaved--;
      update(answer.state);
      return answer;
    } catch (error) {
      refusals++;
      wasRefused = true;
      unsaved--;
      waiting = null;
      files.clear();
      refused(error, typed());
      await get("state").then(update, () => {});
      events.dispatchEvent(new Event("state"));
      showFiles();
      return null;
    }
  });
}

/** @param {unknown} error */
function refused(error, text = "") {
  if (!(error instanceof Refusal)) console.error(error);
  lastRefusal = error instanceof Error ? error.message : String(error);
  events.dispatchEvent(new CustomEvent("refused", { detail: { message: lastRefusal, text } }));
}

/** @param {Change} wanted */
function typedText({ edits = {} }) {
  const last = Object.values(edits).flat().at(-1)?.value;
  return typeof last === "string" ? last : "";
}

/** @template T @param {() => Promise<T>} job @returns {Promise<T>} */
function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}
