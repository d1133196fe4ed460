import re

import pytest
import yaml

from kitgen import bundled
from kitgen.words import BLANK, Words, english, translated
from tests.readback import pdf_text
from tests.running import kitgen

GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβχδεφγηιικλμνοπθρστυνωξψζΑΒΧΔΕΦΓΗΙΙΚΛΜΝΟΠΘΡΣΤΥΝΩΞΨΖ",
)

pytestmark = pytest.mark.usefixtures("quick_engine")


def in_greek_letters(phrase):
    parts = BLANK.split(phrase)
    return "".join(
        f"{{{part}}}" if n % 2 else part.translate(GREEK) for n, part in enumerate(parts)
    )


def english_in(text):
    return {word.lower() for word in re.findall("[A-Za-z][a-z]{2,}", text)}


def test_each_phrase_is_the_same_whether_its_section_or_the_whole_file_is_read():
    assert {key: Words()(key) for key in english()} == english()


def test_the_count_picks_the_form_and_blanks_are_only_text():
    words = Words({"cover.rounds": "{count} tour | {count} tours {other}"})
    assert words("cover.rounds", count=1) == "1 tour"
    assert words("cover.rounds", count=2, other="{count}") == "2 tours {count}"
    assert words.listed("abc") == "a, b and c"


@pytest.mark.parametrize("name", ["megalopolis", "toyman", "ucwf"])
def test_no_english_is_left_once_the_words_file_is_translated(tmp_path, name):
    sections = yaml.load(kitgen("words").stdout, yaml.BaseLoader)
    for phrases in sections.values():
        phrases |= {key: in_greek_letters(phrase) for key, phrase in phrases.items()}
    sections["booklet"] |= {"language": "el", "direction": "ltr"}
    (tmp_path / "el.yaml").write_text(yaml.safe_dump(sections))
    source = bundled.scenarios()[name].read_text("utf-8")
    (tmp_path / "game.yaml").write_text(f"{source}\nwords: el.yaml\n", "utf-8")
    kitgen("build", tmp_path / "game.yaml", "-o", tmp_path, "--format", "pdf", "--boxes")
    printed = english_in(pdf_text(tmp_path / "game" / "kit.pdf"))
    assert len(printed) > 50
    assert printed - english_in(source) == set()


def test_a_words_file_with_cues_loads_and_they_hide_nothing(tmp_path):
    kinds = "draw", "return", "roll", "turn", "end", "amount"
    (tmp_path / "fr.yaml").write_text(
        yaml.safe_dump({"steps": {f"cues_{kind}": "cloche" for kind in kinds}})
    )
    (tmp_path / "game.yaml").write_text(
        "format: 1\ntitle: Jeu\nwords: fr.yaml\nendings: {fin: {winner: Nous}}\n"
        "decks: {d: {cards: [{title: Glas, text: La cloche., do: [end: fin]}]}}\nsetup: [draw: d]"
    )
    kitgen("check", tmp_path / "game.yaml", "--strict")
    kitgen("build", tmp_path / "game.yaml", "-o", tmp_path, "--format", "pdf")
    assert "The game ends" in pdf_text(tmp_path / "game" / "kit.pdf")


def test_a_phrase_that_drops_part_of_a_step_is_warned_of(tmp_path):
    (tmp_path / "fr.yaml").write_text("steps: {raise: 'augmentez {track}', labelled: '{number}'}")
    (tmp_path / "game.yaml").write_text("format: 1\ntitle: Jeu\nwords: fr.yaml")
    said = kitgen("check", tmp_path / "game.yaml").output
    assert "lacks {amount}" in said
    assert "1 warning" in said


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_a_bundled_translation_has_every_phrase_with_its_blanks_and_forms(language):
    phrases = translated(language)
    worded = {key for key, text in english().items() if re.search("[A-Za-z]", BLANK.sub("", text))}
    assert worded - phrases.keys() == {"booklet.direction"}
    for key, phrase in phrases.items():
        assert set(BLANK.findall(phrase)) == set(BLANK.findall(english()[key])), key
        assert phrase.count(" | ") == english()[key].count(" | "), key
    assert "model-translated" in kitgen("words", "--language", language).stdout


@pytest.mark.parametrize(
    ("language", "heading", "step"),
    [
        ("de", "Spielhilfe", "Erhöht Gold um 2."),
        ("es", "Hoja de ayuda", "Aumenta Gold en 2."),
        ("fr", "Aide de jeu", "Augmentez Gold de 2."),
    ],
)
def test_a_scenario_is_printed_in_its_own_language(tmp_path, language, heading, step):
    (tmp_path / "game.yaml").write_text(
        f"format: 1\ntitle: X\nlanguage: {language}\n"
        "tracks: {gold: {values: 0-9}}\nsetup: [add: {gold: 2}]"
    )
    kitgen("build", tmp_path / "game.yaml", "-o", tmp_path, "--format", "pdf")
    text = pdf_text(tmp_path / "game" / "kit.pdf")
    assert heading in text
    assert step in text
