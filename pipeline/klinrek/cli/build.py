"""Making a base, and building it."""

from pathlib import Path

import click

from klinrek.cli.common import current_base


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--demo", is_flag=True, help="Fill it with the demonstration base.")
def init(folder: Path, demo: bool) -> None:
    """Make a new knowledge base in DIR."""
    from klinrek.scaffold.init import init_base

    click.echo(f"Made a knowledge base in {init_base(folder, demo).root}")


@click.command()
@click.option("--draft", is_flag=True, help="Include unreviewed units, and write to draft/.")
def build(draft: bool) -> None:
    """Check the units, then write the sites and indexes to public/."""
    from klinrek.build import run

    built = run.build(current_base(), draft)
    searching = f"; Pagefind took {built.pagefind_seconds:.2f} s" if built.pagefind_seconds else ""
    click.echo(f"Built {built.documents} document(s) into {built.folder}{searching}")


@click.command()
@click.option("--draft", is_flag=True, help="Pack the indexes of draft/, which hold unreviewed units.")
@click.option(
    "--to", "folder", type=click.Path(file_okay=False, path_type=Path), help="Where to write (default: dist/)."
)
def pack(draft: bool, folder: Path | None) -> None:
    """Build, then pack each index into a reproducible archive, with its checksum."""
    from klinrek.build.packing import pack_indexes

    for archive, checksum in pack_indexes(current_base(), draft, folder):
        click.echo(f"{checksum}  {archive}")


COMMANDS = [init, build, pack]
