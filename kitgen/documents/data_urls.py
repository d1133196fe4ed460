"""`data:` URLs, which hold pictures and fonts in the page itself. It may load nothing else."""

from base64 import b64decode, b64encode
from urllib.parse import unquote_to_bytes

from kitgen.supported_pictures import PICTURE_KINDS

_SIGNATURES = {
    b"\x89PNG": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"\0\1\0\0": "font/ttf",
    b"true": "font/ttf",
    b"OTTO": "font/otf",
    b"wOF": "font/woff",
    b"RIFF": "image/webp",
    b"GIF8": "image/gif",
    b"BM": "image/bmp",
    b"II*\0": "image/tiff",
    b"MM\0*": "image/tiff",
}


def data_url(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def svg_url(svg: str) -> str:
    return data_url(svg.encode(), "image/svg+xml")


def media_type(data: bytes, name: str) -> str:
    """The type of a picture or font, by its data, as its name may lie."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            return kind
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and b"<svg" in data[:4096]:
        return "image/svg+xml"
    raise ValueError(f"'{name}' is not a {PICTURE_KINDS} picture, or a TTF, OTF or WOFF font.")


def decode_data_url(url: str) -> tuple[bytes, str]:
    """Its data and their media type. Raises ValueError for any other kind of address."""
    name = url if len(url) < 80 else f"{url[:60]}..."
    header, _, payload = url.partition(",")
    if not header.lower().startswith("data:"):
        raise ValueError(f"'{name}' was not loaded. A page can use only the kit's own files.")
    try:
        data = b64decode(payload) if header.endswith(";base64") else unquote_to_bytes(payload)
    except ValueError:
        raise ValueError(f"'{name}' is damaged.") from None
    return data, media_type(data, name)
