"""Where each scale of a section starts and ends, by the labels of the template's passport."""

import re
from dataclasses import dataclass, field, replace

from klinrek.parse.section import Part, Section, line_of
from klinrek.parse.tables.captions import caption_above, caption_text
from klinrek.parse.wording import is_caption
from klinrek.read.blocks import Block

NAME = re.compile(r"Название(?: на русском(?: языке)?)?\s?[:.–-]\s*", re.IGNORECASE)
_NEXT_LABEL = re.compile(r"\s*(?:Оригинальное|Источник|Тип\b|Назначение).*")
PASSPORT = re.compile(r"(?:Название|Оригинальн|Источник|Т ?ип\b|Назначение|Паспорт)")
CONTENT = re.compile(r"Содержание\b")
KEY = re.compile(r"Ключ\b|Интерпретаци|Оценка (?:результат|суммарн)|Трактовка|Результаты?\s?:", re.IGNORECASE)
EXPLANATION = re.compile(r"Пояснени|Примечани")
_OWN_TITLE = re.compile(r"(?:Приложение\s?)?Г\s?\d{1,2}\b")
_NUMBER = re.compile(r"^(?:Приложение\s?|Таблица\s?)?(?:[А-ЯA-Z]{0,2}\s?[\d/.Г]+\s*)(?:[-–—]\s*)?|\s*\[[^\]]*\]\W*$")
_TEMPLATE_TITLE = re.compile(r"Шкалы оценки|Справочные материалы", re.IGNORECASE)
_SCALE = re.compile(r"шкал[аые]\b|опросник\b|вопросник\b|анкет|индекс\b|тест\b|score|scale|балльн", re.IGNORECASE)
_LONGEST_KEY = 12


@dataclass
class Segment:
    title: str
    indexes: list[int] = field(default_factory=list)
    declared: bool = False
    """Whether its title or passport says that it is a scale."""


def segments(section: Section) -> list[Segment]:
    if section.part is not Part.SCALES and not any(NAME.match(block.text) for block in section.blocks):
        return _captioned(section)
    starts = _starts(section.blocks)
    spans = [range(start, end) for start, end in zip(starts, [*starts[1:], len(section.blocks)], strict=True)]
    return [_segment(section, span) for span in spans if span]


def _starts(blocks: list[Block]) -> list[int]:
    starts = [0]
    has_passport = False
    for index, block in enumerate(blocks):
        short = block.kind in ("heading", "paragraph") and len(block.text) < 250
        named_next = any(NAME.match(after.text) for after in blocks[index + 1 : index + 2])
        titled = short and (
            _OWN_TITLE.match(block.text) or (is_caption(block) and not has_passport and not _captions_key(block))
        )
        if (
            titled
            or (short and named_next and not block.text.endswith((".", ":")) and (has_passport or index < 2))
            or (named_next and is_caption(block))
        ):
            starts.append(index)
            has_passport = False
        elif NAME.match(block.text):
            starts += [index] if has_passport else []
            has_passport = True
        if (
            is_caption(block)
            and starts[-1] == index
            and index
            and not named_next
            and _awaits_content(blocks[starts[-2] : index])
        ):
            starts.pop()
    return starts


def _captions_key(block: Block) -> bool:
    return is_caption(block) and bool(re.search(r"интерпретаци|сумм\w+ баллов", block.text, re.IGNORECASE))


def _awaits_content(blocks: list[Block]) -> bool:
    """A caption is that of the scale's own table, or of its key, unless a table with a caption came before."""
    return not any(map(is_caption, blocks)) or bool(KEY.match(blocks[-1].text))


def _segment(section: Section, span: range) -> Segment:
    blocks = [section.blocks[index] for index in span]
    first = blocks[0]
    own = first.kind == "heading" or is_caption(first) or _OWN_TITLE.match(first.text)
    labelled = any(label.match(first.text) for label in (PASSPORT, CONTENT, KEY))
    heading = first.text if own and not labelled else ""
    if not span.start and section.path and not _TEMPLATE_TITLE.search(section.path[-1]):
        heading = section.path[-1]
    heading = _NUMBER.sub("", heading).strip(" .")
    name = next(
        (_NEXT_LABEL.sub("", block.text[found.end() :]) for block in blocks if (found := NAME.match(block.text))), ""
    )
    has_key = any(KEY.match(block.text) for block in blocks)
    declared = bool(_SCALE.search(f"{heading} {name}") or (name and has_key))
    return Segment(heading or name.strip(" ."), [index for index in span if section.is_free(index)], declared)


def _captioned(section: Section) -> list[Segment]:
    """Outside the appendix a scale is a table that its caption calls one, with the key right below."""
    found: list[Segment] = []
    for index in section.free():
        if found and index in found[-1].indexes:
            continue
        caption = caption_above(section, index) if section.blocks[index].table else []
        headed = index and section.blocks[index].table and section.blocks[index - 1].kind == "heading"
        if _SCALE.search(title := caption_text(section, caption) or (section.blocks[index - 1].text if headed else "")):
            end = index + 1
            while end < index + _LONGEST_KEY and section.is_free(end) and _is_key_line(section.blocks[end]):
                end += 1
            found.append(Segment(_NUMBER.sub("", title).strip(" ."), [*caption, *range(index, end)]))
    return found


def _is_key_line(block: Block) -> bool:
    return _captions_key(block) or (
        not is_caption(block) and len(block.text) < 400 and bool(KEY.match(block.text) or "балл" in block.text.lower())
    )


def flatten_headings(section: Section, segment: Segment) -> None:
    """The passport's labels and the items' names are bold, but they head nothing that follows the scale."""
    for index in segment.indexes:
        block = section.blocks[index]
        if block.kind == "heading":
            opens = index == segment.indexes[0] and not any(
                label.match(block.text) for label in (PASSPORT, CONTENT, KEY)
            )
            section.blocks[index] = replace(block, level=1) if opens else replace(block, kind="paragraph", level=0)


def printed_lines(block: Block) -> list[str]:
    """A block's text, cut where a printed line starts with points or a label, as a paragraph may swallow those."""
    opens = re.compile(r"\d{1,2}\s?[-–—=]\s+[а-яА-Я]|Пояснени[ея]:|Ключ\b")
    cuts = [run.start for run in block.runs[1:] if opens.match(block.text, run.start)]
    return [line_of(block.part(start, end)) for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
