"""A drug's name as it is printed. Units keep names in lower case, which turns «витамин Е» into «витамин е»."""

import re

_LETTER = r"[a-zа-я]\d{0,2}"
_CAPITALS = re.compile(
    # «в» and «с» are letters, not prepositions, when no noun follows them.
    rf"(?<= ){_LETTER}(?=$|[,+)\]]| [(\[+]| и | \w+(?:ый|ий)\b)"
    r"|(?<= )(?:[a-zбгде]\d{0,2}|[а-я]\d{1,2}|[ivx]{2,4})(?![\w-])"
    r"|(?<![\w-])(?:[a-z]|dl)(?=-)"
    r"|(?<![\w-])(?=[^\s]{3})[бвгджзклмнпрстфхцчшщ-]+(?![\w-])"  # an abbreviation, having no vowel
)


def printed_name(name: str) -> str:
    return _CAPITALS.sub(lambda found: found[0].upper(), name)


def name_as_title(name: str) -> str:
    printed = printed_name(name)
    return printed[:1].upper() + printed[1:] if re.match("[a-zа-я]", printed) else printed
