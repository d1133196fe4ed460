"""What the Print area asks for, and the commands that read its choices as their own flags."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from kitgen.editor.game_reader import GameReader
from kitgen.exports.export_options import ExportOptions
from kitgen.kit.build_options import BuildOptions, PlayOptions
from kitgen.problems import OptionError
from kitgen.scenario.load_result import LoadResult

if TYPE_CHECKING:
    from kitgen.exports.run_export import Export

PDF = ""  # The target that is no export.

# A switch is true, and a flag that may be repeated has a list.
FlagValues = Mapping[str, str | bool | Sequence[str]]


class Flag(NamedTuple):
    """A command's flag, as the page needs it for a field."""

    name: str
    kind: Literal["switch", "choice", "colour", "file", "text"]
    help: str
    choices: Sequence[str]
    default: str


class BadFlag(OptionError):
    """A choice that can't be used. `flag` is empty if no single one is to blame."""

    def __init__(self, message: str, flag: str = "") -> None:
        super().__init__(message)
        self.flag = flag


class PrintRequest(NamedTuple):
    """The page's choices, still as text."""

    source: Path
    is_reprint: bool
    output: Path
    target: str
    flags: FlagValues


@dataclass(frozen=True)
class Order:
    """A request, as its command understands it."""

    read: GameReader
    play: PlayOptions
    build: BuildOptions
    export: ExportOptions | None = None
    backs_if_any: bool = False  # Nobody chose, so finished cards have backs only if they came so.

    def build_for(self, loaded: LoadResult) -> BuildOptions:
        if self.backs_if_any and not loaded.has_backs:
            return replace(self.build, printing=replace(self.build.printing, backs="none"))
        return self.build


class Commands(Protocol):
    """The command line, which lies above the editor and is handed to it. It must pickle."""

    def flags(self, target: str, *, is_reprint: bool) -> list[Flag]:
        """Those that the page may give."""

    def order(self, request: PrintRequest) -> Order:
        """Raises BadFlag."""

    def report(self, done: "Export") -> list[tuple[str, str]]:
        """What an export made and left out, under headings."""
