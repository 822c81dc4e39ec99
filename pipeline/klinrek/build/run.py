"""The build, which is skipped when it would change nothing."""

from dataclasses import dataclass
from pathlib import Path

from klinrek.base.layout import Base
from klinrek.build.last import LastBuild
from klinrek.errors import KlinrekError
from klinrek.files import recover_folder


@dataclass(frozen=True)
class Built:
    folder: Path
    documents: int
    pagefind_seconds: float


def build(base: Base, draft: bool) -> Built:
    target = base.output(draft)
    if target.is_symlink() or target.is_mount():
        raise KlinrekError(f"{target}: a build replaces this folder, so it cannot be a link or a mount point")
    with base.locked():
        recover_folder(target)
        last = LastBuild(base, draft)
        if (documents := last.documents_if_current(last.inputs())) is not None:
            return Built(target, documents, pagefind_seconds=0)
        # This takes longer to import than a build with no change takes in all.
        from klinrek.build.writing import write_output

        return Built(target, *write_output(base, draft, last))
