"""Questions through the Python API and over HTTP, and scoring alone beside bm25s."""

import bm25s
import httpx

from benchmarks.stopwatch import Results, milliseconds, serving, spread
from benchmarks.workload import Workload
from klinrek import Answerer, Scope
from klinrek.russian.terms import terms_of


def time_answering(results: Results, workload: Workload) -> None:
    answerer = Answerer.load(workload.base / "draft/index/doctor", draft=True)
    spent = milliseconds(lambda question: answerer.ask(question, audience="doctor"), workload.questions)
    results.add("`Answerer.ask`", spread(spent))
    with serving(workload.base, "serve", "--draft", "--audience", "doctor") as address, httpx.Client() as client:
        for path, field in (("/ask", "question"), ("/chat", "message")):

            def post(question: str, path: str = path, field: str = field) -> None:
                client.post(address + path, json={field: question}).raise_for_status()

            results.add(f"`POST {path}`", spread(milliseconds(post, workload.questions)))


def time_scoring(results: Results, workload: Workload) -> None:
    """Both score every unit for the same terms. Each gets a warm-up pass."""
    index = Answerer.load(workload.base / "draft/index/doctor", draft=True).index("doctor")
    rival = bm25s.BM25(method="lucene")
    rival.index([terms_of(found.unit.body) for found in index.units(Scope())], show_progress=False)
    queries = [terms for question in workload.questions if (terms := terms_of(question))]
    for row, score in (("Scoring alone", index.inverted.bm25), ("Scoring alone, bm25s", rival.get_scores)):
        milliseconds(score, queries)
        results.add(row, spread(milliseconds(score, queries)))
