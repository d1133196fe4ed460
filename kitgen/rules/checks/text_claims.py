"""What an author's text says about tracks, as in "Alarm +1" or "Lose two Gold".

This reading of prose is only for warnings: it never decides what is printed. Where a sentence could
mean something else, it makes no claim.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kitgen import markup
from kitgen.scenario.model.scenario import Scenario
from kitgen.words import BLANK, Words

# In a text that is being read, each track's name is one character from a private-use plane.
_FIRST_SIGN = 0x100000
_SIGN = "[\U00100000-\U0010fffd]"
_TYPOGRAPHY = str.maketrans("−–’", "--'")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: value for value, word in enumerate(_NUMBERS.split())}
# A track's id may be as short as `vp`, so long as it is none of these.
_SHORT_WORDS = "an as at be by do go he if in is it me my no of on or so to up us we"

# These give the direction even with no amount. The rest may then be flavour: "Night falls."
_PLAIN = "raises?|increases?|gains?|rises?|up|lowers?|reduces?|decreases?|loses?|down"
_UP = (
    "raise[sd]?|increase[sd]?|gain(?:s|ed)?|rises?|up|adds?|advances?|earns?|receives?|gets?|"
    "collects?|scores?|wins?|finds?|climbs?|grows?|forwards?"
)
_DOWN = (
    "lower(?:s|ed)?|reduce[sd]?|decrease[sd]?|loses?|lost|down|subtracts?|deducts?|removes?|"
    "pays?|spends?|discards?|drops?|falls?|back"
)
_EITHER_WAY = "takes?|gives?|steals?|suffers?|moves?|heals?|recovers?|restores?|marks?|deals?"
_VERB = rf"\b(?P<verb>{_UP}|{_DOWN}|{_EITHER_WAY}|sets?|resets?)"
_WAY = rf"(?P<way>{_UP}|{_DOWN}|moves?)\b"
_OWNER = r"(?:(?:the|your|their|his|her|its|\w+'s) )?"
_TRACK = (
    rf"(?P<track>{_SIGN})(?: (?:track|level|marker|points?|tokens?)\b)?"
    r"(?!'s| (?:cards?|decks?|dice|die|rolls?|tests?|checks?|tables?|costs?|limits?)\b)"
)
_AMOUNT = (
    rf"(?P<amount>[0-9]{{0,4}}d[0-9]{{1,4}}|[0-9]{{1,9}}|\b(?:{'|'.join(NUMBER_WORDS)}))"
    r"(?![a-z0-9%\"″]|[.,][0-9])"
)
_IT_GOES = r"(?: (?:is|are|goes|go|moves?))?"
_PATTERNS = (
    rf"{_VERB} {_OWNER}{_TRACK}(?: back| up| down)? (?P<to>to) {_AMOUNT}",
    rf"{_TRACK}{_IT_GOES} (?P<to>(?:{_UP}|{_DOWN}|set|resets?) to|becomes?) {_AMOUNT}",
    rf"{_TRACK}:? ?(?P<way>[-+]){_AMOUNT}",
    rf"(?<![\w)])(?P<way>[-+]){_AMOUNT} ?(?:(?:to|on) )?{_OWNER}{_TRACK}",
    rf"{_VERB} {_OWNER}{_TRACK}(?: {_WAY})? by {_AMOUNT}",
    rf"{_VERB} (?:an extra |another )?{_AMOUNT}(?: more| extra| points?(?: of)?)? ?"
    rf"(?:(?:to|from|on) )?{_OWNER}{_TRACK}",
    rf"{_TRACK}{_IT_GOES} {_WAY}(?: by)? {_AMOUNT}",
    rf"{_VERB} {_OWNER}{_TRACK} {_AMOUNT}",
    rf"(?P<also>,? and|,) {_OWNER}{_TRACK} by {_AMOUNT}",
    rf"(?P<also>,? and|,) {_AMOUNT} {_TRACK}",
    rf"{_TRACK} by {_AMOUNT}",
    rf"\b(?P<verb>takes?|suffers?|gains?|loses?|pays?|spends?) (?P<amount>an?) {_TRACK}(?! \w)",
    rf"\b(?P<verb>{_PLAIN}) (?:an? |all )?{_OWNER}{_TRACK}",
    rf"{_TRACK}{_IT_GOES} (?P<way>{_PLAIN})\b",
)
# In any language, a short sentence that ends so is an order: "Perdez 2 Or."
_SHORT_ORDER = rf"^(?:[^\W\d]+ )?{_AMOUNT} {_TRACK}$"
_ICON = re.compile(r":([a-z][a-z0-9-]*): *")
_SENTENCES = re.compile(r"[.!?;](?!\w)|[。！？\n]")
# Before a claim, these make it a condition or a ban, unless their own clause is plainly over.
_NO_ORDER = re.compile(
    r"(?:\b(?:not|never|cannot|no|without|if|when|whenever|unless|would|time|instead of)|n't)\b"
    r"(?:(?!\bthen\b|\b(?:is|are|has|have) \S+ \S)[^,:])*$"
)
_OPTIONAL = re.compile(r"\b(?:may|can|could)\b")
_MORE_TO_IT = re.compile(
    r"(?: (?:spaces?|steps?))?(?: ?[-+×*/] ?\w|\+|,? (?:or|plus|minus|times|twice|per|for e\w+)\b"
    r"| \([^)]*[0-9])"
)


class Claim(NamedTuple):
    """What one sentence says happens to one track."""

    track: str
    sets: bool  # The amount is where the track ends up, not how far it moves.
    direction: int  # 1, -1, or 0 if the text doesn't say.
    amount: int | str | None  # A number, or dice such as `2d6`; None if the text doesn't say.
    optional: bool
    sentence: str


class ClaimReader:
    """Knows English, signed numbers, and the sentences of the scenario's own words file."""

    def __init__(self, scenario: Scenario) -> None:
        self._tracks = [str(name) for name in scenario.tracks]
        self._signs = _signs_by_name(scenario)
        names = "|".join(map(re.escape, sorted(self._signs, key=len, reverse=True)))
        self._names = re.compile(rf"(?<![a-z])({names})(?:e?s)?(?![a-z])")
        patterns = (*_translated(Words(scenario.phrases)), *_PATTERNS, _SHORT_ORDER)
        self._patterns = [re.compile(pattern) for pattern in patterns]

    def claims(self, text: str) -> Iterator[Claim]:
        if not self._signs:
            return
        for sentence in _SENTENCES.split(markup.plain(_ICON.sub(self._unless_named, text))):
            signed, count = self._names.subn(lambda name: self._signs[name[1]], _folded(sentence))
            if count:
                yield from self._in_sentence(signed, sentence.strip())

    def _unless_named(self, icon: re.Match[str]) -> str:
        """In "2 :two-coins: Gold" the icon only adorns the track's name."""
        following = _folded(icon.string[icon.end() : icon.end() + 100]).lstrip("*")
        if not (name := self._names.match(following)):
            return icon[0]
        sign = self._signs[name[1]]
        return "" if self._signs.get(icon[1].replace("-", " "), sign) == sign else icon[0]

    def _in_sentence(self, signed: str, sentence: str) -> Iterator[Claim]:
        matches: dict[int, re.Match[str]] = {}
        read: set[int] = set()
        found = (match for pattern in self._patterns for match in pattern.finditer(signed))
        # No words are read twice: a reading with an amount wins, and then the leftmost.
        for match in sorted(found, key=lambda one: ("amount" not in one.groupdict(), one.start())):
            if read.isdisjoint(span := range(*match.span())):
                read.update(span)
                matches[match.start()] = match
        direction = end = -1
        for start, match in sorted(matches.items()):
            parts, before = match.groupdict(), signed[max(0, start - 200) : start]
            if _NO_ORDER.search(before) or (parts.get("also") and start != end):
                continue
            direction, end = direction if parts.get("also") else _direction(parts), match.end()
            runs_on = _MORE_TO_IT.match(signed, end) and end + 1 not in matches
            amount = None if runs_on or "amount" not in parts else read_amount(parts["amount"])
            track = self._tracks[ord(match["track"]) - _FIRST_SIGN]
            sets, optional = parts.get("to") is not None, bool(_OPTIONAL.search(before))
            yield Claim(track, sets, 0 if sets else direction, amount, optional, sentence)


