"""The files that a saved object loads, and their addresses."""

from dataclasses import dataclass
from hashlib import sha256

from PIL.Image import Image

from kitgen.exports.file_names import slug
from kitgen.exports.rasterise import png_bytes
from kitgen.kit.output_folder import StagedFiles

LONGEST_SIDE = 4096
_FOLDER = "assets"


@dataclass(frozen=True)
class Assets:
    """The folder of a saved object's files."""

    staged: StagedFiles
    base_url: str | None

    def add(self, subject: str, suffix: str, content: bytes) -> str:
        """Writes a file, and gives its address. That changes with it, as the game caches files."""
        name = f"{slug(subject)}-{sha256(content).hexdigest()[:16]}.{suffix}"
        self.staged.path(f"{_FOLDER}/{name}").write_bytes(content)
        if self.base_url:
            return f"{self.base_url.rstrip('/')}/{name}"
        # As in the game's own saves, the path is not percent-encoded.
        path = self.staged.folder.resolve() / _FOLDER / name
        return f"file:///{path.as_posix().removeprefix('/')}"

    def add_image(self, subject: str, image: Image) -> str:
        return self.add(subject, "png", png_bytes(image))
