"""The values of a param to set side by side."""

from kitgen.problems import OptionError, suggest
from kitgen.rules.setting import allowed_values
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import Id

_MOST_VALUES, _SPREAD = 40, 20


def values_to_sweep(scenario: Scenario, name: str) -> tuple[list[int], int]:
    """All the param's values, or an even spread if they are many; and how many it has."""
    if name not in scenario.params:
        raise OptionError(f"There is no param '{name}'. {suggest(name, scenario.params)}")
    param = scenario.params[Id(name)]
    values = allowed_values(param, scenario)
    if not values:
        raise OptionError(f"To sweep '{name}', give it a range of values, such as 'values: 3-8'.")
    if len(values) <= _MOST_VALUES:
        return list(values), len(values)
    spread = {values[(len(values) - 1) * place // _SPREAD] for place in range(_SPREAD + 1)}
    return sorted(spread | {param.default}), len(values)
