import hashlib
import shutil
import zipfile

import pytest

from klinrek import Answerer, KlinrekError
from klinrek.index.reader import Index
from klinrek.service.live import LiveAnswerer
from samples import klinrek
from search_kit import contents, filled_base


@pytest.fixture
def packed(tmp_path):
    base = filled_base(tmp_path / "база")
    assert klinrek(base, "pack").exit_code == 0
    return base


def test_an_archive_answers_as_its_folder_does(packed):
    archive = packed.root / "dist" / "index-doctor.zip"
    assert Index(archive).fingerprint == Index(packed.output(False) / "index" / "doctor").fingerprint
    assert Answerer.load(archive).ask("доза луназепама", audience="doctor").citations[0] == "kr9001_1.drug"
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert archive.with_suffix(".zip.sha256").read_text() == f"{checksum}  index-doctor.zip\n"


def test_packing_is_reproducible(packed, tmp_path):
    shutil.rmtree(packed.output(False))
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


def test_a_unit_rejected_since_the_build_is_not_packed(packed):
    klinrek(packed, "review", "mark", "rejected", "kr9001_1.drug", "--reviewer", "редактор")
    assert klinrek(packed, "pack").exit_code == 0
    assert Index(packed.root / "dist" / "index-doctor.zip").find("kr9001_1.drug") is None


def test_a_base_with_errors_is_not_packed(packed):
    before = contents(packed.root / "dist")
    packed.units_file("kr9001_1").write_text("{", "utf-8")
    assert klinrek(packed, "pack").exit_code == 1
    assert contents(packed.root / "dist") == before


def test_a_server_takes_up_an_archive_whose_checksum_comes_late(packed, tmp_path):
    served = shutil.copytree(packed.root / "dist", tmp_path / "served")
    live = LiveAnswerer(served / "index-doctor.zip", "doctor")
    klinrek(packed, "review", "mark", "rejected", "kr9001_1.drug", "--reviewer", "редактор")
    klinrek(packed, "pack")
    for name, refused in (("index-doctor.zip", True), ("index-doctor.zip.sha256", False)):
        shutil.copy(packed.root / "dist" / name, served)
        live.refresh()
        assert bool(live.refused) == refused
    assert live.current.index("doctor").find("kr9001_1.drug") is None
