"""The params and variants that a page has chosen, which may be older than the files."""

from kitgen.kit.build_options import PlayOptions
from kitgen.scenario.model.scenario import Scenario


def still_offered(choices: PlayOptions, scenario: Scenario) -> PlayOptions:
    """A param or variant may have been renamed since it was chosen."""
    return PlayOptions(
        {name: value for name, value in choices.numbers.items() if name in scenario.params},
        [name for name in choices.variants if name in scenario.variants],
        choices.budget,
    )
