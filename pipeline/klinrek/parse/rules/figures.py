"""Pictures with their captions. A flowchart is an `algorithm`, whose steps a person writes later."""

import re

from klinrek.model.units import UnitType
from klinrek.parse.section import Part, Section
from klinrek.parse.tables.captions import caption_text, figure_caption
from klinrek.parse.tables.notes import notes_below

_FLOWCHART = re.compile(
    r"алгоритм|блок-схем|тактик|схема (?:веден|лечен|диагност|обследов|дифференц|действ)", re.IGNORECASE
)


def figures(section: Section) -> None:
    for index in section.free():
        block = section.blocks[index]
        if not block.image:
            continue
        caption = figure_caption(section, index)
        notes = notes_below(section, max([index, *caption]))
        title = caption_text(section, caption)
        name = title or next(reversed(section.path_at(index)), "Рисунок")
        flowchart = section.part is Part.ALGORITHMS or _FLOWCHART.search(name)
        words = block.text if any(char.isalpha() for char in block.text) else ""
        text = "\n".join(filter(None, (name, words, section.text_of(notes))))
        kind: UnitType = "algorithm" if flowchart else "figure"
        section.emit(kind, [*caption, index, *notes], kind, text, image=block.image, title=title or None)
