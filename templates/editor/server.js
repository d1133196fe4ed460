// Asks kitgen, with the token that it gave this page.

/** @typedef {Record<string, string | number | boolean | readonly string[] | undefined>} Query */

const STOPPED = "kitgen has stopped, so nothing can be saved. Run kitgen edit again to carry on.";

// It is kept for this address alone, so that a reload or a second tab works too.
const tokenInAddress = () => new URLSearchParams(location.hash.slice(1)).get("token");
const given = tokenInAddress();
if (given) {
  localStorage.setItem("token", given);
  history.replaceState(null, "", "/");
}
// A new run's address, pasted over the last one's, differs too little for the browser to load it.
addEventListener("hashchange", () => tokenInAddress() && location.reload());

let game = "";

/** What kitgen would not do, with its reason for the user. A `status` of 0 is no answer at all. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Later requests are for this game alone. @param {string} id */
export function useGame(id) {
  game = id;
}

/** @param {string} route @param {Query} query @param {RequestInit} [options] */
export async function request(route, query, options = {}) {
  const search = new URLSearchParams({ game });
  for (const [key, value] of Object.entries(query)) {
    for (const each of [value ?? []].flat()) search.append(key, String(each));
  }
  const headers = { "X-Kitgen-Token": localStorage.getItem("token") ?? "" };
  const response = await fetch(`/api/${route}?${search}`, { ...options, headers }).catch(() => {
    throw new Refusal(STOPPED, 0);
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(error, response.status);
}

/** @param {string} route @param {Query} [query] @returns {Promise<any>} */
export async function get(route, query = {}) {
  return (await request(route, query)).json();
}

/**
 * To change the game's files, use `edit` or `command` of store.js instead.
 * @param {string} route @param {object} [body] @returns {Promise<any>}
 */
export async function post(route, body = {}) {
  return (await request(route, {}, { method: "POST", body: JSON.stringify(body) })).json();
}

/** @param {string} route @param {Blob} file @param {Query} [query] @returns {Promise<any>} */
export async function upload(route, file, query = {}) {
  if (file.size > 200e6) throw new Refusal("That file is over 200 MB. Make it smaller.", 413);
  return (await request(route, query, { method: "POST", body: file })).json();
}