def _folded(text: str) -> str:
    return " ".join(re.sub(_SIGN, "", text).translate(_TYPOGRAPHY).casefold().split())


def _signs_by_name(scenario: Scenario) -> dict[str, str]:
    """A track goes by its title, and by its id or icon where no other track does."""
    titles, others = defaultdict(set), defaultdict(set)
    for place, (name, track) in enumerate(scenario.tracks.items()):
        sign, title = chr(_FIRST_SIGN + place), _folded(markup.plain(track.title))
        titles[title.removeprefix("the ")].add(sign)
        for alias in name.replace("_", " "), track.icon.replace("-", " "), title.removesuffix("s"):
            if len(alias) > 2 or (len(alias) == 2 and alias not in _SHORT_WORDS.split()):
                others[alias].add(sign)
    names = others | titles
    return {name: signs.pop() for name, signs in names.items() if name and len(signs) == 1}


def _translated(words: Words) -> Iterator[str]:
    """Patterns for the words file's own ways to raise, lower and set a track."""
    article = re.escape(_folded(words("steps.the", name="")))
    blanks = {"track": rf"(?:{article} ?)?{_TRACK}", "amount": _AMOUNT}
    for verb, group in ("raise", "up"), ("lower", "down"), ("set", "to"):
        parts = BLANK.split(_folded(words.replaced.get(f"steps.{verb}", "")))
        if sorted(parts[1::2]) == sorted(blanks):
            pieces = (blanks[part] if n % 2 else re.escape(part) for n, part in enumerate(parts))
            yield f"(?P<{group}>){''.join(pieces)}"


def _direction(parts: dict[str, str]) -> int:
    word = parts.get("way") or parts.get("verb") or ""
    if "up" in parts or re.fullmatch(rf"\+|{_UP}", word):
        return 1
    return -1 if "down" in parts or re.fullmatch(f"-|{_DOWN}", word) else 0


def read_amount(written: str) -> int | str:
    """A number, in figures or in words. Dice stay as they are written."""
    if written.isdigit():
        return int(written)
    return {"a": 1, "an": 1, **NUMBER_WORDS}.get(written, written)
