"""What a rulebook takes from the rules: `{{ show NAME }}`, and likewise `odds` and `chart`."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from markupsafe import Markup

from kitgen.documents.grid_rows import with_grid
from kitgen.documents.html_renderer import HtmlRenderer
from kitgen.documents.kit_description import KitDescription
from kitgen.documents.rulebook.figures import KitParts
from kitgen.documents.sections.cover import parts_rows
from kitgen.documents.sections.odds_page import by_period, chance_in, periods_of
from kitgen.documents.sections.quick_reference import reference_boxes
from kitgen.documents.titled_boxes import TitledBox
from kitgen.problems import KitError, Problem, bad_value, quote, suggest
from kitgen.rules.happenings import happenings, score_titles
from kitgen.rules.odds_results import Odds, Score, Withheld
from kitgen.rules.wording import word_chance, word_decimal, word_range
from kitgen.scenario.model.values import Span, Text

_BY_ROUND = re.compile(r"(.*?) by (?:round )?([0-9]{1,4})")
_MOST_BARS = 12


@dataclass
class LiveParts:
    """The maker of live parts. Each method raises KitError for a name that the scenario lacks."""

    kit: KitDescription
    parts: KitParts
    renderer: HtmlRenderer
    type_size: float
    budget: int | None
    with_odds: bool  # Or else their names are checked, and nothing is worked out.
    _figures: dict[str, Odds | Score] = field(default_factory=dict)

    def show(self, name: Text, width: float) -> Markup:
        """A box of the quick reference, or the parts list."""
        if name not in self._boxes:
            message = f"There is no {quote(name)} to show. {suggest(name, self._boxes, most=30)}"
            raise KitError(Problem("unknown-name", message, name.at))
        boxes = [with_grid(box, self.kit.theme.body) for box in self._boxes[name]]
        return self._filled(boxes=boxes, width=width)

    def odds(self, written: Text) -> str:
        """A chance, or a score's average, in words."""
        by, words = _BY_ROUND.fullmatch(written), self.kit.words
        if not (figure := self._figure(Text(by[1], written.at) if by else written)):
            return "?"
        if isinstance(figure, Odds):
            rounds = Span(((0, int(by[2]) if by else None),))
            text = word_chance(chance_in(rounds, figure), words)
        elif by:
            message = f"{quote(by[1])} is counted when the game ends. Remove 'by {by[2]}'."
            raise bad_value(message, written.at)
        else:
            text = word_decimal(float(figure.mean), words)
        return text if figure.exact else words("rulebook.about", figure=text)

    def chart(self, name: Text) -> Markup:
        """A bar for each round in which something may first happen, or for each final score."""
        if not (figure := self._figure(name)):
            return Markup()
        words = self.kit.words
        if isinstance(figure, Score):
            kind, grouped = "score", figure.grouped(_MOST_BARS).items()
            chances = [(word_range(*ends, words), chance) for ends, chance in grouped]
        else:
            kind, chances = "rounds", by_period(figure, periods_of([figure]), words)
        tallest = max((chance for _, chance in chances), default=0) or 1
        bars = [(label, word_chance(c, words), float(c / tallest)) for label, c in chances]
        notes = [words(f"rulebook.chart_{kind}", figure=self.odds(name))]
        notes += [words("rulebook.assumed")] * bool(figure.assumes or figure.best_play)
        return self._filled(boxes=[], title=figure.title, bars=bars, note=" ".join(notes))

    def _filled(self, **context: object) -> Markup:
        context = {"size": self.type_size, "title": None, **context}
        return Markup(self.renderer.fill("rulebook_live.html", context))

    @cached_property
    def _boxes(self) -> dict[str, list[TitledBox]]:
        kit = self.kit
        rows = tuple(parts_rows(self.parts.parts_list(), kit.words))
        parts = TitledBox(kind="parts", title=kit.words("cover.parts"), rows=rows)
        boxes: dict[str, list[TitledBox]] = {}
        for box in (*reference_boxes(kit.edition, kit.words, kit.symbols), parts):
            boxes.setdefault(box.id or box.kind, []).append(box)
        return boxes

    def _figure(self, name: Text) -> Odds | Score | None:
        from kitgen.rules.odds import lacking_assumptions, work_out
        from kitgen.rules.odds_requests import OddsRequest
        from kitgen.rules.summary import ending_requests

        edition = self.kit.edition
        known = {str(each.of): each for each in ending_requests(edition) if each.kind == "winner"}
        known |= {each: OddsRequest.just(thing) for each, thing in happenings(edition).items()}
        known |= {each: OddsRequest.score(each, t) for each, t in score_titles(edition).items()}
        if name not in known:
            message = f"There are no odds of {quote(name)}. {suggest(name, known)}"
            raise KitError(Problem("unknown-name", message, name.at))
        if self.with_odds and name not in self._figures:
            figure = work_out(edition, [known[name]], None, self.budget).figures[0]
            if isinstance(figure, Withheld):
                lacking = lacking_assumptions(figure, edition)
                raise KitError(*(Problem(each.code, each.message, name.at) for each in lacking))
            self._figures[name] = figure
        return self._figures.get(name)
