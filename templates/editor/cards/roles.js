// What kitgen may take a column for, in the user's words.

/** @type {Record<string, [name: string, help: string]>} */
const ROLES = {
  title: ["Title", "The printed name."],
  subtitle: ["Subtitle", "A line under the title."],
  text: ["Rules text", "Use **bold**, *italic* and icons such as :fire:."],
  count: ["Copies", "How many to print. A blank is 1, and 0 leaves it out."],
  icon: ["Icon", "An icon's name."],
  picture: ["Picture", "A picture's file. Drop one on a row."],
  colour: ["Colour", "A colour such as #cc0000."],
  rank: ["Rank", "A playing card's rank."],
  flavour: ["Flavour", "Words that are no rule, in italics."],
  layout: ["Layout", "The layout that draws this row."],
  id: ["Id, not printed", "Its name in steps and in the odds."],
  back: ["On the back", "The words or the picture on its own back."],
  back_title: ["Back's title", "The title on its own back."],
  back_picture: ["Back's picture", "The picture on its own back."],
  back_layout: ["Back's layout", "The layout that draws its back."],
  field: ["Value", "A built-in layout prints it with its label. Your own can place it anywhere."],
  left_off: ["Left off", "It isn't printed, unless a layout of your own asks for it."],
};

/** @param {import("./table.js").Column} column */
export function described({ role, remark }) {
  const [name, help] = ROLES[role] ?? [role, ""];
  return { name, help: `${help} ${remark}`.trim() };
}

/** Which picker a column's cells have, if any. @param {import("./table.js").Column} column */
export function pickerOf({ role, label }) {
  const kind = role.replace("back_", "");
  if (kind === "icon" || kind === "picture" || kind === "colour") return kind;
  // Layouts read such values by name: the second end of a two-way card, or a marker's back.
  const named = role === "field" && /^(?:back )?(icon|colou?r|picture)(?: 2)?$/i.exec(label);
  return named ? named[1].toLowerCase().replace("color", "colour") : "";
}
