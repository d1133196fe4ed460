// What the user has chosen. It is kept in the address, so each tab has its own, over a reload too.

/**
 * @typedef {object} Choices
 * @property {Record<string, number>} numbers The params that the user has set.
 * @property {string[]} variants
 */

const TABS = /** @type {const} */ (["pieces", "sheets", "booklet", "odds", "dials"]);
/** @typedef {(typeof TABS)[number]} Tab */

/** @param {string | null | undefined} name */
export const tabNamed = (name) => TABS.find((tab) => tab === name) ?? "pieces";

const saved = new URLSearchParams(location.hash.slice(1));

/** Whether the address holds no settings, so that those of the command apply. */
export const isFirstVisit = !saved.has("tab");

export const settings = {
  tab: tabNamed(saved.get("tab")),
  part: Math.trunc(Number(saved.get("part"))) || 0,
  search: saved.get("search") ?? "",
  onlyFaulty: saved.has("faulty"),
  /** @type {Choices["numbers"]} */
  numbers: Object.fromEntries(
    saved
      .getAll("set")
      .map((pair) => [pair.split("=")[0], Number(pair.split("=")[1])])
      .filter(([, value]) => Number.isSafeInteger(value)),
  ),
  variants: saved.getAll("variant"),
  show: isFirstVisit ? ["backs"] : saved.getAll("show"),
  zoom: saved.get("zoom") ?? "1",
};

/** The settings that the server needs to know. */
export function question() {
  const query = new URLSearchParams({ tab: settings.tab });
  if (settings.part) query.set("part", String(settings.part));
  if (settings.search) query.set("search", settings.search);
  if (settings.onlyFaulty) query.set("faulty", "yes");
  for (const [id, value] of Object.entries(settings.numbers)) query.append("set", `${id}=${value}`);
  for (const id of settings.variants) query.append("variant", id);
  return query;
}

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  const query = question();
  for (const name of settings.show) query.append("show", name);
  if (settings.zoom !== "1") query.set("zoom", settings.zoom);
  history.replaceState(null, "", `#${query}`);
}
