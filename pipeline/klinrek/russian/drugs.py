"""Finding drug names in text, with the marks that a guideline gives them."""

import copy
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from klinrek.russian.amounts import find_doses
from klinrek.russian.drug_phrases import Phrase, marked_name_at, may_open_name, name_at
from klinrek.russian.lexicon import (
    LETTERS,
    Lexicon,
    built_in,
    entries_of,
    guessed_nominative,
    is_drug_word,
    listed_near,
    plain,
    word_list,
)
from klinrek.russian.words import is_known

# `***` is an implantable device and `****` a medical food. Words of the registered name may stand before the mark.
_ESSENTIAL = re.compile(
    r"(?:[\s-]+(?:[а-яё]+(?:[ыои]й|ая|ое|ого|[ыи]м|ую)|человека|типа|гемагглютинин|комплекс[а-я]*|[А-ЯA-Z]|и)\b){0,5}"
    r"(?:\s?[(\[][^()\[\]*]{1,40}[)\]])?\]?[⁰¹²³⁴-⁹]*#?\s?\* ?\*(?! ?\*)"
)
_MARKED_WORD = re.compile(r"# ?\[?(?=[^\W\d])|(?<=[^\W\d])\]? ?\* ?\*(?! ?\*)")
_LAST_WORDS = re.compile(rf"(?:{LETTERS.pattern}\s(?=кислот))?{LETTERS.pattern}$")
_DOSE_UNIT = re.compile(r"м(?<=[\d ]м)к?г\b(?! ?/ ?(?:[дм]?л|г|ммоль))|®")
_BEFORE_DOSE = re.compile(r"\b[А-яЁё]{6,}(?:(?: в доз[еах]+| по)? \d[\d,.–-]* ?)?$")
_MARKED_CAPITALS = re.compile(r"(?<![\w-])(?:[А-Я]-)?[А-ЯЁ]{2,6}(?:-[αβγ\w]{1,5})?(?= ?\*\*(?!\*))")
_HASH = re.compile(r"#(?! ?[-–—] )(?:(?<=[^\W\d]#)|(?<=\*#)|(?= ?\[?\w))")
_COMBINED = re.compile(r"\+\[?|\s?\+\s?\[|/")
_JOINED = re.compile(r"\**(?:,| и| или| и/или|\s?\+)\s?")
_CLAUSE_END = re.compile(r"[.;]\s+[А-ЯЁ#]|\n")
_GIVEN_AS = re.compile(
    r"\b(?:препарат|раствор|при[её]м|принима|введени|ввод|ввест|назнач|терапи|лечени|инъекци|инфузи|трансфузи|ингаляци"
    r"|доз[аыуеи]|применени|таблет|добав[ко]|дотаци|маз[ьи]|крем|гел[ья]|настойк|рекоменд[уо]|смаз[аы]"
    r"|обраб[ао]т)[а-я]*\s(?:[\d,.–-]+ ?%\s)?$",
    re.IGNORECASE,
)
_GIVEN_HOW = re.compile(r"\s(?:в доз|внутрь|внутривенно|внутримышечно|подкожно|перорально|в/в|в/м|п/к)")
_DOSE_FOLLOWS = re.compile(r"\s(?:по |[-–] )?(?=\d)")
_MEASURED = re.compile(
    r"\b(?:уров(?:ень|н)|концентраци|содержани|секре[цт]|выраб[ао]т|продукци|продуцир|синтез|дефицит|недостат"
    r"|нехватк|хвата"
    r"|избыт[ок]|рецептор|антител|резистентност|чувствительност|определени|исследовани|выброс|гормон|эндогенн|собственн"
    r"|богат|источник)[а-я]*\s(?:[а-я]+\s)?$",
    re.IGNORECASE,
)
_SECRETED = re.compile(r"(?: [-–—](?: это)?| является) гормон| (?:не )?(?:вырабатыва|синтезиру|секретиру)[ею]тся")
_CALLED = re.compile(
    r"\b(?i:препарат|лекарств(?!ен)|таблет|капсул|маз[ьи]|крем|гел[ья]|капл[ияе]|спре[йя]|сироп|свеч|принима|прими)[а-я]*"
    r":? [«\"“(]?([А-яЁё][а-яё]{4,})"
)
_ADJECTIVE_OR_CLASS = re.compile(r"(?:[ыио]й|[ая]я|[ыи][ехм]|[ыи]ми|[ое]го|ую|но|[ыи]|ов|ами|ия|ии)$")
_COMPOUND = re.compile(r"-[а-я]+(?:[ыи][йехм]|ая|ое|ой|ую|ого|ость|ости)\b")
_REACH = 60
_HASH_REACH = 160
# Whatever it is an amount of, a patient could take it for a dose. Only a concentration in blood is plainly not one.
_IN_DRUG_UNITS = re.compile(r"\d[\d.,–-]{0,15}\s*(?:мг|мкг|МЕ|ЕД)\b(?!\s*/\s*д?л\b)")
_LATIN_SOUNDS = {"ph": "ф", "th": "т", "ch": "х", "x": "кс", "ce": "це", "ci": "ци", "cy": "ци", "qu": "кв"}
_LATIN_LETTERS = str.maketrans("abcdefghijklmnopqrstuvwyz", "абкдефггийклмнопкрстуввиз")


