"""The index of drugs across documents: a light list of names, and a page for each drug."""

from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from klinrek.files import digest, read_json
from klinrek.model.ids import slug
from klinrek.model.off_label import IN_PART, is_marked_in_part
from klinrek.model.units import Unit
from klinrek.publication.links import unit_address
from klinrek.publication.volumes import Volume
from klinrek.russian.printed_names import name_as_title
from klinrek.russian.words import fold
from klinrek.site.cards import Card
from klinrek.site.frame import Frame
from klinrek.site.shelf import write
from klinrek.site.templating import render
from klinrek.site.wording import clipped, grades_text, short_heading

FOLDER = "drugs"
MENTIONS_FILE = "mentions.json"


class Mention(NamedTuple):
    """It holds no part of the thesis, because a clipped one can lose the condition that it depends on."""

    address: str
    heading: str
    type: str
    grades: str
    against: bool
    off_label: str
    """The mark's words, or nothing."""


class Drug(NamedTuple):
    name: str
    file: str
    documents: list[tuple[Card, list[Mention]]]


def mentions_in(volume: Volume) -> dict[str, list[Mention]]:
    mentions = defaultdict(list)
    for unit in volume.units:
        if unit.drugs and unit.type in ("recommendation", "dose_row"):
            address = unit_address(volume.name, unit, volume.audience)
            facts = (address, _place(unit), unit.type, grades_text(unit.all_grades), unit.direction == "against")
            for drug in dict.fromkeys(fold(name) for name in unit.drugs if name):
                mentions[drug].append(Mention(*facts, _off_label(drug, unit)))
    return mentions


def _off_label(drug: str, unit: Unit) -> str:
    if drug not in map(fold, unit.off_label):
        return ""
    return f"off-label {IN_PART}" if is_marked_in_part(drug, unit) else "off-label"


def _place(unit: Unit) -> str:
    """The two nearest headings, since «Первая линия» alone says little."""
    headings = [*(unit.path[1:] or unit.path), *filter(None, [unit.title])][-2:]
    return " › ".join(clipped(short_heading(heading), 110) for heading in headings) or "Текст документа"


def write_drug_index(documents: list[tuple[Card, Path]], frame: Frame, folder: Path) -> None:
    """`documents` gives each card with the folder that holds its mentions."""
    drugs = _gather(documents)
    letters = [(letter, list(run)) for letter, run in groupby(drugs, lambda drug: drug.name[0].upper())]
    has_gaps = any(card.has_gaps for card, _ in documents)
    content = render("drugs", letters=letters, has_gaps=has_gaps)
    write(folder / "index.html", frame.fill(content, f"{FOLDER}/", "Указатель препаратов"))
    for drug in drugs:
        content = render("drug", drug=drug, has_gaps=has_gaps)
        write(folder / drug.file, frame.fill(content, f"{FOLDER}/{drug.file}", name_as_title(drug.name)))


def _gather(documents: list[tuple[Card, Path]]) -> list[Drug]:
    found = defaultdict(list)
    for card, shelf in documents:
        for name, rows in read_json(shelf / MENTIONS_FILE).items():
            found[name].append((card, [Mention(*row) for row in rows]))
    # Different names can have one slug, and a drug's address must not depend on its neighbours.
    return [Drug(name, f"{slug(name)[:40]}-{digest(name)[:6]}.html", found[name]) for name in sorted(found)]
