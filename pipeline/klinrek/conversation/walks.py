"""A scale or a transcribed algorithm as a stepped branch. Every word and number of a result is its unit's."""

from abc import abstractmethod
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from klinrek.answer.attribution import notices, source_lines
from klinrek.answer.reply import Reply, Statement
from klinrek.answer.settings import Settings
from klinrek.conversation import wording
from klinrek.conversation.branches import Branch
from klinrek.conversation.flow import Flow, Reading
from klinrek.conversation.options import chosen, quotes_option
from klinrek.conversation.replies import framed, numbered
from klinrek.conversation.state import Slots
from klinrek.conversation.utterance import Utterance
from klinrek.conversation.wording import keys_of, vocabulary
from klinrek.files import digest
from klinrek.index.format import IndexedUnit
from klinrek.model.units import Audience, Band, Points, Step, Unit


class Fork(NamedTuple):
    step: str
    question: str
    options: list[str]
    points: tuple[Points, ...] = ()


class Walk(Flow):
    """Its slots are the numbers of the chosen options, under the keys "1", "2" and so on."""

    def __init__(self, found: IndexedUnit, settings: Settings, audience: Audience) -> None:
        self._unit = unit = found.unit
        self.intent, self.title = unit.id, title_of(unit)
        self.names = keys_of(self.title) | vocabulary(wording.SCALE, wording.ALGORITHM, wording.START)
        self.version = digest(unit.model_dump(include={"items", "bands", "steps"}))[:12]
        self.branch = Branch(paths=[unit.doc.page or found.document.name])
        self._source = source_lines(found, settings.texts, settings.sites.get(audience))
        self._notices = [*notices([found], None, settings.texts), settings.texts.decision]

    @abstractmethod
    def _fork(self, path: list[int]) -> Fork | None:
        """What is asked after these choices; None at the end."""

    @abstractmethod
    def _told(self, path: list[int]) -> str: ...

    def _shows_source(self, path: list[int]) -> bool:
        return True

    def fits(self, slots: Slots) -> bool:
        path: list[int] = []
        for number in range(1, len(slots) + 1):
            fork, given = self._fork(path), slots.get(str(number), "")
            if not fork or given not in {str(place + 1) for place in range(len(fork.options))}:
                return False
            path.append(int(given) - 1)
        return self._fork(path) is not None

    def step(self, slots: Slots) -> str | None:
        fork = self._fork(_path(slots))
        return fork.step if fork else None

    def question(self, slots: Slots) -> str:
        return self._asked(self._pending(slots))

    def _asked(self, fork: Fork) -> str:
        return f"{fork.question}\n{numbered(fork.options)}"

    def reply(self, slots: Slots) -> Reply:
        path, cited = _path(slots), [self.intent]
        ended = self._fork(path) is None
        comment = f"Комментарий: «{self._unit.comment}»" if ended and self._unit.comment else None
        text = "\n\n".join(filter(None, [None if path else self.title, self._told(path), comment]))
        reply = Reply("answered", text, cited, cited, 1.0, [Statement(text, cited)], [self._source])
        if self._shows_source(path):
            reply = replace(reply, text=f"{text}\n\n{self._source}")
        return framed(reply, after=self._notices) if ended else reply

    def read(self, said: Utterance, slots: Slots) -> Reading | None:
        fork = self._pending(slots)
        if "?" in said.text and not quotes_option(said.text, [option for option in fork.options if "?" in option]):
            return None
        place = chosen(said.text, fork.question, fork.options, fork.points)
        return None if place is None else Reading(slots | {str(len(slots) + 1): str(place + 1)}, plain=True)

    def back(self, slots: Slots) -> Slots:
        return {number: given for number, given in slots.items() if number != str(len(slots))}

    def is_quoted(self, text: str, slots: Slots) -> bool:
        return quotes_option(text, self._pending(slots).options)

    def _pending(self, slots: Slots) -> Fork:
        fork = self._fork(_path(slots))
        assert fork, "a finished walk is never the current branch"
        return fork


