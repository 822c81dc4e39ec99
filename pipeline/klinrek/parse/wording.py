"""The set phrases that mark theses, comments and captions."""

import re

from klinrek.read.blocks import Block

COMMENT = re.compile(
    r"(?:[КK]\s?[оo]\s?м(?:\s?м){0,2}\s?[еe]?\s?н?\s?т\s?[аa]?\s?[рp](?:\s?[иийяе]){0,3}|КОММЕНТАРИ[ИЙ])(?![а-я])"
)
_COMMENT_OPENING = re.compile(
    rf"(?:{COMMENT.pattern}|комментари[ий](?=[:.]))(?: к рекомендаци[ия]м?(?=:))?[\s:.;,–—-]*"
)
# OCR puts spaces inside words, and authors drop letters.
_STEM = r"р\s?е\s?к\s?о\s?м{1,2}\s?е?\s?н?\s?д\s?"
_RECOMMENDS = re.compile(rf"{_STEM}(?:у\s?[еюя]|о\s?в\s?а)", re.IGNORECASE)
_ADVISES = re.compile(
    r"\b(?:следует|необходим[оаы]?|показан[оаы]?|должн[оаы]|должен|целесообразн[оаы]|противопоказан[оаы]?)\b",
    re.IGNORECASE,
)
_PREDICATE = re.compile(rf"{_STEM}(?:у\s?[еюя]?\s?(?:ть?ся|м\b)|о\s?в\s?а\s?(?:н[оаы]?|ть)\b)", re.IGNORECASE)
_IMPERSONAL = re.compile(r"[а-я]{3}[еиюя]тся\b|\b(?:может|могут) быть\b|\b[Вв]озможно\b")
_ASIDE = re.compile(r"\([^()]*\)|\b(?:котор[а-я]+|если|когда|что)\b[^,.;]*", re.IGNORECASE)
_NEGATED = re.compile(r"\bне\s?(?:(?:может|могут|должн\w+|должен) быть |следует |является )?$", re.IGNORECASE)
_REFRAIN = re.compile(r"\s+(?:не\s+[а-я]+(?:ть|ться|ти)\b|воздерж)")
_FORBIDS = re.compile(
    r"\bне (?:следует|показан[оаы]?|должн[оаы]|должен|требуется)\b|противопоказан[оаы]?\b|не\s?целесообразн",
    re.IGNORECASE,
)
_CAPTION = re.compile(r"(?:Таблица|Табл\.|Рисунок|Рис\.|Схема)\s*(?:№\s*)?(?:[ПА-Г]{1,3}\s?)?\d", re.IGNORECASE)
_NOTE = re.compile(r"Примечани|Сокращения|Обозначения|\*+\s?[-–\w]|[⁰¹²³⁴⁵⁶⁷⁸⁹]")


def comment_opening(block: Block) -> int:
    """The length of the word «Комментарии» with its punctuation at the start of a block, or 0."""
    found = _COMMENT_OPENING.match(block.text) if block.is_text else None
    return found.end() if found else 0


def recommends(text: str) -> bool:
    """«Рекомендуется» or «рекомендовано» as the verb of a sentence, and not as in «рекомендуемая доза»."""
    return bool(_PREDICATE.search(text))


def advises(text: str) -> bool:
    return bool(_RECOMMENDS.search(text) or _ADVISES.search(text))


def is_statement(text: str) -> bool:
    """Whether it has a predicate of its own, outside brackets and subordinate clauses."""
    main = _ASIDE.sub("", text)
    return bool(_ADVISES.search(main) or _PREDICATE.search(main) or _IMPERSONAL.search(main))


def is_against(thesis: str) -> bool:
    """The first «рекомендуется» decides; a later one belongs to an exception or an alternative."""
    outside_brackets = re.sub(r"\([^()]*\)", "", thesis)
    for text in (outside_brackets, thesis):
        if verb := _PREDICATE.search(text):
            return bool(_NEGATED.search(text[: verb.start()][-30:]) or _REFRAIN.match(text, verb.end()))
    return bool(_FORBIDS.search(outside_brackets))


def is_caption(block: Block) -> bool:
    return block.kind in ("paragraph", "heading") and bool(_CAPTION.match(block.text))


def is_note(block: Block) -> bool:
    """A note under a table or a figure."""
    return block.kind == "paragraph" and bool(_NOTE.match(block.text))


def opens_in_lower_case(text: str) -> bool:
    return next((char for char in text[:6] if char.isalnum()), "").islower()


def ends_with_colon(block: Block) -> bool:
    """A lead-in's colon may stand before its references."""
    return bool(re.search(r":\s*(?:\[[^\]]*\])?\W*$", block.text[-90:]))
