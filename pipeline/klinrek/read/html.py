"""HTML to blocks. The Ministry's JSON holds HTML, and Markdown is read by way of it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import lxml.html

from klinrek.model.units import Remark
from klinrek.read.blocks import Block, Kind, Run
from klinrek.read.html_tables import Cell, make_table
from klinrek.read.markers import split_marker
from klinrek.read.pictures import inline_picture

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCK_TAGS = {
    *("p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "pre", "hr", "caption", "center"),
    *("section", "article", "figure", "figcaption", "details", "summary", "tr", "td", "th", *_HEADINGS),
}
_UNSEEN_TAGS = {"script", "style", "head", "title", "template", "xml"}
_BULLETS = "•◦▪"
_INDENT = 18.0
_RAISED = str.maketrans("0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\xad\u200b-\u200d\u2060\ufeff]")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


@dataclass(frozen=True)
class _Style:
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    centred: bool = False
    heading: int = 0
    depth: int = 0
    preformatted: bool = False


class HtmlReader:
    """`picture` gives the image that an `src` names, or None."""

    def __init__(self, picture: Callable[[str], bytes | None] = inline_picture) -> None:
        self.remarks: list[Remark] = []
        self._picture = picture
        self._blocks: list[Block] = []
        self._pieces: list[tuple[str, _Style]] = []
        self._marker = ""
        self._footnote = False

    def read(self, html: str) -> list[Block]:
        # Without `huge_tree` the parser silently stops at the first large inline picture.
        parser = lxml.html.HTMLParser(huge_tree=True, remove_comments=True, remove_pis=True)
        page: Any = lxml.html.document_fromstring(f"<body>{_INVISIBLE.sub('', html)}", parser)
        for element in list(filter(_is_unseen, page.iterdescendants())):
            element.drop_tree()
        return self._blocks_in(page, _Style())

    def _blocks_in(self, element: Any, style: _Style) -> list[Block]:
        outer, self._blocks = self._blocks, []
        self._children(element, style)
        self._close_block()
        inner, self._blocks = self._blocks, outer
        return inner

    def _children(self, element: Any, style: _Style) -> None:
        markers = _markers(element, style.depth)
        self._write(element.text, style)
        for child in element:
            if child.tag == "li":
                self._close_block()
                self._marker = next(markers)
            self._element(child, _styled(child, style))
            if child.tag == "li":
                self._marker = ""
            self._write(child.tail, style)

    def _element(self, element: Any, style: _Style) -> None:
        tag = element.tag
        if tag == "br":
            self._write(" ", style) if style.heading else self._close_block()
        elif tag == "img":
            self._figure(element)
        elif tag == "table":
            self._table(element)
        elif tag == "a" and re.fullmatch(r"#_(ftn|edn)(ref)?\d+", element.get("href", "")):
            self._footnote |= "ref" in element.get("href")
            self._write(element.text_content().strip("[] ").translate(_RAISED), style)
        elif (tag == "sup" and element.find("a") is None) or _has_css(element, "vertical-align", "super"):
            self._write(_superscript(element.text_content()), style)
        elif tag in ("s", "del", "strike") and any(map(str.isalnum, struck := element.text_content().strip())):
            self.remarks.append(Remark(code="struck_out", detail=f"struck-out text is left out: «{struck[:80]}»"))
        elif tag in _BLOCK_TAGS:
            self._close_block()
            self._children(element, style)
            self._close_block()
        else:
            self._children(element, style)

    def _write(self, text: str | None, style: _Style) -> None:
        first, *others = (text or "").split("\n") if style.preformatted else [text or ""]
        self._pieces.append((_INVISIBLE.sub("", first), style))
        for line in others:
            self._close_block()
            self._write(line, style)

    def _close_block(self) -> None:
        if block := _text_block(self._pieces, self._marker):
            self._blocks.append(replace(block, footnote=self._footnote))
            self._marker = ""
        self._pieces, self._footnote = [], False

    def _figure(self, element: Any) -> None:
        source, words = element.get("src", ""), " ".join(element.get("alt", "").split())
        if image := self._picture(source):
            self._close_block()
            is_file_name = re.search(r"\.(png|jpe?g|gif|bmp|webp|emf|wmf)$", words, re.IGNORECASE)
            self._blocks.append(Block("figure", "" if is_file_name else words, image=image))
        else:
            detail = f"a picture cannot be read, and is left out: {source[:60]}"
            self.remarks.append(Remark(code="picture_missing", detail=detail))

    def _table(self, element: Any) -> None:
        self._close_block()
        self._marker = ""
        for caption in element.findall("caption"):
            self._blocks += self._blocks_in(caption, _Style())
        rows = [
            [self._cell(cell) for cell in row if cell.tag in ("td", "th")]
            for row in element.xpath("tr | thead/tr | tbody/tr | tfoot/tr")
        ]
        inner = [block for row in rows for cell in row for block in cell.blocks]
        if sum(map(len, rows)) > 1 and (table := make_table(rows)).text:
            self._blocks.append(Block("table", table.text, table=table))
            self._blocks += [block for block in inner if block.kind == "figure"]
        else:
            self._blocks += inner  # a frame around text or pictures

    def _cell(self, cell: Any) -> Cell:
        header = cell.tag == "th" or cell.getparent().getparent().tag == "thead"
        spans = (max(_number(cell, name), 1) for name in ("rowspan", "colspan"))
        return Cell(self._blocks_in(cell, _styled(cell, _Style())), header, *spans)


def _text_block(pieces: list[tuple[str, _Style]], marker: str) -> Block | None:
    text, runs, styles = "", list[Run](), list[_Style]()
    for piece, style in pieces:
        piece = re.sub(r"\s+", " ", piece)
        piece = piece.lstrip() if text[-1:] in ("", " ") else piece
        if piece.strip():
            styles.append(style)
            if not runs or (runs[-1].bold, runs[-1].italic) != (style.bold, style.italic):
                runs.append(Run(len(text), float(style.bold), float(style.italic)))
        text += piece
    if not styles:
        return None
    style = styles[0]
    kind: Kind = "heading" if style.heading else "item" if marker else "paragraph"
    block = Block(kind, text.rstrip(), runs, indent=style.depth * _INDENT, centred=style.centred)
    block.underlined = all(each.underlined for each in styles)
    if style.heading:
        return replace(block, level=style.heading)
    if marker:
        return replace(block, marker=marker, level=style.depth)
    typed, start = split_marker(block.text)
    # «-20 °C» starts with a sign, and a lone dash in a cell means "none".
    return replace(block.part(start), kind="item", marker=typed) if typed and block.text[start:] else block


def _styled(element: Any, style: _Style) -> _Style:
    tag = element.tag
    return _Style(
        bold=style.bold or tag in ("b", "strong", *_HEADINGS) or _has_css(element, "font-weight", "bold|[6-9]00"),
        italic=style.italic or tag in ("i", "em") or _has_css(element, "font-style", "italic"),
        underlined=style.underlined or tag == "u" or _has_css(element, "text-decoration", "underline"),
        centred=style.centred or element.get("align") == "center" or _has_css(element, "text-align", "center"),
        heading=_HEADINGS.get(tag, style.heading),
        depth=style.depth + (tag in ("ul", "ol")),
        preformatted=style.preformatted or tag == "pre",
    )


def _is_unseen(element: Any) -> bool:
    is_hidden = "hidden" in element.attrib or _has_css(element, "(?:display|visibility)", "none|hidden|collapse")
    return is_hidden or element.tag in _UNSEEN_TAGS


def _has_css(element: Any, name: str, values: str) -> bool:
    css = element.get("style")
    return bool(css and re.search(rf"(?<![\w-]){name}\s*:\s*(?:{values})", css, re.IGNORECASE))


def _number(element: Any, name: str, default: int = 1) -> int:
    found = re.match(r"\s*(\d{1,6})", element.get(name, ""))
    return int(found[1]) if found else default


def _markers(element: Any, depth: int) -> Iterator[str]:
    """What a browser prints before each item of a list."""
    number = _number(element, "start") - 1
    kind = element.get("type", "1")
    for css, letter in (("lower-(alpha|latin)", "a"), ("upper-(alpha|latin)", "A"), ("lower-r", "i"), ("upper-r", "I")):
        kind = letter if _has_css(element, "list-style(-type)?", css) else kind
    signs = {"a": tuple("abcdefghijklmnopqrstuvwxyz"), "i": _ROMAN}.get(kind.lower(), ())
    for item in element.findall("li"):
        number = _number(item, "value", number + 1)
        sign = signs[number - 1] if 0 < number <= len(signs) else str(number)
        bullet = _BULLETS[min(max(depth, 1), len(_BULLETS)) - 1]
        yield f"{sign.upper() if kind.isupper() else sign}." if element.tag == "ol" else bullet


def _superscript(text: str) -> str:
    """Raised digits stay raised, so that 10⁹ is never 109. A raised «о» is how authors type a degree."""
    if text.strip() in ("о", "o"):
        return text.replace(text.strip(), "°")
    return text if text.lstrip().startswith("[") else text.translate(_RAISED)
