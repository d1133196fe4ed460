// Changes that are on show before kitgen has drawn them, so that a click never waits.

import { state } from "./store.js";

/** @template Change */
export class AwaitedChanges {
  /** @type {Map<Change, number>} Each with the revision of the files that has it. */
  #revisions = new Map();
  #drawn = 0;
  #show;

  /** @param {() => unknown} show Called when one comes, or goes without a new drawing. */
  constructor(show) {
    this.#show = show;
  }

  /** Oldest first. */
  get all() {
    return [...this.#revisions.keys()];
  }

  /** @template T @param {Change} change @param {Promise<T>} saving Falsy, if it is refused. */
  async add(change, saving) {
    this.#revisions.set(change, Infinity);
    this.#show();
    const answer = await saving;
    if (this.#revisions.has(change)) this.#revisions.set(change, answer ? state.revision : 0);
    this.drawnAt(this.#drawn);
    this.#show();
    return answer;
  }

  /** Forgets those that a drawing has. @param {number} revision As it was when that was asked for. */
  drawnAt(revision) {
    this.#drawn = revision;
    for (const [change, own] of this.#revisions) {
      if (own <= revision) this.#revisions.delete(change);
    }
  }

  clear() {
    this.#revisions.clear();
  }
}
