"""Words to lines, with superscripts kept apart from the numbers beside them."""

import re

from klinrek.read.pdf.page import Line, Word

_RAISED = str.maketrans("0123456789+-–−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SCRIPT = re.compile(r"[\d+–−,()-]*\d[\d+–−,()-]*")
# In units of the font size.
_SAME_LINE = 0.55
_TOUCHING = 0.08
_SCRIPT_GAP = 0.35
_SCRIPT_SIZE = 0.86


def make_lines(page: int, words: list[Word]) -> list[Line]:
    """Words that the page draws in a row stay together, which follows a skewed scan; such rows then merge by height."""
    rows: list[Line] = []
    for stretch in sorted((Line(page, words) for words in _stretches(words)), key=lambda line: line.baseline):
        last = rows[-1] if rows else None
        if last and stretch.baseline - last.baseline < _SAME_LINE * max(stretch.size, last.size) * 0.85:
            rows[-1] = Line(page, sorted(last.words + stretch.words, key=lambda word: word.x0))
        else:
            rows.append(stretch)
    return [_glued(row) for row in rows]


def _stretches(words: list[Word]) -> list[list[Word]]:
    stretches: list[list[Word]] = []
    last = None
    for word in words:
        size = max(word.size, last.size) if last else 0
        near = last and abs(word.baseline - last.baseline) < _SAME_LINE * size and word.x0 > last.x0
        if last and near and (word.x0 - last.x1 < 2 * size or abs(word.baseline - last.baseline) < 0.15 * size):
            stretches[-1].append(word)
        else:
            stretches.append([word])
        last = word
    return stretches


def _glued(line: Line) -> Line:
    words = [line.words[0]]
    for word in line.words[1:]:
        last = words[-1]
        gap = (word.x0 - last.x1) / line.size
        if gap >= _SCRIPT_GAP or not (word.upright and last.upright):
            words.append(word)
        elif word.text == last.text and abs(word.x0 - last.x0) < 0.2 * word.size:
            last.bold = True  # Fake bold draws a word twice.
        elif script := _as_script(word, last):
            last.text, last.x1 = last.text + script, word.x1
        elif -0.3 < gap < _TOUCHING and not (last.text[-1].isdecimal() and word.text[0].isdecimal()):
            last.text, last.x1 = last.text + word.text, word.x1
        else:
            words.append(word)
    return line if len(words) == len(line.words) else Line(line.page, words)


def _as_script(word: Word, base: Word) -> str | None:
    if word.size > _SCRIPT_SIZE * base.size or not _SCRIPT.fullmatch(word.text):
        return None
    rise = (base.baseline - word.baseline) / base.size
    if rise > 0.15:
        return word.text.translate(_RAISED)
    if rise < -0.05:
        # «В₁₂» and «HbA₁c» are searched for as typed; only after a digit could a subscript be misread.
        return word.text.translate(_LOWERED) if base.text[-1].isdecimal() else word.text
    return None
