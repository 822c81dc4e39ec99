"""Text that was typed in the wrong keyboard layout."""

_LATIN = "`qwertyuiop[]asdfghjkl;'zxcvbnm,.~QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>"
_RUSSIAN = "ёйцукенгшщзхъфывапролджэячсмитьбюЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ"
_TO_RUSSIAN = str.maketrans(_LATIN, _RUSSIAN)
_TO_LATIN = str.maketrans(_RUSSIAN, _LATIN)


def in_other_layout(text: str) -> str:
    """What the same keys give in the other layout: «vbuhtym» is «мигрень»."""
    return text.translate(_TO_RUSSIAN if text.isascii() else _TO_LATIN)
