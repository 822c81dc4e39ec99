"""`klinrek remove`: a document leaves the builds, and waits in kb/withdrawn/ in case it is added again.

Its record, pictures and verdicts stay where they are, so its ids are never reused and its approvals come back with it.
"""

from dataclasses import dataclass
from pathlib import Path

from klinrek.base.documents import read_document, read_manifest, write_manifest
from klinrek.base.editions import Editions
from klinrek.base.layout import Base
from klinrek.model.documents import Source
from klinrek.sources.naming import page_name
from klinrek.sources.outcome import Outcome


@dataclass(frozen=True)
class _Withdrawn(Base):
    def units_file(self, name: str) -> Path:
        return self.kb / "withdrawn" / f"{name}.jsonl"


def withdrawn_from(base: Base) -> Base:
    """A view of the base in which `read_units` finds removed documents."""
    return _Withdrawn(base.root)


def remove_document(base: Base, typed: str) -> Outcome:
    """`typed` is an id, a document's name or a page's document path."""
    with base.locked():
        page = page_name(typed.removesuffix(".md"))
        name = page if base.units_file(page).exists() else base.name_of(typed)
        kept = withdrawn_from(base).units_file(name)
        kept.parent.mkdir(exist_ok=True)
        was_published = Editions(base).published(name) == name
        # The units go last: until they do, running the command again finishes it.
        manifest = read_manifest(base)
        if source := manifest.pop(name, None):
            for file in source.files:
                if (base.sources / file.file).exists():
                    (base.sources / file.file).replace(kept.with_name(file.file))
            write_manifest(base, manifest)
        base.units_file(name).replace(kept)
        successor = Editions(base).published(name)
    warnings = [f"public/ will now hold {successor}"] if was_published and successor != name else []
    if (path := read_document(base, name).doc.page) and (own := base.pages / f"{path}.md").exists():
        warnings.append(f"delete {base.shown(own)} too, or `klinrek add pages` will bring it back")
    return Outcome(
        f"{name}: moved to kb/withdrawn/; adding it again brings back its edits and approvals", False, warnings
    )


def forget_withdrawn(base: Base, name: str, source: Source) -> None:
    """Called once the document is back in the base."""
    kept = withdrawn_from(base).units_file(name)
    if kept.exists():
        for path in (*(kept.with_name(file.file) for file in source.files), kept):
            path.unlink(missing_ok=True)
