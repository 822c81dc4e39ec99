"""`klinrek pack`: the built indexes as archives."""

from pathlib import Path

from klinrek.base.layout import Base
from klinrek.index.archive import pack
from klinrek.index.store import Store
from klinrek.model.units import AUDIENCES


def pack_indexes(base: Base, draft: bool, folder: Path | None = None) -> list[tuple[Path, str]]:
    """Each archive with its sha256. A damaged index is refused before anything is written."""
    prefix = "draft-index" if draft else "index"
    archives = {audience: (folder or base.root / "dist") / f"{prefix}-{audience}.zip" for audience in AUDIENCES}
    with base.locked():
        stores = {audience: Store(base.output(draft) / "index" / audience, in_memory=False) for audience in AUDIENCES}
        for store in stores.values():
            store.verify()
        return [(path, pack(stores[audience].files(), path)) for audience, path in archives.items()]
