"""Dataclasses that are cheap to define and to make, as a command has scores of them to define."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[_T]) -> type[_T]:
    """A dataclass that compares by identity, and whose fields mypy forbids anyone to assign.

    Python's own `frozen=True` checks that as it runs, and makes each instance four times slower.
    """
    needs_dict = cached_property in map(type, vars(cls).values())
    return dataclass(cls, eq=False, repr=False, slots=not needs_dict)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen_value(cls: type[_T]) -> type[_T]:
    """As `frozen`, but it compares by its fields.

    Python's own would compile five more methods for each class, at every start.
    """
    made: Any = dataclass(cls, eq=False, repr=False)
    values = attrgetter(*(each.name for each in fields(made) if each.compare))
    made.__eq__ = lambda self, other: type(other) is type(self) and values(self) == values(other)
    made.__hash__ = lambda self: hash(values(self))
    made.__repr__ = _repr
    return cls


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__name__}({', '.join(shown)})"
