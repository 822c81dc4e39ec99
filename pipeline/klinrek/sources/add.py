"""`klinrek add`: find the files, learn whose they are, parse what is new, and put it into the base."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from klinrek.base.editions import Editions, edition_of, rank
from klinrek.base.given import Given
from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.model.documents import Edition
from klinrek.sources.catalogue import read_catalogue
from klinrek.sources.fetch import Fetcher
from klinrek.sources.incoming import Incoming, Intake
from klinrek.sources.jobs import Job, Planner
from klinrek.sources.naming import PAGE_PREFIX, name_without_id, page_name
from klinrek.sources.outcome import Outcome, failure
from klinrek.sources.settings import source_settings
from klinrek.sources.staging import Ledger, Staged, settle
from klinrek.sources.succession import link_marked
from klinrek.sources.workers import Failed, isolated


@dataclass(frozen=True)
class Options:
    catalogue: Path | None = None
    edition: str | None = None
    title: str | None = None
    force: bool = False
    ocr: bool = True


def add_sources(base: Base, sources: Sequence[str], options: Options) -> Iterator[Outcome]:
    """A source is a file, a folder or a Ministry id. One that fails does not stop the others."""
    return _Run(base, options).outcomes(sources)


class _Run:
    def __init__(self, base: Base, options: Options) -> None:
        self._base, self._options = base, options
        self._settings, self._hashes = source_settings(base), FileHashes(base, "sources")
        self._edition = Edition.parse(options.edition) if options.edition is not None else None
        if options.edition is not None and not self._edition:
            raise KlinrekError(f"--id {options.edition}: an id is a code and an edition, such as 753_1")
        self._catalogue = read_catalogue(options.catalogue) if options.catalogue else {}
        self._fetcher = Fetcher(base, self._settings)
        self._notes: dict[str, list[str]] = defaultdict(list)

    def outcomes(self, sources: Sequence[str]) -> Iterator[Outcome]:
        files = yield from self._gather(sources)
        self._refuse_shared_options(files)
        with self._base.locked():
            settle(self._base)
            try:
                ledger = Ledger(self._base)
                named = yield from self._name(files, ledger)
                jobs = yield from self._plan(named, ledger)
                yield from self._carry_out(jobs, ledger)
            finally:
                settle(self._base)
            yield from link_marked(self._base)
            yield from self._deleted_pages(sources, named, ledger)
            self._fetcher.drop_downloads()
            self._hashes.save()

    def _gather(self, sources: Sequence[str]) -> Generator[Outcome, None, list[Incoming]]:
        intake, files = Intake(self._base, self._settings, self._hashes, set(self._base.names())), []
        for source in dict.fromkeys(sources):
            given = self._path(source)
            try:
                if not given.exists() and (edition := Edition.parse(source)):
                    found = yield from self._fetcher.files(self._complete(edition), self._options.force)
                else:
                    found = dict.fromkeys(intake.files_in(given))
            except (KlinrekError, OSError) as error:
                yield failure(error)
                continue
            for path, url in found.items():
                try:
                    files.append(intake.take(path, given, url))
                except (KlinrekError, OSError) as error:
                    yield failure(error)
        return files

    def _complete(self, edition: Edition) -> Edition:
        return edition if edition.version else self._fetcher.in_force(edition.code)

    def _path(self, source: str) -> Path:
        """With -C, `add pages` means the base's own folder, unless the current one has such a path."""
        in_base = self._base.root / source
        return in_base if not Path(source).exists() and in_base.exists() else Path(source)

    def _refuse_shared_options(self, files: list[Incoming]) -> None:
        kinds = [file.kind for file in files]
        if (self._edition or self._options.title) and len(kinds) > 1 and sorted(kinds) != ["json", "pdf"]:
            raise KlinrekError(f"--id and --title are for one document, and these are {len(files)} files")
        if self._edition and "md" in kinds:
            raise KlinrekError(f"{files[0]}: a clinic's page cannot have a Ministry id")

    def _name(self, files: list[Incoming], ledger: Ledger) -> Generator[Outcome, None, dict[str, list[Incoming]]]:
        """By --id, the file's name, the document that already has this very file, or else what the file says."""
        held = {file.sha256: name for name, source in ledger.manifest.items() for file in source.files}
        named, unknown = defaultdict(list), []
        for file in files:
            edition, twin = self._edition or file.edition, held.get(file.sha256)
            if file.page:
                named[page_name(file.page)].append(file)
            elif edition and (edition.version or self._edition):
                named[edition.name].append(file)
                if twin and edition.name not in ledger.manifest:
                    self._notes[edition.name].append(f"the base holds the same file as {twin}; remove the wrong one")
            elif twin and (edition_of(twin) or not edition):
                named[twin].append(file)
            else:
                unknown.append(file)
        if not unknown:
            return named
        from klinrek.sources.ingest import identify

        work = partial(identify, self._base, self._options.ocr)
        for file, stated in list(isolated(work, unknown, "Reading", self._settings)):
            if isinstance(stated, Failed):
                yield failure(stated.message)
                continue
            agrees = stated and (not file.edition or file.edition.code == stated.code)
            edition = stated if agrees else file.edition
            named[edition.name if edition else name_without_id(file.path)].append(file)
        return named

    def _plan(self, named: dict[str, list[Incoming]], ledger: Ledger) -> Generator[Outcome, None, list[Job]]:
        options, jobs = self._options, []
        planner = Planner(
            self._base, ledger.manifest, ledger.given, ledger.reviews, self._hashes, options.force, options.ocr
        )
        for name, files in named.items():
            try:
                job = planner.job(name, files, self._given(name, ledger.given.get(name, Given())))
            except (KlinrekError, OSError) as error:
                yield failure(error)
                continue
            if job:
                jobs.append(job)
            else:
                yield Outcome(f"{name}: unchanged", warnings=self._notes[name])
        return sorted(jobs, key=lambda job: -sum(file.size for file in job.source.files))

    def _given(self, name: str, before: Given) -> Given:
        edition = edition_of(name)
        listing = self._catalogue.get(edition.code) if edition else None
        if listing and 0 < rank(name) < (listing.edition.version or 0):
            self._notes[name].append(f"the catalogue has a newer edition, {listing.edition}")
        elif edition and self._options.catalogue and not listing:
            self._notes[name].append("the catalogue does not list it")
        title = " ".join((self._options.title or "").split()) or before.title
        return Given(title=title, listed=listing.facts if listing else before.listed)

    def _carry_out(self, jobs: list[Job], ledger: Ledger) -> Iterator[Outcome]:
        if not jobs:
            return
        from klinrek.sources.ingest import ingest  # the readers take longer to load than an idle `add` takes

        self._keep_published(jobs)
        with closing(isolated(ingest, jobs, "Parsing", self._settings)) as results:
            for _, result in results:
                if isinstance(result, Failed):
                    yield failure(result.message)
                else:
                    yield from map(self._added, ledger.enter(result))
        yield from map(self._added, ledger.commit())

    def _keep_published(self, jobs: list[Job]) -> None:
        """An earlier edition that arrives late must not take the place of the published one."""
        editions = Editions(self._base)
        held = [editions.published(job.name) for job in jobs if rank(job.name) < rank(editions.of(job.name)[0])]
        for name in held:
            editions.publish(name)
        if held:
            editions.save()

    def _added(self, staged: Staged) -> Outcome:
        count = len(staged.unit_ids)
        message = f"{staged.name}: {count} {'unit' if count == 1 else 'units'}"
        return Outcome(message, False, staged.warnings + self._notes[staged.name])

    def _deleted_pages(self, sources: Sequence[str], named: dict[str, list[Incoming]], ledger: Ledger) -> list[Outcome]:
        if self._base.pages.resolve() not in (self._path(source).resolve() for source in sources):
            return []
        gone = [name for name in ledger.manifest if name.startswith(PAGE_PREFIX) and name not in named]
        return [
            Outcome(f"{name}: not in pages/ but still in the base; `klinrek remove {name}` takes it out")
            for name in gone
        ]
