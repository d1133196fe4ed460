"""The projects that the Print area has lately shown, so that a choice of paper reads no file."""

from collections.abc import Callable

from kitgen.editor.printing.orders import GameReader, Order
from kitgen.kit.project import Project
from kitgen.preview.page_choices import still_offered
from kitgen.problems import KitError, OptionError
from kitgen.reprint.options import ReprintOptions
from kitgen.scenario.load_result import LoadResult

_MOST_KEPT = 3


class Projects:
    """A cache for one revision of the files. It is not for two threads at once."""

    def __init__(self) -> None:
        self._revision = 0
        self._loaded: dict[GameReader, LoadResult | KitError | OptionError] = {}
        self._last: Project | None = None

    def get(self, order: Order, revision: int, usual: Callable[[], Project]) -> Project:
        """`usual` gives the game as it reads with no flag. Raises KitError or OptionError."""
        if revision != self._revision:
            self._revision, self._loaded = revision, {}
        loaded = self._loaded.pop(order.read, None) or _load(order.read, usual)
        self._loaded = dict([*self._loaded.items(), (order.read, loaded)][-_MOST_KEPT:])
        if isinstance(loaded, Exception):
            raise loaded
        play = still_offered(order.play, loaded.scenario)
        if not (self._last and self._last.loaded is loaded and self._last.options == play):
            self._last = Project(loaded, play)
        return self._last


def _load(read: GameReader, usual: Callable[[], Project]) -> LoadResult | KitError | OptionError:
    is_usual = not read.language and read.reprint in (None, ReprintOptions())
    try:
        return usual().loaded if is_usual else read()
    except (KitError, OptionError) as error:
        return error
