"""A declared stepped branch: it asks for its slots in order, and takes them in any."""

import datetime
import re
from collections.abc import Sequence

from klinrek.answer.reply import Reply
from klinrek.conversation import values, wording
from klinrek.conversation.branches import PERSONAL, Branch, Step
from klinrek.conversation.flow import Flow, Reading
from klinrek.conversation.options import chosen
from klinrek.conversation.replies import numbered, script
from klinrek.conversation.state import Slots
from klinrek.conversation.utterance import Utterance
from klinrek.conversation.wording import keys_of, vocabulary
from klinrek.files import digest

LONGEST_VALUE = 300
_NOT_GIVEN = "не указано"
_AROUND_A_VALUE = "телефон номер тел мобильный звоните врач доктор день время утро вечер поменяйте измените"


class Form(Flow):
    def __init__(self, intent: str, branch: Branch) -> None:
        self.intent, self.branch, self.title = intent, branch, branch.title or intent
        self.names = keys_of(" ".join([self.title, *branch.cues]))
        # Rewording a question spoils no answer.
        asked = [(step.slot, step.kind, list(step.options)) for step in branch.steps]
        self.version = digest(asked, branch.takes, branch.tool)[:12]

    def fits(self, slots: Slots) -> bool:
        return slots.keys() <= set(self.branch.slots) and self.step(slots) is not None

    def step(self, slots: Slots) -> str | None:
        return next((step.slot for step in self.branch.steps if step.slot not in slots), None)

    def question(self, slots: Slots) -> str:
        return prompt(self._pending(slots))

    def reply(self, slots: Slots) -> Reply:
        shown = dict.fromkeys(self.branch.slots, _NOT_GIVEN) | slots
        for step in self.branch.steps:
            if step.kind == "date" and step.slot in slots:
                shown[step.slot] = ".".join(reversed(slots[step.slot].split("-")))
        if self.step(slots) is None:
            return script((self.branch.done or "").format_map(shown))
        return script(prompt(self._pending(slots), shown))

    def repeated(self, slots: Slots) -> str:
        return self.reply(slots).text

    def read(self, said: Utterance, slots: Slots) -> Reading | None:
        step = self._pending(slots)
        if step.kind == "text":
            fits = 0 < len(said.text) <= LONGEST_VALUE and not said.is_question
            return Reading(slots | {step.slot: said.text}, plain=False) if fits else None
        if step.kind == "choice" and (place := chosen(said.text, "", list(step.options))) is not None:
            return Reading(slots | {step.slot: list(step.options)[place]}, plain=True)
        reading = self._spotted(said, slots, step)
        phones = values.phones(said.text)
        # «Лор» could be a name, but it corrects the doctor. A phone number may come with the name.
        if step.kind == "name" and (phones.values or not reading) and (name := values.name_in(phones.rest)):
            return Reading((reading.slots if reading else slots) | {step.slot: name}, plain=True)
        if step.kind == "confirm" and (not reading or reading.slots == slots) and self._agrees(said):
            return Reading(slots | {step.slot: "да"}, plain=True)
        return reading

    def mentioned(self, said: Utterance, slots: Slots) -> Reading | None:
        return self._spotted(said, slots, None)

    def back(self, slots: Slots) -> Slots:
        order = [step.slot for step in self.branch.steps]
        return self.without(slots, order[max(order.index(self._pending(slots).slot) - 1, 0)])

    def without(self, slots: Slots, *dropped: str) -> Slots:
        """A confirmation goes too, for it was given to other values."""
        dropped += tuple(step.slot for step in self.branch.steps if step.kind == "confirm")
        return {slot: value for slot, value in slots.items() if slot not in dropped}

    def sides(self, slots: Slots) -> list[str]:
        own = self._pending(slots).side
        return self.branch.side if own is None else own

    def subject(self, slots: Slots) -> str:
        return (self.branch.subject or "").format_map(dict.fromkeys(self.branch.slots, "") | slots)

    def awaits_personal_data(self, slots: Slots) -> bool:
        return self._pending(slots).kind in PERSONAL

    def awaits_confirmation(self, slots: Slots) -> bool:
        return self._pending(slots).kind == "confirm"

    def masked(self, text: str, slots: Slots) -> str:
        """`text` without the names and free text that the user gave; scrubbing alone would miss a rare name."""
        for step in self.branch.steps:
            if step.kind in PERSONAL and (value := slots.get(step.slot)):
                parts = [word for word in value.split() if len(word) > 1] if step.kind == "name" else [value]
                for part in parts:
                    stem = part[:-1] if step.kind == "name" and len(part) > 4 else part
                    text = re.sub(rf"(?<!\w){re.escape(stem)}\w{{0,3}}(?!\w)", "…", text, flags=re.IGNORECASE)
        return text

    def _pending(self, slots: Slots) -> Step:
        return next(step for step in self.branch.steps if step.slot not in slots)

    def _agrees(self, said: Utterance) -> bool:
        hesitates = said.is_question or said.says(wording.NO) or said.changes_topic or said.says(wording.RETURN)
        return not hesitates and said.says_only(wording.YES, self.names)

    def _spotted(self, said: Utterance, slots: Slots, pending: Step | None) -> Reading | None:
        """Each value goes to the pending step of its kind, or to the first that is open, or else corrects one."""
        steps = sorted(self.branch.steps, key=lambda step: (step is not pending, step.slot in slots))
        found, rest = {}, said.affirmed
        for kind in ("phone", "date", "time"):
            if step := next((step for step in steps if step.kind == kind), None):
                given, rest = _values(step, rest, step is pending)
                if len(given) == 1 and (not step.options or given <= step.options.keys()):
                    found[step.slot] = given.pop()
        named, used = choices_in(rest, steps)
        if not (found := found | named):
            return None
        plain = not Utterance(rest).content - used - self.names - vocabulary(_AROUND_A_VALUE, wording.RETURN)
        if said.is_question and (said.asks or not plain):
            return None
        changed = any(slots.get(slot, value) != value for slot, value in found.items())
        return Reading((self.without(slots) if changed else slots) | found, plain)


def prompt(step: Step, shown: Slots | None = None) -> str:
    ask = step.ask if shown is None else step.ask.format_map(shown)
    if step.kind == "choice":
        return f"{ask}\n{numbered(list(step.options))}"
    return f"{ask} {', '.join(step.options)}." if step.options else ask


def choices_in(text: str, steps: Sequence[Step]) -> tuple[Slots, frozenset[str]]:
    """The options that a text names, one for a step, and the words that name them."""
    keys, found, used = keys_of(text), {}, frozenset[str]()
    for step in (step for step in steps if step.kind == "choice"):
        phrases = [(value, keys_of(each)) for value, others in step.options.items() for each in (value, *others)]
        named = [
            (value, phrase) for value, phrase in phrases if phrase and phrase <= keys - used and _is_telling(phrase)
        ]
        longest = {value for value, phrase in named if not any(phrase < other for _, other in named)}
        if len(longest) == 1:
            found[step.slot] = longest.pop()
            used = used.union(*(phrase for _, phrase in named))
    return found, used


def _is_telling(phrase: frozenset[str]) -> bool:
    """«Да» or «2» answers only the question that is pending."""
    return not phrase <= vocabulary(wording.YES, wording.NO, wording.FILLER) and not all(map(str.isdigit, phrase))


def _values(step: Step, text: str, expected: bool) -> values.Found:
    if step.kind == "time":
        return values.times(text, step.options, expected)
    return values.phones(text) if step.kind == "phone" else values.dates(text, datetime.date.today())
