"""A small ICC profile for an imaginary press, whose blacks and greys take all four inks."""

import struct
from itertools import product

from PIL import Image, ImageCms

_D50 = struct.pack(">3i", 63190, 65536, 54061)
_GRID = 17


def press_profile(name="Test press", device=b"prtr"):
    text = name.encode() + b"\0"
    to_lab, to_inks = _table(4, 3, 5, _labs()), _table(3, 4, _GRID, _inks())
    tags = {
        b"desc": b"desc" + bytes(4) + struct.pack(">I", len(text)) + text + bytes(78),
        b"wtpt": b"XYZ " + bytes(4) + _D50,
        **{b"A2B%d" % intent: to_lab for intent in range(3)},
        **{b"B2A%d" % intent: to_inks for intent in range(3)},
    }
    start, index, body = 132 + 12 * len(tags), b"", b""
    for tag, data in tags.items():
        index += tag + struct.pack(">2I", start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    header = struct.pack(">I4xI", start + len(body), 0x02100000) + device + b"CMYKLab " + bytes(12)
    header = (header + b"acsp").ljust(68, b"\0") + _D50
    return header.ljust(128, b"\0") + struct.pack(">I", len(tags)) + index + body


def _table(inputs, outputs, grid, values):
    identity = struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
    ramp = bytes(range(256))
    head = b"mft1" + bytes(4) + bytes((inputs, outputs, grid, 0)) + identity
    return head + ramp * inputs + values + ramp * outputs


def _converted(data, source, target):
    profiles = {"RGB": ImageCms.createProfile("sRGB"), "LAB": ImageCms.createProfile("LAB")}
    bands = [Image.frombytes("L", (len(data) // 3, 1), data[band::3]) for band in range(3)]
    transform = ImageCms.buildTransform(profiles[source], profiles[target], source, target)
    made = [band.tobytes() for band in transform.apply(Image.merge(source, bands)).split()]
    return bytes(tone for pixel in zip(*made, strict=True) for tone in pixel)


def _labs():
    shares = product([n / 4 for n in range(5)], repeat=4)
    rgb = bytes(round(255 * (1 - ink) * (1 - k)) for *inks, k in shares for ink in inks)
    return _converted(rgb, "RGB", "LAB")


def _inks():
    steps = [min(255, 256 * n // (_GRID - 1)) for n in range(_GRID)]
    rgb = _converted(bytes(n for lab in product(steps, repeat=3) for n in lab), "LAB", "RGB")
    inks = []
    for pixel in zip(rgb[::3], rgb[1::3], rgb[2::3], strict=True):
        black = 0.8 * (1 - max(pixel) / 255) ** 2
        inks += [*(1 - min(1, tone / 255 / (1 - black)) for tone in pixel), black]
    return bytes(round(255 * ink) for ink in inks)
