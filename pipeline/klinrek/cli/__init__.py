"""The command line: a thin skin on the library. Commands import what they need when they run, to start fast."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from klinrek import __version__
from klinrek.cli import ask, build, chat, evaluate, review, sources
from klinrek.errors import KlinrekError


class _Commands(click.Group):
    def __call__(self, *args: Any, **options: Any) -> Any:
        if sys.getfilesystemencoding() == "ascii":  # the C locale, where Cyrillic arguments and paths are unreadable
            os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
        return super().__call__(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KlinrekError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = error.strerror or str(error)
            raise click.ClickException(f"{error.filename}: {cause}" if error.filename else cause) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.option(
    "-C",
    "root",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="The knowledge base to work in (default: the current folder).",
)
@click.version_option(__version__, prog_name="klinrek")
@click.pass_context
def main(ctx: click.Context, root: Path) -> None:
    """Turn Russian clinical guidelines into a proofread knowledge base, a site and a search index."""
    ctx.obj = root
    _spare_needless_work()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _spare_needless_work() -> None:
    # Parsing and building make millions of small objects and few cycles; collecting as often as usual costs a tenth.
    gc.set_threshold(50_000, 20, 100)
    # Python would otherwise search every object for cycles as it exits.
    atexit.register(gc.freeze)
    # NumPy would start a spinning thread for each core, and pydantic would read every installed package for plugins.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


for _module in (sources, review, build, ask, chat, evaluate):
    for _command in _module.COMMANDS:
        main.add_command(_command)
