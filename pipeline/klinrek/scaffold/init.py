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
_TEMPLATE = {
    "gitignore": ".gitignore",
    "gitattributes": ".gitattributes",
    "noxfile.py": "noxfile.py",
    "workflow.yml": ".github/workflows/klinrek.yml",
    "eval": "eval",
}


def init_base(root: Path, demo: bool) -> Base:
    sources = {root / name: _HERE / "template" / stored for stored, name in _TEMPLATE.items()}
    sources |= {root / name: DEMO / name for name in _COMMON + (_DEMO_ONLY if demo else ())}
    for target in (root / "kb", *sources):
        if target.exists():
            raise KlinrekError(f"{target}: already exists; `init` does not overwrite anything")
    for target, source in sources.items():
        _copy(source, target, ("__pycache__", *(() if demo else _DEMO_CONFIG)))
    for folder in ("kb/sources", "kb/units", "eval", "pages"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    if not any((root / "pages").iterdir()):
        (root / "pages" / ".keep").touch()  # git drops empty folders
    base = Base.open(root)
    write_schema(base)
    Reviews(base).save()
    return base


def _copy(source: Path, target: Path, skipped: tuple[str, ...]) -> None:
    """Contents only: an installed package may be read-only, and the base must not be."""
    for file in [source] if source.is_file() else source.rglob("*"):
        relative = file.relative_to(source)
        if file.is_file() and not any(Path(part).match(skip) for part in relative.parts for skip in skipped):
            (target / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target / relative)
