import json
from io import BytesIO

import pytest
from openpyxl import Workbook
from PIL import Image

from kitgen import bundled
from tests.readback import svg_labels
from tests.reprint.sources import Sheets
from tests.running import kitgen


def png(colour):
    Image.new("RGB", (750, 1050), colour).save(file := BytesIO(), "png")
    return file.getvalue()


def drop(served, files, pictures="art"):
    header = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    body = b"".join([header, b"\n", *files.values()])
    served.upload("start/dropped", body, title="My: game", pictures=pictures)
    return served.site.session


def labels(session):
    return [piece.label for piece in session.project().quick_check().drawn.pieces]


def test_each_starter_and_kit_is_offered_and_a_copy_never_replaces_a_folder(editor, tmp_path):
    served = editor()
    offers = served.get("start/offers")
    offered = [each["name"] for each in offers["starters"] + offers["kits"]]
    assert offered == [*bundled.starters(), *bundled.scenarios()]
    assert svg_labels(served.fetch(served.address("start/picture", name="ucwf"))[1].decode())
    title = 'Bob\'s "Bouts" #2'
    folders = [served.post("start/new", title=title, model="ucwf")["folder"] for _ in range(2)]
    assert folders == [str(tmp_path / "bob-s-bouts-2"), str(tmp_path / "bob-s-bouts-2-2")]
    assert served.get("problems")["title"] == title
    served.post("start/open", name="bob-s-bouts-2")
    assert served.get("state")["folder"] == folders[0]
    with pytest.raises(served.Refused):
        served.post("start/open", name="..")


def test_a_dropped_spreadsheet_is_copied_as_it_is_with_its_art(editor):
    cards = "Name;Picture\r\nÉlan;elk.png\r\n".encode("cp1252")
    session = drop(editor(), {"My cards.csv": cards, "art/elk.png": png("red"), "run.exe": b""})
    folder = session.workspace.folder
    assert labels(session) == ["Élan"]
    assert (folder / "My cards.csv").read_bytes() == cards
    assert {path.name for path in folder.iterdir()} == {"My cards.csv", "art", "scenario.yaml"}


def test_art_that_a_list_doesnt_name_goes_to_the_cards_with_its_names(editor):
    cards = 'Name;Text\r\nÉlan Rider;"Two\r\nlines"\r\nBat;Flies\r\nFireball;Hot\r\n'
    art = dict.fromkeys(["art/elan-rider.png", "07 Fire_Ball.png", "moon.png"], png("red"))
    files = {"cards.csv": cards.encode("cp1252")} | art
    header = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    served, body = editor(), b"".join([header, b"\n", *files.values()])
    note = served.upload("start/dropped", body, title="Bats", pictures="art")["note"]
    assert "No card has moon.png yet." in note
    [deck] = served.site.session.project().scenario.decks.values()
    assert [str(card.picture).split("/")[-1] for card in deck.cards] == [
        "elan-rider.png",
        "",
        "07 Fire_Ball.png",
    ]


def test_each_list_in_a_dropped_workbook_is_a_deck(editor):
    book = Workbook()
    for sheet, name in (("Spells", "Zap"), ("Loot", "Coin")):
        for row in (["Name", "Text"], [name, "Words."]):
            (book[sheet] if sheet in book else book.create_sheet(sheet)).append(row)
    book.save(file := BytesIO())
    session = drop(editor(), {"game.xlsx": file.getvalue()})
    assert [*session.project().scenario.decks] == ["spells", "loot"]
    assert labels(session) == ["Zap", "Coin"]


def test_dropped_pictures_are_art_or_finished_cards_and_a_pdf_is_reprinted(editor, tmp_path):
    served, pictures = editor(), {"-red fox.png": png("red"), "owl.png": png("blue")}
    assert labels(drop(served, pictures)) == ["Red Fox", "Owl"]
    finished = drop(served, pictures, "finished")
    assert (finished.state()["scenario"], len(labels(finished))) == (None, 2)
    pdf = Sheets().cards([1, 2, 3]).save(tmp_path / "a.pdf").read_bytes()
    assert len(labels(drop(served, {"Cards.PDF": pdf}))) == 3
    (tmp_path / "holiday").mkdir()
    (tmp_path / "holiday" / "beach.png").write_bytes(png("yellow"))
    offered = [each["name"] for each in served.get("start/offers")["own"]]
    assert sorted(offered) == ["my-game", "my-game-2", "my-game-3"]
    served.post("start/open", name="my-game-2")
    assert len(labels(served.site.session)) == 2


@pytest.mark.parametrize(
    "files", [{"notes.docx": b""}, {"../a.csv": b"Name\nA"}, {"a.pdf": b"", "b.pdf": b""}, {}]
)
def test_a_drop_that_cant_be_used_makes_no_folder(editor, tmp_path, files):
    served = editor()
    with pytest.raises(served.Refused, match="Drop"):
        drop(served, files)
    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize(
    ("name", "said"),
    [("toyman", "comes with kitgen"), ("a.csv", "drop it on the page"), ("gone", "is not a file")],
)
def test_what_cant_be_edited_is_explained(tmp_path, monkeypatch, name, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("Name\nA\n")
    assert said in " ".join(kitgen("edit", name, "--no-browser", status=2).stderr.split())
