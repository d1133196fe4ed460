"""A file that lies inside a ZIP archive, as a picture does in a workbook."""

import errno
import os
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Literal

from kitgen.frozen import frozen_value

MOST_BYTES = 100_000_000


@frozen_value
class ZipMember:
    """A file in an archive. It is read as a `Path` is, and is never unpacked onto the disk."""

    archive: Path
    member: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.member).name

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.member).suffix

    def stat(self) -> os.stat_result:
        """The archive's size and times, which change whenever the file does."""
        return self.archive.stat()

    def open(self, _mode: Literal["rb"] = "rb") -> BytesIO:
        return BytesIO(self.read_bytes())

    def read_bytes(self) -> bytes:
        """Raises OSError if the file is missing, damaged or too big."""
        import zipfile
        import zlib

        try:
            with zipfile.ZipFile(self.archive) as archive:
                entry = archive.getinfo(self.member)
                if entry.file_size > MOST_BYTES:
                    raise OSError(errno.EFBIG, f"unpacked, it is over {MOST_BYTES // 10**6} MB")
                # Only these two methods stop at the size that is asked for.
                if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    with archive.open(entry) as file:
                        return file.read(entry.file_size)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
            pass
        raise OSError(errno.EIO, f"it is missing from '{self.archive.name}', or damaged")
