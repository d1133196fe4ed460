"""The Cards area's routes: each change is made to a table, and read back from its files."""

import io
import json
import re

import openpyxl
import pytest

from kitgen.pieces.catalogue import draw_pieces

START = "format: 1\ntitle: Test\n"

MIXED = {
    "scenario.yaml": f"""\
{START}decks:
  foes:
    from: foes.csv
    cards:
      - {{title: Boss, count: 2, fields: {{Cost: 9}}}}  # The last.
      - Rat
""",
    "foes.csv": (
        'Our foes;;;\r\n\r\nMonster;Effect;Qty;Cost\r\nOrc;"Hits\r\nhard.";3;2\r\n'
        "Imp;Flees;1;1\r\nTotal;;4;\r\n"
    ),
}

WITH_STEPS = {
    "scenario.yaml": f"""\
{START}sides: [red, blue]
params:
  size: {{values: 1-3, default: 2}}
tracks:
  fear: {{values: 0-5, per_side: true}}
decks:
  foes:
    per_side: true
    cards:
      - {{title: Rat, do: [add: {{fear: size}}]}}
      - Bat
"""
}


class Table:
    def __init__(self, served, section="decks", name="foes"):
        self.served, self.address = served, {"section": section, "id": name}

    def read(self, **more):
        return self.served.get("cards/table", **self.address, **more)

    def cells(self):
        return [row["cells"] for row in self.read()["rows"]]

    def roles(self):
        return {column["label"]: column["role"] for column in self.read()["columns"]}

    def change(self, op, **more):
        change = {"op": op, **more}
        return self.served.post("cards/change", **self.address, label="Test", change=change)

    def set(self, row, **texts):
        self.change("set", cells=[[row, texts]])

    def paste(self, block, row=0):
        labels = [*self.roles()]
        cells = [[at, dict(zip(labels, c, strict=False))] for at, c in enumerate(block, row)]
        return self.change("paste", block=block, cells=cells, rows=[at for at, _ in cells])

    def drawn(self, row, **typed):
        return self.served.post("cards/pieces", **self.address, rows=[row], typed=typed)["rows"][0]


def deck(served, name="foes"):
    return served.site.session.project().scenario.decks[name].cards


def test_rows_of_two_files_are_one_table_and_each_is_written_where_it_lives(editor):
    served = editor(MIXED)
    table = Table(served)
    assert table.roles() == {"Monster": "title", "Effect": "text", "Qty": "count", "Cost": "field"}
    assert table.read()["columns"][0]["remark"] == "kitgen guessed this."
    assert [row["note"] for row in table.read()["rows"]] == ["", "", "", "", "skipped"]
    assert table.cells()[:3] == [
        ["Boss", "", "2", "9"], ["Rat", "", "", ""], ["Orc", "Hits\nhard.", "3", "2"],
    ]  # fmt: skip

    table.change("set", cells=[[0, {"Cost": "", "Qty": "1"}], [3, {"Effect": "Hides; runs"}]])
    table.set(1, Monster="Bat")
    table.set(2, Icon="fire")
    assert served.text().endswith("- {title: Boss, count: 1}  # The last.\n      - Bat\n")
    assert (served.folder / "foes.csv").read_bytes() == (
        b'Our foes;;;;\r\n\r\nMonster;Effect;Qty;Cost;Icon\r\nOrc;"Hits\r\nhard.";3;2;fire\r\n'
        b'Imp;"Hides; runs";1;1;\r\nTotal;;4;;\r\n'
    )


def test_rows_are_added_copied_moved_and_removed(editor):
    served = editor(MIXED)
    table = Table(served)
    table.change("duplicate_rows", rows=[0, 2])
    table.change("move_rows", rows=[0, 1], to=3)
    table.change("move_rows", rows=[5], to=3)
    table.change("insert_rows", at=4, count=1)
    table.set(4, Monster="Elf", Effect="Sings", Qty="1")
    table.change("remove_rows", rows=[2, 6, 7])
    table.set(5, Monster="Ant", Effect="Bites")
    assert [card.title for card in deck(served)] == ["Rat", "Boss", "Imp", "Elf", "Orc", "Ant"]
    with pytest.raises(served.Refused, match="within its own file"):
        table.change("move_rows", rows=[0], to=4)


