import re
from collections import Counter

import pytest
from PIL import ImageStat

from kitgen.documents.sections.quick_reference import reference_boxes
from kitgen.kit.build_options import PlayOptions
from kitgen.kit.find_scenario import read
from kitgen.kit.project import Project
from kitgen.night.dice_needed import dice_for
from kitgen.night.own_look import OwnPages
from kitgen.night.sealed_setup_step import with_sealed_set_up
from kitgen.night.seeded_deals import deals, shuffled
from kitgen.pieces.catalogue import render_context
from kitgen.sheets.print_options import PrintOptions
from kitgen.words import Words
from tests.night.plan_helpers import VAULT, entries, image_of, night, plan_in, text_on
from tests.running import kitgen

pytestmark = pytest.mark.usefixtures("without_pango")
START = "format: 1\ntitle: Test\n"


def context_of(tmp_path, scenario, **numbers):
    (tmp_path / "vault.yaml").write_text(scenario)
    return Project(read(tmp_path / "vault.yaml"), PlayOptions(numbers)).quick_check().drawn.context


def test_a_shuffle_is_the_order_of_sha_256():
    # The hashes of "key 0" to "key 3" start 49ac, 227b, 08f2, 3d3e.
    assert shuffled("abcd", "key") == tuple("cbda")


def test_every_order_is_about_as_likely():
    counts = Counter(shuffled("abc", str(seed)) for seed in range(3000))
    assert len(counts) == 6
    assert all(430 < count < 570 for count in counts.values())


def test_the_deal_follows_the_seed_and_not_how_the_setting_was_written(tmp_path):
    plain, spelt_out = context_of(tmp_path, VAULT), context_of(tmp_path, VAULT, guards=1)
    seeds = list(map(str, range(12)))
    dealt = [tuple(deals(seed, plain)) for seed in seeds]
    assert dealt == [tuple(deals(seed, spelt_out)) for seed in seeds]
    assert len(set(dealt)) > 6


def test_a_pile_whose_order_cannot_matter_is_not_dealt(tmp_path):
    decks = """decks:
  fixed: {order: fixed, cards: [{title: A}, {title: B}]}
  alike: {cards: [{title: A, count: 3}, {title: B, aside: true}, {title: C, count: 0}]}
  ranked: {cards: [{title: A, count: 2, rank: [K, Q]}]}
"""
    [deal] = deals("1", context_of(tmp_path, START + decks))
    assert sorted(deal.names) == ["A (K)", "A (Q)"]


def test_namesakes_and_untitled_cards_can_be_told_apart(tmp_path):
    decks = """decks:
  traps:
    cards:
      - {title: Pit, text: Fall., fields: {Depth: 1}}
      - {title: Pit, text: Fall., fields: {Depth: 2}}
      - {text: Nothing stirs.}
"""
    [deal] = deals("1", context_of(tmp_path, START + decks))
    assert sorted(deal.names) == ["Nothing stirs.", "Pit (Depth 1)", "Pit (Depth 2)"]


def test_the_slip_prints_the_deal(tmp_path):
    pack = night(plan_in(tmp_path, "- scenario: vault.yaml"))
    text = text_on(pack, *entries(pack, component="sealed-set-up"))
    rooms, loot = deals("7", context_of(tmp_path, VAULT))
    assert "1 {} 2 {} 3 {}".format(*rooms.names) in text
    assert re.findall(r"(\w+): (Straw|Gem)", text) == list(
        zip(("Attic", "Cellar", "Hall"), loot.names, strict=True)
    )
    assert "Roof" not in text


def test_a_long_deck_runs_on_to_more_slips_and_places_are_numbered(tmp_path):
    scenario = START + (
        "decks: {long: {cards: [{title: Gold, count: 60}, {title: Lead, count: 40}]}}\n"
        "markers: {loot: {faces: [{title: Straw, count: 2}, {title: Gem}]}}\n"
    )
    pack = night(plan_in(tmp_path, "- scenario: vault.yaml", scenario))
    slips = [text_on(pack, entry) for entry in entries(pack, component="sealed-set-up")]
    deck, loot = deals("7", context_of(tmp_path, scenario))
    assert len(slips) == 2
    for deal, pattern in ((deck, "Gold|Lead"), (loot, "Straw|Gem")):
        printed = re.findall(rf"(\d+) ({pattern})", " ".join(slips))
        assert printed == [(str(n), name) for n, name in enumerate(deal.names, 1)]


@pytest.mark.parametrize(("backs", "ink"), [("duplex", "full"), ("fold", "grey"), ("none", "low")])
def test_a_shut_slip_has_a_dark_panel_outside_each_leaf(tmp_path, backs, ink):
    pack = night(plan_in(tmp_path, "- scenario: vault.yaml"), "--backs", backs, "--ink", ink)
    [entry] = entries(pack, component="sealed-set-up")
    image = image_of(pack, entry)
    quarter = image.width / 4
    panels = [image.crop((n * quarter, 0, (n + 1) * quarter, image.height)) for n in range(4)]
    lightness = [ImageStat.Stat(panel).mean[0] for panel in panels]
    assert max(lightness[0], lightness[3]) < 80
    assert min(lightness[1:3]) > 200


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("under: rooms", "under: room", "There is no deck 'room'. Did you mean 'rooms'?"),
        ("under: rooms", "under: loot", "Only the cards of a deck can name hiding places."),
        ("Straw, count: 2", "Straw, count: 3", "the markers number 4 and the cards 3"),
    ],
)
def test_under_names_a_deck_with_a_card_for_each_marker(tmp_path, old, new, message):
    (tmp_path / "vault.yaml").write_text(VAULT.replace(old, new))
    output = kitgen("check", tmp_path / "vault.yaml", status=1).output
    assert "vault.yaml:16:12" in output
    assert message in output


