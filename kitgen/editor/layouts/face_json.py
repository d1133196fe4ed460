"""A face as the page takes it: its picture, its boxes, its layers and its faults."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.piece import BLEED
from kitgen.drawing.shapes import Group
from kitgen.editor.layouts.bindable_fields import bindable_fields
from kitgen.editor.layouts.box_changes import is_hidden
from kitgen.editor.layouts.box_trees import FIELD_OF_KEY, keys_of_box
from kitgen.editor.layouts.placed_boxes import BoxOnFace
from kitgen.editor.layouts.view import FaceView
from kitgen.layout.box_compiler import CompiledBox
from kitgen.layout.box_shapes import LINE, REGULAR
from kitgen.layout.fields import printed
from kitgen.preview.piece_gallery import Json
from kitgen.problems import Problem
from kitgen.writers.svg import path_data, svg_text


def face_json(view: FaceView, file_problems: Sequence[Problem]) -> Json:
    boxes, piece, layout = view.boxes, view.side.piece, view.side.layout
    width, height = layout.size
    numbers = {box: number for number, box in enumerate(boxes.boxes)}
    ids = {group: f"box-{numbers[box]}" for box, group in boxes.groups.items()}
    with_bleed = Group((boxes.drawing,), translation(BLEED, BLEED))
    svg = svg_text(with_bleed, width + 2 * BLEED, height + 2 * BLEED, id_prefix="face-", ids=ids)
    is_whole_piece = (piece.width, piece.height) == layout.size
    outline = (is_whole_piece and piece.outline) or rectangle(Box(0, 0, width, height))
    copies = Counter[str]()
    placed = []
    for box in boxes.boxes:
        parent = numbers[box.parent] if box.parent else -1
        about = {"copy": copies[box.name], "parent": parent, "isDrawn": box in boxes.groups}
        placed.append(_placed(box) | about)
        copies[box.name] += 1
    theme = view.pieces.context.theme
    return {
        "svg": svg,
        "width": width,
        "height": height,
        "bleed": BLEED,
        "safe": piece.kind.traits.safe_margin,
        "outline": path_data(outline),
        "boxes": placed,
        "layers": list(map(_layer, layout.boxes)),
        "faults": _faults(view, file_problems),
        "fields": list(bindable_fields(view)),
        "colours": [*theme.colours.items()],
        "ownColour": printed(layout.fields["colour"]),
        "fonts": [*theme.fonts],
    }


def _placed(box: BoxOnFace) -> Json:
    style, (upright, angle) = box.drawn.style, box.pose
    is_straight = style.shape == LINE and not (style.points or style.path)
    return {
        "name": box.name,
        "pose": [*upright, angle],
        "space": box.space,
        "around": box.around,
        "stack": box.stack,
        "isSolid": bool(style.element or style.fill or style.pattern or style.has_own_shape),
        "isOutlined": bool(style.line),
        "isBareText": style.element == "text" and not (style.fill or style.line),
        "isSquare": style.shape in REGULAR and not style.has_own_shape,
        "isLine": is_straight,
    }


def _layer(box: CompiledBox) -> Json:
    keys = keys_of_box(box.style.node)
    return {
        "name": box.style.name,
        "keys": keys,
        "isHidden": is_hidden(keys.get("if", "")),
        "layers": list(map(_layer, box.children)),
    }


def _faults(view: FaceView, file_problems: Sequence[Problem]) -> list[Json]:
    """The face's problems, each with the box and key that cause it, if the layout does."""
    layout, places = view.side.layout, {}
    for box in _every(layout.boxes):
        name, node = box.style.name, box.style.node
        places[name.at] = places[node.at] = name, ""
        for key, field in FIELD_OF_KEY.items():
            if value := getattr(node, field):
                places[value.at] = name, key
    found = [(name, "", problem) for name, problem in layout.overflows]
    told = {problem.at for _, problem in layout.overflows}
    for problem in (*view.design.problems, *file_problems):
        is_ours = problem.subject_at == view.side.piece.at and problem.code != "overflow"
        if problem.at in places and problem.at not in told:
            found.append((*places[problem.at], problem))
        elif problem.at not in told and (is_ours or not layout.boxes):
            found.append(("", "", problem))
    faults = {(name, key, problem.message): problem.severity for name, key, problem in found}
    return [
        {"box": name, "key": key, "message": message, "severity": severity}
        for (name, key, message), severity in faults.items()
    ]


def _every(boxes: Sequence[CompiledBox]) -> Iterator[CompiledBox]:
    for box in boxes:
        yield box
        yield from _every(box.children)