def test_a_column_is_renamed_and_removed_in_both_files(editor):
    served = editor(MIXED)
    table = Table(served)
    table.change("rename_column", column="Cost", to="Price")
    assert [dict(card.fields) for card in deck(served)[::2]] == [{"Price": "9"}, {"Price": "2"}]
    table.change("rename_column", column="Qty", to="In the box")
    assert table.roles()["In the box"] == "count"

    table.change("use_column", column="Effect", role="left_off")
    table.change("rename_column", column="Effect", to="Notes")
    assert table.roles()["Notes"] == "left_off"
    for column in "Notes", "Price":
        table.change("remove_column", column=column)
    assert "omit" not in served.text() and "fields" not in served.text()
    assert served.text("foes.csv").startswith("Our foes;;;\n\nMonster;In the box\nOrc;3\n")
    with pytest.raises(served.Refused, match="already"):
        table.change("add_column", column="monster")


def test_a_new_column_of_the_scenario_is_a_key_or_a_field(editor):
    served = editor({"scenario.yaml": f"{START}decks:\n  foes:\n    cards:\n      - Rat\n"})
    table = Table(served)
    first, second, *_ = table.read(also=["Flavor", "Cost"])["columns"]
    assert (first["label"], first["role"], second["role"]) == ("Flavour", "flavour", "field")
    table.set(0, Flavor="Eek.", Cost="007", Rank="A, 2", Back="Hole")
    (rat,) = deck(served)
    assert (rat.flavour, rat.fields, rat.rank) == ("Eek.", {"Cost": "007"}, ("A", "2"))
    assert (rat.title, rat.back.text) == ("Rat", "Hole")


def test_a_filtered_deck_keeps_its_new_rows_and_its_encoding(editor):
    keys = "from: all.csv, encoding: windows-1250, filter:"
    decks = f"decks:\n  foes: {{{keys} {{Type: Foe}}}}\n  aids: {{{keys} {{Type: Aid}}}}\n"
    sheet = "Name,Type\nŻuk,Foe\nRope,Aid\n".encode("cp1250")
    served = editor({"scenario.yaml": START + decks, "all.csv": sheet})
    table = Table(served)
    assert [row["note"] for row in table.read()["rows"]] == ["", "filtered"]
    table.set(2, Name="Łoś")
    table.change("rename_column", column="Type", to="Kind")
    assert (served.folder / "all.csv").read_bytes().endswith("Łoś,Foe\n".encode("cp1250"))
    assert [[c.title for c in deck(served, d)] for d in ("foes", "aids")] == [
        ["Żuk", "Łoś"], ["Rope"],
    ]  # fmt: skip
    with pytest.raises(served.Refused, match="Remove that filter first"):
        table.change("remove_column", column="Kind")


@pytest.mark.parametrize(
    "written",
    [
        [{"name": "Owl", "stats": {"hp": 3}}, {"name": "Bat"}],
        {"cards": {"Owl": {"stats hp": 3}, "Bat": {"stats hp": 1}}},
        [["name", "stats hp"], ["Owl", 3], ["Bat", 1]],
    ],
)
def test_json_lists_are_edited_in_place(editor, written):
    decks = "decks:\n  foes: {from: foes.json}\n"
    served = editor({"scenario.yaml": START + decks, "foes.json": json.dumps(written)})
    table = Table(served)
    table.set(1, name="Big bat", **{"stats hp": "5"})
    table.set(2, name="Elk", **{"stats hp": "7"})
    table.set(0, Flavour="Who goes there?")
    table.change("move_rows", rows=[2], to=0)
    assert [(card.title, *card.fields.values(), card.flavour) for card in deck(served)] == [
        ("Elk", "7", ""), ("Owl", "3", "Who goes there?"), ("Big bat", "5", ""),
    ]  # fmt: skip


