"""Running Tesseract on the picture of a page."""

import io
import os
import re
import shutil
import subprocess
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple
from xml.etree import ElementTree

from klinrek.read.pdf.page import Word
from klinrek.russian.words import is_known

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PAGE_SECONDS = 180
_LONGEST_SIDE = 3600
_LINES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
# From the top of its capitals to its descenders, a line is this much of its font's size.
_LINE_HEIGHT = 0.9
_READ_FOR_BULLET = frozenset("eеv®©°¢«")
_AS_RUSSIAN = str.maketrans("aAcCeEoOpPxXyHKkMTBr", "аассееооррххунккмтвг")
_SHORT_WORDS = frozenset(("не", "на", "но", "от", "то", "ее", "во", "у", "о"))


class OcrError(Exception):
    """Why one page could not be read."""


class Picture(NamedTuple):
    image: "Image"
    scale: float
    """Pixels to a point."""


class ReadWord(NamedTuple):
    word: Word
    confidence: float
    """From 0 to 100."""


def why_unavailable() -> str | None:
    if not (program := shutil.which("tesseract")):
        return "Tesseract is not installed"
    return None if "rus" in _languages(program) else "Tesseract lacks its Russian data (rus)"


def picture_of(pdf: Any, number: int, dpi: int, grayscale: bool = True) -> Picture:
    page = pdf[number - 1]
    try:
        scale = min(dpi / 72, _LONGEST_SIDE / max(page.get_size()))
        return Picture(page.render(scale=scale, grayscale=grayscale).to_pil().copy(), scale)
    finally:
        page.close()


def read_lines(picture: Picture, layout: int = 6) -> list[list[ReadWord]]:
    """`layout` is Tesseract's page segmentation mode. It may be called from several threads."""
    program = shutil.which("tesseract") or "tesseract"
    languages = "rus+eng" if "eng" in _languages(program) else "rus"
    content = io.BytesIO()
    picture.image.save(content, "PPM")
    options = ["-l", languages, "--psm", str(layout), "--dpi", str(max(round(picture.scale * 72), 70))]
    settings = ["-c", "tessedit_create_hocr=1", "-c", "tessedit_do_invert=0"]
    try:
        page = ElementTree.fromstring(_run([program, "stdin", "stdout", *options, *settings], content.getvalue()))
    except ElementTree.ParseError:
        raise OcrError("Tesseract gave no result") from None
    lines = (_words(line, picture.scale) for line in page.iter() if line.get("class") in _LINES)
    return [line for line in lines if line]


@cache
def _languages(program: str) -> list[str]:
    try:
        return _run([program, "--list-langs"], b"").decode(errors="replace").split()
    except OcrError:
        return []


def _run(command: list[str], content: bytes) -> bytes:
    # Tesseract's own threads only slow it down when pages are read side by side.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(command, input=content, capture_output=True, env=environment, timeout=MAX_PAGE_SECONDS)
    except subprocess.TimeoutExpired:
        raise OcrError(f"Tesseract took over {MAX_PAGE_SECONDS} s, which is the limit") from None
    except OSError as error:
        raise OcrError(f"Tesseract did not start: {error.strerror}") from None
    if done.returncode:
        raise OcrError(f"Tesseract failed: {' '.join(done.stderr.decode(errors='replace').split())[-200:]}")
    return done.stdout


def _words(line: ElementTree.Element, scale: float) -> list[ReadWord]:
    left, top, right, bottom = _numbers(line, "bbox")
    slope, offset = _numbers(line, "baseline") or (0, 0)
    (height,) = _numbers(line, "x_size") or (bottom - top,)
    # One baseline for the whole line keeps a skewed line together.
    baseline = (bottom + offset + slope * (right - left) / 2) / scale
    words = []
    for word in line:
        if text := "".join(word.itertext()).strip():
            x0, _, x1, _ = _numbers(word, "bbox")
            size = max(height / scale / _LINE_HEIGHT, 1.0)
            words.append(ReadWord(Word(text, x0 / scale, x1 / scale, baseline, size), *_numbers(word, "x_wconf")))
    _mend_lookalikes([word for word, _ in words])
    return words


def _mend_lookalikes(words: list[Word]) -> None:
    """Tesseract knows no bullets, and takes short Russian words for Latin ones: «He рекомендуется»."""
    if len(words) < 2 or not any(re.search("[а-я]{3}", word.text) for word in words):
        return
    if words[0].text in _READ_FOR_BULLET and words[1].x0 - words[0].x1 > 0.5 * words[0].size:
        words[0].text = "•"
    for before, word in zip([None, *words], words, strict=False):
        russian = word.text.translate(_AS_RUSSIAN)
        if (
            word.text.isascii()
            and word.text != "O"
            and (russian in _SHORT_WORDS or (word.text[1:].islower() and _is_russian_word(russian)))
        ):
            opens = before is None or before.text.endswith((".", "•"))
            word.text = russian.capitalize() if opens and word.text.istitle() else russian


def _is_russian_word(word: str) -> bool:
    return len(word) > 2 and bool(re.fullmatch("[а-я]+", word)) and is_known(word)


def _numbers(element: ElementTree.Element, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([-\d. e]+)", element.get("title", ""))
    return [float(number) for number in found[1].split()] if found else []
