"""What one side of a piece is drawn from, and the fields by which a layout reads its row."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, cast

from kitgen.layout.fields import ROW_FIELDS, FalseCell, Fields, Item, Value, header_fields
from kitgen.layout.yes_no_cells import says_no, yes_or_no_columns
from kitgen.pieces.faces.labelled_values import items_of
from kitgen.pieces.faces.text_fields import TextField, text_fields_of
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Face, Side
from kitgen.scenario.model.values import Text

# Where flavour goes in a layout that has no place of its own for it.
LISTS_WITH_FLAVOUR = ("piece.fields", "piece.notes", "piece.values")


class FaceContent(NamedTuple):
    """All that one side is drawn from."""

    side: Side
    layout: str  # Unless the side names its own.
    more: Fields
    row: Face | None = None  # The card or face that the side belongs to, if it is of only one.


class RowFields:
    """The labels and headers of all the sides of one set."""

    def __init__(self, sides: Iterable[Side], context: RenderContext) -> None:
        self.context = context
        sides = list(sides)
        rows = [side for side in sides if isinstance(side, Face)]
        sides += (row.back for row in rows if row.back)
        values = [*(side.fields for side in sides), *(row.cells for row in rows)]
        self.labels = tuple({label: 0 for each in values for label in each})
        self.yes_or_no = yes_or_no_columns(values)
        self._names = header_fields(self.labels)
        self._all_names = {name for names in self._names.values() for name in names}
        self._taken_over = dict.fromkeys(self._all_names.intersection(ROW_FIELDS), "")

    def fields(self, content: FaceContent, reads: Collection[str]) -> Fields:
        """The content's fields, for a layout that reads these."""
        side, _, more, row = content
        fields: dict[str, Value] = {"flavour": side.flavour, **more}
        if row:
            fields["id"], fields["flavour"] = row.id, side.flavour or row.flavour
            fields["count"] = self.context.copies(row.count) if "count" in reads else ""
        fields.update(self._taken_over)
        for values in (row.cells, row.fields, side.fields) if row else (side.fields,):
            for label, value in values.items():
                for name in self._names[label]:
                    if name in reads:
                        is_no = says_no(value, in_yes_or_no_column=label in self.yes_or_no)
                        fields[name] = FalseCell(value) if is_no else value
        if flavour := self.text_field(content, "flavour"):
            fields.update(self._flavour_fields(flavour, reads, fields))
        return fields

    def of_each_row(self, back: Side) -> set[str]:
        """The fields that a common back would take from each row."""
        own = {name for label in back.fields for name in self._names[label]}
        return (
            self._all_names.union(ROW_FIELDS, ["piece.total"])
            - own
            - ({"flavour"} if back.flavour else set())
        )

    def text_fields(self, content: FaceContent) -> list[TextField]:
        text_fields = list(text_fields_of(content.side, content.row, self._names))
        if rules := content.more.get("piece.rules"):
            text = Text("\n".join(map(str, cast(tuple[Item, ...], rules))))
            text_fields.append(TextField("rules", "", "", text, frozenset(["piece.rules"])))
        return text_fields

    def text_field(self, content: FaceContent, key: str) -> TextField | None:
        """The side's text or flavour, if it has any."""
        if not getattr(content.side, key):
            return None
        return next(each for each in self.text_fields(content) if each.key == key)

    def text_fields_read(self, content: FaceContent, reads: set[str]) -> list[TextField]:
        """The texts that these fields print."""

        def is_read(text_field: TextField) -> bool:
            is_listed = text_field.key == "flavour" and f"fields.{self._label(text_field)}" in reads
            return is_listed or not reads.isdisjoint(text_field.names)

        return list(filter(is_read, self.text_fields(content)))

    def _flavour_fields(self, flavour: TextField, reads: Collection[str], fields: Fields) -> Fields:
        """The fields that show flavour once: by name, in our own box, or as a labelled value."""
        if shown_as := flavour.names.intersection(reads):
            return {"piece.flavour": flavour.value if shown_as == {"piece.flavour"} else ""}
        (item,) = items_of({Text(self._label(flavour)): flavour.value}, self.context)
        lists = ("piece.fields", "piece.notes")
        return {
            **{name: (*cast(tuple[Item, ...], fields.get(name, ())), item) for name in lists},
            "piece.values": f"{fields.get('piece.values', '')}\n{item.text}".lstrip("\n"),
        }

    def _label(self, flavour: TextField) -> str:
        return flavour.header or self.context.words("cards.flavour")
