"""What a page draws besides text."""

import ctypes
from typing import Any

import pypdfium2.raw as pdfium

from klinrek.read.pdf.page import Frame, Shape


def read_shapes(page: Any, frame: Frame) -> list[Shape]:
    shapes = []
    sides = [ctypes.c_float() for _ in range(4)]
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    raw = page.raw
    for index in range(pdfium.FPDFPage_CountObjects(raw)):
        drawn = pdfium.FPDFPage_GetObject(raw, index)
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind not in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE):
            continue
        pdfium.FPDFPageObj_GetBounds(drawn, *sides)
        box = frame.rectangle(*(side.value for side in sides))
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            shapes.append(Shape("image", *box))
        else:
            pdfium.FPDFPath_GetDrawMode(drawn, fill, stroke)
            shapes.append(Shape("path", *box, pdfium.FPDFPath_CountSegments(drawn), bool(fill.value)))
    return shapes
