"""The wording of what a variant sets."""

from kitgen.rules.edition import Edition
from kitgen.rules.wording.numerals import word_number
from kitgen.scenario.model.rule_sections import Variant
from kitgen.scenario.model.values import Id
from kitgen.words import Words


def word_variant_params(variant: Variant, edition: Edition, words: Words) -> str:
    """Each param that it sets, as `Guards: 4.` In play, a number from --set beats its own."""
    params = edition.scenario.params
    in_play = variant.id in edition.setting.variants
    return " ".join(
        words(
            "reference.variant_sets",
            title=params[Id(name)].title,
            value=word_number(edition.values[name] if in_play else value, words),
        )
        for name, value in variant.set.items()
        if Id(name) in params
    )
