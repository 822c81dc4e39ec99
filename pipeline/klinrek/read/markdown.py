"""A clinic's own page, in Markdown, to blocks."""

import re
import unicodedata
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from klinrek.errors import KlinrekError
from klinrek.files import parse_yaml, read_text
from klinrek.model.units import Audience
from klinrek.read.admonitions import without_admonitions
from klinrek.read.blocks import Reading
from klinrek.read.html import HtmlReader
from klinrek.read.pictures import as_png_or_jpeg, inline_picture

_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_AUDIENCE_LINE = re.compile(r"^\W*audience\s*[:=]", re.IGNORECASE | re.MULTILINE)
# In «2*5*10 мг» the stars multiply; as emphasis they would leave «2510 мг».
_TIMES = re.compile(r"(?<=[^\W_])\*(?=\d)|(?<=\d)\*(?=[^\W_])")
_AUDIENCES: dict[str, Audience] = {
    **dict.fromkeys(("doctor", "doctors", "врач", "врачи"), "doctor"),
    **dict.fromkeys(("patient", "patients", "пациент", "пациенты"), "patient"),
}


@dataclass
class ClinicPage:
    reading: Reading
    audience: Audience
    title: str | None
    """From the front matter, or else the page's first heading."""


def read_markdown(path: Path, root: Path) -> ClinicPage:
    """Pictures are read only from below `root`, the folder of pages."""
    matter, body = _split(unicodedata.normalize("NFC", read_text(path)), path)
    reader = HtmlReader(partial(_picture, path.parent, root))
    blocks = reader.read(_as_html(body))
    heading = blocks[0].text if blocks and blocks[0].kind == "heading" else None
    title = " ".join(str(matter.get("title") or "").split()) or heading
    return ClinicPage(Reading(blocks, remarks=reader.remarks), _audience(matter.get("audience"), path), title)


def _split(text: str, path: Path) -> tuple[dict[str, object], str]:
    matter, body = None, text
    if opening := _OPENING.match(text):
        if not (closing := _CLOSING.search(text, opening.end())):
            raise KlinrekError(f"{path}: the front matter has no closing `---`")
        blank_lines = "\n" * opening[0].count("\n")  # so that an error gives the file's own line number
        matter, body = parse_yaml(blank_lines + text[opening.end() : closing.start()], path), text[closing.end() :]
    if not isinstance(matter, dict | None):
        raise KlinrekError(f"{path}: the front matter must be lines such as `audience: patient`")
    if _AUDIENCE_LINE.search(body):
        raise KlinrekError(f"{path}: `audience` must stand between two `---` lines at the very top of the page")
    return {str(key).strip().lower(): value for key, value in (matter or {}).items()}, body


def _audience(value: object, path: Path) -> Audience:
    """Doctors see every page, so a list that names patients makes it a patients' page."""
    words = value if isinstance(value, list) else str(value or "doctor").split(",")
    named = {_AUDIENCES.get(str(word).strip().lower()) for word in words}
    if None in named:
        raise KlinrekError(f"{path}: audience: must be `doctor` or `patient`, not `{value}`")
    return "patient" if "patient" in named else "doctor"


def _as_html(body: str) -> str:
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = markdown.parse(_TIMES.sub(r"\\*", without_admonitions(body)))
    for token in tokens:
        if token.children:
            token.children = _with_addresses(token.children)
    return str(markdown.renderer.render(tokens, markdown.options, {}))


def _with_addresses(tokens: list[Token]) -> list[Token]:
    """A unit is plain text, so a link's address is written out after its words."""
    written, address = [], ""
    for token in tokens:
        written.append(token)
        if token.type == "link_open":
            address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.type == "link_close" and re.match("https?://", address) and written[-2].content != address:
            written.append(Token("text", "", 0, content=f" ({address})"))
    return written


def _picture(folder: Path, root: Path, source: str) -> bytes | None:
    if ":" in source:
        return inline_picture(source)
    file = (folder / unquote(source)).resolve()
    return as_png_or_jpeg(file.read_bytes()) if file.is_relative_to(root.resolve()) and file.is_file() else None
