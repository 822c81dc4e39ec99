"""A guideline in the Ministry's JSON to blocks: a list of sections under fixed ids, each holding HTML."""

import json
import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from klinrek.errors import KlinrekError
from klinrek.files import read_text
from klinrek.model.documents import Edition
from klinrek.model.headings import heading_number
from klinrek.read.blocks import Block, Reading, Run
from klinrek.read.html import HtmlReader

_NOT_TEXT = ("doc_whole", "doc_title")
# Older records keep the title that section 6 had before the template gained a seventh.
_STALE_SIXTH = re.compile(r"6\.?\s*Дополнительная информация")
_SIXTH = "6. Организация оказания медицинской помощи"


class _Field(BaseModel):
    id: str
    content: Any = None


class _Section(BaseModel):
    id: str
    title: str | None = None
    content: str | None = None
    data: list[_Field] | None = None


class _Body(BaseModel):
    sections: list[_Section]


class _Guideline(BaseModel):
    id: str | int | None = None
    name: str | None = None
    mkb: str | None = None
    obj: _Body


@dataclass(frozen=True)
class MinistryDocument:
    edition: Edition | None
    fields: dict[str, str]
    """The title page by the service's names: `title`, `mkb`, `year`, `year_end`, `age`."""
    sections: list[_Section]

    def reading(self) -> Reading:
        reader, blocks = HtmlReader(), list[Block]()
        has_seventh = any(section.id == "doc_7" and section.content for section in self.sections)
        for section in self.sections:
            content = [_below_the_top(block) for block in reader.read(_composed(section.content))]
            title = " ".join((section.title or "").split())
            title = _SIXTH if has_seventh and _STALE_SIXTH.match(title) else title
            number = heading_number(title) or ""
            if title and (content or number.isdigit()) and not _opens_with_own_title(title, content):
                blocks.append(Block("heading", title, [Run(0, bold=1.0)], level=number.count(".") + 1))
            blocks += content
        return Reading(blocks, remarks=reader.remarks)


def read_ministry(path: Path) -> MinistryDocument:
    try:
        return ministry_document(read_text(path))
    except ValueError as error:
        raise KlinrekError(f"{path}: {error}") from None


def ministry_document(text: str | bytes) -> MinistryDocument:
    """Raises ValueError with the cause when `text` is anything else."""
    try:
        guideline = _Guideline.model_validate(json.loads(text))
    except ValidationError:
        raise ValueError("not a guideline in the Ministry's JSON (no `obj.sections`)") from None
    except (ValueError, RecursionError):
        raise ValueError("not valid JSON, or cut short" if text.strip() else "the file is empty") from None
    sections = [section for section in guideline.obj.sections if section.id not in _NOT_TEXT]
    if not any(section.content and section.content.strip() for section in sections):
        raise ValueError("the JSON holds no text of the guideline")
    cover = [field for section in guideline.obj.sections if section.id == "doc_title" for field in section.data or ()]
    named = [("title", guideline.name), ("mkb", guideline.mkb), *((field.id, field.content) for field in cover)]
    fields = {name: " ".join(str(value).split()) for name, value in named if value and str(value).strip()}
    return MinistryDocument(Edition.parse(str(guideline.id or "")), fields, sections)


def _composed(html: str | None) -> str:
    return unicodedata.normalize("NFC", html or "")


def _below_the_top(block: Block) -> Block:
    """Authors use any of h1 to h6 inside a section. Only an appendix's own title belongs at the top."""
    if block.kind != "heading":
        return block
    return replace(block, level=1 if _is_appendix(block.text) else block.level + 2)


def _opens_with_own_title(title: str, content: list[Block]) -> bool:
    """«Приложение Г1 - ГN» only stands for the appendices inside it."""
    return bool(re.match(r"Приложение\s+Г", title) and content and _is_appendix(content[0].text))


def _is_appendix(text: str) -> bool:
    return bool(re.match(r"(?i:приложение)\s+[А-ЕAB]", text))
