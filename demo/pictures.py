"""The illustrations: a raster chart and a vector flowchart, since real guidelines have both kinds."""

import io
from typing import Any

import yaml
from PIL import Image, ImageDraw, ImageFont
from reportlab.graphics.shapes import Drawing, Line, Polygon, Rect, String
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import getFont

from demo import GUIDELINES

FONT = "Serif"
_BOX_WIDTH, _BOX_HEIGHT = 170, 40
_COLUMN_STEP, _ROW_STEP = 240, 72


def fever_chart() -> io.BytesIO:
    """A PNG of the temperature by night."""
    nights = {"−3": 36.7, "−2": 37.4, "−1": 38.5, "полнолуние": 39.3, "+1": 38.7, "+2": 37.7, "+3": 36.8}
    image = Image.new("RGB", (1000, 480), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(getFont(FONT).face.filename, 26)

    def height(degrees: float) -> float:
        return 390 - (degrees - 36) * 90

    for degrees in range(36, 41):
        pen.line([(100, height(degrees)), (980, height(degrees))], "lightgray", 2)
        pen.text((90, height(degrees)), f"{degrees} °C", "black", font, "rm")
    points = [(150 + 130 * place, height(degrees)) for place, degrees in enumerate(nights.values())]
    pen.line(points, "navy", 5, "curve")
    for night, (x, y) in zip(nights, points, strict=True):
        pen.ellipse((x - 8, y - 8, x + 8, y + 8), "navy")
        pen.text((x, 402), night, "black", font, "ma")
    pen.text((540, 442), "Ночи до и после полнолуния", "black", font, "ma")
    png = io.BytesIO()
    image.save(png, "PNG")
    png.seek(0)
    return png


PICTURES = {"fever": fever_chart}


def flowchart_steps(name: str) -> list[dict[str, Any]]:
    return yaml.safe_load((GUIDELINES / f"{name}.yml").read_text("utf-8"))


def flowchart(name: str) -> Drawing:
    steps = flowchart_steps(name)
    last_row = max(step["at"][1] for step in steps)
    drawing = Drawing(_COLUMN_STEP + _BOX_WIDTH, last_row * _ROW_STEP + _BOX_HEIGHT, hAlign="CENTER")
    centres = {
        step["id"]: (column * _COLUMN_STEP + _BOX_WIDTH / 2, (last_row - row) * _ROW_STEP + _BOX_HEIGHT / 2)
        for step in steps
        for column, row in [step["at"]]
    }
    for step in steps:
        _box(drawing, *centres[step["id"]], step["text"])
        for branch in step.get("branches", ()):
            _arrow(drawing, centres[step["id"]], centres[branch["to"]], branch.get("label", ""))
    return drawing


def _box(drawing: Drawing, x: float, y: float, text: str) -> None:
    drawing.add(Rect(x - _BOX_WIDTH / 2, y - _BOX_HEIGHT / 2, _BOX_WIDTH, _BOX_HEIGHT, fillColor=None))
    lines = simpleSplit(text, FONT, 11, _BOX_WIDTH - 16)
    for number, line in enumerate(lines):
        baseline = y - 4 + 13 * ((len(lines) - 1) / 2 - number)
        drawing.add(String(x, baseline, line, fontName=FONT, fontSize=11, textAnchor="middle"))


def _arrow(drawing: Drawing, source: tuple[float, float], target: tuple[float, float], label: str) -> None:
    """To the box on the right, or to the one below."""
    (x0, y0), (x1, y1) = source, target
    if y0 == y1:
        x0, x1 = x0 + _BOX_WIDTH / 2, x1 - _BOX_WIDTH / 2
        head, label_at = [x1, y1, x1 - 7, y1 + 3, x1 - 7, y1 - 3], (x0 + 24, y0 + 5)
    else:
        y0, y1 = y0 - _BOX_HEIGHT / 2, y1 + _BOX_HEIGHT / 2
        head, label_at = [x1, y1, x1 - 3, y1 + 7, x1 + 3, y1 + 7], (x0 + 7, y0 - 18)
    drawing.add(Line(x0, y0, x1, y1))
    drawing.add(Polygon(head))
    drawing.add(String(*label_at, label, fontName=FONT, fontSize=11))
