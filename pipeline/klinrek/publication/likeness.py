"""Comparing two printings of a text, past what typesetting and OCR do to it."""

import re

from klinrek.model.approvals import content_hash
from klinrek.model.units import Unit
from klinrek.russian.amounts import find_amounts
from klinrek.russian.citations import CITATION
from klinrek.russian.twins import LOWERED_TO_CYRILLIC

_LOOKALIKES = LOWERED_TO_CYRILLIC | str.maketrans("ёй⁰¹²³⁴⁵⁶⁷⁸⁹", "еи0123456789")
_NOT_LETTERS = re.compile(r"[\W_]+")
_SURE_CITATION = re.compile(r"\[\s*[1-9]\d{0,3}(?:\s*[,;–—−-]\s*[1-9]\d{0,3})*[\s,;]*\]")
# Where brackets hold a quantity: «медиана 12 [8; 16]», «в дозе [5-10]», «[2] раза».
_QUANTITY_BEFORE = re.compile(r"(?:(?<![^\W\d])\d|[<>≤≥=±×]|\b(?:по|до|от|доз[аеуы]|дозировке|через|каждые))\s*$", re.I)
_QUANTITY_AFTER = re.compile(r"\s*(?:%|раз|р/|дн|сут|нед|мес|час|мин|лет|год|табл|капс|капл|балл)")


def bare(text: str) -> str:
    """Only the letters and digits, with look-alike letters made one."""
    return _NOT_LETTERS.sub("", text.lower().translate(_LOOKALIKES))


def uncited(text: str) -> str:
    """`text` without its citations. Brackets that may hold a quantity stay."""

    def dropped(found: re.Match[str]) -> str:
        inside, after = found[0].strip("[] "), text[found.end() : found.end() + 20]
        measured = any(amount.start < len(inside) for amount in find_amounts(f"{inside} {after.lstrip()}"))
        counted = _QUANTITY_BEFORE.search(text[max(found.start() - 20, 0) : found.start()])
        sure = _SURE_CITATION.fullmatch(found[0]) and not (measured or counted or _QUANTITY_AFTER.match(after))
        return "\0" if sure else found[0]

    return re.sub(r" ?\0(?:[ ,;]*\0)*", "", CITATION.sub(dropped, text)) if "[" in text else text


def uncited_hash(unit: Unit, image: bytes | None) -> str:
    """The hash that an approval holds, but blind to the numbers of citations."""
    texts = {name: uncited(text) for name in ("text", "comment", "title") if (text := getattr(unit, name))}
    rows = [[uncited(cell) for cell in row] for row in unit.rows]
    return content_hash(unit.model_copy(update={**texts, "rows": rows}), image)
