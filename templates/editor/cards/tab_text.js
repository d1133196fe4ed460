// Cells as spreadsheet programs put them on the clipboard: between tabs, in quotes where needed.

// Quotes count only if they enclose the whole cell, so that `"Big" Jim` stays as it is.
const CELL = /(?:"([^"]*(?:""[^"]*)*)"|([^\t\n]*))(\t|\n|$)/y;

/** @param {string} text @returns {string[][]} */
export function parseBlock(text) {
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  /** @type {string[][]} */
  const rows = [[]];
  CELL.lastIndex = 0;
  for (;;) {
    const [whole, quoted, plain, end] = CELL.exec(lines) ?? ["", "", "", ""];
    // Google Sheets adds quotes only where it must, so any others are the writer's own.
    const isOwn = quoted !== undefined && !/["\t\n]/.test(quoted);
    const cell = isOwn ? whole.slice(0, whole.length - end.length) : quoted?.replaceAll('""', '"');
    rows[rows.length - 1].push((cell ?? plain).trim());
    if (!end) return rows;
    if (end === "\n") rows.push([]);
  }
}

/** @param {string[][]} rows */
export function blockText(rows) {
  const written = (/** @type {string} */ cell) =>
    /^"|[\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((cells) => cells.map(written).join("\t")).join("\n");
}
