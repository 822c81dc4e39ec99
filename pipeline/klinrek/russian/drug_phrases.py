"""Where a drug's name starts and ends, and its nominative. Each rule reads a name at a word, or abstains."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from klinrek.russian.lexicon import (
    LETTERS,
    Certainty,
    Entry,
    Lexicon,
    built_in,
    by_stem,
    corrected,
    forms,
    genitive,
    guessed_nominative,
    nominatives,
    plain,
    word_list,
)
from klinrek.russian.words import is_known

_NEXT_WORD = re.compile(rf"(?:\*\*)?(?:\s+[(\[]I+[)\]])?(?:\s+|\s?[-–]\s?)#?({LETTERS.pattern})")
_GREEK = {"α": "альфа", "β": "бета", "γ": "гамма"}
_SUBTYPE = re.compile(
    r"(?:\*\*)?[\s-]+(альфа|бета|гамма|[αβγ])(?![а-я]|-[а-я]{3})(?:[\s-]*([12])\s?([abаbбв])\b)?", re.IGNORECASE
)
_HAS_SUBTYPES = re.compile(r"ферон|тропин|поэтин|ког$|аза$|актант")
_LABEL = re.compile(r"\s+([ABCDEKАВСДЕКР]{1,2}\s?(?:\d{1,2}\b)?|[IVX]{1,4})(?![^\W\d])")
_LABELLED = ("витамин", "фактор свертывания крови")
_LATIN_LABEL = str.maketrans("АВСДЕКР", "ABCDEKP", " ")
_COUNTER_IONS = ("натрия", "калия", "кальция", "цинка", "серебра")
_REMEDY = r"(экстракт|настойк|сироп)(?:ами|ов|ом|ой|[аеуыи])?\b"
_PLANT_PARTS = r"(?:\s+(?:[а-я]+(?:ого|ой)|листьев|травы|корней|корня|корневищ|плодов|цветков|семян|коры)){0,3}"
_REMEDY_AFTER = re.compile(rf"({_PLANT_PARTS})\s+{_REMEDY}", re.IGNORECASE)
_REMEDY_BEFORE = re.compile(rf"{_REMEDY}{_PLANT_PARTS}\s+$", re.IGNORECASE)
_OINTMENT = re.compile(
    r"(\w+)ов(?:ая|ой|ую|ый|ого|ым|ые|ых)\s+(?:глазн\w+\s+)?(?:маз[ьи]|крем|гел[ья]|капл|паст)", re.IGNORECASE
)
_ACID = re.compile(r"(\w+[ое]в|\w+н)(?:ая|ой|ую)\s+кислот(?:ой|[аыеу])\b", re.IGNORECASE)
_VACCINE = re.compile(
    r"вакцин(?:ой|[аыеу])\s+((?:для профилактики|против)\s[^*.;:()\[\]]{3,90}?)\s?(?=\*\*(?!\*))", re.IGNORECASE
)
_SUBSTANCE_LIKE = re.compile(r"[а-я]{4,}(?:[бвгдзклмнпрстфхц]|[ао]за|ий)")
_UP_TO_MARK = re.compile(r"(?: (?:[а-яё-]{4,}(?:[ыи][йм]|[ое]го|ому)|человека)){1,4}(?= ?\*\*(?!\*))")
_OBLIQUE = re.compile(r"(?:[ыи]м|[ое]го|ому)$")
_MARK_AFTER = re.compile(r"\]? ?\* ?\*(?! ?\*)")


class Phrase(NamedTuple):
    start: int
    end: int
    name: str
    certainty: Certainty = "always"


@lru_cache(maxsize=200_000)
def may_open_name(word: str) -> bool:
    """A quick test that lets most words pass by unread."""
    word = plain(word)
    return bool(
        word in built_in().by_first_word
        or word in word_list("cations")
        or word in nominatives("anions")
        or word in nominatives("plants")
        or word.startswith("вакцин")
        or "дронов" in word
        or (word.endswith(("овая", "овой", "овую", "овый", "ового", "овые")) and _listed_stem(word))
        or by_stem(word)
    )


def name_at(text: str, word: re.Match[str], lexicons: Sequence[Lexicon]) -> Phrase | None:
    """The longest name that opens with this word."""
    listed = _listed(text, word, lexicons) or _by_stem(word)
    readings = (listed and _with_tail(text, listed), _salt(text, word), _herbal(text, word))
    found = max(filter(None, readings), key=lambda phrase: phrase.end, default=None)
    return found or _vaccine(text, word) or _ointment(text, word) or _acid(text, word)


def marked_name_at(text: str, word: re.Match[str]) -> Phrase | None:
    """A name that only the document's own marks, or a dose, give away."""
    if acid := _acid(text, word):
        return acid
    name = guessed_nominative(plain(word[0]))
    if name in word_list("classes") or name in word_list("anions") or word[0].isascii():
        return None
    doubly_marked = text.endswith("#", 0, word.start()) and _MARK_AFTER.match(text, word.end())
    if _SUBSTANCE_LIKE.fullmatch(name) and (doubly_marked or not is_known(plain(word[0]))):
        return _with_tail(text, Phrase(*word.span(), corrected(name)))
    return None


