"""Letters that look the same in both alphabets, as tables for `str.translate`."""

_LATIN, _CYRILLIC = "aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ"

TO_CYRILLIC, TO_LATIN = str.maketrans(_LATIN, _CYRILLIC), str.maketrans(_CYRILLIC, _LATIN)
# For text that was put in lower case, where «b» may have been the twin of «В».
LOWERED_TO_CYRILLIC = str.maketrans(_LATIN.lower(), _CYRILLIC.lower())
LOWERED_TO_LATIN = str.maketrans(_CYRILLIC.lower(), _LATIN.lower())
