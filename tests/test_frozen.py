from dataclasses import field

from kitgen.frozen import frozen_value


@frozen_value
class Die:
    sides: int
    line: int = field(default=0, compare=False, repr=False)


@frozen_value
class Dial:
    sides: int


def test_a_value_is_known_by_its_class_and_its_compared_fields():
    assert len({Die(6, line=1), Die(6, line=2), Die(8), Dial(6)}) == 3
    assert repr(Die(6, line=1)) == "Die(sides=6)"
