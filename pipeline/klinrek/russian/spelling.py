"""Mending what extraction did to words. The author's words and digits are never changed."""

import re
from collections import Counter
from collections.abc import Iterable

from klinrek.russian.characters import as_shown, draws_check_boxes, in_one_alphabet
from klinrek.russian.lexicon import is_drug_word
from klinrek.russian.words import is_known

_WORD = re.compile(r"[А-яЁё]+")
_COMPOUND = re.compile(r"-(?<=[а-яё]-)([а-яё]+)")
_BROKEN_AT_LINE_END = re.compile(r"-\n([а-яё]+)")
_LAST_WORD = re.compile(r"(?<![\w])[А-яЁё]+$")
_RUN = re.compile(r"(?<![\w./-])(?<!\d )[А-яЁё]+(?: [А-яЁё]+)+(?![\w/-])")
_LOOSE_HYPHEN = re.compile(r"\b([А-яЁё]{2,})- ([а-яё]{2,})")
_GLUED_PERCENT = re.compile(r"%(?=[а-я]{4})(?!н[оыау])")
_GLUED_CAPITALS = re.compile(r"\b([А-Я]{2,})([а-я]{4,})\b")
_ONE_LETTER_WORDS = frozenset("авикосуя")
# After these a hyphen hangs: «пред- и послеоперационный».
_CONJUNCTIONS = frozenset(("и", "или", "либо", "так", "до", "на", "ни", "а", "но"))
# Words that also open other words, so that writing them solid is the author's choice.
_PREFIXES = frozenset(
    "а анти без вне внутри выше до за из между мини над не ни ниже "  # noqa: SIM905
    "около от перед по под после пред при про против сверх среди у через".split()
)
_TAKES_HYPHEN = re.compile(r"врач(?:а|у|ом|е|и|ей|ам|ами)?|альфа|бета|гамма|дельта|[а-яё]{2,}(?:[нкгв]о|ло|ро|то)")
_ENDS_COMPOUNDS = re.compile("содержащ|зависим|ассоциир|индуцир|резистент|специфич|связыва|стимулир|позитивн|негативн")
_PRONOUN = re.compile("как(?:о[йем]|ая|ую|и[ехм]|ого|ому|ими)|когда|где|кто|что|кого|чего")
_RARE = 3
_LONGEST_WORD = 30
_SHORTEST_WORD = 4
_FRAGMENT_COST = 3