class Mention(NamedTuple):
    start: int
    end: int
    name: str
    """In the nominative and in lower case."""
    off_label: bool
    zhnvlp: bool


class DrugNames:
    """The built-in names, words built like a drug's name, whatever a text marks, and the names of a `register`."""

    def __init__(self, register: Iterable[str] = ()) -> None:
        self._own: tuple[Lexicon, ...] = ()
        self._own_words: frozenset[str] = frozenset()
        self._add(register)

    def learning_from(self, texts: Iterable[str]) -> "DrugNames":
        """These names, and those that a document itself marks with `**` or `#`."""
        marked = [(text, word) for text in texts if "*" in text or "#" in text for word in _marked_words(text)]
        unlisted = [(text, word) for text, word in marked if not self._may_open(word[0])]
        phrases = [phrase for text, word in unlisted if (phrase := marked_name_at(text, word))]
        learned = copy.copy(self)
        learned._add({phrase.name for phrase in phrases})
        return learned

    def find(self, text: str) -> list[Mention]:
        mentions: list[Mention] = []
        for phrase in self._phrases(text):
            off_label = text.endswith(("#", "# ", "#["), 0, phrase.start) or "#" in text[phrase.start : phrase.end]
            zhnvlp = bool(_ESSENTIAL.match(text, phrase.end)) or "**" in text[phrase.start : phrase.end]
            if off_label or zhnvlp or _is_medicine(text, phrase, mentions[-1] if mentions else None):
                mentions.append(Mention(phrase.start, phrase.end, phrase.name, off_label, zhnvlp))
        if mentions and "#" in text:
            _place_loose_hashes(text, mentions)
        _share_marks(text, mentions)
        return mentions

    def _add(self, names: Iterable[str]) -> None:
        if entries := entries_of((" ".join(name.lower().split()) for name in names), "always"):
            lexicon = Lexicon(entries)
            self._own += (lexicon,)
            self._own_words |= lexicon.by_first_word.keys()

    def _may_open(self, word: str) -> bool:
        return may_open_name(word) or plain(word) in self._own_words

    def _openers(self, text: str) -> list[re.Match[str]]:
        words = set(LETTERS.findall(text))
        openers = set(filter(may_open_name, words))
        if self._own_words:
            openers.update(word for word in words if plain(word) in self._own_words)
        starts = (start for opener in openers for start in _places(opener, text))
        return [word for start in starts if (word := LETTERS.match(text, start)) and word[0] in openers]

    def _phrases(self, text: str) -> list[Phrase]:
        lexicons = (built_in(), *self._own)
        found: list[Phrase | None] = [*_abbreviations(text)]
        found += [name_at(text, word, lexicons) for word in self._openers(text)]
        if "*" in text or "#" in text:
            found += [marked_name_at(text, word) for word in _marked_words(text)]
            found += [Phrase(*capitals.span(), capitals[0].lower()) for capitals in _MARKED_CAPITALS.finditer(text)]
        found += [marked_name_at(text, word) for word in _dosed_words(text)]
        phrases: list[Phrase] = []
        for phrase in sorted(filter(None, found), key=lambda phrase: (phrase.start, -phrase.end)):
            if not phrases or phrase.start >= phrases[-1].end:
                phrases.append(phrase)
        return phrases


def medicine_in(text: str, drugs: DrugNames) -> str | None:
    """The reason to keep this text from a patient, or None. Doubt is a reason."""
    if mentions := drugs.find(text):
        return f"names a drug: {mentions[0].name}"
    if doses := find_doses(text):
        return f"holds a dose: {text[doses[0].start : doses[0].end]}"
    if amount := _IN_DRUG_UNITS.search(text):
        return f"may hold a dose: {amount[0]}"
    if marked := _marked_words(text):
        return f"marks a word as a drug: {marked[0][0]}"
    if doubtful := next((word for word in LETTERS.findall(text) if _resembles_drug(word.lower())), None):
        return f"may name a drug: {doubtful}"
    if called := next((found[1] for found in _CALLED.finditer(text) if _is_a_name(found[1])), None):
        return f"may name a drug: {called}"
    return None


def _places(word: str, text: str) -> Iterator[int]:
    start = text.find(word)
    while start >= 0:
        if not (start and LETTERS.match(text, start - 1)):
            yield start
        start = text.find(word, start + len(word))


