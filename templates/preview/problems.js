// Errors and warnings, each with its place.

import { html } from "./elements.js";

/**
 * As `problems_json` gives it.
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {string} source The text of that line.
 * @property {number} caret Which character of it to point at, from 1; or 0.
 * @property {{file: string, line: number, column: number} | null} subject Where the piece that was
 *   being drawn is written.
 * @property {string[]} story How play comes to it.
 */

/** @param {{severity: string}[]} problems */
export const hasErrors = (problems) => problems.some(({ severity }) => severity === "error");

/** @param {{severity: string}[]} problems */
export function countProblems(problems) {
  const counts = ["error", "warning"].map((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length;
    return count && `${count} ${severity}${count === 1 ? "" : "s"}`;
  });
  return counts.filter(Boolean).join(", ");
}

/** @param {Problem} problem */
export function problemArticle({ severity, code, file, line, caret, message, source, story }) {
  const place = [file.split(/[/\\]/).at(-1), line && `line ${line}`].filter(Boolean).join(", ");
  const pointer = caret && caret <= source.length + 1 ? `\n${" ".repeat(caret - 1)}^` : "";
  const steps = story.map((sentence) => html("li", {}, sentence));
  return html(
    "article",
    { class: severity },
    html("h3", { title: file }, place, html("span", {}, code ? `${severity} [${code}]` : severity)),
    html("p", {}, message),
    source && html("pre", {}, source + pointer),
    steps.length > 0 && html("ul", {}, steps),
  );
}