class Scale(Walk):
    def _fork(self, path: list[int]) -> Fork | None:
        if len(path) == len(self._unit.items):
            return None
        item = self._unit.items[len(path)]
        texts, points = [option.text for option in item.options], tuple(option.points for option in item.options)
        return Fork(str(len(path) + 1), item.text, texts, points)

    def _asked(self, fork: Fork) -> str:
        return f"Вопрос {fork.step} из {len(self._unit.items)}. {super()._asked(fork)}"

    def _shows_source(self, path: list[int]) -> bool:
        return len(path) in (0, len(self._unit.items))

    def _told(self, path: list[int]) -> str:
        picked = [(item, item.options[place]) for item, place in zip(self._unit.items, path, strict=False)]
        lines = [f"{item.text}: {option.text} (баллы: {_number(option.points)})" for item, option in picked]
        if fork := self._fork(path):
            first = f"Принято. {lines[-1]}" if lines else "Отвечайте номером или словами варианта."
            return f"{first}\n\n{self._asked(fork)}"
        total = sum((_exact(option.points) for _, option in picked), Decimal())
        return "\n".join(
            [self.title, *lines, "", f"Сумма баллов: {_number(total)}.", _verdict(total, self._unit.bands)]
        )


class Algorithm(Walk):
    def _fork(self, path: list[int]) -> Fork | None:
        step = self._stretch(path)[-1]
        if not step.branches or _leads_on(step):
            return None
        options = [branch.label or self._box(branch.to).text for branch in step.branches]
        return Fork(step.id, step.text, options)

    def _told(self, path: list[int]) -> str:
        *passed, last = self._stretch(path)
        lines = [f"Шаг: {step.text}" for step in passed]
        if previous := path and self._fork(path[:-1]):
            lines.insert(0, f"Принято. {previous.question} — {previous.options[path[-1]]}")
        if fork := self._fork(path):
            return "\n\n".join([*lines, self._asked(fork)])
        return "\n\n".join([*lines, f"{'Далее по кругу' if last.branches else 'Итог'}: {last.text}"])

    def _stretch(self, path: list[int]) -> list[Step]:
        """The boxes from the last choice to the next one, or to the end."""
        stretch = self._from(self._unit.steps[0])
        for place in path:
            stretch = self._from(self._box(stretch[-1].branches[place].to))
        return stretch

    def _from(self, step: Step) -> list[Step]:
        stretch = [step]
        while _leads_on(stretch[-1]) and stretch[-1] not in stretch[:-1]:
            stretch.append(self._box(stretch[-1].branches[0].to))
        return stretch

    def _box(self, name: str) -> Step:
        return next(step for step in self._unit.steps if step.id == name)


def can_be_walked(unit: Unit) -> bool:
    return bool(unit.items if unit.type == "scale" else unit.type == "algorithm" and unit.steps)


def title_of(unit: Unit) -> str:
    return unit.title or (unit.path[-1] if unit.path else unit.id)


def _path(slots: Slots) -> list[int]:
    return [int(slots[str(number)]) - 1 for number in range(1, len(slots) + 1)]


def _leads_on(step: Step) -> bool:
    """An arrow with a label is a condition, even when it is the only one."""
    return len(step.branches) == 1 and not step.branches[0].label


def _verdict(total: Decimal, bands: list[Band]) -> str:
    if not bands:
        return "Ключ этой шкалы не размечен: толкование суммы ищите в источнике."
    fitting = [
        band
        for band in bands
        if (band.min is None or _exact(band.min) <= total) and (band.max is None or total <= _exact(band.max))
    ]
    if len(fitting) == 1:
        return f"По ключу: {_band(fitting[0])}"
    said = (
        "Строки ключа пересекаются, подходит несколько:" if fitting else "В ключе нет строки для этой суммы. Весь ключ:"
    )
    return "\n".join([said, *map(_band, fitting or bands)])


def _band(band: Band) -> str:
    if band.min is None or band.max is None:
        ends = (("от", band.min), ("не более", band.max))
        bounds = "".join(f"{word} {_number(end)}" for word, end in ends if end is not None) or "любая сумма"
    else:
        bounds = _number(band.min) if band.min == band.max else f"от {_number(band.min)} до {_number(band.max)}"
    return f"«{band.label}» ({bounds})"


def _exact(points: Points | Decimal) -> Decimal:
    """In binary, 0.1 and 0.2 would add up to more than a bound of 0.3."""
    return Decimal(str(points))


def _number(points: Points | Decimal) -> str:
    return f"{_exact(points).normalize():f}".replace(".", ",")
