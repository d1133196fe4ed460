"""What a box can be bound to: a set's columns by their headers, and what kitgen knows."""

from collections.abc import Iterator

from kitgen import markup
from kitgen.editor.layouts.view import FaceView
from kitgen.layout.fields import field_name, header_fields, printed
from kitgen.preview.piece_gallery import Json
from kitgen.scenario.model.cards_and_tokens import Face
from kitgen.scenario.spreadsheets.columns.header_synonyms import header_meaning

_OWN_FIELDS = ("title", "text", "icon", "picture", "colour", "flavour")
_ABOUT_THE_PIECE = {
    "piece.set": "Name of the set",
    "piece.number": "Its number",
    "piece.total": "How many there are",
    "piece.rank": "Rank",
    "kit.title": "Name of the game",
}
_SAMPLE_LETTERS = 40


def bindable_fields(view: FaceView) -> Iterator[Json]:
    """Each as a template spells it, with its value on this piece as a sample."""
    values, entry = view.side.layout.fields, view.pieces.component
    rows: tuple[Face, ...] = getattr(entry, "contents", None) or getattr(entry, "faces", ())
    row = next((each for each in rows if each.at == view.side.piece.at), Face())
    cells = {str(header): cell for header, cell in {**row.cells, **row.fields}.items()}
    labelled = {label for each in rows for label in each.fields}
    headers = [name.removeprefix("fields.") for name in values if name.startswith("fields.")]
    roles = {header: _role_of(header) for header in headers if header not in labelled}

    for name in _OWN_FIELDS:
        header = next((header for header, role in roles.items() if role == name), "")
        yield _field(name, header or name.capitalize(), values[name])
    for header, names in header_fields(tuple(headers)).items():
        if roles.get(header) not in _OWN_FIELDS:
            quoted = f'fields["{header}"]' if '"' not in header else f"fields['{header}']"
            yield _field(
                names[-1] if names[-1].isidentifier() else quoted, header, cells.get(header)
            )
    for name, label in _ABOUT_THE_PIECE.items():
        yield _field(name, label, values[name]) | {"isColumn": False}


def _role_of(header: str) -> str:
    meaning = header_meaning(header)
    return meaning[0] if meaning else field_name(header)


def _field(name: str, label: str, value: object) -> Json:
    sample = " ".join(markup.plain(printed(value)[:200]).split())[:_SAMPLE_LETTERS]
    return {"name": name, "label": label, "sample": sample, "isColumn": True}
