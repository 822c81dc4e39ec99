"""The files of an artifact, each held to its checksums before it is used."""

import hashlib
import json
import mmap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from klinrek.errors import KlinrekError
from klinrek.files import digest
from klinrek.index.archive import unpacked
from klinrek.index.format import BLOCK_BYTES, CHECKSUMS, COLUMNS, FORMAT, MANIFEST, Array

# An artifact up to this size is verified whole when it is opened; a larger one, block by block as it is read.
VERIFIED_AT_ONCE = 48 << 20
_DIGEST_BYTES = 32

Buffer = bytes | mmap.mmap


class Column:
    """A file as an array of numbers."""

    def __init__(self, where: str, data: Buffer, dtype: str, checksums: bytes) -> None:
        self._where = where
        self._bytes = memoryview(data)
        self._array = np.frombuffer(data, dtype)
        self._per_block = BLOCK_BYTES // self._array.itemsize
        self._checksums = checksums
        self._verified = bytearray(len(checksums) // _DIGEST_BYTES)

    def __len__(self) -> int:
        return len(self._array)

    def part(self, start: int, end: int) -> Array:
        first, last = start // self._per_block, -(-end // self._per_block)
        while (block := self._verified.find(0, first, last)) >= 0:
            self._verify(block)
        return self._array[start:end]

    def whole(self) -> Array:
        return self.part(0, len(self._array))

    def _verify(self, block: int) -> None:
        found = hashlib.sha256(self._bytes[block * BLOCK_BYTES : (block + 1) * BLOCK_BYTES]).digest()
        if not self._checksums.startswith(found, block * _DIGEST_BYTES):
            raise _damaged(self._where, "it was altered and does not match its checksum")
        self._verified[block] = 1


class Store:
    def __init__(self, path: Path, in_memory: bool) -> None:
        self._path = path
        self._in_memory = in_memory
        self._archive: Mapping[str, bytes] | None = unpacked(path) if path.is_file() else None
        self.manifest = self._read_manifest()
        self.columns = self._open_columns()
        if in_memory or self._archive or sum(self.manifest["files"].values()) <= VERIFIED_AT_ONCE:
            self.verify()

    def verify(self) -> None:
        for column in self.columns.values():
            column.whole()

    def files(self) -> list[Path]:
        return [self._path / name for name in (MANIFEST, CHECKSUMS, *self.manifest["files"])]

    def _read_manifest(self) -> dict[str, Any]:
        if not (self._archive or (self._path / MANIFEST).is_file()):
            raise KlinrekError(f"{self._path}: no index here; run `klinrek build`, with --draft for a draft")
        where = self._path / MANIFEST
        try:
            manifest: dict[str, Any] = json.loads(self._open(MANIFEST)[:])
            found = int(manifest["format"])
        except (ValueError, KeyError, TypeError):
            raise _damaged(where, "it is truncated, or not the manifest of an index") from None
        if found > FORMAT:
            raise KlinrekError(f"{where}: format {found} is too new; this klinrek reads {FORMAT}, so upgrade it")
        if manifest.get("checksum") != manifest_checksum(manifest):
            raise _damaged(where, "it was altered and does not match its checksum")
        return manifest

    def _open_columns(self) -> dict[str, Column]:
        checksums = self._open(CHECKSUMS)[:]
        if hashlib.sha256(checksums).hexdigest() != self.manifest["blocks"]:
            raise _damaged(self._path / CHECKSUMS, "it was altered or truncated and does not match its checksum")
        columns, start = {}, 0
        for file, size in sorted(self.manifest["files"].items()):
            data, name = self._open(file), file.removesuffix(".bin")
            if len(data) != size:
                fault = "truncated" if len(data) < size else "altered"
                raise _damaged(self._path / file, f"it was {fault}: {len(data)} bytes instead of {size}")
            end = start + -(-size // BLOCK_BYTES) * _DIGEST_BYTES
            columns[name] = Column(str(self._path / file), data, COLUMNS.get(name, "u1"), checksums[start:end])
            start = end
        return columns

    def _open(self, name: str) -> Buffer:
        try:
            if self._archive is not None:
                return self._archive[name]
            with (self._path / name).open("rb") as file:
                # A small file is not worth the descriptor that a mapping keeps open.
                if self._in_memory or (self._path / name).stat().st_size <= BLOCK_BYTES:
                    return file.read()
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (KeyError, FileNotFoundError):
            raise _damaged(self._path / name, "it is missing") from None


def seal(folder: Path, facts: dict[str, object]) -> None:
    """Write the checksums of all that is in `folder`, and the manifest."""
    sizes, checksums = {}, bytearray()
    for name in sorted(path.name for path in folder.iterdir()):
        sizes[name] = (folder / name).stat().st_size
        with (folder / name).open("rb") as file:
            while block := file.read(BLOCK_BYTES):
                checksums += hashlib.sha256(block).digest()
    (folder / CHECKSUMS).write_bytes(checksums)
    manifest = {"format": FORMAT, **facts, "files": sizes, "blocks": hashlib.sha256(checksums).hexdigest()}
    manifest["checksum"] = manifest_checksum(manifest)
    (folder / MANIFEST).write_bytes(json.dumps(manifest, ensure_ascii=False, indent=1).encode() + b"\n")


def manifest_checksum(manifest: dict[str, Any]) -> str:
    return digest({name: value for name, value in manifest.items() if name != "checksum"})


def _damaged(where: object, cause: str) -> KlinrekError:
    return KlinrekError(f"{where}: the index is damaged: {cause}; build or copy it again")
