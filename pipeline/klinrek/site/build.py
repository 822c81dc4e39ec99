"""Building the two sites from shelves, of which only the stale ones are made again."""

import datetime
import re
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from klinrek.base.cache import code_version
from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import digest
from klinrek.model.units import Audience
from klinrek.parallel import in_parallel
from klinrek.publication.entries import Entry
from klinrek.russian.words import fold
from klinrek.site import drug_index
from klinrek.site.documents import FORWARDING, DocumentJob, Shelved, build_document
from klinrek.site.frame import Frame
from klinrek.site.owner import Owner, build_date
from klinrek.site.search import MOST_AT_ONCE, SearchJob, build_search, index_folder, shares_of
from klinrek.site.shelf import Shelf, link_folder, prune, write
from klinrek.site.templating import keep_compiled_templates, render
from klinrek.site.theme import ThemeJob, build_theme

FOLDERS: dict[Audience, str] = {"doctor": "site", "patient": "patient-site"}

Job = TypeVar("Job", ThemeJob, DocumentJob)


def build_sites(base: Base, entries: list[Entry], draft: bool, folder: Path) -> float:
    """Write `folder`/site and `folder`/patient-site. Gives the seconds that Pagefind took, 0 when it did not run."""
    owner, date = Owner.of(base), build_date()
    keep_compiled_templates(base)
    cache = base.cache / "site" / base.output(draft).name
    key = digest(code_version(), version("mkdocs"), version("mkdocs-material"), owner.fingerprint())
    jobs = [ThemeJob(owner, audience, draft, Shelf(cache / audience / "theme", key)) for audience in FOLDERS]
    pagefind_seconds = 0.0
    for job, frames in zip(jobs, _made(build_theme, jobs, "Theme"), strict=True):
        site = _Site(job.audience, cache / job.audience, folder / FOLDERS[job.audience], Frame(frames["page"]))
        _refuse_clashes(owner, job.shelf.pages, entries)
        link_folder(job.shelf.pages, site.folder)
        documents = site.add_documents(entries)
        if job.audience == "doctor":
            site.add_drug_index(documents)
        pagefind_seconds += site.add_search(documents)
        site.add_home(documents, Frame(frames["home"]), date)
    return pagefind_seconds


class _Site:
    def __init__(self, audience: Audience, cache: Path, folder: Path, frame: Frame) -> None:
        self.folder = folder
        self._audience, self._cache, self._frame = audience, cache, frame
        self._frame_key = digest(code_version(), frame.html)
        self._indexes: dict[str, int] = {}
        """How many records each search index has."""

    def add_documents(self, entries: list[Entry]) -> list[Shelved]:
        shelves = self._cache / "documents"
        names = {entry.name for entry in entries}
        prune(shelves, names)
        jobs = [
            DocumentJob(entry, self._audience, self._frame, self._shelf(shelves / entry.name, entry.fingerprint))
            for entry in entries
        ]
        documents = []
        for job, contents in zip(jobs, _made(build_document, jobs, "Pages"), strict=True):
            if contents:
                documents.append(document := Shelved.of(job.shelf, contents))
                link_folder(job.shelf.pages, self.folder / job.entry.name)
                if document.predecessor and document.predecessor not in names:
                    names.add(document.predecessor)
                    link_folder(document.folder / FORWARDING, self.folder / document.predecessor)
        return sorted(documents, key=lambda each: (fold(each.card.title), each.card.name))

    def add_drug_index(self, documents: list[Shelved]) -> None:
        shelf = self._shelf(self._cache / "drugs", [(each.card, each.mentions) for each in documents])
        if shelf.contents() is None:
            shelf.clear()
            drug_index.write_drug_index([(each.card, each.folder) for each in documents], self._frame, shelf.pages)
            shelf.seal({})
        link_folder(shelf.pages, self.folder / drug_index.FOLDER)

    def add_search(self, documents: list[Shelved]) -> float:
        shares, made_by = shares_of(documents), (code_version(), version("pagefind"))
        prune(self._cache / "search", set(shares))
        jobs = []
        for name, share in shares.items():
            shelf = Shelf(self._cache / "search" / name, digest(made_by, [each.records for each in share]))
            jobs.append(SearchJob([each.folder for each in share], shelf))
            self._indexes[name] = sum(each.record_count for each in share)
        stale, started = [job for job in jobs if job.shelf.contents() is None], time.perf_counter()
        list(in_parallel(build_search, stale, "Search", MOST_AT_ONCE))
        seconds = time.perf_counter() - started if stale else 0
        for name, job in zip(shares, jobs, strict=True):
            link_folder(job.shelf.pages, self.folder / name)
        return seconds

    def add_home(self, documents: list[Shelved], frame: Frame, date: datetime.date) -> None:
        cards = [each.card for each in documents]
        ages = {age for card in cards for age in re.findall(r"взрослые|дети", (card.age_group or "").lower())}
        content = render(f"home-{self._audience}", cards=cards, ages=sorted(ages), indexes=self._indexes, date=date)
        write(self.folder / "index.html", frame.fill(content))

    def _shelf(self, folder: Path, inputs: object) -> Shelf:
        return Shelf(folder, digest(self._frame_key, inputs))


def _made(make: Callable[[Job], dict[str, Any]], jobs: Sequence[Job], label: str) -> list[dict[str, Any]]:
    """The contents of each job's shelf."""
    kept = [job.shelf.contents() for job in jobs]
    stale = [job for job, contents in zip(jobs, kept, strict=True) if contents is None]
    made = iter(list(in_parallel(make, stale, label)))
    return [next(made) if contents is None else contents for contents in kept]


def _refuse_clashes(owner: Owner, pages: Path, entries: list[Entry]) -> None:
    for name in (drug_index.FOLDER, index_folder(0), *(entry.name for entry in entries)):
        if (pages / name).exists():
            raise KlinrekError(f"{owner.pages / name}: the site needs the address {name}/ itself; rename it")
