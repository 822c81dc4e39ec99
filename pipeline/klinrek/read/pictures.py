"""The pictures that HTML and Markdown refer to."""

import base64
import io
from urllib.parse import unquote

from PIL import Image

MAX_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


def inline_picture(source: str) -> bytes | None:
    """The picture in a `data:` address. Any other address is never fetched."""
    header, _, data = source.partition(",")
    if not (header.startswith("data:") and header.endswith(";base64")):
        return None
    try:
        return as_png_or_jpeg(base64.b64decode(unquote(data)))
    except ValueError:
        return None


def as_png_or_jpeg(content: bytes) -> bytes | None:
    """None for what is not a picture."""
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                return None
            if image.format in ("PNG", "JPEG"):
                return content
            converted = io.BytesIO()
            image.convert("RGBA").save(converted, "PNG")
            return converted.getvalue()
    except (OSError, Image.DecompressionBombError):
        return None
