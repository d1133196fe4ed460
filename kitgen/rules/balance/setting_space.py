"""The settings that a search may try: which params and variants it varies, and which it holds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import Literal

from kitgen.problems import OptionError, suggest
from kitgen.rules.edition import PARAM_IN_TEXT, parts
from kitgen.rules.expressions import names_read
from kitgen.rules.setting import Setting, allowed_values, choose, values_under
from kitgen.scenario.model.cards_and_tokens import Card
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import Formula, Id

Point = tuple[int, ...]  # A value for each name that is varied; a variant's is 0 or 1.
WhyHeld = Literal["given", "not-named", "no-values", "no-bearing", "assumption"]


class SettingSpace:
    """Every mix of the params and variants that bear on play, other than those given."""

    def __init__(self, scenario: Scenario, given: Setting, vary: Sequence[str] = ()) -> None:
        """With `vary`, just those are varied. Raises OptionError if nothing can be."""
        self._scenario, self._given = scenario, given
        values = values_under(scenario, given)
        ranges = {str(name): allowed_values(one, scenario) for name, one in scenario.params.items()}
        ranges |= dict.fromkeys(map(str, scenario.variants), range(2))
        self.held = self._held(ranges, vary)
        self.axes = {name: span for name, span in ranges.items() if name not in self.held}
        if not self.axes:
            raise OptionError(_nothing_to_vary(self.held))
        self.size = prod(map(len, self.axes.values()))
        self.start = tuple(min(max(values[n], span[0]), span[-1]) for n, span in self.axes.items())

    def setting(self, point: Point) -> Setting:
        """With no more flags than it needs. Raises OptionError if its variants clash."""
        scenario, chosen = self._scenario, dict(zip(self.axes, point, strict=True))
        variants = (*self._given.variants, *(n for n in scenario.variants if chosen.get(n)))
        numbers = dict(self._given.numbers)
        sets = [scenario.variants[Id(name)].set.items() for name in variants]
        for name, param in scenario.params.items():
            without_flag = {value for one in sets for key, value in one if str(key) == name}
            if name in chosen and (without_flag or {param.default}) != {chosen[name]}:
                numbers[str(name)] = chosen[name]
        return choose(scenario, numbers, map(str, variants))

    def _held(self, ranges: Mapping[str, range], vary: Sequence[str]) -> dict[str, WhyHeld]:
        scenario, given = self._scenario, self._given
        fixed = {*dict(given.numbers), *given.variants}
        by_variants = {name for one in given.variants for name in scenario.variants[Id(one)].set}
        for name in vary:
            if name not in ranges:
                raise OptionError(f"There is no param or variant '{name}'. {suggest(name, ranges)}")
            if name in fixed:
                raise OptionError(f"--vary tries each value of {name}, so don't give it one too.")
            if not ranges[name]:
                raise OptionError(f"To vary '{name}', give it a range, such as 'values: 3-8'.")
        in_rules = _bearing_on_play(scenario, with_assumptions=False)
        in_odds = _bearing_on_play(scenario, with_assumptions=True)
        held: dict[str, WhyHeld] = {}
        for name in (name for name in ranges if name not in vary):
            if name in fixed or name in by_variants:
                held[name] = "given"
            elif vary:
                held[name] = "not-named"
            elif name not in in_odds:
                held[name] = "no-bearing"
            elif not ranges[name]:
                held[name] = "no-values"
            elif name not in in_rules:
                held[name] = "assumption"
        return held


def _bearing_on_play(scenario: Scenario, *, with_assumptions: bool) -> set[str]:
    """The names that play may read, the variants that set them, and what `requires` ties in."""
    asks = [
        ask if with_assumptions else replace(ask, assume=None) for ask in scenario.asks.values()
    ]
    not_played = {"asks", "requires", "pieces_for", "params", "variants", "rules", "rulings"}
    not_played |= {"odds_leave_out", "counters", "units", "components", "maps", "aids", "layouts"}
    played = (value for key, value in vars(scenario).items() if key not in not_played)
    names = _names_in((*asks, *played))
    ties = [_names_in([requirement]) for requirement in scenario.requires]
    if any("rounds" in tie for tie in ties):
        names.add("rounds")
    for _ in ties:
        names.update(*(tie for tie in ties if tie & names))
    return names | {str(name) for name, one in scenario.variants.items() if names & one.set.keys()}


def _names_in(values: Iterable[object]) -> set[str]:
    names: set[str] = set()
    for part in parts(tuple(values)):
        if isinstance(part, Formula):
            names.update(names_read(part))
        elif isinstance(part, Card):
            names.update(PARAM_IN_TEXT.findall(part.within))
    return names


def _nothing_to_vary(held: Mapping[str, WhyHeld]) -> str:
    if assumed := [name for name, why in held.items() if why == "assumption"]:
        cure = (
            f"{assumed[0]} changes only what the odds assume. To try it, add --vary {assumed[0]}."
        )
    elif open_ended := [name for name, why in held.items() if why == "no-values"]:
        cure = f"Give '{open_ended[0]}' a range, such as 'values: 3-8'."
    elif "given" in held.values():
        cure = "Leave out a --set or --variant, or use `kitgen odds` for this one setting."
    else:
        cure = "Put a number of the rules under 'params', such as goal: {default: 6, values: 3-9}."
    return f"No param or variant that changes the rules is left to vary. {cure}"
