"""The sources and questions of a benchmark."""

import json
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from klinrek.sources.catalogue import read_catalogue

DEMO_SOURCES = Path(__file__).parent.parent / "kb" / "sources"
DEMO_QUESTIONS = ["Чем лечить лунную лихорадку?", "Какие анализы нужны?", "Показания к госпитализации"] * 30


@dataclass(frozen=True)
class Workload:
    folder: Path
    """Holds sources/, and then the base."""
    questions: list[str]
    options: tuple[object, ...] = ()
    """For `add`."""

    @property
    def sources(self) -> Path:
        return self.folder / "sources"

    @property
    def base(self) -> Path:
        return self.folder / "base"


def demo_workload(folder: Path) -> Workload:
    workload = Workload(folder, DEMO_QUESTIONS)
    _copy(workload, {pdf.name: pdf for pdf in DEMO_SOURCES.glob("*.pdf")})
    return workload


def real_workload(folder: Path, shared: Path, count: int) -> Workload:
    """The real guidelines, and beyond their number copies of them under other ids of the catalogue."""
    catalogue = shared / "corpus/rubricator/catalogue-2026.csv"
    rows = map(json.loads, (shared / "gold/questions.jsonl").read_text("utf-8").splitlines())
    questions = [row["text"] for row in rows if row["audience"] == "doctor"]
    pdfs = sorted((shared / "corpus/current").glob("*.pdf"))
    codes = {pdf.stem[2:].split("_")[0] for pdf in pdfs}
    spare = [f"kr{row.edition}.pdf" for code, row in read_catalogue(catalogue).items() if str(code) not in codes]
    workload = Workload(folder, questions, ("--catalogue", catalogue))
    _copy(workload, dict(islice(zip([pdf.name for pdf in pdfs] + spare, cycle(pdfs)), count)))
    return workload


def _copy(workload: Workload, files: dict[str, Path]) -> None:
    """A closing comment gives each copy a hash of its own."""
    workload.sources.mkdir(parents=True)
    for name, pdf in files.items():
        (workload.sources / name).write_bytes(pdf.read_bytes() + f"\n%{name}\n".encode())
