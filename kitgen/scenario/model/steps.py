"""The steps of play. Each kind is told by its action, which is its first own key."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from kitgen.scenario.model.record import Record, record
from kitgen.scenario.model.values import NO_TEXT, Formula, Id, Name, Text


@record
class Step(Record):
    """On its own, an instruction for the players that the engine passes over."""

    text: Annotated[Text, "Printed in place of kitgen's wording of the step."] = NO_TEXT
    print: Annotated[bool, "With false, nothing is printed for the step."] = True


Steps = tuple[Step, ...]


@record
class Draw(Step):
    draw: Annotated[Name, "Takes a card from this deck, then runs its steps."]


@record
class Reveal(Step):
    reveal: Annotated[Name, "Turns over one of these markers, then runs its steps."]


@record
class PutBack(Step):
    put_back: Annotated[Name, "Returns one drawn copy of DECK.CARD, or else one that is aside."]


@record
class Shuffle(Step):
    shuffle: Annotated[Name, "Returns every drawn card to this deck."]


@record
class Roll(Step):
    roll: Annotated[Name, "Rolls on this table, then runs the row's steps."]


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
    if_: Annotated[Formula, "The condition."]
    then: Annotated[Steps, "Steps for when it is true."] = ()
    else_: Annotated[Steps, "Steps for when it is false."] = ()


@record
class Repeat(Step):
    repeat: Annotated[Formula, "How many times; worked out once, first."]
    do: Annotated[Steps, "The steps to repeat."]


@record
class Ask(Step):
    ask: Annotated[Name, "Takes a new answer to this ask."]
    max: Annotated[Formula, "An answer above this counts as this."] = Formula()


@record
class Use(Step):
    use: Annotated[Name, "Runs this routine."]


@record
class Note(Step):
    note: Annotated[Id, "A name for this moment, to give to `kitgen odds --of`."]


@record
class End(Step):
    end: Annotated[Name, "Ends the game at once, with this ending."]


ACTIONS: dict[str, type[Step]] = {
    "draw": Draw,
    "reveal": Reveal,
    "put_back": PutBack,
    "shuffle": Shuffle,
    "roll": Roll,
    "turn": Turn,
    "set": Set,
    "add": Add,
    "if": If,
    "repeat": Repeat,
    "ask": Ask,
    "use": Use,
    "note": Note,
    "end": End,
}


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step and those written beneath it. Decks, tables and routines are not entered."""
    for step in steps:
        yield step
        yield from walk(beneath(step))


def beneath(step: Step) -> Steps:
    """The steps that are written directly under it."""
    if isinstance(step, If):
        return step.then + step.else_
    return step.do if isinstance(step, Repeat) else ()


def changes(step: Step) -> Mapping[Name, Formula]:
    """What it sets or adds."""
    return step.set if isinstance(step, Set) else step.add if isinstance(step, Add) else {}
