from kitgen.scenario.model.record import record
from kitgen.scenario.model.steps import If, Step, walk
from kitgen.scenario.model.values import Formula, Name, Text


@record
class Swap(Step):
    swap: tuple[Name, ...]


def test_a_list_of_names_in_a_step_is_not_walked_as_steps():
    swap, say = Swap(swap=(Name("gold"), Name("wood"))), Step(text=Text("Bow."))
    test = If(if_=Formula("gold"), then=(swap, say))
    assert list(walk([test])) == [test, swap, say]