@pytest.mark.parametrize(
    ("test", "dice"),
    [
        ("n == 3 and d6 >= 5 or n == 4 and d6 >= 3", {6: 1}),
        ("not (2d6 > 7 or d6 == 1) and d8 > 2", {6: 2, 8: 1}),
        ("d6 + 1 > d6", {6: 2}),
        ("max(d6, d6) > 3 or -d6 < 0", {6: 2}),
    ],
)
def test_each_test_of_a_condition_is_a_roll_of_its_own(tmp_path, test, dice):
    rules = f"vars: {{n: 0}}\nsetup: [{{if: '{test}', then: [{{set: {{n: 1}}}}]}}]"
    assert dice_for(context_of(tmp_path, START + rules).edition) == dice


def reference_of(tmp_path, setup):
    decks = "decks:\n  same: {cards: [{title: Dust, count: 2}]}\n"
    scenario = VAULT.replace("decks:\n", decks) + f"setup: {setup}"
    pack = night(plan_in(tmp_path, "- scenario: vault.yaml", scenario))
    html = (pack / "handouts/table-01-reference.html").read_text("utf-8")
    return " ".join(re.sub("(?s)<style.*?</style>|<[^>]*>", "", html).split())


def test_the_sealed_set_up_takes_the_place_of_its_piles_first_shuffles(tmp_path):
    steps = "[Sit down., shuffle: rooms, shuffle: loot, Begin., shuffle: same]"
    ask = re.escape(Words()("sealed.ask"))
    text = reference_of(tmp_path, steps)
    assert re.search(rf"Sit down\. ?2? ?{ask} ?3? ?Begin\. ?4? ?Shuffle[^.]* Same", text)


def test_an_authors_own_words_and_later_shuffles_stay_after_the_sealed_set_up(tmp_path):
    steps = "[{shuffle: rooms, text: Mix and bow.}, draw: rooms, shuffle: rooms]"
    after = reference_of(tmp_path, steps).partition(Words()("sealed.ask"))[2]
    assert re.match(r" ?2? ?Mix and bow\..*Draw.*Shuffle[^.]* Rooms", after)


@pytest.mark.parametrize(
    "step",
    [
        "use: prep",
        "{if: d6 > 3, then: [use: prep]}",
        "{if: d6 > 3, then: [shuffle: rooms], else: [Sit down.]}",
        "{repeat: 2, do: [Sit down., shuffle: rooms]}",
    ],
)
def test_a_shuffle_is_replaced_however_set_up_reaches_it(tmp_path, step):
    routines = "routines: {prep: {do: [Sit down., shuffle: rooms]}}"
    text = reference_of(tmp_path, f"[{step}, shuffle: loot, Begin.]\n{routines}")
    assert Words()("sealed.ask") in text and "sit down" in text.lower()
    assert not re.search(r"(?i)\b(shuffle|mix)\b", text)


def test_a_shuffle_that_is_needed_again_is_still_printed(tmp_path):
    play = "rounds: 1\nround: [{phase: Go, do: [use: prep]}]\n"
    play += "routines: {prep: {do: [shuffle: loot]}}"
    steps = "[use: prep, {repeat: 2, do: [shuffle: rooms, draw: rooms]}]"
    text = reference_of(tmp_path, f"{steps}\n{play}")
    assert re.findall(r"(?i)\b(?:shuffle|turn all)\b[^.]*? (Rooms|Loot)", text) == ["Rooms", "Loot"]


def test_the_dice_are_the_most_that_one_roll_takes(tmp_path):
    rules = """rounds: 1
vars: {n: 0}
asks: {luck: {values: 1-20, assume: d20}}
setup: [{set: {n: d66}}, {set: {n: d6}}, {set: {n: 2d8 + d8}}, {ask: luck}]
aids: {way: {kind: scatter, directions: 10}}
"""
    assert dice_for(context_of(tmp_path, START + rules).edition) == {6: 2, 8: 3, 10: 1}


def test_toymans_reference_has_a_line_to_spare_with_its_sealed_set_up():
    context = render_context(Project(read("toyman")).edition)
    piles = [deal.pile for deal in deals("1", context)]
    edition = with_sealed_set_up(context.edition, piles, context.words("sealed.ask"))
    fitter = OwnPages(context, PrintOptions()).fitter
    fit = fitter.columns(reference_boxes(edition, context.words, {}), edition.scenario.title)
    [columns] = fit.pages
    assert fit.size > 8.5 or max(column.height for column in columns) < fit.height - 4
