"""Putting an answer together: the quotation, or the model's words once they have passed the check."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from klinrek.answer.quotation import quotation
from klinrek.answer.reply import Statement
from klinrek.errors import KlinrekError
from klinrek.model.units import Audience, Unit

if TYPE_CHECKING:
    from klinrek.gateway import Gateway

log = logging.getLogger(__name__)
# What a cell means depends on its row and its column, which the check cannot follow.
_ONLY_QUOTED = ("table", "scale", "algorithm")


@dataclass(frozen=True)
class Wording:
    statements: list[Statement]
    model: str | None = None
    fallback: str | None = None

    @property
    def citations(self) -> list[str]:
        return list(dict.fromkeys(name for statement in self.statements for name in statement.citations))

    def paragraphs(self, sources: list[str]) -> list[str]:
        """`sources` go with `citations`. A quotation has its own below it; a model's statements refer to them."""
        if not self.model:
            return [f"{quote.text}\n{source}" for quote, source in zip(self.statements, sources, strict=True)]
        numbers = {name: str(number) for number, name in enumerate(self.citations, 1)}
        said = [f"{each.text} [{', '.join(numbers[name] for name in each.citations)}]" for each in self.statements]
        return ["\n".join(said), "\n".join(f"[{number}] {source}" for number, source in enumerate(sources, 1))]


def quote(units: Sequence[Unit], fallback: str | None = None) -> Wording:
    return Wording([Statement(quotation(unit), [unit.id]) for unit in units], fallback=fallback)


def reword(question: str, units: Sequence[Unit], audience: Audience, gateway: "Gateway") -> Wording:
    """The model's answer. Any failure, of the call or of one statement, gives the quotation."""
    from klinrek.answer import prompt
    from klinrek.answer.verify.verifier import Verifier

    if any(unit.type in _ONLY_QUOTED for unit in units):
        return quote(units, "a table, a scale or a flowchart is only quoted")
    as_json = gateway.settings.takes_schema
    try:
        schema = prompt.schema(units) if as_json else None
        reply = gateway.chat(prompt.system(audience, as_json), prompt.request(question, units), schema)
    except KlinrekError as error:
        return _fall_back(units, str(error))
    statements = prompt.statements_in(reply, units)
    verifier = Verifier(units)
    if not statements:
        return _fall_back(units, "the reply was empty")
    if faults := verifier.answer_faults(statements, audience):
        # Only the check's name: the rejected words may be a drug's name, or echo the question.
        return _fall_back(units, f"the reply failed the check: {faults[0].check}")
    if verifier.passes_over(question, statements):
        return _fall_back(units, "the reply passed over what was asked")
    return Wording(statements, gateway.settings.name)


def _fall_back(units: Sequence[Unit], cause: str) -> Wording:
    log.warning("answered with the quotation: %s", cause)
    return quote(units, cause)
