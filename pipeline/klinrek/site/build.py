"""Building the two sites."""

import html
import tempfile
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config

from klinrek.base.layout import Base
from klinrek.files import write_file
from klinrek.model.units import Audience
from klinrek.publication.entries import Entry
from klinrek.publication.volumes import Shown

FOLDERS: dict[Audience, str] = {"doctor": "site", "patient": "patient-site"}


def build_sites(base: Base, entries: list[Entry], draft: bool, folder: Path) -> None:
    """Write `folder`/site and `folder`/patient-site."""
    for audience, site in FOLDERS.items():
        with tempfile.TemporaryDirectory() as pages:
            write_file(Path(pages, "index.md"), "# Черновик" if draft else "# Клинические рекомендации")
            for volume in (entry.load(audience) for entry in entries):
                title = f"<h1>{html.escape(volume.doc.title or volume.name)}</h1>"
                write_file(Path(pages, f"{volume.name}.md"), "\n".join([title, *map(_unit, volume.shown)]))
            build(load_config(str(base.root / "mkdocs.yml"), docs_dir=pages, site_dir=str(folder / site)))


def _unit(shown: Shown) -> str:
    unit = shown.unit
    badges = [*unit.audience, *(f"{grade.uur}{grade.udd}" for grade in unit.all_grades), shown.state]
    return f'<div id="{unit.id}"><p>{html.escape(unit.body)}</p><small>{" · ".join(badges)}</small></div>'