class Spelling:
    """Judges by the general dictionary and by the words of the document itself."""

    def __init__(self, lines: Iterable[str]) -> None:
        text = "\n".join(lines).replace("и\u0306", "й")
        self._check_boxes = draws_check_boxes(text)
        self._text = text.lower()
        printed = Counter(_WORD.findall(text))
        self._seen: Counter[str] = Counter()
        for word, count in printed.items():
            self._seen[word.lower()] += count
        self._compounds = Counter(self._pairs(_COMPOUND))
        broken = self._pairs(_BROKEN_AT_LINE_END)
        self._hyphenates = sum(self._seen[head + tail] > 0 for head, tail in broken) > 0.15 * len(broken)
        self._seen.subtract(part for pair in broken for part in pair)
        self._fragments = {word for word in printed if self._is_fragment(word)}

    def mend(self, line: str) -> str:
        line = in_one_alphabet(as_shown(line, self._check_boxes), self._is_word)
        if "- " in line:
            line = _LOOSE_HYPHEN.sub(self._closed_hyphen, line)
        if "%" in line:
            line = _GLUED_PERCENT.sub("% ", line)
        line = _GLUED_CAPITALS.sub(self._parted_at_case, line)
        if self._fragments.isdisjoint(_WORD.findall(line)):
            return line
        return _WORD.sub(self._unglued, _RUN.sub(self._rejoined, line))

    def join(self, left: str, right: str) -> str:
        """Two mended lines of a paragraph as one. It ends with `right`, and cuts at most the hyphen off `left`."""
        tail = _WORD.match(right)
        if re.fullmatch(r"\S-", left[-2:]):
            head = _LAST_WORD.search(left[-_LONGEST_WORD:-1])
            return left[:-1] + (self._at_hyphen(head[0], tail[0]) if head and tail else "-") + right
        if re.fullmatch(r"\w/\w|\d[–—]\d", left[-2:] + right[:1]):
            return left + right
        last = left[left.rfind(" ") + 1 :]
        # A narrow table cell breaks a word with no hyphen.
        if tail and not self._fragments.isdisjoint((last, tail[0])) and self._are_one_word([last, tail[0]]):
            return left + right
        return f"{left} {right}"

    def paragraph(self, lines: Iterable[str]) -> str:
        text = ""
        for line in map(self.mend, lines):
            text = self.join(text, line) if text else line
        return text

    def _pairs(self, hyphen: re.Pattern[str]) -> list[tuple[str, str]]:
        """The words on both sides of each such hyphen."""
        text = self._text
        found = (
            (_LAST_WORD.search(text, max(at.start() - _LONGEST_WORD, 0), at.start()), at)
            for at in hyphen.finditer(text)
        )
        return [(head[0], at[1]) for head, at in found if head]

    def _is_word(self, word: str) -> bool:
        return self._seen[word] > 0 or is_known(word)

    def _is_fragment(self, printed: str) -> bool:
        word = printed.lower()
        if len(word) == 1:
            return printed == word and word not in _ONE_LETTER_WORDS
        return self._seen[word] <= _RARE and printed[1:].islower() and not is_known(word)

    def _at_hyphen(self, head: str, tail: str) -> str:
        """What stands for a hyphen at the end of a line: nothing, itself, or itself and a space."""
        if head[-1].isupper() != tail[0].isupper() and len(head) > 1:
            return "- " if tail in _CONJUNCTIONS else "-"
        head, tail = head.lower(), tail.lower()
        if self._compounds[head, tail] > self._seen[head + tail] or len(head) == 1:
            return "-"
        if (
            tail in _CONJUNCTIONS
            and not _PRONOUN.fullmatch(head)
            and (len(tail) == 1 or not self._is_word(head + tail))
        ):
            return "- "
        if self._is_word(head + tail):
            return ""
        whole_words = len(tail) >= _SHORTEST_WORD and self._is_word(tail) and len(head) >= _SHORTEST_WORD
        compound = whole_words and (self._is_word(head) or _TAKES_HYPHEN.fullmatch(head))
        return "-" if compound or not self._hyphenates or _PRONOUN.fullmatch(head) else ""

    def _closed_hyphen(self, found: re.Match[str]) -> str:
        """«врачом- урологом» is a compound, «реже- утром» has a dash, and «диаг- ностика» was once two lines."""
        head, tail = found[1].lower(), found[2]
        if tail in ("либо", "нибудь", "то") and _PRONOUN.fullmatch(head):
            return f"{found[1]}-{tail}"
        if tail in _CONJUNCTIONS:
            return found[0]
        if self._compounds[head, tail]:
            return f"{found[1]}-{tail}"
        if self._is_word(head + tail) and not (is_known(head) and is_known(tail)):
            return found[1] + tail
        if not self._is_word(tail):
            return found[0]
        if _TAKES_HYPHEN.fullmatch(head) and (head.startswith("врач") or not is_known(head) or _is_adjective(tail)):
            return f"{found[1]}-{tail}"
        whole = found[1].isupper() or (len(head) >= _SHORTEST_WORD and (is_known(head) or is_drug_word(head)))
        return f"{found[1]} - {tail}" if whole else found[0]

    def _rejoined(self, run: re.Match[str]) -> str:
        """The reading with the fewest words and fragments; spaces are only taken out."""
        pieces = run[0].split(" ")
        if self._fragments.isdisjoint(pieces):
            return run[0]
        best = [(0, 0)]  # For each number of pieces, the least cost and where the last word starts.
        for end, piece in enumerate(pieces, 1):
            readings = [(best[-1][0] + (_FRAGMENT_COST if piece in self._fragments else 1), end - 1)]
            for start in range(end - 2, max(end - _LONGEST_WORD, -1), -1):
                span = pieces[start:end]
                if len(span) > 2 and sum(map(len, span)) > min(_SHORTEST_WORD * len(span), _LONGEST_WORD):
                    break
                if not self._fragments.isdisjoint(span) and self._are_one_word(span):
                    readings.append((best[start][0] + 1, start))
            best.append(min(readings, key=lambda reading: reading[0]))
        words, end = [], len(pieces)
        while end:
            words.append("".join(pieces[best[end][1] : end]))
            end = best[end][1]
        return " ".join(reversed(words))

    def _are_one_word(self, pieces: list[str]) -> bool:
        printed = "".join(pieces)
        word = printed.lower()
        if not printed[1:].islower() or not word.isalpha() or pieces[0].lower() == "не":
            return False
        if len(word) < _SHORTEST_WORD:
            return len(pieces) == len(word) > 2 and self._seen[word] > _RARE
        whole = [piece for piece in pieces if piece not in self._fragments]
        if len(pieces) == 2 and whole:
            # The dictionary has whole paradigms, so «антрациклинам и» is not taken for one word that it lacks.
            stray_letter = min(len(piece) for piece in pieces if piece not in whole) == 1
            return is_known(word) and (self._seen[word] > 0 or not stray_letter)
        return self._is_word(word)

    def _parted_at_case(self, found: re.Match[str]) -> str:
        """An abbreviation that the document uses, with a word stuck to it."""
        parted = self._seen[found[1].lower()] > _RARE and self._seen[found[0].lower()] == 1 and is_known(found[2])
        return f"{found[1]} {found[2]}" if parted and not is_known(found[0].lower()) else found[0]

    def _unglued(self, found: re.Match[str]) -> str:
        """Two words are parted only where the document itself prints them side by side."""
        printed, word = found[0], found[0].lower()
        if printed not in self._fragments or self._seen[word] < 1 or not 6 < len(word) < 2 * _LONGEST_WORD:
            return printed
        for cut in range(1, len(word)):
            first, second = word[:cut], word[cut:]
            if self._seen[first] > 1 and self._seen[second] > 1 and self._stand_apart(first, second):
                return f"{printed[:cut]} {printed[cut:]}"
        return printed

    def _stand_apart(self, first: str, second: str) -> bool:
        if first in _PREFIXES or (first.endswith(("о", "ух", "ех")) and not first.endswith(("ого", "его", "тво"))):
            return False
        if _ENDS_COMPOUNDS.match(second) or not all(
            len(word) > 2 or word in ("в", "с", "к", "и", "на") for word in (first, second)
        ):
            return False
        return is_known(first) and bool(re.search(rf"{first}(?<![а-яё]{first})\s{second}(?![а-яё])", self._text))


def _is_adjective(word: str) -> bool:
    return word.endswith(("ый", "ий", "ой", "ая", "ое", "ые", "ие", "ых", "их", "ого", "ым", "им", "ую", "ыми", "ими"))
