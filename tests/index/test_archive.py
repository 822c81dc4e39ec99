import hashlib
import zipfile

import pytest

from klinrek import Answerer, KlinrekError
from klinrek.index.reader import Index
from samples import klinrek
from search_kit import contents, filled_base, write


@pytest.fixture
def packed(tmp_path):
    base = filled_base(tmp_path / "база")
    write(base)
    assert klinrek(base, "pack").exit_code == 0
    return base


def test_an_archive_answers_as_its_folder_does(packed):
    archive = packed.root / "dist" / "index-doctor.zip"
    assert Index(archive).fingerprint == Index(packed.output(False) / "index" / "doctor").fingerprint
    assert Answerer.load(archive).ask("доза луназепама", audience="doctor").citations[0] == "kr9001_1.drug"
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert archive.with_suffix(".zip.sha256").read_text() == f"{checksum}  index-doctor.zip\n"


def test_packing_is_reproducible(packed, tmp_path):
    write(packed)
    klinrek(packed, "pack", "--to", tmp_path / "again")
    assert contents(tmp_path / "again") == contents(packed.root / "dist")


def test_a_bad_archive_is_refused(packed):
    archive = packed.root / "dist" / "index-patient.zip"
    whole = archive.read_bytes()
    archive.write_bytes(whole.replace("шторы".encode(), "шпоры".encode()))
    with pytest.raises(KlinrekError, match="does not match the checksum"):
        Index(archive)
    archive.with_suffix(".zip.sha256").unlink()
    with pytest.raises(KlinrekError, match="altered"):
        Index(archive)
    archive.write_bytes(whole[:-100])
    with pytest.raises(KlinrekError, match="truncated"):
        Index(archive)
    with zipfile.ZipFile(archive, "w") as other:
        other.writestr("notes.txt", "")
    with pytest.raises(KlinrekError, match="not an index archive"):
        Index(archive)


def test_packing_needs_a_build(base):
    result = klinrek(base, "pack")
    assert result.exit_code == 1
    assert "run `klinrek build`" in result.stderr
    assert not (base.root / "dist").exists()
