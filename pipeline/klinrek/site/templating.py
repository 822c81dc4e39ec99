"""The Jinja environment of the generated pages. Everything is escaped unless it is Markup."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup

from klinrek.base.cache import read_checked, write_checked
from klinrek.base.layout import Base
from klinrek.model.labels import page_ranges
from klinrek.model.off_label import off_label_text
from klinrek.russian.printed_names import name_as_title, printed_name
from klinrek.russian.words import fold
from klinrek.site.doses import dose_grid
from klinrek.site.flowchart import trees_of
from klinrek.site.redline import redline
from klinrek.site.tables import table_of
from klinrek.site.wording import (
    ASPECTS,
    KINDS,
    STATES,
    clipped,
    counted,
    grades_text,
    short_heading,
)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (short_heading, clipped, counted, page_ranges, grades_text, fold, printed_name, name_as_title)
    environment.filters.update({each.__name__: each for each in filters})
    environment.globals.update(STATES=STATES, KINDS=KINDS, ASPECTS=ASPECTS, off_label_text=off_label_text)
    environment.globals.update(
        remembered=cache, table_of=table_of, dose_grid=dose_grid, trees_of=trees_of, redline=redline
    )
    return environment


def keep_compiled_templates(base: Base) -> None:
    """Compiling them would be a third of the work of a rebuild after one edit."""
    _environment().bytecode_cache = _CompiledTemplates(base.cache / "site" / "templates")


class _CompiledTemplates(BytecodeCache):
    """Jinja's own file cache would run a damaged file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(read_checked(self._folder / bucket.key) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        write_checked(self._folder / bucket.key, bucket.bytecode_to_string())


def render(template: str, **values: object) -> Markup:
    return Markup(_environment().get_template(f"{template}.html").render(values))


def macros(template: str, **values: object) -> Any:
    """The template's macros, as functions that see `values`."""
    return _environment().get_template(f"{template}.html").make_module(values)
