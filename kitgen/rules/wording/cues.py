"""Whether the text of a card, face or row already tells players what one of its steps does.

A step that is told twice may be done twice, and one that is never told is never done. So the text
must have a plain sign of the step, and flavour such as "The alarm bell clangs" is not enough.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from kitgen import markup
from kitgen.scenario.model import steps as model
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import Id
from kitgen.words import Words

_CUES: dict[type[model.Step], str] = {
    model.Draw: "draw",
    model.Reveal: "draw",
    model.PutBack: "return",
    model.Shuffle: "return",
    model.Roll: "roll",
    model.Turn: "turn",
    model.End: "end",
}


@dataclass(frozen=True)
class Prose:
    text: str
    scenario: Scenario

    def tells(self, step: model.Step) -> bool:
        """Of the step's own action, and not of those beneath it."""
        if cue := _CUES.get(type(step)):
            return self._has_cue(cue)
        if isinstance(step, model.Set | model.Add):
            names = model.changes(step)
            tracks = filter(None, (self.scenario.tracks.get(Id(name)) for name in names))
            return all(self._names(track.title) and self._has_amount() for track in tracks)
        return not self._is_instruction(step)

    def _is_instruction(self, step: model.Step) -> bool:
        """Plain text has no sign to look for, so it is always printed."""
        actions = model.If | model.Repeat | model.Ask | model.Use | model.Note
        return bool(step.text) and not isinstance(step, actions)

    def _names(self, title: str) -> bool:
        """By the start of a word, so that "Ada scores" counts for "Ada's score"."""
        parts = markup.plain(title).casefold().split()
        return self._has((part[:4] for part in [one for one in parts if len(one) > 3] or parts), "")

    def _has_amount(self) -> bool:
        return any(map(str.isdigit, self.text)) or self._has_cue("amount")

    def _has_cue(self, kind: str) -> bool:
        cues = Words(self.scenario.phrases)(f"steps.cues_{kind}").casefold().split(",")
        return self._has((cue.strip() for cue in cues), "(?![a-z])")

    def _has(self, phrases: Iterable[str], ending: str) -> bool:
        choices = "|".join(map(re.escape, filter(None, phrases)))
        text = " ".join(markup.plain(self.text).casefold().split())
        return bool(choices and re.search(f"(?<![a-z])(?:{choices}){ending}", text))
