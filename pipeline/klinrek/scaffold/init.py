"""`klinrek init`: a new base, copied from the demonstration base and the template."""

import shutil
from pathlib import Path

from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import write_schema
from klinrek.errors import KlinrekError

_HERE = Path(__file__).parent
# A wheel carries the demonstration base; in a checkout it is the repository's root.
DEMO = _HERE / "demo" if (_HERE / "demo").is_dir() else _HERE.parents[2]
_COMMON = ("mkdocs.yml", "site_src", "config")
_DEMO_ONLY = ("kb", "eval", "pages")
# Files of config/ that only make sense with the demonstration's fictional content.
_DEMO_CONFIG = ("*-demo.*", "branches.yml", "drugs.csv")
# Stored under plain names, because packaging tools skip or obey the dotted ones.
_TEMPLATE = {"gitignore": ".gitignore", "gitattributes": ".gitattributes", "noxfile.py": "noxfile.py"}


def init_base(root: Path, demo: bool) -> Base:
    copies = {DEMO / name: root / name for name in _COMMON + (_DEMO_ONLY if demo else ())}
    copies |= {_HERE / "template" / stored: root / name for stored, name in _TEMPLATE.items()}
    for target in (root / "kb", *copies.values()):
        if target.exists():
            raise KlinrekError(f"{target}: already exists; `init` does not overwrite anything")
    skipped = shutil.ignore_patterns("__pycache__", *(() if demo else _DEMO_CONFIG))
    for source, target in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target, ignore=skipped)
        else:
            shutil.copyfile(source, target)
    for folder in ("kb/sources", "kb/units", "eval", "pages"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    base = Base.open(root)
    write_schema(base)
    Reviews(base).save()
    return base