def test_a_workbook_is_shown_and_never_rewritten(editor):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ["Name", "Cost"], ["Owl", 2]:
        book.active.append(row)
    book.save(saved)
    decks = "decks:\n  foes: {from: foes.xlsx}\n"
    served = editor({"scenario.yaml": START + decks, "foes.xlsx": saved.getvalue()})
    table = Table(served)
    assert table.cells() == [["Owl", "2"]] and table.drawn(0)["pieces"][0]["label"] == "Owl"
    with pytest.raises(served.Refused, match="never rewrites a workbook"):
        table.set(0, Cost="3")
    table.change("use_column", column="Cost", role="count")
    assert deck(served)[0].count == "2"

    table.change("copy_to_csv")
    table.set(0, Cost="3")
    assert deck(served)[0].count == "3" and served.text("foes.csv") == "Name,Cost\nOwl,3\n"
    assert (served.folder / "foes.xlsx").read_bytes() == saved.getvalue()


def test_a_row_moves_into_the_scenario_only_if_nothing_is_lost(editor):
    sheet = "Name,Text,Qty,Cost,Notes\nOwl,**Fly**,x2,1,\nBat,Flap,1,1,Weak\nElk,a<br>b,1,1,\n"
    decks = "decks:\n  foes: {from: foes.csv, omit: Notes}\n"
    served = editor({"scenario.yaml": START + decks, "foes.csv": sheet})
    table = Table(served)
    table.change("to_scenario", row=0)
    assert "Owl" not in served.text("foes.csv")
    owl = deck(served)[0]
    assert (owl.id, owl.text, owl.count, owl.fields) == ("owl", "**Fly**", "2", {"Cost": "1"})
    for row, column in (1, "Notes"), (2, "Text"):
        with pytest.raises(served.Refused, match=f"'{column}'"):
            table.change("to_scenario", row=row)


def test_a_pasted_header_makes_or_finds_its_columns(editor):
    served = editor({"scenario.yaml": START})
    assert served.post("cards/add", kind="deck", title="Foes")["id"] == "foes"
    table = Table(served)
    assert table.paste([["Title", "Cost"], ["Owl", "2"]])["had_header"]
    assert table.paste([["Cost", "Name", "Wings"], ["1", "Bat", "2"]], row=1)["had_header"]
    assert "had_header" not in table.paste([["Cost", "3"], ["Elk", "4"]], row=2)
    assert served.text("foes.csv") == "Title,Cost,Wings\nOwl,2,\nBat,1,2\nCost,3,\nElk,4,\n"

    table.change("remove_rows", rows=[0, 1, 2, 3])
    table.set(0, Title="Ant")
    assert [card.title for card in deck(served)] == ["Ant"]


def test_single_counters_and_units_are_rows_of_their_sections(editor):
    text = "counters:\n  coin: {count: 3}\n  gems: {faces: [Ruby]}\n"
    text += "units:\n  guard:\n    stats: {Move: 4}\n"
    served = editor({"scenario.yaml": START + text})
    sets = served.get("cards/sets")["sets"]
    assert [(each["section"], each["id"]) for each in sets] == [
        ("counters", "gems"), ("counters", ""), ("units", ""),
    ]  # fmt: skip
    counters, units = Table(served, "counters", ""), Table(served, "units", "")
    counters.set(1, Title="Guard", Icon="fire")
    counters.change("move_rows", rows=[1], to=0)
    units.set(0, Health="2")
    scenario = served.site.session.project().scenario
    assert [*scenario.counters] == ["guard_2", "coin", "gems"]
    assert scenario.units["guard"].stats == {"Move": "4", "Health": "2"}


