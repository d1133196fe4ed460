"""The only folders from which a scenario may read files."""

from dataclasses import dataclass, field
from pathlib import Path

from kitgen.problems import KitError, Location, Problem, suggest

# What a folder's scenario may be called.
IN_FOLDER = ("scenario.yaml", "scenario.yml")


@dataclass(frozen=True)
class Folders:
    """The scenario's own folder first, then any that the user named with `--assets`."""

    roots: tuple[Path, ...] = ()
    # Every path that was looked for, found or not, for the preview to watch.
    sought: set[Path] = field(default_factory=set, compare=False, repr=False)

    def find(self, name: str, at: Location) -> Path:
        """The real path of a file that the scenario names. Raises KitError."""
        relative = name.replace("\\", "/")
        try:
            paths = [(root / relative).resolve() for root in self.roots]
            inside = [path for path in paths if self.holds(path)]
            self.sought.update(inside)
            found = next((path for path in inside if path.is_file()), None)
        except (OSError, RuntimeError, ValueError):
            message = f"'{name}' can't be the name of a file. Check its spelling."
            raise KitError(Problem("missing-file", message, at)) from None
        if found:
            return found
        if inside:
            message = f"There is no file '{name}'. {_nearest_file(inside[0])}"
        else:
            message = (
                f"'{name}' lies outside the scenario's folder. "
                "Move it inside, or allow its folder with --assets."
            )
        raise KitError(Problem("missing-file", message, at))

    def find_as_given(self, name: str, at: Location) -> Path:
        """As `find`, but by way of its folder as the user wrote that, to be shown in problems."""
        real = self.find(name, at)
        root = next(root for root in self.roots if real.is_relative_to(root.resolve()))
        return root / real.relative_to(root.resolve())

    def holds(self, path: Path) -> bool:
        """Whether a path, with its links followed, lies in one of the folders."""
        real = path.resolve()
        return any(real.is_relative_to(root.resolve()) for root in self.roots)


def kit_name(source: Path) -> str:
    """What the kit of a scenario or spreadsheet is called: its stem, or its folder's name."""
    folder = source.absolute().parent if source.name in IN_FOLDER else source
    name = folder.resolve().name if folder.is_dir() else source.stem
    return name or "scenario"


def _nearest_file(missing: Path) -> str:
    try:
        names = [path.name for path in missing.parent.iterdir() if path.is_file()]
    except OSError:
        return f"Its folder '{missing.parent.name}' is missing too."
    return suggest(missing.name, names, most=5)
