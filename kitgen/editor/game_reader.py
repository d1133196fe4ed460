"""Reads the open game from its files, here or in another process."""

from dataclasses import dataclass
from pathlib import Path

from kitgen.kit.find_scenario import read
from kitgen.problems import Location, bad_value
from kitgen.reprint.detect_and_load import load_reprint
from kitgen.reprint.options import ReprintOptions
from kitgen.scenario.load_result import LoadResult


@dataclass(frozen=True)
class GameReader:
    """Reads a scenario, or with `reprint` finished cards. Equal ones read in the same way."""

    source: Path
    language: str = ""
    reprint: ReprintOptions | None = None

    def __call__(self) -> LoadResult:
        if self.reprint:
            return load_reprint(self.source, self.reprint)
        if not self.source.exists():
            message = (
                f"'{self.source.name}' is no longer in the game's folder. Put it back, and the "
                "editor will carry on."
            )
            raise bad_value(message, Location(str(self.source)))
        return read(self.source, language=self.language)
