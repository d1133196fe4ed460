"""A small event, and an organiser to fill in its results."""

import csv
import re
from html import unescape

from tests.running import kitgen

DUEL = """\
format: 1
title: The Duel
players: 2
rounds: 1
sides: {red: {}, blue: {}}
tracks:
  hits: {per_side: true, values: 0-6}
  noise: {values: 0-9}
decks:
  moves: {cards: [{title: Cut}, {title: Feint}, {title: Lunge}, {title: Rest, count: 6}]}
aids:
  plot: {kind: slip, blanks: [{label: Aim}]}
setup: [shuffle: moves]
round: [{phase: Fight, do: [{each: side, do: [add: {hits: d6}]}]}]
finally:
  - {if: red.hits > blue.hits, then: [end: red_wins]}
  - {if: blue.hits > red.hits, then: [end: blue_wins]}
  - end: level
endings:
  red_wins: {title: First blood, winner: Red}
  blue_wins: {title: Riposte, winner: Blue}
  level: {}
"""
BRAWL = "format: 1\ntitle: Brawl\nplayers: 3-4\ncounters: {mug: {}}\n"


def event_in(folder, roster="[Ada, Ben, Cy, Di]", more="rounds: 2", tables=2):
    """The roster is on line 3, and `more` on line 4."""
    (folder / "duel.yaml").write_text(DUEL)
    (folder / "brawl.yaml").write_text(BRAWL)
    tables = f"[{{scenario: duel.yaml, copies: {tables}}}]" if isinstance(tables, int) else tables
    plan = f"format: 1\ntitle: Open\nroster: {roster}\n{more}\ntables: {tables}\n"
    (folder / "open.yaml").write_text(plan, "utf-8")
    return folder / "open.yaml"


def next_round(plan, *options, status=0):
    return kitgen("round", plan, "-o", plan.parent / "out", *options, status=status).output


def file_of(plan, number):
    return plan.parent / "open-results" / f"round-{number}.csv"


def rows_of(plan, number):
    with file_of(plan, number).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(plan, number, rows, encoding="utf-8", **dialect):
    with file_of(plan, number).open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)


def red_wins(plan, number):
    rows = rows_of(plan, number)
    for row in rows:
        row["Result"] = "win" if row["Side"] == "Red" else row["Result"]
    save(plan, number, rows)
    return rows


def printed(plan, name):
    """The words of a round's pages, where there is no PDF engine."""
    html = (plan.parent / "out/open" / name / f"{name}.html").read_text("utf-8")
    return " ".join(unescape(re.sub("(?s)<style.*?</style>|<[^>]*>", " ", html)).split())
