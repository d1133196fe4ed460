// Plain words for the commands' flags. A flag that isn't here goes by its own name and help.

/**
 * @typedef {object} Wording
 * @property {string} label
 * @property {string} [hint]
 * @property {string} [example] What an empty field shows.
 * @property {string} [needs] The flag without which it means nothing.
 * @property {string} [unset] The name of the choice that leaves it to kitgen.
 * @property {Record<string, [string, string?]>} [options] Each choice's name, and its hint.
 */

const FOUND = "As found";

/** @type {Record<string, Wording | undefined>} */
export const WORDING = {
  paper: { label: "Paper" },
  backs: {
    label: "Backs",
    options: {
      duplex: ["Print on both sides", "Each back lands behind its front."],
      fold: ["Fold and glue", "For a one-sided printer, or thick card."],
      none: ["Fronts only", "For sleeves, and for trials."],
    },
  },
  ink: { label: "Ink", options: { full: ["Colour"], grey: ["Grey"], low: ["Low ink"] } },
  cuts: {
    label: "Cuts",
    options: {
      compact: ["Save card", "Pieces are fitted together, and round counters are cut round."],
      straight: ["Straight, for a trimmer", "Counters are square. It may take more sheets."],
    },
  },
  marks: {
    label: "Cut marks",
    options: {
      corners: ["At the corners"],
      lines: ["Whole lines"],
      outside: ["Off the pieces", "No line touches the art. The cuts must be straight."],
      none: ["None", "For a cutting machine."],
    },
  },
  bleed: {
    label: "Bleed",
    example: "Automatic",
    hint: "How far colour runs past each cut, in mm.",
  },
  gap: {
    label: "Gap",
    example: "Automatic",
    hint: "Between pieces, in mm. With 0 they share cuts.",
  },
  margin: { label: "Margin", example: "6.35", hint: "Kept clear at the paper's edge, in mm." },
  flip: {
    label: "Flip edge",
    options: { long: ["Long edge"], short: ["Short edge"] },
  },
  back_offset: { label: "Move the backs" },
  split: {
    label: "Also make separate PDFs",
    options: {
      stock: ["For paper, card and transparency"],
      sides: ["For fronts and backs, to turn by hand"],
    },
  },
  boxes: { label: "Add boxes", hint: "A tuck box for each deck, and an envelope for counters." },
  thickness: {
    label: "One card's thickness",
    example: "0.3",
    hint: "In mm. Measure ten finished cards, and divide by ten.",
    needs: "boxes",
  },
  only: { label: "Components" },
  language: {
    label: "Language",
    unset: "As written",
    hint: "It picks the game's own translations, and kitgen's words.",
  },
  draft: { label: "Make a draft" },
  pages: { label: "Pages", example: "All", hint: "Such as 2-7,9." },
  grid: { label: "Grid", example: FOUND, hint: "Cards across a page, then down, such as 3x3." },
  pairs: {
    label: "Where its backs are",
    unset: FOUND,
    options: {
      duplex: ["On every second page"],
      last: ["On the last page"],
      fold: ["Beside their fronts, across a fold"],
      none: ["It has only fronts"],
    },
  },
  size: { label: "Size to print", example: FOUND, hint: "Such as poker, tarot or 63x88mm." },
  cell: { label: "A card's size in the PDF", example: FOUND, hint: "As it lies, such as 63x88mm." },
  origin: {
    label: "First card's corner",
    example: FOUND,
    hint: "From the page's top left, in mm: across, then down, such as 10.5,16.5.",
  },
  gutter: { label: "Space between cards", example: FOUND, hint: "Across, then down, such as 3,0." },
  mirror: {
    label: "The top left card's back",
    unset: FOUND,
    options: { columns: ["Top right"], rows: ["Bottom left, upside down"], none: ["Top left"] },
  },
  turn_backs: { label: "Turn the backs upside down", hint: "" },
  backs_from: { label: "Backs from another file", hint: "A picture; or for a PDF, another PDF." },
  base_url: { label: "Web address", example: "None" },
  dpi: { label: "Dots per inch", hint: "300 suits print, and 150 a screen." },
  cmyk: {
    label: "ICC profile",
    hint: "If the shop wants CMYK, ask for this file. The PDF is then PDF/X-4.",
  },
  mark_length: { label: "Mark length", needs: "silhouette" },
};

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name */
export const labelOf = (name) => WORDING[name]?.label ?? capitalised(name.replaceAll("_", " "));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A message for the command line, with each flag named as its field is here.
 * @param {string} message @param {(name: string) => boolean} isField
 */
export function inPlainWords(message, isField) {
  const ours = message
    .replace(/(,? [Oo]r)? [Cc]hoose another folder with -o\.?/, (_, or) =>
      or?.[0] === "," ? "." : "",
    )
    .replace("grid-guess.png, which is written with the cards", "the picture of kitgen's guess");
  return ours.replace(/--([a-z-]+[a-z])(?: ([a-z]+)\b)?/g, (whole, flag, next) => {
    const name = flag.replaceAll("-", "_");
    if (!isField(name)) return whole;
    const [option] = WORDING[name]?.options?.[next] ?? [];
    const label = labelOf(name);
    return option ? `“${label}: ${option}”` : `“${label}”${next ? ` ${next}` : ""}`;
  });
}

/** Such as `2 sheets of paper, 5 sheets of card`. @param {Record<string, number>} sheets */
export function sheetsText(sheets) {
  const stocks = Object.entries(sheets).filter(([, count]) => count);
  return stocks
    .map(([stock, count], index) => `${index ? count : counted(count, "sheet")} of ${stock}`)
    .join(", ");
}

/** @param {{straight: number, outlines: number, holes: number}} cuts */
export function cutsText({ straight, outlines, holes }) {
  const curved = [outlines && counted(outlines, "outline"), holes && counted(holes, "hole")];
  const work = [
    straight && `about ${counted(straight, "straight cut")}`,
    (outlines || holes) && `${curved.filter(Boolean).join(" and ")} with scissors`,
  ];
  return capitalised(work.filter(Boolean).join(", and "));
}
