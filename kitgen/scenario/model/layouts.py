"""Layouts: the faces of cards and counters."""

from kitgen.scenario.model.record import Record, record


@record
class Layout(Record):
    """The boxes that make one face."""
