"""An artifact as one file, to hand to a deploy job."""

import hashlib
import io
import zipfile
import zlib
from pathlib import Path

from klinrek.errors import KlinrekError
from klinrek.files import read_text, write_file
from klinrek.index.format import MANIFEST

LARGEST_UNPACKED = 4 << 30


def pack(files: dict[str, bytes], target: Path) -> str:
    """Write the archive, and its sha256 beside it as `sha256sum` would. Equal files give equal bytes anywhere."""
    buffer = io.BytesIO()
    # Not compressed, because the output of zlib differs between its builds.
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, content)
    checksum = hashlib.sha256(buffer.getbuffer()).hexdigest()
    # The checksum goes first: a server that sees the new archive must find it right.
    write_file(_checksum_file(target), f"{checksum}  {target.name}\n")
    write_file(target, buffer.getvalue())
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
    beside = _checksum_file(path)
    if beside.is_file() and found not in read_text(beside).lower():
        raise KlinrekError(f"{path}: does not match the checksum in {beside.name}; one of them is altered or stale")


def _checksum_file(archive: Path) -> Path:
    return archive.with_name(f"{archive.name}.sha256")
