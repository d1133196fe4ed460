"""The options of the commands that print, and their closing report."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

import click

from kitgen.cli.common_flags import Command, one_of, output_option, stacked
from kitgen.cli.printer_settings import remembered, settings_file
from kitgen.cli.terminal import counted, echo, echo_err, first_few, show_problems
from kitgen.drawing.ink_modes import Ink
from kitgen.kit.build_options import BuildOptions, ChangeSummary, Kit
from kitgen.sheets.print_options import (
    Backs,
    Cuts,
    Flip,
    Marks,
    PrintOptions,
    parse_offset,
    parse_paper,
)
from kitgen.units import length_mm

_CARD_THICKNESS = 0.3
_MOST_NAMES = 20
# With this many outlines to save, `--cuts straight` is worth a mention.
_MANY_OUTLINES = 20


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())


def length_option(name: str, help_: str, default: str | None = None) -> Callable[[Any], Any]:
    return click.option(name, type=length_mm, metavar="LENGTH", default=default, help=help_)


paper_option = click.option(
    "--paper", type=parse_paper, metavar="PAPER",
    help="a4 (the default), letter, a5, a3, b5, half-letter, legal and the like, "
    "or a size such as 200x280mm.",
)  # fmt: skip
margin_option = length_option("--margin", "Kept clear at the paper's edge: 6.35mm.")
ink_option = click.option("--ink", type=one_of(Ink), help="Colour, grey, or outlines on white.")
cuts_option = click.option(
    "--cuts", type=one_of(Cuts),
    help="compact (the default) saves card. straight is for a trimmer: counters are square, "
    "and each cut crosses the whole sheet.",
)  # fmt: skip
# Those that the settings file remembers.
printer_options = stacked(
    paper_option,
    click.option("--flip", type=one_of(Flip), help="The edge on which your printer flips."),
    click.option(
        "--back-offset", type=parse_offset, metavar="X,Y",
        help="Move the backs right and down, in mm; see `kitgen calibrate`.",
    ),
)  # fmt: skip
box_options = stacked(
    click.option("--boxes", is_flag=True, help="Add tuck boxes, and an envelope for counters."),
    length_option(
        "--thickness", f"One finished card's thickness, for --boxes: {_CARD_THICKNESS}mm."
    ),
)


def sheet_options(backs: Backs | None) -> Callable[[Command], Command]:
    return stacked(
        printer_options,
        click.option(
            "--backs", type=one_of(Backs), default=backs, show_default=True,
            help="duplex is for a two-sided printer. For a one-sided one, fold puts each back "
            "beside its front, to fold and glue. none prints fronts only.",
        ),
        margin_option,
        length_option("--gap", "Between pieces. By default, what there is room for."),
        length_option("--bleed", "How far colour runs past a cut, up to 1/8in."),
        click.option(
            "--marks", type=one_of(Marks),
            help="The style of cut marks. outside keeps them off the art, and makes cuts straight.",
        ),
        ink_option,
    )  # fmt: skip


def build_flags(formats: str, backs: Backs | None) -> Callable[[Command], Command]:
    return stacked(
        output_option,
        click.option(
            "--format", "formats", type=_words, metavar="LIST", default=formats, show_default=True,
            help="Any of pdf, svg and png, with commas between.",
        ),
        sheet_options(backs),
        cuts_option,
        click.option(
            "--split", multiple=True, metavar="stock|sides",
            help="Also write a PDF for each stock, or for fronts and for backs. Both combine.",
        ),
        box_options,
    )  # fmt: skip


def only_option(help_: str, metavar: str = "COMPONENT[.ID]") -> Callable[[Command], Command]:
    """Passes `only`, a tuple of names."""
    return click.option(
        "--only", multiple=True, metavar=metavar, help=f"{help_} Put commas between several.",
        callback=lambda _context, _param, lists: _words(",".join(lists)),
    )  # fmt: skip


changed_option = click.option(
    "--changed",
    is_flag=True,
    help="Also write changed.pdf: the pieces that differ from the last build.",
)
draft_option = click.option(
    "--draft", is_flag=True, help="Print despite errors, with a mark on each faulty piece."
)


def print_options_from(options: Mapping[str, Any]) -> PrintOptions:
    """The flags, then the settings file, then the defaults."""
    names = (field.name for field in fields(PrintOptions))
    given = {name: options[name] for name in names if options.get(name) is not None}
    saved = {name: value for name, value in remembered().items() if name not in given}
    if "cuts" not in options or given.get("marks") == "outside":
        saved.pop("cuts", None)  # They are for cutting by hand, and these marks settle them.
    if saved:
        echo_err(f"Using the {', '.join(saved).replace('_', ' ')} from {settings_file()}")
    return PrintOptions(**saved, **given)


def build_options_from(options: Mapping[str, Any], *, with_documents: bool = True) -> BuildOptions:
    thickness = options["thickness"]
    if thickness is not None and not (options["boxes"] and 0.05 <= thickness <= 5):
        raise click.UsageError("--thickness goes with --boxes, and is from 0.05mm to 5mm.")
    return BuildOptions(
        output=options["output"],
        printing=print_options_from(options),
        formats=options["formats"],
        split=_words(",".join(options["split"])),
        only=options.get("only", ()),
        box_thickness=(thickness or _CARD_THICKNESS) if options["boxes"] else None,
        with_documents=with_documents,
        draft=options.get("draft", False),
        changed=options.get("changed", False),
    )


def report(kit: Kit, printing: PrintOptions) -> None:
    """Say what was made, and how many sheets it takes."""
    show_problems(kit.warnings)
    tops = dict.fromkeys(file.relative_to(kit.folder).parts[0] for file in kit.files)
    names = (name if "." in name else f"{name}/" for name in tops)
    sheets = (f"{counted(count, 'sheet')} of {stock}" for stock, count in kit.sheets.items())
    echo(kit.title, bold=True)
    echo(f"  Made    {by_kind(kit.pieces)}, on {counted(kit.pages, 'page')}")
    echo(f"  Takes   {', '.join(sheets) or 'no sheets'} ({printing.paper.name})")
    _report_cuts(kit, printing)
    echo(f"  Wrote   {kit.folder}: {', '.join(names)}")
    if kit.changes:
        _report_changes(kit.changes)
    if "kit.pdf" in tops:
        echo(f"  Print   at 100%, {_sides(printing)}")


def _report_cuts(kit: Kit, printing: PrintOptions) -> None:
    straight, outlines, holes = (kit.cuts[key] for key in ("straight", "outlines", "holes"))
    curved = [counted(*each) for each in ((outlines, "outline"), (holes, "hole")) if each[0]]
    work = [f"about {counted(straight, 'straight cut')}"] if straight else []
    work += [f"{' and '.join(curved)} with scissors"] if curved else []
    if work:
        echo(f"  Cut     {', and '.join(work)}")
    if printing.cuts_straight and kit.keep_shape:
        names = first_few(dict.fromkeys(kit.keep_shape), _MOST_NAMES)
        echo(f"          These need their shape, and keep it: {names}")
    elif printing.cuts is None and kit.could_be_square >= _MANY_OUTLINES:
        echo(
            f"          --cuts straight makes {kit.could_be_square} of those square, "
            "for a trimmer, but may take more sheets"
        )


def _report_changes(changes: ChangeSummary) -> None:
    since = "the build before last" if changes.is_repeat else "the last build"
    if changes.to_print:
        pages = counted(changes.pages, "page")
        echo(f"  Changed {_named(changes.to_print)}, since {since}: print changed.pdf ({pages})")
    else:
        echo(f"  Changed no piece is new or different since {since}, so there is no changed.pdf")
    if changes.outdated:
        echo(f"  Discard the old {_named(changes.outdated)}")


def _named(copies: Mapping[str, int]) -> str:
    names = [f"{name} ×{count}" if count > 1 else name for name, count in copies.items()]
    return first_few(names, _MOST_NAMES)


def by_kind(counts: Mapping[str, int]) -> str:
    """Such as `20 cards, 2 dial parts`: one dial is two pieces."""
    nouns = {"dial": "dial part"}
    parts = (counted(count, nouns.get(kind, kind)) for kind, count in counts.items())
    parts = (part.replace(" dies", " dice") for part in parts)
    return ", ".join(parts) or "no pieces"


def _sides(printing: PrintOptions) -> str:
    if printing.backs != "duplex":
        return "on one side"
    return f"on both sides, flipped on the {printing.flip} edge; for one side, use --backs fold"
