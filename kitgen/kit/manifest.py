"""manifest.json: where each side of each piece is printed."""

import json
from collections.abc import Mapping

from kitgen.drawing.page import Placement
from kitgen.kit.print_job import PrintJob


def manifest_text(job: PrintJob, scenarios: Mapping[int, str] | None = None) -> str:
    """At a game night, `scenarios` names each table's scenario."""
    placed = [(number, each) for number, page in job.numbered_pages() for each in page.placements]
    placed.sort(key=lambda pair: (pair[1].number, pair[1].side == "back", pair[0]))
    heading = {
        "format": 1,
        "title": job.title,
        "paper": {"width": job.printing.paper.width, "height": job.printing.paper.height},
        "pages": job.page_count,
        "sheets": job.sheets(),
        "cuts": job.cuts()._asdict(),
    }
    entries = [_entry(placement, page, scenarios) for page, placement in placed]
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}," for key, value in heading.items()]
    return "\n".join(("{", *lines, '  "pieces": [', _one_to_a_line(entries), "  ]", "}\n"))


def _entry(
    placement: Placement, page: int, scenarios: Mapping[int, str] | None
) -> dict[str, object]:
    piece, box = placement.piece, placement.box
    entry: dict[str, object] = {
        "piece": placement.number,
        "component": piece.component,
        "id": piece.id,
        "kind": piece.kind,
        "side": placement.side,
        "page": page,
        "x": round(box.x, 3),
        "y": round(box.y, 3),
        "width": round(box.width, 3),
        "height": round(box.height, 3),
        "rotation": placement.rotation,
    }
    if piece.continuation:
        entry["continuation"] = piece.continuation
    if placement.part:
        entry["part"], entry["parts"] = placement.part
    if scenarios is not None:
        entry["table"], entry["scenario"] = piece.table or None, scenarios.get(piece.table)
    return entry


def _one_to_a_line(entries: list[dict[str, object]]) -> str:
    # Within a string every quote has a backslash, so this is found only between entries.
    text = json.dumps(entries)[1:-1].replace('}, {"piece"', '},\n    {"piece"')
    return text and f"    {text}"
