"""Every branch that one audience has: those declared, the whole base, and each scale and algorithm of the index."""

from functools import cached_property
from typing import NamedTuple

from klinrek.answer.answerer import Answerer
from klinrek.conversation import wording
from klinrek.conversation.branches import GENERAL, Branch, Branches
from klinrek.conversation.flow import Flow
from klinrek.conversation.forms import Form
from klinrek.conversation.utterance import Utterance
from klinrek.conversation.walks import Algorithm, Scale, Walk, can_be_walked, title_of
from klinrek.conversation.wording import keys_of, vocabulary
from klinrek.index.format import IndexedUnit
from klinrek.index.scope import Scope
from klinrek.model.units import Audience, Unit
from klinrek.russian.word_kinds import kind_of


class Topic(NamedTuple):
    intent: str
    asked_about: bool = False
    """The message asks about a stepped branch's slice, and does not start it."""


class Listing(NamedTuple):
    id: str
    title: str
    guideline: str
    is_scale: bool
    own_words: frozenset[str]
    words: frozenset[str]
    """With those of its heading and its guideline's title."""


class Topics:
    def __init__(self, answerer: Answerer, audience: Audience, branches: Branches) -> None:
        self._settings, self._audience, self._index = answerer.settings, audience, answerer.index(audience)
        self.declared = branches.of(audience)
        self.forms = {intent: Form(intent, branch) for intent, branch in self.declared.items() if branch.steps}
        self.questions = {GENERAL: Branch()} | {key: each for key, each in self.declared.items() if not each.steps}
        self._cues = {intent: _phrases(branch.cues) for intent, branch in self.declared.items()}
        self._unless = {intent: _phrases(branch.unless) for intent, branch in self.declared.items()}

    def flow(self, intent: str | None) -> Flow | None:
        if intent is None or intent in self.questions:
            return None
        return self.forms.get(intent) or self.walk(intent)

    def walk(self, unit_id: str) -> Walk | None:
        if not (found := self._walkable(unit_id)):
            return None
        return (Scale if found.unit.type == "scale" else Algorithm)(found, self._settings, self._audience)

    def branch(self, intent: str) -> Branch:
        flow = self.flow(intent)
        return flow.branch if flow else self.questions[intent]

    def cued(self, said: Utterance) -> dict[str, frozenset[str]]:
        """The branches whose cues a message has, with the words of those cues."""
        return {
            intent: frozenset().union(*(cue for cue in cues if cue <= said.keys))
            for intent, cues in self._cues.items()
            if said.has_any(cues) and not said.has_any(self._unless[intent])
        }

    def asked_about(self, said: Utterance) -> str | None:
        return next(
            (intent for intent, form in self.forms.items() if form.branch.paths and said.has_any(self._unless[intent])),
            None,
        )

    def walks_named(self, said: Utterance) -> list[Listing]:
        """Those that a message asks to go through. One that asks something about a scale names none."""
        typed = filter(str.isascii, dict.fromkeys(said.text.strip("[]().").split()))
        if by_id := [_listing(found.unit) for found in map(self._walkable, typed) if found]:
            return by_id
        kinds = [is_scale for is_scale, kind in ((True, wording.SCALE), (False, wording.ALGORITHM)) if said.says(kind)]
        # With no word such as «шкала», it takes a verb or an abbreviation, and more than the name of the disease.
        if said.asks or not (kinds or said.says(wording.START) or set(map(kind_of, said.words)) <= {"special"}):
            return []
        steering = vocabulary(wording.START, wording.ABOUT_WALK, wording.RETURN)
        named = said.content - steering - vocabulary(wording.SCALE, wording.ALGORITHM)
        found = [each for each in self._listings if named <= each.words]
        if kinds:
            return [each for each in found if each.is_scale in kinds or said.content - steering <= each.own_words]
        return [each for each in found if named & each.own_words - keys_of(each.guideline)]

    def _walkable(self, unit_id: str) -> IndexedUnit | None:
        found = self._index.find(unit_id)
        return found if found and found.unit.id == unit_id and can_be_walked(found.unit) else None

    @cached_property
    def _listings(self) -> list[Listing]:
        """Read from all over the index, and so only for a message that may name one."""
        units = (found.unit for found in self._index.units(Scope(types=("scale", "algorithm"))))
        return [_listing(unit) for unit in units if can_be_walked(unit)]


def _listing(unit: Unit) -> Listing:
    title, guideline = title_of(unit), unit.doc.title or ""
    words = keys_of(" ".join([title, *unit.path[-1:], guideline]))
    return Listing(unit.id, title, guideline, unit.type == "scale", keys_of(title), words)


def _phrases(texts: list[str]) -> list[frozenset[str]]:
    return list(filter(None, map(keys_of, texts)))
