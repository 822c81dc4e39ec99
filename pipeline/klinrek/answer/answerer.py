"""The runtime answerer."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from klinrek.answer.reply import Reply, Statement
from klinrek.answer.responder import Responder, read_message
from klinrek.answer.settings import FILE, Settings, parse_settings
from klinrek.errors import KlinrekError
from klinrek.files import digest, read_text
from klinrek.gateway import Gateway
from klinrek.index.reader import Index
from klinrek.index.scope import Scope
from klinrek.model.units import AUDIENCES, Audience

if TYPE_CHECKING:
    from klinrek.answer.verify.verifier import Fault


class Answerer:
    """Answers each audience from that audience's index, and from no other. It is safe to share between threads."""

    def __init__(self, *indexes: Index, settings: Settings | None = None) -> None:
        """`settings` take the place of those that an index carries."""
        self._responders = {
            index.audience: Responder(index, settings or parse_settings(index.attachment(FILE), f"config/{FILE}"))
            for index in indexes
        }

    @classmethod
    def load(
        cls, path: str | Path, *, draft: bool = False, settings: str | Path | None = None, in_memory: bool = False
    ) -> "Answerer":
        """`path` is one audience's index, as a folder or an archive, or the folder that holds both.

        An index of unreviewed units loads only with `draft=True`. `settings` is a file to use for answers.yml.
        With `in_memory` the index is read and verified whole, and its files may then be replaced.
        """
        path = Path(path)
        inside = [path / audience for audience in AUDIENCES if (path / audience).is_dir()]
        indexes = [Index(each, in_memory=in_memory) for each in inside or [path]]
        if not draft and any(index.draft for index in indexes):
            raise KlinrekError(f"{path}: this is a draft index with unreviewed units; it loads only on request")
        return cls(*indexes, settings=parse_settings(read_text(Path(settings)), settings) if settings else None)

    @property
    def audiences(self) -> tuple[Audience, ...]:
        return tuple(self._responders)

    @property
    def settings(self) -> Settings:
        return self._first.settings

    @property
    def threshold(self) -> float:
        """The confidence below which there is no answer."""
        return self._first.threshold

    @property
    def gateway(self) -> Gateway | None:
        """The way to the configured model, if there is one."""
        return self._first.gateway

    @property
    def fingerprint(self) -> str:
        """Changes with anything that can change an answer: index, settings, model, prompt, code, word lists, year."""
        from klinrek.base.cache import code_version

        loaded = [(each.index.fingerprint, each.settings.model_dump()) for each in self._responders.values()]
        return digest(loaded, code_version(), datetime.date.today().year)

    def index(self, audience: Audience) -> Index:
        return self._responder(audience).index

    def crisis(self, message: str, *, audience: Audience) -> Reply | None:
        """The `crisis` reply to an acute message, or None."""
        return self._responder(audience).crisis(read_message(message))

    def guard(self, message: str, *, audience: Audience) -> Reply | None:
        """The `crisis` or `refused` reply to a message that must not be searched, or None."""
        responder, read = self._responder(audience), read_message(message)
        return responder.crisis(read) or responder.refusal(read)

    def ask(
        self,
        question: str,
        *,
        audience: Audience,
        scope: Scope | None = None,
        top_k: int = 5,
        threshold: float | None = None,
        whole_section: bool = False,
    ) -> Reply:
        """`whole_section` quotes the whole section around the best hit, with no model."""
        responder, message = self._responder(audience), read_message(question)
        threshold = responder.threshold if threshold is None else threshold
        return (
            responder.crisis(message)
            or responder.refusal(message)
            or responder.answer(message, scope or Scope(), top_k, threshold, whole_section)
        )

    def check(self, reply: Reply, *, audience: Audience) -> list["Fault"]:
        """What the citation check finds wrong with an answer. A reply without `statements` is taken as one."""
        from klinrek.answer.verify.verifier import Verifier

        if reply.status != "answered":
            return []
        found = map(self.index(audience).find, dict.fromkeys(reply.citations))
        verifier = Verifier([each.unit for each in found if each])
        statements = reply.statements or [Statement(reply.text, reply.citations)]
        return verifier.answer_faults(statements, audience)

    @property
    def _first(self) -> Responder:
        return next(iter(self._responders.values()))

    def _responder(self, audience: Audience) -> Responder:
        if audience not in self._responders:
            raise KlinrekError(f"this index is for the audience {self.audiences[0]!r}, not {audience!r}")
        return self._responders[audience]
