"""An artifact as one file, to hand to a deploy job."""

import hashlib
import shutil
import zipfile
import zlib
from pathlib import Path

from klinrek.errors import KlinrekError
from klinrek.files import read_text, replacing, write_file
from klinrek.index.format import MANIFEST

LARGEST_UNPACKED = 4 << 30


def pack(files: list[Path], target: Path) -> str:
    """Write the archive, and its sha256 beside it as `sha256sum` would. Equal files give equal bytes anywhere."""
    with replacing(target) as packed:
        # Not compressed, because the output of zlib differs between its builds.
        with zipfile.ZipFile(packed, "w") as archive:
            for file in sorted(files, key=lambda file: file.name):
                member = zipfile.ZipInfo(file.name)
                member.create_system, member.external_attr, member.file_size = 3, 0o100644 << 16, file.stat().st_size
                with file.open("rb") as source, archive.open(member, "w") as copy:
                    shutil.copyfileobj(source, copy)
        packed.seek(0)
        checksum = hashlib.file_digest(packed, "sha256").hexdigest()
        # The checksum goes first: a server that sees the new archive must find it right.
        write_file(checksum_file(target), f"{checksum}  {target.name}\n")
    return checksum


def unpacked(path: Path) -> dict[str, bytes]:
    """The files of an archive. Nothing is written to the disk."""
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            if MANIFEST not in archive.namelist():
                raise KlinrekError(f"{path}: not an index archive (no {MANIFEST} in it)")
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise KlinrekError(f"{path}: unpacks to more than {LARGEST_UNPACKED >> 30} GiB")
            file.seek(0)
            _hold_to_checksum(path, hashlib.file_digest(file, "sha256").hexdigest())
            return {name: archive.read(name) for name in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise KlinrekError(f"{path}: truncated, altered or not an index archive ({error})") from None


def _hold_to_checksum(path: Path, found: str) -> None:
    beside = checksum_file(path)
    if beside.is_file() and found not in read_text(beside).lower():
        raise KlinrekError(f"{path}: does not match the checksum in {beside.name}; one of them is altered or stale")


def checksum_file(archive: Path) -> Path:
    return archive.with_name(f"{archive.name}.sha256")