def _marked_words(text: str) -> list[re.Match[str]]:
    """The word after each `#` and before each `**`; for an acid, its adjective."""
    words = []
    for mark in _MARKED_WORD.finditer(text):
        if mark[0][0] == "#":
            words.append(LETTERS.match(text, mark.end()))
        elif last := _LAST_WORDS.search(text, max(mark.start() - _REACH, 0), mark.start()):
            words.append(LETTERS.match(text, last.start()))
    return [word for word in words if word]


def _dosed_words(text: str) -> list[re.Match[str]]:
    """The word before each dose in milligrams or micrograms, and before each «®»."""
    found = (_BEFORE_DOSE.search(text, max(at.start() - _REACH, 0), at.start()) for at in _DOSE_UNIT.finditer(text))
    return [word for before in found if before and (word := LETTERS.match(text, before.start()))]


@cache
def _abbreviation_names() -> tuple[re.Pattern[str], dict[str, str]]:
    names = dict(item.split(" = ") for item in word_list("abbreviations"))
    return re.compile(rf"(?:{'|'.join(names)})\b"), names


def _abbreviations(text: str) -> list[Phrase]:
    pattern, names = _abbreviation_names()
    found = [each for each in pattern.finditer(text) if not text[each.start() - 1 : each.start()].isalnum()]
    return [Phrase(*each.span(), names[each[0]]) for each in found]


def _is_medicine(text: str, phrase: Phrase, previous: Mention | None) -> bool:
    if phrase.certainty == "always":
        return True
    if _COMPOUND.match(text, phrase.end):
        return False
    before = text[max(phrase.start - _REACH, 0) : phrase.start]
    if _GIVEN_AS.search(before) or _GIVEN_HOW.match(text, phrase.end):
        return phrase.name != "витамин"
    if _MEASURED.search(before) or _SECRETED.match(text, phrase.end):
        return False
    if phrase.certainty == "unless measured":
        return True
    return phrase.name != "витамин" and (
        bool(previous and _JOINED.fullmatch(text, previous.end, phrase.start)) or _has_dose(text, phrase)
    )


def _has_dose(text: str, phrase: Phrase) -> bool:
    gap = _DOSE_FOLLOWS.match(text, phrase.end)
    return bool(gap and _IN_DRUG_UNITS.match(text, gap.end()))


def _place_loose_hashes(text: str, mentions: list[Mention]) -> None:
    """A `#` on a dose or a route makes the drug of that clause off-label."""
    starts = [mention.start for mention in mentions]
    for mark in _HASH.finditer(text):
        at = mark.start()
        following = bisect_left(starts, at)
        before = [following - 1] if following else []
        after = [following] if following < len(mentions) else []
        if (after and starts[following] - mark.end() <= 1) or (before and mentions[following - 1].end > at):
            continue
        opens_words = text[at + 1 : at + 3].strip()[:1].isalpha() and not text[at - 1 : at].isalpha()
        near = after and opens_words and starts[following] - at < _REACH and "," not in text[at : starts[following]]
        for index in after + before if near else before + after:
            low, high = sorted((at, starts[index]))
            if high - low < _HASH_REACH and not _CLAUSE_END.search(text, low, high):
                mentions[index] = mentions[index]._replace(off_label=True)
                break


def _share_marks(text: str, mentions: list[Mention]) -> None:
    """A fixed combination is marked once, at its ends: «#амоксициллин+[клавулановая кислота]**»."""
    pairs = [i for i in range(len(mentions) - 1) if _COMBINED.fullmatch(text, mentions[i].end, mentions[i + 1].start)]
    for i in pairs:
        mentions[i + 1] = mentions[i + 1]._replace(off_label=mentions[i + 1].off_label or mentions[i].off_label)
    for i in reversed(pairs):
        mentions[i] = mentions[i]._replace(zhnvlp=mentions[i].zhnvlp or mentions[i + 1].zhnvlp)


def _is_a_name(word: str) -> bool:
    """Not an adjective or an ordinary word: «препарат Лунавит», «мазь лунадерм»."""
    return not is_known(word.lower()) and not _ADJECTIVE_OR_CLASS.search(word)


@lru_cache(maxsize=50_000)
def _resembles_drug(word: str) -> bool:
    """A drug's name in Latin letters, or with one letter wrong."""
    if word.isascii():
        word = re.sub("|".join(_LATIN_SOUNDS), lambda sound: _LATIN_SOUNDS[sound[0]], re.sub("(?:e|um)$", "", word))
        word = word.translate(_LATIN_LETTERS)
        return is_drug_word(word) or bool(listed_near(word))
    return not is_known(word) and bool(listed_near(plain(word)) or listed_near(guessed_nominative(plain(word))))
