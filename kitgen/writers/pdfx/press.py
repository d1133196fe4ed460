"""A print shop's ICC profile, which says how much of each ink makes a colour on its press."""

from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageCms

from kitgen.drawing.colours import channels, grey
from kitgen.problems import OptionError

PROFILE_BYTES = 30_000_000

# Cyan, magenta, yellow and black, each from 0 to 255.
Inks = tuple[int, int, int, int]
PURE_BLACK: Inks = 0, 0, 0, 255

_NEAR_BLACK = 0x40  # The most of any channel.
_NEAR_GREY = 12  # Between the strongest and weakest channels.
_HEADER_BYTES = 128
_NEWEST_VERSION = 4
_SPACES = {b"RGB ": "screen colours (RGB)", b"GRAY": "greys"}
_ASK = "Ask the print shop for its CMYK profile, a file that ends in .icc or .icm."
_DAMAGED = "is damaged or incomplete. Download it again."


class Press:
    """Turns screen colours into inks. Raises OptionError if the profile won't do."""

    def __init__(self, path: Path) -> None:
        self.profile = _read(path)
        if fault := _fault_in_header(self.profile):
            raise OptionError(f"'{path}' {fault}")
        try:
            profile, screen = ImageCms.getOpenProfile(BytesIO(self.profile)), _srgb()
            self._to_inks = _transform(screen, profile, "RGB", "CMYK")
            to_screen = _transform(profile, screen, "CMYK", "RGB")
            name = " ".join((profile.profile.profile_description or "").split())
        except (ImageCms.PyCMSError, OSError, ValueError):
            raise OptionError(f"'{path}' {_DAMAGED}") from None
        self.name = "".join(filter(str.isprintable, name))[:200] or path.stem
        tints = Image.frombytes(
            "CMYK", (256, 1), bytes(n for k in range(256) for n in (0, 0, 0, k))
        )
        seen = to_screen.apply(tints).convert("L").tobytes()
        # The black ink that is as dark as each grey.
        self.blacks = [min(range(256), key=lambda k: abs(seen[k] - tone)) for tone in range(256)]
        self.blacks[0], self.blacks[255] = 255, 0
        self.inks = cache(self._inks)
        if seen[0] - seen[255] < 64 or sum(self.inks("#000000")) <= sum(self.inks("#f0f0f0")):
            raise OptionError(f"'{path}' {_DAMAGED}")

    def picture(self, rgb: Image.Image) -> Image.Image:
        """In CMYK. White is bare paper, whatever the profile says."""
        inked = self._to_inks.apply(rgb)
        red, green, blue = rgb.split()
        darkest = ImageChops.darker(ImageChops.darker(red, green), blue)
        inked.paste((0, 0, 0, 0), mask=darkest.point([0] * 255 + [255]))
        inked.info.clear()
        return inked

    def fine_inks(self, colour: str) -> Inks:
        """For letters and thin lines. In four inks, a black or grey would get coloured fringes."""
        tones = channels(colour)
        if is_near_black(tones):
            return PURE_BLACK
        if max(tones) - min(tones) <= _NEAR_GREY:
            return 0, 0, 0, self.blacks[channels(grey(colour))[0]]
        return self.inks(colour)

    def _inks(self, colour: str) -> Inks:
        cyan, magenta, yellow, black = self.picture(Image.new("RGB", (1, 1), colour)).tobytes()
        return cyan, magenta, yellow, black


def is_near_black(tones: tuple[int, int, int]) -> bool:
    return max(tones) <= _NEAR_BLACK


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise OptionError(f"There is no file '{path}'. {_ASK}")
        if path.stat().st_size > PROFILE_BYTES:
            raise OptionError(
                f"'{path}' is over {PROFILE_BYTES // 10**6} MB, too large for a profile. {_ASK}"
            )
        return path.read_bytes()
    except OSError as error:
        raise OptionError(f"'{path}' can't be read: {error.strerror}.") from None


def _fault_in_header(profile: bytes) -> str:
    if profile.startswith(b"PK"):
        return "is a zip file. Unpack it, and give the .icc or .icm file that is in it."
    if profile[36:40] != b"acsp":
        return f"is not an ICC profile. {_ASK}"
    if not _HEADER_BYTES < int.from_bytes(profile[:4]) <= len(profile):
        return _DAMAGED
    if (space := profile[16:20]) != b"CMYK":
        return f"is a profile for {_SPACES.get(space, 'other colours')}, not for four inks. {_ASK}"
    if profile[12:16] != b"prtr":
        return f"doesn't describe a press, as PDF/X demands. {_ASK}"
    if profile[8] > _NEWEST_VERSION:
        return f"is of ICC version {profile[8]}, and a PDF can hold version 2 or 4. {_ASK}"
    return ""


def _srgb() -> ImageCms.ImageCmsProfile:
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))


def _transform(
    source: ImageCms.ImageCmsProfile, target: ImageCms.ImageCmsProfile, *modes: str
) -> ImageCms.ImageCmsTransform:
    """Colours that the press can make stay as they are, and shadows keep their detail."""
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    return ImageCms.buildTransform(source, target, modes[0], modes[1], intent, flags)
