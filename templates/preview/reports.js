// @ts-nocheck
// Problems and odds.

import { html } from "./elements.js";

export function countProblems(problems) {
  return ["error", "warning"]
    .map((severity) => [
      problems.filter((problem) => problem.severity === severity).length,
      severity,
    ])
    .filter(([count]) => count)
    .map(([count, severity]) => `${count} ${severity}${count === 1 ? "" : "s"}`)
    .join(", ");
}

export function showProblems(problems) {
  return problems.map(({ severity, code, file, line, column, message, source, story }) => {
    const place = [file, line && `line ${line}`].filter(Boolean).join(", ");
    const caret = column && column <= source.length + 1 ? `\n${" ".repeat(column - 1)}^` : "";
    return html(
      "article",
      { class: severity },
      html("h3", {}, code ? `${severity} [${code}] ` : severity, html("span", {}, place)),
      html("p", {}, message),
      source && html("pre", {}, source + caret),
      story.length > 0 &&
        html(
          "ul",
          {},
          story.map((sentence) => html("li", {}, sentence)),
        ),
    );
  });
}

function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "under 0.1%";
  if (chance < 1 && chance >= 0.9995) return "over 99.9%";
  return `${(100 * chance).toFixed(1)}%`;
}

// Each column is a label and a chance.
function chart(columns) {
  const tallest = Math.max(...columns.map(([, chance]) => chance));
  const bars = columns.map(([label, chance]) => {
    const title = `${label}: ${percent(chance)}`;
    return html("i", { title, style: { height: `${chance && (100 * chance) / tallest}%` } });
  });
  return html("div", { class: "rounds" }, bars);
}

function byRound(chances, rounds) {
  return chart(
    Array.from({ length: rounds + 1 }, (_, round) => [
      round ? `Round ${round}` : "Set-up",
      chances[round] ?? 0,
    ]),
  );
}

function restsOn({ assumes, best_play }) {
  return [
    assumes.length > 0 && `assumes ${assumes.join(", ")}`,
    best_play.length > 0 && `best play of ${best_play.join(", ")}`,
  ];
}

function scoreRow({ title, mean, spread: [low, high], columns, mean_margin, ...basis }) {
  const notes = [
    `${low === high ? low : `${low} to ${high}`} in at least 8 games out of 10`,
    mean_margin > 0 && `sampled, ±${mean_margin.toFixed(2)}`,
    ...restsOn(basis),
  ];
  return html(
    "tr",
    { class: "score" },
    html("th", {}, title),
    html("td", { class: "chance" }, mean.toFixed(2)),
    html("td", { class: "notes" }, "on average"),
    html("td", {}, chart(columns)),
    html("td", { class: "notes" }, notes.filter(Boolean).join("; ")),
  );
}

function headingRow(heading, note) {
  return html(
    "tr",
    {},
    html("th", { colspan: 3 }, html("h2", {}, heading)),
    html("td", { class: "notes", colspan: 2 }, note),
  );
}

function figureRow({ title, total, by_round, mean_round, margin, ...basis }, rounds) {
  const notes = [
    mean_round > 0 && `on average round ${mean_round.toFixed(1)}`,
    margin > 0 && `sampled, ±${percent(margin)}`,
    ...restsOn(basis),
  ];
  return html(
    "tr",
    {},
    html("th", {}, title),
    html("td", { class: "chance" }, percent(total)),
    html("td", {}, html("meter", { value: total })),
    html("td", {}, byRound(by_round, rounds)),
    html("td", { class: "notes" }, notes.filter(Boolean).join("; ")),
  );
}

export function showOdds({ groups, scores, withheld, rounds }) {
  if (!groups.length && !scores.length && !withheld.length) {
    return [html("p", {}, "No step draws, rolls or ends the game, so there are no odds.")];
  }
  const rows = groups.flatMap(({ heading, rows }) => [
    headingRow(heading, `Set-up to round ${rounds}`),
    ...rows.map((row) => figureRow(row, rounds)),
  ]);
  if (scores.length)
    rows.push(headingRow("Where the tracks finish", "Lowest to highest"), ...scores.map(scoreRow));
  return [
    html("table", { class: "odds" }, rows),
    ...withheld.map(({ title, asks }) =>
      html("p", {}, `${title}: withheld until there is an "assume" for ${asks.join(", ")}.`),
    ),
  ];
}
