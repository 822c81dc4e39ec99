"""What the base's owner decides in mkdocs.yml and site_src/, and how much of it each site takes."""

import datetime
import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml
from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import yaml_load

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import digest, read_text, sha256_of

if TYPE_CHECKING:
    from klinrek.model.units import Audience

EMERGENCY = "Если стало резко хуже или есть угроза жизни, сразу звоните 103 или 112."
_PATIENT_THEME = ("name", "language", "palette", "logo", "favicon", "icon")


@dataclass(frozen=True)
class Owner:
    config_file: Path
    settings: dict[str, Any]

    @classmethod
    def of(cls, base: Base) -> "Owner":
        path = base.root / "mkdocs.yml"
        if not path.is_file():
            raise KlinrekError(f"{path}: missing; copy one from a base made by `klinrek init`")
        read_text(path)  # names the cause when it is not UTF-8
        try:
            with path.open("rb") as file:
                settings = yaml_load(file)
        except (ConfigurationError, TypeError) as error:
            raise KlinrekError(f"{path}: {' '.join(str(error).split())}") from None
        owner = cls(path, settings)
        if not isinstance(settings, dict) or owner.section("theme").get("name") != "material":
            raise KlinrekError(f"{path}: `theme` must have `name: material`")
        return owner

    def section(self, *names: str) -> dict[str, Any]:
        found: Any = self.settings
        for name in names:
            found = found.get(name) or {}
            if not isinstance(found, dict):
                raise KlinrekError(f"{self.config_file}: `{name}` must hold `key: value` lines")
        return dict(found)

    @property
    def pages(self) -> Path:
        return self.config_file.parent / str(self.settings.get("docs_dir", "site_src"))

    @property
    def overrides(self) -> Path | None:
        folder = self.section("theme").get("custom_dir")
        return self.config_file.parent / str(folder) if folder else None

    def fingerprint(self) -> str:
        folders = filter(None, (self.pages, self.overrides))
        files = [(path, folder) for folder in folders for path in sorted(folder.rglob("*")) if path.is_file()]
        return digest(yaml.dump(self.settings), [(path.relative_to(top), sha256_of(path)) for path, top in files])

    def settings_for(self, audience: "Audience") -> dict[str, Any]:
        """The patients' site takes named settings only, so that nothing written for doctors reaches it by default."""
        if audience == "doctor":
            return {**self.settings, "theme": self.section("theme"), "extra": self.section("extra")}
        own = self.section("extra", "patients")
        return {
            "site_name": own.get("site_name") or self.settings.get("site_name"),
            "site_url": own.get("site_url"),
            "copyright": self.settings.get("copyright"),
            "extra_css": self.settings.get("extra_css"),
            "theme": {name: value for name, value in self.section("theme").items() if name in _PATIENT_THEME},
            "extra": {"generator": False, "emergency": own.get("emergency") or EMERGENCY},
        }

    def branding(self) -> list[str]:
        """The files of site_src/ that the patients' site shares."""
        theme = self.section("theme")
        names = [theme.get("logo"), theme.get("favicon"), *(self.settings.get("extra_css") or [])]
        return [
            name for name in map(str, names) if ".." not in name and name[:1] != "/" and (self.pages / name).is_file()
        ]


def build_date() -> datetime.date:
    epoch = os.environ.get("SOURCE_DATE_EPOCH") or time.time()
    try:
        return datetime.datetime.fromtimestamp(int(epoch), datetime.UTC).date()
    except (ValueError, OverflowError, OSError):
        raise KlinrekError(f"SOURCE_DATE_EPOCH: {epoch!r} is not a number of seconds since 1970") from None
