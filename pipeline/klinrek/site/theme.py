"""The MkDocs run of one site: the owner's pages, the theme's assets, and the frames of the generated pages."""

import logging
import re
import shutil
import tempfile
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from klinrek.errors import KlinrekError
from klinrek.files import digest, read_text
from klinrek.model.units import Audience
from klinrek.site.frame import slot
from klinrek.site.owner import Owner
from klinrek.site.shelf import Shelf, write

_HERE = Path(__file__).parent
_FRAME = "klinrek-frame"
_COMMON_ASSETS = ("site.css", "search.css", "page.js", "anchors.js", "cite.js", "catalogue.js", "search.js")
_ASSETS: dict[Audience, tuple[str, ...]] = {
    "doctor": (*_COMMON_ASSETS, "doctor.css", "glossary.js", "tips.js", "filters.js", "scale.js"),
    "patient": (*_COMMON_ASSETS, "patient.css"),
}
# Material's own search is not used.
_UNUSED = "/assets/javascripts/lunr/\n/assets/javascripts/workers/\n/assets/**/*.map\n"


@dataclass(frozen=True)
class ThemeJob:
    owner: Owner
    audience: Audience
    draft: bool
    shelf: Shelf


def build_theme(job: ThemeJob) -> dict[str, Any]:
    job.shelf.clear()
    with tempfile.TemporaryDirectory(dir=job.shelf.folder) as scratch:
        docs, overrides = Path(scratch, "docs"), Path(scratch, "overrides")
        _gather_pages(job, docs)
        _gather_overrides(job, overrides)
        _run_mkdocs(job.owner, _settings(job, docs, overrides))
    return job.shelf.seal(_take_frames(job.shelf.pages))


def _gather_pages(job: ThemeJob, docs: Path) -> None:
    owner = job.owner
    if job.audience == "patient":
        for name in owner.branding():
            (docs / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(owner.pages / name, docs / name)
    elif owner.pages.is_dir():
        for page in owner.pages.rglob("*.md"):
            read_text(page)  # names the cause when it is not UTF-8
        shutil.copytree(owner.pages, docs)
        if owner.overrides and owner.overrides.is_relative_to(owner.pages):
            shutil.rmtree(docs / owner.overrides.relative_to(owner.pages), ignore_errors=True)
    if not any((docs / name).exists() for name in ("index.md", "README.md")):
        write(docs / "index.md", "---\ntitle: Главная\n---\n")
    write(docs / _FRAME / "index.md", f"---\ntitle: '{slot('title')}'\nframe: true\n---\n")


def _gather_overrides(job: ThemeJob, overrides: Path) -> None:
    """Our main.html extends the owner's, so that an override cannot drop the draft or the emergency notice."""
    if job.audience == "doctor" and (own := job.owner.overrides):
        if not own.is_dir():
            raise KlinrekError(f"{job.owner.config_file}: theme.custom_dir: no folder {own}")
        shutil.copytree(own, overrides)
        if (overrides / "main.html").exists():
            (overrides / "main.html").rename(overrides / "owner-main.html")
    for template in (_HERE / "theme").iterdir():
        if template.name == "main.html" or not (overrides / template.name).exists():
            write(overrides / template.name, read_text(template))


def _settings(job: ThemeJob, docs: Path, overrides: Path) -> dict[str, Any]:
    settings = {name: value for name, value in job.owner.settings_for(job.audience).items() if value is not None}
    theme = settings["theme"]
    # Instant loading swaps pages without running their scripts.
    features = [name for name in theme.get("features") or [] if not name.startswith("navigation.instant")]
    return settings | {
        "docs_dir": str(docs),
        "site_dir": str(job.shelf.pages),
        "strict": True,
        "theme": {"language": "ru"} | theme | {"custom_dir": str(overrides), "font": False, "features": features},
        "plugins": [plugin for plugin in settings.get("plugins", []) if plugin != "search"],
        "extra": settings["extra"] | {"audience": job.audience, "draft": job.draft},
        "extra_css": [_bundle(job.audience, ".css", docs), *settings.get("extra_css", [])],
        "extra_javascript": [_bundle(job.audience, ".js", docs), *settings.get("extra_javascript", [])],
        "exclude_docs": _UNUSED + settings.get("exclude_docs", ""),
        "not_in_nav": f"/{_FRAME}/\n{settings.get('not_in_nav', '')}",
    }


def _bundle(audience: Audience, suffix: str, docs: Path) -> str:
    text = "\n".join(read_text(_HERE / "assets" / name) for name in _ASSETS[audience] if name.endswith(suffix))
    address = f"assets/klinrek.{digest(text)[:8]}{suffix}"
    write(docs / address, text)
    return address


def _run_mkdocs(owner: Owner, settings: dict[str, Any]) -> None:
    from jinja2 import TemplateError
    from mkdocs.commands.build import build
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.exceptions import MkDocsException

    config = MkDocsConfig(config_file_path=str(owner.config_file))
    config.load_dict(settings)
    errors, warnings = config.validate()
    for name, cause in (*errors, *warnings):
        raise KlinrekError(f"{owner.config_file}: {name}: {' '.join(str(cause).split())}")
    complaints = BufferingHandler(capacity=10**6)
    complaints.setLevel(logging.WARNING)
    logging.getLogger("mkdocs").addHandler(complaints)
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    except (MkDocsException, TemplateError) as error:
        cause = complaints.buffer[0].getMessage() if complaints.buffer else str(error)
        raise KlinrekError(f"{owner.pages}: {' '.join(cause.split())}") from None
    finally:
        config.plugins.on_shutdown()
        logging.getLogger("mkdocs").removeHandler(complaints)


def _take_frames(pages: Path) -> dict[str, Any]:
    # With `site_url`, the frame names its own address as the canonical one.
    frame = re.sub(rf"{_FRAME}/(index\.html)?", slot("address"), read_text(pages / _FRAME / "index.html"))
    home = read_text(pages / "index.html")
    shutil.rmtree(pages / _FRAME)
    (pages / "index.html").unlink()
    return {"page": re.sub(r"\n\s+", "\n", frame), "home": home}
