"""What a build is asked for, and what it reports. It imports none of the slow stages."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import NamedTuple

from kitgen.frozen import frozen_value
from kitgen.problems import OptionError, Problem, suggest
from kitgen.sheets.print_options import PrintOptions
from kitgen.submit import Submit, run_here

FORMATS = ("pdf", "svg", "png")
SPLITS = ("stock", "sides")


@frozen_value
class PlayOptions:
    """The params and variants that the user chose, and the budget of a search."""

    numbers: Mapping[str, int] = field(default_factory=dict)
    variants: Sequence[str] = ()
    budget: int | None = None


@frozen_value
class BuildOptions:
    """All that is asked of a build, other than the project. Raises OptionError."""

    _: KW_ONLY
    output: Path = Path("output")
    printing: PrintOptions = field(default_factory=PrintOptions)
    formats: Sequence[str] = ("pdf", "svg")
    split: Sequence[str] = ()
    only: tuple[str, ...] = ()  # COMPONENT or COMPONENT.ID
    box_thickness: float | None = None  # One card's, if boxes are wanted.
    with_documents: bool = True  # The cover, quick reference and odds.
    draft: bool = False  # Whether to print despite errors.
    changed: bool = False  # Whether to print apart the pieces that differ from the last build.
    submit: Submit = run_here  # Where the documents' pages are set.

    def __post_init__(self) -> None:
        if isinstance(self.formats, str):
            raise OptionError(f"The formats are a list, as in ['{self.formats}'].")
        for noun, chosen, known in ("format", self.formats, FORMATS), ("split", self.split, SPLITS):
            for name in chosen:
                if name not in known:
                    raise OptionError(f"There is no {noun} '{name}'. {suggest(str(name), known)}")
        if self.changed and self.only:
            raise OptionError("--changed and --only each choose what to reprint. Give one.")
        if not self.formats:
            raise OptionError(f"Choose at least one format of: {', '.join(FORMATS)}.")

    @property
    def has_documents(self) -> bool:
        """A reprint never has them."""
        return self.with_documents and not self.only


class ChangeSummary(NamedTuple):
    """How a kit differs from the last one. Pieces are counted by their names."""

    to_print: Mapping[str, int]
    pages: int
    outdated: Mapping[str, int]
    is_repeat: bool  # Nothing has changed since the last --changed, so its pieces are given again.


@dataclass(frozen=True, kw_only=True)
class Kit:
    """What a build made."""

    title: str
    folder: Path
    files: tuple[Path, ...]
    pages: int
    pieces: Mapping[str, int]  # By kind.
    sheets: Mapping[str, int]  # By stock.
    cuts: Mapping[str, int]  # The straight cuts, outlines and holes.
    keep_shape: tuple[str, ...]  # The titles of what `--cuts straight` can't cut square.
    could_be_square: int  # How many outlines it would save.
    warnings: tuple[Problem, ...]
    changes: ChangeSummary | None = None  # Only with --changed.
