"""config/sources.yml."""

from typing import Annotated

from pydantic import Field

from klinrek import __version__
from klinrek.base.layout import Base
from klinrek.files import read_settings
from klinrek.model.units import Record

MEGABYTE = 1024 * 1024
Positive = Annotated[float, Field(gt=0, le=1_000_000)]


class Settings(Record):
    address: Annotated[str, Field(pattern=r"^https?://[^\s/?#]+[^\s?#]*$")] = "https://apicr.minzdrav.gov.ru/api.ashx"
    user_agent: Annotated[str, Field(pattern=r"^[ -~]+$")] = f"klinrek/{__version__}"
    timeout_seconds: Positive = 180
    attempts: Annotated[int, Field(ge=1, le=20)] = 4
    pause_seconds: Annotated[float, Field(ge=0, le=600)] = 1
    max_file_mb: Positive = 300
    max_page_mb: Positive = 5
    max_memory_mb: Positive = 3000
    parse_seconds: Positive = 1200


def source_settings(base: Base) -> Settings:
    return read_settings(base.config / "sources.yml", Settings)
