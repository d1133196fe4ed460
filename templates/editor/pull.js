// Pulls a shared Google Sheet into the game's folder, when the user asks for it.

import { askText, notify } from "./dialogs.js";
import { get } from "./server.js";
import { command, file, state, valueAt } from "./store.js";

export const LINK_LABEL = "Its address. The sheet must be shared with “Anyone with the link”.";

/**
 * Pulls a deck's sheet, or with no id, makes a new deck of one. The deck's id, or null.
 * @param {string} section @param {string} [id] @returns {Promise<string | null>}
 */
export async function pullSheet(section, id = "") {
  const from = valueAt((await file(state.scenario ?? "")).tree, [section, id, "from"]);
  const name = /\.csv$/i.test(from) ? from : "";
  const value = (await get("pull/links"))[name] ?? "";
  const link = await askText("Pull a Google Sheet", LINK_LABEL, { value, action: "Pull" });
  if (!link) return null;
  notify("Asking Google Sheets…");
  const answer = await command("pull", { section, id, name, link });
  if (answer) notify(answer.report);
  return answer?.id ?? null;
}
