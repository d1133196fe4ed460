// The Layouts area's own symbols.

/** @param {string} strokes */
const own = (strokes) => ({ strokes });

export const SYMBOLS = {
  text: own("M5 7V5h14v2M12 5v14M9 19h6"),
  column: own("M4 5h16v14H4zM4 10h16M9.5 5v14M14.5 5v14"),
  shape: own("M4 4h10v10H4zM20 14.5a5.5 5.5 0 1 1-11 0 5.5 5.5 0 0 1 11 0z"),
  rectangle: own("M4 6h16v12H4z"),
  circle: own("M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16z"),
  line: own("M4 12h16"),
  group: own("M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4"),
  down: own("M5 4h14v6H5zM5 14h14v6H5z"),
  across: own("M4 5h6v14H4zM14 5h6v14h-6z"),
  grid: own("M4 4h16v16H4zM4 12h16M12 4v16"),
  shown: own(
    "M2.5 12S6 6 12 6s9.5 6 9.5 6-3.5 6-9.5 6-9.5-6-9.5-6zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  ),
  hidden: own("M3 10s3.5 5 9 5 9-5 9-5M12 15v3.5M6.5 13.2l-2 3M17.5 13.2l2 3"),
  minus: own("M5 12h14"),
  guides: own("M7 2v15h15M2 7h15v15"),
  snap: own("M6 4v8a6 6 0 0 0 12 0V4h-4v8a2 2 0 0 1-4 0V4zM6 8h4M14 8h4"),
  alignLeft: own("M4 3v18M8 7h12v3H8zM8 14h7v3H8z"),
  alignCentre: own("M12 3v4M12 10v4M12 17v4M5 7h14v3H5zM8 14h8v3H8z"),
  alignRight: own("M20 3v18M4 7h12v3H4zM9 14h7v3H9z"),
  alignTop: own("M3 4h18M7 8h3v12H7zM14 8h3v7h-3z"),
  alignMiddle: own("M3 12h4M10 12h4M17 12h4M7 5h3v14H7zM14 8h3v8h-3z"),
  alignBottom: own("M3 20h18M7 4h3v12H7zM14 9h3v7h-3z"),
  spaceAcross: own("M4 4v16M20 4v16M10 8h4v8h-4z"),
  spaceDown: own("M4 4h16M4 20h16M8 10h8v4H8z"),
  textStart: own("M4 6h16M4 12h9M4 18h13"),
  textCentre: own("M4 6h16M8 12h8M6 18h12"),
  textEnd: own("M4 6h16M11 12h9M7 18h13"),
  textJustify: own("M4 6h16M4 12h16M4 18h16"),
  textTop: own("M4 4h16M12 20V9M8 12.5l4-4 4 4"),
  textMiddle: own("M4 12h16M12 2v6M9.5 5.5L12 8l2.5-2.5M12 22v-6M9.5 18.5L12 16l2.5 2.5"),
  textBottom: own("M4 20h16M12 4v11M8 11.5l4 4 4-4"),
};

/** The symbol for a box with these keys. @param {Record<string, string>} keys @param {boolean} hasBoxes @returns {import("../symbols.js").SymbolName} */
export function symbolFor(keys, hasBoxes) {
  if (keys.text) return SYMBOLS.text;
  if (keys.icon) return "icon";
  if (keys.picture) return "picture";
  if (keys.table) return SYMBOLS.column;
  if (keys.grid) return SYMBOLS.grid;
  if (keys.stack) return keys.stack === "across" ? SYMBOLS.across : SYMBOLS.down;
  if (keys.shape === "line") return SYMBOLS.line;
  if (hasBoxes || !(keys.fill || keys.line)) return SYMBOLS.group;
  return /circle|ellipse|seal/.test(keys.shape) ? SYMBOLS.circle : SYMBOLS.rectangle;
}
