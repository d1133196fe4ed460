"""What is chosen before play: params and variants."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from kitgen import limits
from kitgen.frozen import frozen_value
from kitgen.problems import OptionError, suggest
from kitgen.rules.argument_checks import names_in, whole_number
from kitgen.rules.evaluation import known_value
from kitgen.scenario.model.rule_sections import Param
from kitgen.scenario.model.scenario import Scenario

# How far in from a param's end to look for a value that `requires` allows.
_MOST_VALUES_SEARCHED = 2_000


@frozen_value
class Setting:
    """The params and variants that differ from the defaults."""

    numbers: tuple[tuple[str, int], ...] = ()
    variants: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.numbers or self.variants)

    def flags(self) -> list[str]:
        """The words of a command that choose it."""
        pairs = [("--variant", str(name)) for name in self.variants]
        pairs += [("--set", f"{name}={value}") for name, value in self.numbers]
        return [word for pair in pairs for word in pair]

    def describe(self) -> str:
        """The flags that choose it, to follow the word "with"."""
        return " ".join(self.flags()) or "the default setting"


DEFAULTS = Setting()


def choose(scenario: Scenario, numbers: Mapping[str, int], variants: Iterable[str]) -> Setting:
    """The user's choice. Raises OptionError if the scenario doesn't offer it."""
    chosen = set(names_in(variants, "variants"))
    if not isinstance(numbers, Mapping):
        raise OptionError(f"Give params as a dict, such as {{'guards': 3}}, not as {numbers!r}.")
    numbers = {name: whole_number(numbers[name], name) for name in names_in(numbers, "params")}
    for name in sorted(chosen.difference(scenario.variants)):
        raise OptionError(f"There is no variant '{name}'. {suggest(name, scenario.variants)}")
    params = {str(name): param for name, param in scenario.params.items()}
    for name, value in numbers.items():
        if name not in params:
            raise OptionError(f"There is no param '{name}'. {suggest(name, params)}")
        allowed = allowed_values(params[name], scenario)
        if allowed and value not in allowed:
            raise OptionError(f"{name} can't be {value}. Choose {allowed[0]} to {allowed[-1]}.")
        if abs(value) > limits.NUMBER:
            raise OptionError(f"{name} is too big. A number can be at most {limits.NUMBER:,}.")
    setting = Setting(
        tuple(sorted(numbers.items())), tuple(name for name in scenario.variants if name in chosen)
    )
    _refuse_clashes(scenario, setting)
    return setting


def values_under(scenario: Scenario, setting: Setting) -> dict[str, int]:
    """Each param's value, and each variant as 1 or 0."""
    values = {str(name): param.default for name, param in scenario.params.items()}
    for name, variant in scenario.variants.items():
        values[name] = int(name in setting.variants)
        if name in setting.variants:
            values.update(variant.set.items())
    return values | dict(setting.numbers)


def allowed_values(param: Param, scenario: Scenario) -> range:
    """Empty if the param states no `values`, or states them wrongly."""
    if param.values is None:
        return range(0)
    defaults = values_under(scenario, DEFAULTS)
    low, high = (known_value(end, defaults) for end in (param.values.low, param.values.high))
    return range(0) if low is None or high is None else range(low, high + 1)


def settings_to_try(scenario: Scenario) -> list[Setting]:
    """One change at a time from the defaults: a variant, or a param at an allowed extreme."""
    settings = [DEFAULTS, *(Setting(variants=(name,)) for name in scenario.variants)]
    for name, param in scenario.params.items():
        values = allowed_values(param, scenario)
        for inwards in (values, values[::-1]):
            end = next(_permitted(scenario, name, inwards), param.default)
            if end != param.default:
                settings.append(Setting(((name, end),)))
    return list(dict.fromkeys(settings))


def _permitted(scenario: Scenario, name: str, candidates: range) -> Iterator[int]:
    values = values_under(scenario, DEFAULTS)
    for candidate in islice(candidates, _MOST_VALUES_SEARCHED):
        values[name] = candidate
        if (rounds := known_value(scenario.rounds, values)) is not None:
            values["rounds"] = rounds
        if all(known_value(requirement.that, values) != 0 for requirement in scenario.requires):
            yield candidate


def _refuse_clashes(scenario: Scenario, setting: Setting) -> None:
    overruled = dict(setting.numbers)
    first_set: dict[str, tuple[str, int]] = {}
    for name, variant in scenario.variants.items():
        for param, value in variant.set.items() if name in setting.variants else ():
            other, other_value = first_set.setdefault(param, (name, value))
            if other_value != value and param not in overruled:
                raise OptionError(
                    f"The variants {other} and {name} set {param} differently. "
                    f"Leave one out, or settle it with --set {param}=N."
                )
