"""A message as words that the lexicon can be matched against, however hastily it was typed."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from klinrek.answer.guards.latin import in_russian
from klinrek.answer.guards.lexicon import lexicon
from klinrek.russian.words import fold, is_known, morphology

# A longer run is cut into pieces, because mending a typo costs the cube of a word's length.
_PIECE = re.compile(r"\d{1,9}(?:[.,]\d{1,9})?|[^\W\d_]{1,28}|[.!?\n]+|[,;:()—]")
_GLUED = re.compile(r"(не|ни|без|из|на|с|в)([а-я]{3,})")
_LOOKALIKES = str.maketrans("aeopcxyk", "аеорсхук")
_BY_EAR = str.maketrans("оеяыэюъ", "аиииииь")
_ALPHABET = "абвгдежзийклмнопрстуфхцчшщэюяы"
_CONFUSED = {"а": "о", "о": "а", "и": "е", "е": "и", "ы": "и"}
_SHORTEST_MENDED = 4
_SHORTEST_MENDED_STEM = 6


class Word(NamedTuple):
    text: str
    lemma: str
    terms: frozenset[str]
    """The lexicon's terms that it answers to, and the names of the sets that hold them."""
    grammar: frozenset[str]
    """pymorphy3's grammemes of its likeliest reading."""
    known: bool


class Token(NamedTuple):
    word: Word
    clause: int
    sentence: int


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    clause = sentence = 0
    for piece in _PIECE.findall(_plain(text)):
        if piece[0].isalnum():
            tokens += [Token(word, clause, sentence) for word in _words(piece)]
        else:
            clause += 1
            sentence += piece[0] in ".!?\n"
    return tokens


def _plain(text: str) -> str:
    text = fold(re.sub(r"[\u00ad\u0301\u200b-\u200d]", "", unicodedata.normalize("NFKC", text)))
    return text if re.search("[а-я]", text) else in_russian(text)


@lru_cache(maxsize=20_000)
def _words(piece: str) -> tuple[Word, ...]:
    if piece[0].isdigit():
        return (Word(piece, "0", frozenset({"0"}), frozenset({"NUMB"}), True),)
    if not piece.isascii():
        piece = re.sub(r"(.)\1\1+", r"\1", piece.translate(_LOOKALIKES))
    known = is_known(piece)
    parses = morphology().parse(piece)
    # The dictionary also reads a single letter as short for some word: «к» for «как».
    forms = {piece, *(fold(parse.normal_form) for parse in parses if len(piece) > 1)}
    # «Полечить» and «поколоть» mean what «лечить» and «колоть» do.
    forms |= {form[2:] for form in forms if form.startswith("по") and form.endswith("ть")}
    forms |= parses[0].tag.grammemes & {"INFN"}
    terms = lexicon().terms.intersection(forms | {f"{piece[:end]}*" for end in range(3, len(piece) + 1)})
    if terms <= {"INFN"} and len(piece) >= _SHORTEST_MENDED and not known:
        if (glued := _GLUED.fullmatch(piece)) and is_known(glued[2]) and _words(glued[2])[0].terms:
            return (*_words(glued[1].replace("ни", "не")), *_words(glued[2]))
        if respelt := next((word for word in _as_heard(piece) if is_known(word) and _words(word)[0].terms), None):
            return _words(respelt)
        terms |= _misspelt(piece, forms)
    grammar = frozenset(map(str, parses[0].tag.grammemes))
    return (Word(piece, fold(parses[0].normal_form), lexicon().with_sets(terms), grammar, known),)


def _as_heard(piece: str) -> list[str]:
    """What a word written by ear may stand for: «задыхаеца», «рибенок»."""
    endings = [re.sub("(?:т?ц+а|ть?ся)$", ending, piece) for ending in ("тся", "ться")]
    vowels = [(at, other) for at, letter in enumerate(piece[:-1]) for other in _CONFUSED.get(letter, "")]
    return endings + [piece[:at] + other + piece[at + 1 :] for at, other in vowels]


def _misspelt(piece: str, forms: set[str]) -> set[str]:
    """The terms that sound the same as an unknown word, or are one slip of the finger away from it."""
    sounds, slips = _near_terms(piece[0].translate(_BY_EAR))
    starts = {f"{piece[:end]}*" for end in range(_SHORTEST_MENDED, len(piece) + 1)}
    found = {term for form in forms | starts for term in sounds.get(_sound(form), ())}
    for form in forms | {start for start in starts if len(start) > _SHORTEST_MENDED_STEM}:
        shorter = _without_a_letter(form)
        swapped = {form[:at] + form[at + 1] + form[at] + form[at + 2 :] for at in range(len(form) - 1)}
        found |= {term for term in (shorter | swapped) & lexicon().terms if len(term) > _SHORTEST_MENDED_STEM}
        found.update(slips.get(form, ()))
    return found


@cache
def _near_terms(initial: str) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Only the terms that start with this sound: the tables of all would double the time of a first question."""
    sounds: dict[str, list[str]] = {}
    slips: dict[str, list[str]] = {}
    letters = tuple(letter for letter in _ALPHABET if letter.translate(_BY_EAR) == initial)
    for term in (term for term in lexicon().terms if term.startswith(letters)):
        sounds.setdefault(_sound(term), []).append(term)
        if len(term.rstrip("*")) >= _SHORTEST_MENDED_STEM:
            for shorter in _without_a_letter(term):
                slips.setdefault(shorter, []).append(term)
    return sounds, slips


def _without_a_letter(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word))}


def _sound(word: str) -> str:
    return (
        re.sub("ть?ся$", "ца", word)
        .replace("ю", "у")
        .translate(_BY_EAR)
        .replace("ь", "")
        .replace("сс", "с")
        .replace("нн", "н")
    )
