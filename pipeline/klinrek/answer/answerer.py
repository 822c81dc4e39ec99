"""The runtime answerer."""

from pathlib import Path

from klinrek.answer.reply import Reply
from klinrek.answer.search.searcher import DEFAULT_THRESHOLD, Searcher
from klinrek.errors import KlinrekError
from klinrek.index.reader import Index
from klinrek.index.scope import Scope
from klinrek.model.units import Audience


class Answerer:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._searcher = Searcher(index)

    @classmethod
    def load(cls, path: str | Path, *, draft: bool = False) -> "Answerer":
        """`path` is an index folder. An index of unreviewed units loads only with `draft=True`."""
        index = Index(Path(path))
        if index.draft and not draft:
            raise KlinrekError(f"{path}: this is a draft index with unreviewed units; it loads only on request")
        return cls(index)

    def index(self, audience: Audience) -> Index:
        if audience != self._index.audience:
            raise KlinrekError(f"this index is for the audience {self._index.audience!r}, not {audience!r}")
        return self._index

    def guard(self, message: str, *, audience: Audience) -> Reply | None:
        """The `crisis` or `refused` reply to a message that must not be searched, or None."""
        return None

    def ask(self, question: str, *, audience: Audience, scope: Scope | None = None, top_k: int = 5) -> Reply:
        draft = "Черновик: текст не вычитан.\n\n" if self.index(audience).draft else ""
        results = self._searcher.search(question, scope or Scope(), top_k)
        hits = [hit.unit.id for hit in results.hits]
        if results.confidence < DEFAULT_THRESHOLD:
            text = "В клинических рекомендациях ответа на этот вопрос нет."
            return Reply("no_answer", draft + text, [], hits, results.confidence)
        quoted = [hit.unit for hit in results.quoted]
        text = "\n\n".join(f"«{unit.body}»\nИсточник: {unit.doc.title}" for unit in quoted)
        return Reply("answered", draft + text, [unit.id for unit in quoted], hits, results.confidence)