def test_a_change_is_refused_if_the_other_file_has_moved_its_rows(editor):
    served = editor(MIXED)
    seen = served.get("state")["versions"]
    (served.folder / "scenario.yaml").write_text(MIXED["scenario.yaml"] + "      - Cat\n")
    change = {"op": "remove_rows", "rows": [3]}
    with pytest.raises(served.Refused, match="another program"):
        served.post("cards/change", **Table(served).address, label="", change=change, seen=seen)
    assert "Orc" in served.text("foes.csv")


@pytest.mark.parametrize(
    ("game", "section", "name", "row", "typed"),
    [
        (MIXED, "decks", "foes", 0, {"Effect": "Deal **3** :fire:"}),
        (MIXED, "decks", "foes", 3, {"Cost": "A long value, which changes the whole deck"}),
        (MIXED, "decks", "foes", 5, {"Monster": "Elk"}),
        ("mothlight", "decks", "garden", 2, {"Latin": "Novus"}),
        (WITH_STEPS, "decks", "foes", 0, {"Title": "Rat {{ size }}"}),
        ("varn-bridges", "counters", "forces", 20, {"Attack": "9"}),
        ({"scenario.yaml": f"{START}markers:\n  loot: {{faces: [A, B]}}\n"}, "markers", "loot", 1,
         {"Title": "Gold"}),
        ({"scenario.yaml": f"{START}units:\n  guard:\n"}, "units", "", 0, {"Text": "Halt."}),
    ],
)  # fmt: skip
def test_what_is_drawn_while_typing_is_what_is_built(editor, game, section, name, row, typed):
    served = editor(game)
    table, session = Table(served, section, name), served.site.session
    (typing,) = table.drawn(row, **typed)["pieces"]
    table.set(row, **typed)
    (saved,) = table.drawn(row)["pieces"]
    pieces = draw_pieces(session.project().edition).pieces
    built = next(piece for piece in pieces if f"{piece.component}.{piece.id}" == saved["name"])
    shown = typing, saved, session.preview.gallery.piece(built)
    assert session.pictures.get(saved["front"])
    for side in "front", "back":
        pictures = (session.pictures.get(each[side]) or b"" for each in shown)
        # A box that is reused from an earlier card is wrapped in a bare group.
        assert len({re.sub(rb"</?g>", b"", svg) for svg in pictures}) == 1


def test_a_faulty_card_hides_no_other(editor):
    cards = f"[{{title: Long, text: {'Word ' * 600}}}, [a], {{title: Fine}}]"
    served = editor({"scenario.yaml": f"{START}decks:\n  foes: {{cards: {cards}}}\n"})
    long, broken, fine = map(Table(served).drawn, range(3))
    assert long["pieces"] and "Long" in long["problems"][0]["message"]
    assert not broken["pieces"]
    assert (fine["pieces"][0]["label"], fine["problems"]) == ("Fine", [])


def test_a_dropped_picture_goes_to_the_row_with_its_name_before_one_with_a_number(editor):
    rows = [["Fire Ball"], ["1 Wheat"], ["Wheat"], ["", "epee"], ["Owl"], [""]]
    pictures = ["fireball.png", "07 fireball.png", "1-wheat.png", "Épée.JPG", "2 owl.png", "3.png"]
    chosen = editor(MIXED).post("cards/art", rows=rows, pictures=pictures)["chosen"]
    assert chosen == ["fireball.png", "1-wheat.png", "", "Épée.JPG", "2 owl.png", ""]


def test_a_word_under_copies_is_said_to_be_no_number(editor):
    served = editor(MIXED)
    Table(served).set(2, Qty="lots")
    [problem] = (p for p in served.get("problems")["problems"] if p["severity"] == "error")
    assert problem["message"].startswith("'lots' is not a number.")
    assert (problem["name"], problem["path"]) == ("foes.csv", [3, 2])
