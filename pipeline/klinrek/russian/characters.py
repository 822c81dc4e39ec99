"""Characters that a PDF gives in place of the ones it shows."""

import re
import unicodedata
from collections.abc import Callable

from klinrek.russian.twins import TO_CYRILLIC, TO_LATIN

# The Symbol font has no Unicode of its own: its code points come out shifted to U+F0xx.
_SYMBOL = dict(
    zip(
        " !%()*+,-./0123456789:;<=>?[]{}~DSWabcdegkmpstw"
        "\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb"
        "\xbe\xd2\xd6\xd7\xde\xe0",
        " !%()*+,−./0123456789:;<=>?[]{}~ΔΣΩαβχδεγκμπστω′≤∞↔←↑→↓°±≥×•÷≠≈—®√·⇒→",
        strict=True,
    )
)
_TWINS = {"ѐ": "ё", "Ѐ": "Ё", "˃": ">", "˂": "<", "⩾": "≥", "⩽": "≤", "∗": "*", "ﬁ": "fi", "ﬂ": "fl"}
_PLAIN = str.maketrans({chr(0xF000 + ord(code)): shown for code, shown in _SYMBOL.items()} | _TWINS)
_UNUSUAL = re.compile(f"[\uf020-\uf0ff\u0300-\u036f{''.join(_TWINS)}]")
# At the start of a line such a character is a bullet, unless it plainly belongs to what follows.
_BULLET = re.compile("(?![\uf03c\uf03e\uf0a3\uf0b1\uf0b3] ?\\d|[\uf061\uf062\uf067][-\\d])[\uf000-\uf8ff]")
_AT_MOST_OR_BOX = "\uf0a3"
_HAS_LATIN = re.compile("[A-Za-z]")
_MIXED_WORD = re.compile(r"\b(?:[A-Za-z]+[А-яЁё]|[А-яЁё]+[A-Za-z])[A-Za-zА-яЁё]*\b(?!-[A-Z])")
_LATIN_PREPOSITION = re.compile(r"c(?<=[а-яА-Я,*)] c)(?= [а-яА-Я#]{2})")


def draws_check_boxes(text: str) -> bool:
    """One code is «≤» in Symbol and a questionnaire's box in Wingdings. Only «≤» usually has a number after it."""
    return 2 * len(re.findall(rf"{_AT_MOST_OR_BOX} ?\d", text)) < text.count(_AT_MOST_OR_BOX)


def as_shown(line: str, check_boxes: bool) -> str:
    if not _UNUSUAL.search(line):
        return line
    bullet = line[:1] if _BULLET.match(line) else ""
    rest = line[len(bullet) :]
    if check_boxes:
        rest = re.sub(rf"{_AT_MOST_OR_BOX}(?! ?\d)", "□", rest)
    return bullet + unicodedata.normalize("NFC", re.sub(" (?=\u0306)", "", rest)).translate(_PLAIN)


def in_one_alphabet(line: str, is_word: Callable[[str], bool]) -> str:
    """«Cтадия» and «сatarrhalis» get their own letters back. Codes such as «IIа» and «ВГD» stay as printed."""

    def mended(found: re.Match[str]) -> str:
        word = found[0]
        russian, latin = word.translate(TO_CYRILLIC), word.translate(TO_LATIN)
        spelt_as_a_word = russian.islower() or (len(russian) > 2 and russian.istitle())
        if spelt_as_a_word and not _HAS_LATIN.search(russian) and is_word(russian.lower()):
            return russian
        return latin if latin.isascii() and len(re.findall("[bdf-nq-wz]", word)) >= 2 else word

    if line.isascii() or not _HAS_LATIN.search(line):
        return line
    return _LATIN_PREPOSITION.sub("с", _MIXED_WORD.sub(mended, line))
