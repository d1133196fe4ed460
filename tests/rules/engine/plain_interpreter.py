"""A plain interpreter that shares no code with kitgen: whole states, fractions and no slicing.

It takes a scenario as Python data, with each expression as a `Sum` tree and each span as a list.
"""

import operator
from collections import defaultdict
from fractions import Fraction
from itertools import product

from tests.rules.engine.plain_cards import PlainCards
from tests.rules.engine.plain_dice import PlainDice, Pool
from tests.rules.engine.plain_sides import PlainSides

LIMIT = 10**9
ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "min": min,
    "max": max,
}


class Sum:
    """One expression in a file. Two that read the same are still two places."""

    def __init__(self, tree):
        self.tree = tree


class TooSlow(Exception):
    pass


def joint(chance, share):
    """Most steps are certain, and sums with fractions are slow."""
    return share if chance == 1 else chance if share == 1 else chance * share


def add(chances, key, chance):
    before = chances.get(key)
    chances[key] = chance if before is None else before + chance


class PlainInterpreter(PlainCards, PlainDice, PlainSides):
    """A state is a dict. Its `stop` is None, "ended" or a fault; `now` has this round's events."""

    def __init__(self, data, answers, patience):
        self.data = data
        self.answers = answers  # How to answer an ask: None means by its `assume`.
        self.patience = patience
        self.rounds, self.states, self.places = {}, [], {}
        self.per_side = self.find_per_side()
        keys = "vars", "tracks", "asks", "decks", "markers", "piles"
        self.sections = {key: self.section(key) for key in keys}

    def start(self):
        data = self.data
        state = {"stop": None, "now": frozenset(), "running": (), "side": None}
        for name, var in self.sections["vars"].items():
            state[name] = var["start"] if isinstance(var, dict) else var
        state |= {name: param["default"] for name, param in data["params"].items()}
        state |= {name: track["start"] for name, track in self.sections["tracks"].items()}
        state |= dict.fromkeys([*self.sections["asks"], *data["tables"]], 0)
        state |= self.cards_at_start()
        for dial in data["dials"]:
            state = self.showing(state | {dial: 1}, dial)
        return state

    def play_round(self, frozen, number):
        steps = self.data["round"][0]["do"] if number else [*self.stacking(), *self.data["setup"]]
        if number == self.data.get("rounds"):
            steps = steps + self.data["finally"]
        return self.run(steps, dict(frozen) | {"round": number})

    def place_of(self, state):
        """A state is slow to hash, so between rounds it goes by its place in `states`."""
        frozen = tuple(state.items())
        if (place := self.places.setdefault(frozen, len(self.states))) == len(self.states):
            self.states.append(frozen)
        return place

    def outcomes(self, place, number):
        """Each way that a round can go: its events, its stop, the next state, and its chance."""
        if (place, number) not in self.rounds:
            ways = {}
            for state, share in self.play_round(self.states[place], number):
                after = None if state["stop"] else self.place_of(state | {"now": frozenset()})
                add(ways, (state["now"], state["stop"], after), share)
            self.rounds[place, number] = ways
        return self.rounds[place, number]

    def first_times(self, rounds, only=None):
        """Each event's and fault's chance in each round, and the chance that play goes on.

        With `only`, a game is dropped once that has happened, so its chances are of first times.
        """
        chances, going = defaultdict(dict), {self.place_of(self.start()): Fraction(1)}
        for number in range(rounds + 1):
            before, going, together = going, {}, {}
            for place, chance in before.items():
                for (now, stop, after), share in self.outcomes(place, number).items():
                    add(together, (now, stop), both := joint(chance, share))
                    if not stop and only not in now:
                        add(going, after, both)
            for (now, stop), chance in together.items():
                for event in (*now, stop):
                    add(chances[event], number, chance)
        return chances, sum(going.values())

    def run(self, steps, start):
        states = [(start, 1)]
        for step in steps:
            merged = {}
            for state, chance in states:
                for after, share in [(state, 1)] if state["stop"] else self.step(step, state):
                    add(merged, tuple(after.items()), joint(chance, share))
                    self.spend(1)
            states = [(dict(frozen), chance) for frozen, chance in merged.items()]
        return states

    def spend(self, work):
        self.patience -= work
        if self.patience < 0:
            raise TooSlow

    def step(self, step, state):
        if isinstance(step, str):
            return [(state, 1)]
        action, subject = next(iter(step.items()))
        if isinstance(subject, str) and action != "hand_over":
            subject = self.own(subject, state)
        do, running = getattr(self, f"do_{action}"), state["running"]
        if "depth" not in step:
            return do(subject, step, state)
        if running.count((action, subject)) >= step["depth"]:
            return [(state, 1)]
        inside = state | {"running": (*running, (action, subject))}
        return [(after | {"running": running}, share) for after, share in do(subject, step, inside)]

    def given(self, expression, state, then, side=None):
        for value, chance in self.values(expression.tree, state | {"side": side or state["side"]}):
            if isinstance(value, str):
                yield state | {"stop": (value, expression)}, chance
            else:
                yield from ((after, joint(chance, share)) for after, share in then(value))

    def values(self, tree, state):
        match tree:
            case int():
                yield tree, 1
            case str():
                yield state[self.own(tree, state)], 1
            case Pool():
                yield from self.pool_values(tree, state)
            case ("in", operand, spans):
                for value, chance in self.values(operand, state):
                    if not isinstance(value, str):
                        value = int(any(low <= value <= high for low, high in spans))
                    yield value, chance
            case ("dice", 1, 66):
                for tens, units in product(range(1, 7), repeat=2):
                    yield 10 * tens + units, Fraction(1, 36)
            case ("dice", count, sides):
                for faces in product(range(1, sides + 1), repeat=count):
                    yield sum(faces), Fraction(1, sides**count)
            case ("left", pile, card):
                yield self.left(state, self.own(pile, state), card), 1
            case ("shows", dial, effect):
                effects = self.data["dials"][dial]["effects"]
                yield int(any(e["id"] == effect and state[dial] in e["slots"] for e in effects)), 1
            case (sign, operand):
                function = {"-": operator.neg, "not": operator.not_, "abs": abs}[sign]
                for value, chance in self.values(operand, state):
                    yield value if isinstance(value, str) else int(function(value)), chance
            case (sign, left, right):
                for a, chance in self.values(left, state):
                    if isinstance(a, str):
                        yield a, chance
                    elif (sign == "and" and not a) or (sign == "or" and a):
                        yield int(bool(a)), chance
                    else:
                        for b, share in self.values(right, state):
                            yield self.apply(sign, a, b), joint(chance, share)

    def apply(self, sign, a, b):
        self.patience -= 1
        if isinstance(b, str):
            return b
        if sign in ("and", "or"):
            return int(bool(b))
        if sign in ("/", "%") and b == 0:
            return "divide-by-zero"
        value = int(ARITHMETIC[sign](a, b))
        return value if abs(value) <= LIMIT else "too-big"

    def happen(self, state, name):
        return state | {"now": state["now"] | {name.replace("/", ".")}}

    def showing(self, state, dial):
        for effect in self.data["dials"][dial]["effects"]:
            if state[dial] in effect["slots"]:
                state = self.happen(state, f"{dial}.{effect['id']}")
        return state

    def do_note(self, name, step, state):
        return [(self.happen(state, name), 1)]

    def do_end(self, name, step, state):
        return [(self.happen(state, name) | {"stop": "ended"}, 1)]

    def do_use(self, name, step, state):
        return self.run(self.data["routines"][name]["do"], state)

    def do_if(self, test, step, state):
        return self.given(test, state, lambda v: self.run(step["then" if v else "else"], state))

    def do_repeat(self, count, step, state):
        def repeated(times):
            if times > 1000:
                return [(state | {"stop": ("too-big", count)}, 1)]
            if "until" not in step:
                return self.run(step["do"] * times, state)
            self.spend(times * times)
            passes = []
            for _ in range(times):  # Each is within the test that follows the one before.
                passes = [*step["do"], {"if": step["until"], "then": [], "else": passes}]
            return self.run(passes, state)

        return self.given(count, state, repeated)

    def do_set(self, changes, step, state):
        action = next(iter(step))
        if len(changes) > 1:
            return self.run([{action: {name: value}} for name, value in changes.items()], state)
        ((name, expression),) = changes.items()
        name = self.own(name, state)

        def changed(value):
            value += state[name] if action == "add" else 0
            if name in self.sections["tracks"]:
                value = sorted([value, *self.sections["tracks"][name]["values"]])[1]
            stop = ("too-big", expression) if abs(value) > LIMIT else None
            return [(state | {name: value, "stop": stop}, 1)]

        return self.given(expression, state, changed)

    do_add = do_set

    def do_turn(self, name, step, state):
        dial = self.data["dials"][name]

        def turned(by):
            slot = state[name] + by
            if dial["at_end"] == "wrap":
                slot = (slot - 1) % dial["slots"] + 1
            return [(self.showing(state | {name: sorted([1, slot, dial["slots"]])[1]}, name), 1)]

        return self.given(step.get("by", Sum(1)), state, turned)

    def do_ask(self, name, step, state):
        ask = self.sections["asks"][name]
        low, high = ask["values"]

        def answered(answer):
            answer = sorted([low, answer, high])[1]
            cap = step.get("max", Sum(high))
            return self.given(cap, state, lambda most: [(state | {name: min(answer, most)}, 1)])

        assume = self.answers(name.replace("/", "."), range(low, high + 1)) or ask["assume"]
        if isinstance(assume, Sum):
            # A side's own ask is answered from that side's point of view.
            return self.given(assume, state, answered, name.rpartition("/")[0])
        return [
            (after, share * Fraction(weight, sum(assume.values())))
            for answer, weight in assume.items()
            if weight
            for after, share in answered(answer)
        ]

    def do_roll(self, name, step, state):
        table = self.data["tables"][name]
        results = list(self.values(table["dice"].tree, state))
        again = [*table.get("reroll", ()), *step.get("reroll", ())]
        results = [pair for pair in results if pair[0] not in again]
        if not results:
            yield state | {"stop": ("bad-value", name)}, 1
        total = sum(share for _, share in results)
        for result, chance in results:
            chance = Fraction(chance) / total
            if isinstance(result, str):
                yield state | {"stop": (result, table["dice"])}, chance
                continue
            rows = [row for row in table["rows"] if row["result"][0] <= result <= row["result"][1]]
            if not rows:
                yield state | {"stop": ("table-gap", name)}, chance
            for row in rows:
                rolled = self.happen(state | {name: result}, f"{name}.{row['id']}")
                yield from ((after, chance * share) for after, share in self.run(row["do"], rolled))
