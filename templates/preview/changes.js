// Hears of changes to the files. A browser makes only six connections to a server, so just one of
// its tabs waits for news, and passes it on to the rest.

const NAME = "kitgen-changes";

/**
 * @param {(since: number, signal: AbortSignal) => Promise<number>} wait Gives the files' revision,
 *   once it is not `since`.
 * @param {(revision: number) => void} onChange The revision is 0 if the server has gone.
 */
export function followChanges(wait, onChange) {
  const otherTabs = new BroadcastChannel(NAME);
  let known = -1;

  /** @param {number} revision */
  function hear(revision) {
    if (revision === known) return;
    known = revision;
    onChange(revision);
  }

  /** @param {AbortSignal} signal */
  async function listen(signal) {
    while (!signal.aborted) {
      const revision = await wait(known, signal).catch(() => 0);
      if (signal.aborted) return;
      otherTabs.postMessage(revision);
      hear(revision);
      if (!revision) await new Promise((resume) => setTimeout(resume, 1000));
    }
  }

  let turn = new AbortController();
  /** @param {boolean} steal Whether to take over now: a tab out of sight may be put to sleep. */
  function volunteer(steal) {
    turn.abort();
    turn = new AbortController();
    const { signal } = turn;
    navigator.locks
      .request(NAME, steal ? { steal } : { signal }, () => listen(signal))
      .catch(() => signal.aborted || volunteer(false));
  }

  otherTabs.onmessage = ({ data }) => hear(data);
  document.addEventListener("visibilitychange", () => document.hidden || volunteer(true));
  volunteer(true);
}
