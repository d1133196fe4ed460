"""The steps of play. Each kind is told by its action, which is its first own key."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal, NamedTuple, assert_never, get_args

from kitgen.scenario.model.record import Record, record
from kitgen.scenario.model.values import NO_SPAN, NO_TEXT, Formula, Id, Name, Span, Text


class Target(NamedTuple):
    """Something that has steps of its own, which another step can run."""

    section: Literal["decks", "markers", "cards", "tables", "routines"]
    name: Name


@record
class Step(Record):
    """On its own, an instruction for the players that the engine passes over."""

    text: Annotated[Text, "Printed in place of kitgen's wording of the step."] = NO_TEXT
    print: Annotated[bool, "With false, nothing is printed for the step."] = True

    @property
    def enters(self) -> Target | None:
        """The deck, markers, table or routine whose steps it runs."""
        return None


Steps = tuple[Step, ...]
Depth = Annotated[
    int | None, "Lets it lead back to itself. It does nothing if this many such steps are running."
]
DeckEnd = Literal["top", "bottom"]


@record
class Draw(Step):
    draw: Annotated[Name, "Takes a card from this deck or pile, then runs its steps."]
    from_: Annotated[DeckEnd, "The end of the deck that it is taken from."] = "top"
    depth: Depth = None

    @property
    def enters(self) -> Target:
        return Target("decks", self.draw)


@record
class Reveal(Step):
    reveal: Annotated[Name, "Turns over one of these markers, then runs its steps."]
    from_: Annotated[DeckEnd, "The end of their stack that it is taken from."] = "top"
    depth: Depth = None

    @property
    def enters(self) -> Target:
        return Target("markers", self.reveal)


@record
class PutBack(Step):
    put_back: Annotated[Name, "Returns one drawn copy of DECK.CARD, or else one that is aside."]
    onto: Annotated[DeckEnd | None, "The end that it goes on, instead of being mixed in."] = None


@record
class Shuffle(Step):
    shuffle: Annotated[Name, "Returns every drawn card to this deck."]
    onto: Annotated[DeckEnd | None, "Shuffles only the drawn cards, onto this end."] = None


@record
class Deal(Step):
    deal: Annotated[Name, "Moves the top card of this deck to a pile, without running its steps."]
    to: Annotated[Name, "The pile."]
    up_to: Annotated[Formula, "Deals until the pile holds this many, if it can."] = Formula()


@record
class PlayCard(Step):
    play: Annotated[Name, "If PILE.CARD is there, discards it and runs its steps."]

    @property
    def enters(self) -> Target:
        return Target("cards", self.play)


@record
class Discard(Step):
    discard: Annotated[Name, "Discards one copy of PILE.CARD, or all of PILE. No steps run."]


@record
class Remove(Step):
    remove: Annotated[Name, "Sets aside one drawn copy of DECK.CARD, if there is one."]


@record
class Roll(Step):
    roll: Annotated[Name, "Rolls on this table, then runs the row's steps."]
    reroll: Annotated[Span, "Further results that this step rolls again."] = NO_SPAN
    depth: Depth = None

    @property
    def enters(self) -> Target:
        return Target("tables", self.roll)


@record
class Turn(Step):
    turn: Annotated[Name, "Moves this dial."]
    by: Annotated[Formula, "How many slots; it may be 0 or less."] = Formula("1")


@record
class Set(Step):
    set: Annotated[Mapping[Name, Formula], "New values for vars or tracks, in order."]


@record
class Add(Step):
    add: Annotated[Mapping[Name, Formula], "Amounts to add to vars or tracks, in order."]


@record
class If(Step):
    if_: Annotated[Formula, "The condition, such as d6 >= 4, that decides which steps run."]
    then: Annotated[Steps, "Steps for when it is true."] = ()
    else_: Annotated[Steps, "Steps for when it is false."] = ()


@record
class Repeat(Step):
    repeat: Annotated[Formula, "How many times; worked out once, first."]
    do: Annotated[Steps, "The steps to repeat."]
    until: Annotated[Formula, "Tested after each pass. If it is true, there are no more."] = (
        Formula()
    )


@record
class Each(Step):
    each: Annotated[Literal["side"], "Runs the steps once for each side, in turn order."]
    do: Annotated[Steps, "The steps. In them, the name of anything `per_side` is that side's own."]


@record
class Ask(Step):
    ask: Annotated[Name, "Takes a new answer to this ask."]
    max: Annotated[Formula, "An answer above this counts as this."] = Formula()


@record
class Use(Step):
    use: Annotated[Name, "Runs this routine."]
    depth: Depth = None

    @property
    def enters(self) -> Target:
        return Target("routines", self.use)


@record
class Note(Step):
    note: Annotated[Id, "A name for this moment, to give to `kitgen odds --of`."]


@record
class End(Step):
    end: Annotated[Name, "Ends the game at once, with this ending."]


# Every kind of step but plain text. mypy holds `rules_for` to this list.
Action = (
    Draw
    | Reveal
    | PutBack
    | Shuffle
    | Deal
    | PlayCard
    | Discard
    | Remove
    | Roll
    | Turn
    | Set
    | Add
    | If
    | Repeat
    | Each
    | Ask
    | Use
    | Note
    | End
)
_ChangesNoVar = (Draw | Reveal | PutBack | Shuffle | Deal | PlayCard | Discard | Remove) | (
    Roll | Turn | If | Repeat | Each | Ask | Use | Note | End
)
ACTIONS: dict[str, type[Step]] = {
    next(iter(kind.__annotations__)).removesuffix("_"): kind for kind in get_args(Action)
}


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step and those written beneath it. Decks, tables and routines are not entered."""
    for step in steps:
        yield step
        yield from walk(beneath(step))


def beneath(step: Step) -> Steps:
    """The steps that are written directly under it."""
    return sum(step_lists(step), ())


def step_lists(step: Step) -> list[Steps]:
    """Its keys that hold steps, such as `then` and `else`."""
    lists = [value for value in vars(step).values() if type(value) is tuple]
    return [each for each in lists if not each or isinstance(each[0], Step)]


def depth_of(step: Step) -> int | None:
    return step.depth if isinstance(step, Draw | Reveal | Roll | Use) else None


def formulas(step: Step) -> list[Formula]:
    """The expressions that are written in it."""
    values = (*vars(step).values(), *changes(step).values())
    return [value for value in values if isinstance(value, Formula) and value]


def changes(step: Step) -> Mapping[Name, Formula]:
    """The vars and tracks that it sets or adds to. The printed rules rely on this being whole."""
    if not isinstance(step, Action) or isinstance(step, _ChangesNoVar):
        return {}
    if isinstance(step, Set | Add):
        return step.set if isinstance(step, Set) else step.add
    assert_never(step)
