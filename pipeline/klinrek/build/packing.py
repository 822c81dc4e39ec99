"""`klinrek pack`: the indexes as archives."""

from pathlib import Path

from klinrek.base.layout import Base
from klinrek.build.run import build
from klinrek.index.archive import pack
from klinrek.index.store import Store
from klinrek.model.units import AUDIENCES


def pack_indexes(base: Base, draft: bool, folder: Path | None = None) -> list[tuple[Path, str]]:
    """Each archive with its sha256. It builds first, so that no archive holds what has since been rejected."""
    prefix = "draft-index" if draft else "index"
    archives = {audience: (folder or base.root / "dist") / f"{prefix}-{audience}.zip" for audience in AUDIENCES}
    with base.locked():
        build(base, draft)
        stores = {audience: Store(base.output(draft) / "index" / audience, in_memory=False) for audience in AUDIENCES}
        for store in stores.values():
            store.verify()
        return [(path, pack(stores[audience].files(), path)) for audience, path in archives.items()]
