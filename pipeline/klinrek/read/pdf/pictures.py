"""A part of a page as a small image file. The same page gives the same bytes."""

import io
from typing import Any

from PIL import Image, ImageChops

from klinrek.read.pdf.page import Rect

_SCALE = 2.0
_LONGEST_SIDE = 1500
_MARGIN = 3
_LARGEST_PNG = 120_000
_GREYS = [level * 17 for level in range(16) for _ in range(3)]


def picture_of(drawn: Any, rect: Rect) -> bytes | None:
    """A PNG, or a JPEG for a photograph; None when that part of the page is blank."""
    width, height = drawn.get_size()
    x0, top, x1, bottom = rect.grown(_MARGIN)
    crop = [max(side, 0) for side in (x0, height - bottom, width - x1, top)]
    scale = min(_SCALE, _LONGEST_SIDE / max(rect.width, rect.height))
    image = drawn.render(scale=scale, crop=crop, rev_byteorder=True).to_pil().convert("RGB")
    glimpse = image.reduce(4)
    if glimpse.convert("L").getextrema()[0] > 235:
        return None
    if _is_grey(glimpse):
        image = image.convert("L")
        indexed = image.point([(value + 8) // 17 for value in range(256)])
        indexed.putpalette(_GREYS)
    else:
        indexed = image.quantize(64, Image.Quantize.FASTOCTREE)
    png = _encoded(indexed, format="PNG", compress_level=4)
    return png if len(png) <= _LARGEST_PNG else min(png, _encoded(image, format="JPEG", quality=72), key=len)


def _is_grey(image: Image.Image) -> bool:
    red, green, blue = image.split()
    tint = ImageChops.lighter(ImageChops.difference(red, green), ImageChops.difference(green, blue))
    return sum(tint.histogram()[20:]) < 10


def _encoded(image: Image.Image, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, **options)
    return file.getvalue()