def _listed(text: str, word: re.Match[str], lexicons: Sequence[Lexicon]) -> Phrase | None:
    found = [
        Phrase(word.start(), end, entry.name, entry.certainty)
        for lexicon in lexicons
        for entry in lexicon.by_first_word.get(plain(word[0]), ())
        if (end := _end_of(entry, text, word.end()))
    ]
    return max(found, key=lambda phrase: phrase.end, default=None)


def _end_of(entry: Entry, text: str, end: int) -> int | None:
    for expected in entry.words[1:]:
        following = _NEXT_WORD.match(text, end)
        if not following or plain(following[1]) not in forms(expected):
            return None
        if len(expected) == 1 and following[1].islower():  # «полимиксин в дозе» is not «полимиксин В»
            return None
        end = following.end()
    return end


def _by_stem(word: re.Match[str]) -> Phrase | None:
    name = by_stem(plain(word[0]))
    return Phrase(*word.span(), name) if name else None


def _with_tail(text: str, head: Phrase) -> Phrase:
    """«интерферон альфа-2b», «витамин D», «гепарин натрия», «ипратропия бромид», «анатоксин дифтерийный**»."""
    if _HAS_SUBTYPES.search(head.name) and (subtype := _SUBTYPE.match(text, head.end)):
        kind = _GREEK.get(subtype[1], subtype[1].lower())
        number = f"-{subtype[2]}{'a' if subtype[3].lower() in 'aа' else 'b'}" if subtype[2] else ""
        return head._replace(end=subtype.end(), name=f"{head.name} {kind}{number}")
    if head.name in _LABELLED and (label := _LABEL.match(text, head.end)):
        name = f"{head.name} {label[1].translate(_LATIN_LABEL).lower().strip()}"
        return head._replace(end=label.start() + len(label[0].rstrip()), name=name)
    if described := _UP_TO_MARK.match(text, head.end):
        words = (_OBLIQUE.sub(_masculine, word) for word in described[0].split())
        return head._replace(end=described.end(), name=" ".join([head.name, *words]))
    following = _NEXT_WORD.match(text, head.end)
    if not following or " " in head.name or "\n" in following[0]:
        return head
    if plain(following[1]) in _COUNTER_IONS and not _salt(text, LETTERS.match(text, following.start(1))):
        return head._replace(end=following.end(), name=f"{head.name} {plain(following[1])}")
    if anion := nominatives("anions").get(plain(following[1])):
        return Phrase(head.start, following.end(), f"{genitive(head.name)} {anion}")
    return head


def _masculine(ending: re.Match[str]) -> str:
    return "ий" if ending.string[ending.start() - 1] in "кщч" else "ый"


def _salt(text: str, word: re.Match[str] | None) -> Phrase | None:
    """«лития карбонат», in either order."""
    following = word and _NEXT_WORD.match(text, word.end())
    if not word or not following:
        return None
    first, second, anions = plain(word[0]), plain(following[1]), nominatives("anions")
    cation, anion = (first, second) if second in anions else (second, first)
    if cation not in word_list("cations") or anion not in anions:
        return None
    name, end = f"{cation} {anions[anion]}", following.end()
    if (third := _NEXT_WORD.match(text, end)) and plain(third[1]).startswith(("полимальтоз", "олигоизомальтоз")):
        name, end = f"{name} {guessed_nominative(plain(third[1]))}", third.end()
    # Kidney stones and bone are made of phosphates.
    return Phrase(word.start(), end, name, "when given" if anions[anion] == "фосфат" else "always")


def _herbal(text: str, word: re.Match[str]) -> Phrase | None:
    """«плюща листьев экстракт», «настойка пустырника»."""
    if plain(word[0]) not in nominatives("plants"):
        return None
    plant = plain(word[0])
    if after := _REMEDY_AFTER.match(text, word.end()):
        return Phrase(word.start(), after.end(), " ".join([plant, *after[1].lower().split(), _remedy(after[2])]))
    if before := _REMEDY_BEFORE.search(text, max(word.start() - 60, 0), word.start()):
        return Phrase(before.start(), word.end(), f"{plant} {_remedy(before[1])}")
    return None


def _remedy(stem: str) -> str:
    return stem.lower().replace("настойк", "настойка")


def _vaccine(text: str, word: re.Match[str]) -> Phrase | None:
    found = _VACCINE.match(text, word.start())
    return Phrase(*found.span(), "вакцина " + " ".join(found[1].lower().split())) if found else None


def _ointment(text: str, word: re.Match[str]) -> Phrase | None:
    """«тетрациклиновая мазь»."""
    name = _listed_stem(plain(word[0])) if _OINTMENT.match(text, word.start()) else None
    return Phrase(*word.span(), name) if name else None


def _listed_stem(adjective: str) -> str | None:
    stem = adjective.rpartition("ов")[0]
    return stem if any(entry.name == stem for entry in built_in().by_first_word.get(stem, ())) else None


def _acid(text: str, word: re.Match[str]) -> Phrase | None:
    """An acid that no list has: a bisphosphonate, or a marked one."""
    found = _ACID.match(text, word.start())
    if found and ("дронов" in found[1] or _MARK_AFTER.match(text, found.end()) or text.endswith("#", 0, word.start())):
        return Phrase(*found.span(), f"{plain(found[1])}ая кислота")
    return None
