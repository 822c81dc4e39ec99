import subprocess
import sys
import zlib

import pytest
from reportlab.pdfgen.canvas import Canvas

from faults_kit import command, files_in
from klinrek.read.pdf.reader import MAX_PAGES
from needs import ROOT
from samples import klinrek
from sources_kit import write_guideline


def blank_pdf(path, pages, password=None):
    canvas = Canvas(str(path), encrypt=password)
    for _ in range(pages):
        canvas.showPage()
    canvas.save()


def endless_pdf():
    """Two kilobytes: forms that each draw the next ten times, nine deep."""

    def form(number, content):
        head = b"<</Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X %d 0 R>>>>" % (number + 1)
        packed = zlib.compress(content)
        return head + b"/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed)

    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</XObject<</X 5 0 R>>>>>>",
        *(form(number, b"/X Do " * 10) for number in range(4, 13)),
        form(13, b"0 0 m 1 1 l S"),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF"


def test_each_bad_file_gets_one_line_and_the_good_one_is_added(base, tmp_path):
    (folder := tmp_path / "новые файлы").mkdir()
    (base.config / "sources.yml").write_text("max_file_mb: 2", "utf-8")
    whole = (ROOT / "kb" / "sources" / "kr9001_1.pdf").read_bytes()
    contents = {"cut short": whole[: len(whole) // 2], "empty": b"", "not a PDF": b"<html>", "2 MB": bytes(3 << 20)}
    for number, content in enumerate(contents.values()):
        (folder / f"kr1_{number + 1}.pdf").write_bytes(content)
    blank_pdf(folder / "kr1_5.pdf", 1, "secret")
    blank_pdf(folder / "kr1_6.pdf", MAX_PAGES + 1)
    (folder / "kr1_7.json").write_bytes(whole)
    write_guideline(folder)
    result = klinrek(base, "add", folder)
    lines = sorted(line for line in result.stderr.splitlines() if line.startswith("Error"))
    for line, cause in zip(lines, [*contents, "encrypted", "the limit is", "it is a PDF"], strict=True):
        assert cause in line
    assert (result.exit_code, base.names()) == (1, ["kr9001_1"])


def test_a_page_that_takes_too_long_is_refused(base, tmp_path):
    (tmp_path / "kr1_1.pdf").write_bytes(endless_pdf())
    script = "import klinrek.read.pdf.clock as c, klinrek.cli as cli; c.MAX_PAGE_SECONDS = 0.3; cli.main()"
    words = [sys.executable, "-c", script, "-C", base.root, "add", tmp_path / "kr1_1.pdf"]
    result = subprocess.run(words, capture_output=True, encoding="utf-8")
    assert result.returncode == 1
    assert "kr1_1.pdf: a page took over 0.3 s" in result.stderr


@pytest.mark.parametrize("setting", ["parse_seconds: 0.5", "max_memory_mb: 50"])
def test_a_pdf_that_never_ends_is_stopped_at_the_limit(base, tmp_path, setting):
    if sys.platform == "win32" and "memory" in setting:
        pytest.skip("memory is not limited on Windows")
    (base.config / "sources.yml").write_text(setting, "utf-8")
    (tmp_path / "kr1_1.pdf").write_bytes(endless_pdf())
    before, result = files_in(base.kb), command(base, "add", tmp_path / "kr1_1.pdf")
    (line,) = result.stderr.splitlines()
    assert setting.partition(":")[0] in line
    assert (result.returncode, files_in(base.kb)) == (1, before)
