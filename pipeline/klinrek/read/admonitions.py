"""The boxes and tabs of MkDocs pages as plain Markdown, which would take their indented text for code."""

import re

_OPENING = re.compile(
    r"(?P<indent>(?: *>)* *)(?:(?:!!!|\?\?\?\+?) *(?P<kind>[\w-]+)?(?P<title>.*)|===[+!]* +(?P<tab>\".*\") *)"
)
_ALERT = re.compile(r"(?P<indent> *> *)\[!(?P<kind>\w+)\][+-]?(?P<title>.*)")
_QUOTED = re.compile(r"[\"«“'](.*)[\"»”']")
_FENCE = re.compile(r" *(?:```|~~~)[^`]*$")
_WARNINGS = ("warning", "danger", "caution", "attention", "important")
_STEP = 4


def without_admonitions(body: str) -> str:
    """A box becomes its title, as a lead-in, and its text."""
    lines = []
    margins: list[int] = []
    is_code = False
    for line in body.split("\n"):
        line = re.sub(r"^[ \t]+", lambda found: found[0].expandtabs(_STEP), line)
        indent = len(line) - len(line.lstrip(" "))
        while line.strip() and margins and indent < margins[-1]:
            margins.pop()
            lines.append("")
        line = line[min(indent, _STEP * len(margins)) :]
        is_code ^= bool(_FENCE.match(line))
        if not is_code and (opening := _OPENING.fullmatch(line)) and _is_box(opening):
            lines += ["", opening["indent"] + _title(opening["kind"], opening["tab"] or opening["title"]), ""]
            margins.append(indent + _STEP)
        elif not is_code and (alert := _ALERT.fullmatch(line)):
            lines += [alert["indent"] + _title(alert["kind"], alert["title"]), alert["indent"]]
        else:
            lines.append(line)
    return "\n".join(lines)


def _is_box(opening: re.Match[str]) -> bool:
    """«!!! Не ешьте утром» is an exclamation, and stays as it is."""
    kind = opening["kind"] or ""
    return bool(opening["tab"] or _QUOTED.fullmatch(opening["title"].strip()) or (kind.isascii() and kind.isalpha()))


def _title(kind: str | None, rest: str) -> str:
    quoted = _QUOTED.search(rest)
    title = (quoted[1] if quoted else re.sub(r"^ *inline(?: end)?", "", rest)).strip()
    title = title or ("Внимание" if (kind or "").lower() in _WARNINGS else "")
    return f"{title}:" if title[-1:].isalnum() else title
