"""The pages of one document on one site."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.model.documents import MINISTRY_PAGE, SAMPLE_CODES
from klinrek.model.units import UnitType
from klinrek.publication.links import FRONT_PAGE
from klinrek.publication.volumes import Gap, Shown, Volume
from klinrek.russian.printed_names import printed_name
from klinrek.russian.words import fold
from klinrek.site.cards import Card
from klinrek.site.checklist import checklist_csv
from klinrek.site.frame import Frame
from klinrek.site.outline import Block, Chapter, Heading, chapters, gaps_by_chapter, with_headings
from klinrek.site.shelf import write
from klinrek.site.templating import macros, render
from klinrek.site.text import REFERENCES_PAGE, Typesetter
from klinrek.site.wording import short_heading

PDF = "source.pdf"


class Page(NamedTuple):
    file: str
    title: str
    content: Markup


class DocumentPages:
    def __init__(self, base: Base, volume: Volume, folder: Path) -> None:
        self._base, self._volume, self._folder = base, volume, folder
        self._card = Card.of(volume)
        self._chapters = chapters(volume)
        self._homes = {unit.id: chapter.page for chapter in self._chapters for unit in chapter.units}
        self._recommendations, self._criteria = self._of_type("recommendation"), self._of_type("quality_criterion")
        self._is_one_page = volume.audience == "patient" or self._card.is_clinic
        self._values: dict[str, object] = {"volume": volume, "card": self._card, "pdf": self._copy_pdf()}
        text = Typesetter(self._chapters, volume.references)
        self._draw = macros("units", text=text, image_sizes=self._copy_images(), **self._values)
        self._drawn: dict[str, Markup] = {}

    def write(self, frame: Frame) -> list[str]:
        """Write the pages, and give their file names."""
        pages = [self._whole()] if self._is_one_page else [*self._digests(), *self._chapter_pages()]
        for page in pages:
            menu = "" if self._is_one_page else self._menu(page, pages)
            content = render("document", page=page, **self._values)
            title = self._card.title if page.file == FRONT_PAGE else f"{page.title} · {self._card.title}"
            address = f"{self._card.name}/{page.file}"
            scope = "" if self._is_one_page else self._card.name
            write(self._folder / page.file, frame.fill(content, address, title, menu, scope))
        write(self._folder / "anchors.json", json.dumps(self._anchors(), separators=(",", ":")))
        return [page.file for page in pages]

    def _menu(self, page: Page, pages: list[Page]) -> str:
        return render("menu", here=page.file, pages=pages, chapters=self._chapters, card=self._card)

    def _whole(self) -> Page:
        blocks = [block for chapter in self._chapters for block in chapter.blocks] or [*self._volume.gaps]
        tops = list({unit.path[0] for unit in self._volume.units if unit.path})
        # A lone top heading repeats the title, or is «Приложение В», which tells a patient nothing.
        is_idle = len(tops) == 1 and (tops[0] == self._card.title or tops[0].lower().startswith("приложение"))
        body = self._body(_without_title(blocks), 0) if is_idle else self._body(blocks, 1)
        return self._page(FRONT_PAGE, "whole", self._card.title, body=body)

    def _digests(self) -> Iterator[Page]:
        """The pages that are drawn from the whole guideline."""
        volume = self._volume
        yield self._overview()
        if self._recommendations:
            units = [shown.unit for shown in self._recommendations]
            names = sorted({fold(drug) for unit in units for drug in unit.drugs})
            drugs = [(name, printed_name(name)) for name in names]
            body = self._body(with_headings(self._recommendations), 1)
            yield self._page("recommendations.html", "recommendations", "Все рекомендации", drugs=drugs, body=body)
        if volume.previous_edition:
            yield self._page("changes.html", "changes", "Что изменилось", homes=self._homes)
        if self._criteria:
            write(self._folder / "checklist.csv", checklist_csv(volume, self._criteria))
            body = self._body(_without_title(with_headings(self._criteria)), 0)
            yield self._page("checklist.html", "checklist", "Чек-лист качества", body=body)
        if volume.references:
            yield self._page(REFERENCES_PAGE, "references", "Список литературы")

    def _overview(self) -> Page:
        volume, edition = self._volume, self._card.edition
        is_sample = volume.doc.kr_id in SAMPLE_CODES
        return self._page(
            FRONT_PAGE,
            "overview",
            "Обзор",
            chapters=self._chapters,
            is_sample=is_sample,
            ministry_page=edition and not is_sample and MINISTRY_PAGE.format(edition=edition),
            gaps=gaps_by_chapter(volume.gaps),
            approved=sum(shown.state == "approved" for shown in volume.shown),
            total=len(volume.shown) + sum(gap.count for gap in volume.gaps),
            recommendations=[shown.unit for shown in self._recommendations],
            has_checklist=bool(self._criteria),
        )

    def _chapter_pages(self) -> Iterator[Page]:
        padded: list[Chapter | None] = [None, *self._chapters, None]
        for before, chapter, after in zip(padded, self._chapters, padded[2:], strict=False):
            body = self._body(_without_title(chapter.blocks), 0)
            title = short_heading(chapter.title)
            yield self._page(chapter.page, "chapter", title, chapter=chapter, before=before, after=after, body=body)

    def _page(self, file: str, template: str, title: str, **values: object) -> Page:
        return Page(file, title, render(template, draw=self._draw, **self._values, **values))

    def _body(self, blocks: list[Block], demote: int) -> Markup:
        return Markup("\n".join(self._block(block, demote) for block in blocks))

    def _block(self, block: Block, demote: int) -> str:
        if isinstance(block, Heading):
            return str(self._draw.heading(block, min(max(block.level + demote, 2), 6)))
        if isinstance(block, Gap):
            return str(self._draw.gap(block))
        if not isinstance(block, Shown):
            return str(self._draw.dose_table(block.rows))
        if block.unit.id not in self._drawn:
            self._drawn[block.unit.id] = self._draw.article(block)
        return self._drawn[block.unit.id]

    def _of_type(self, kind: UnitType) -> list[Shown]:
        return [shown for shown in self._volume.shown if shown.unit.type == kind]

    def _anchors(self) -> dict[str, list[str]]:
        """The ids on each page, so that `<document>/#<id>` finds a unit wherever it moves."""
        return {
            chapter.page: [anchor for unit in chapter.units for anchor in (unit.id, *unit.replaces)]
            for chapter in self._chapters
        }

    def _copy_pdf(self) -> str | None:
        source = self._volume.source
        if not source or not source.pdf or not (self._base.sources / source.pdf.file).is_file():
            return None
        shutil.copyfile(self._base.sources / source.pdf.file, self._folder / PDF)
        return PDF

    def _copy_images(self) -> dict[str, tuple[int, int]]:
        """Their sizes go into the page, or a link to a unit would land wrong while the pictures above it load."""
        sizes = {}
        for image in {unit.image for unit in self._volume.units if unit.image}:
            from PIL import Image

            copy = self._folder / "images" / image
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self._base.images / image, copy)
            try:
                with Image.open(copy) as picture:
                    sizes[image] = picture.size
            except OSError:
                raise KlinrekError(f"{self._base.images / image}: not a picture") from None
        return sizes


def _without_title(blocks: list[Block]) -> list[Block]:
    """The first top heading is the page's own title."""
    title = next((block for block in blocks if isinstance(block, Heading) and block.level == 1), None)
    return [block for block in blocks if block is not title]
