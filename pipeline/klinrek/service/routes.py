"""The endpoints for single questions."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import ConfigDict, Field

from klinrek.answer.reply import Reply
from klinrek.index.scope import Scope
from klinrek.model.fields import TopK
from klinrek.model.units import Audience, Record, UnitType
from klinrek.service.live import LiveAnswerer

Filter = Annotated[tuple[Annotated[str, Field(max_length=300)], ...], Field(max_length=50)]


class Question(Record):
    """There is no field for the audience: the server's own is fixed when it starts."""

    model_config = ConfigDict(defer_build=False)

    question: Annotated[str, Field(min_length=1)]
    guidelines: Filter = ()
    """Ministry ids, `753_1` or `753`."""
    types: tuple[UnitType, ...] = ()
    sections: Filter = ()
    """Section numbers, such as `3.2`, or the start of a heading."""
    paths: Filter = ()
    """Prefixes of document paths, such as `prices`."""
    top_k: TopK = 5
    whole_section: bool = False
    """Quote the whole section around the best hit."""


class Health(Record):
    status: Literal["ok", "stale"]
    """`stale` when a newer index was refused, and the old one still answers. The log has the cause."""
    audience: Audience
    draft: bool
    index: str
    """The fingerprint of the index in use."""


def question_routes(live: LiveAnswerer) -> APIRouter:
    router = APIRouter()

    @router.post("/ask")
    def ask(asked: Question) -> Reply:
        """Answer a question. A crisis and a refusal are replies too, with status 200."""
        answerer = live.current
        scope = Scope(asked.guidelines, asked.types, asked.sections, asked.paths)
        return answerer.ask(
            asked.question, audience=live.audience, scope=scope, top_k=asked.top_k, whole_section=asked.whole_section
        )

    # Async, so that it answers while every worker thread waits for a model.
    @router.get("/health")
    async def health() -> Health:
        """Whether the server answers, and from which index."""
        index = live.current.index(live.audience)
        status: Literal["ok", "stale"] = "stale" if live.refused else "ok"
        return Health(status=status, audience=live.audience, draft=index.draft, index=index.fingerprint)

    return router
