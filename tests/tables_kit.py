"""Tables as blocks, and as PDF pages."""

import pypdfium2
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from klinrek.model.units import Span
from klinrek.parse.document import parse_document
from klinrek.read.blocks import Block, Reading, Table
from klinrek.read.pdf.reader import read_pdf
from klinrek.russian.drugs import DrugNames
from parse_kit import OPENING, blocks_of, write_pdf
from samples import DOC

WIDTH, HEIGHT = 595, 842
LEADING = 14


def table(text):
    """A row a line, with `|` between cells. `¶` breaks a line; `^` and `<` merge with the cell above or before."""
    grid = [[cell.strip() for cell in line.split("|")] for line in text.strip().split("\n")]
    spans = []
    for row, cells in enumerate(grid):
        for column, cell in enumerate(cells):
            down = _run([below[column] for below in grid[row + 1 :]], "^")
            across = _run(cells[column + 1 :], "<")
            if cell not in ("^", "<") and down * across > 1:
                spans.append(Span(row, column, down, across))
    made = Table([["" if cell in ("^", "<") else cell.replace("¶", "\n") for cell in cells] for cells in grid], spans)
    return Block("table", made.text, table=made)


def _run(cells, mark):
    return 1 + next((at for at, cell in enumerate(cells) if cell != mark), len(cells))


def units_under(heading, *parts):
    """The units that text and blocks make under a heading of the template."""
    before = OPENING + ("!b Список литературы\n1. Книга.\n" if heading.startswith("Приложение") else "")
    blocks = blocks_of(before + (f"!b {heading}" if heading else ""))
    blocks += [block for part in parts for block in (blocks_of(part) if isinstance(part, str) else [part])]
    units = parse_document(Reading(blocks), "kr9001_1", DOC, DrugNames()).units
    return [unit for unit in units if unit.path[0] == (heading or "3. Лечение")]


class Pdf:
    """Coordinates are from the top left corner."""

    def __init__(self, folder, name="drawn.pdf"):
        self.path = write_pdf(folder / name, [[]])
        self.canvas = Canvas(str(self.path), pagesize=(WIDTH, HEIGHT))

    def text(self, x, y, text, font="regular", hidden=False):
        for number, line in enumerate(text.split("¶")):
            self.canvas.setFont(font, 12)
            self.canvas.drawString(x, HEIGHT - y - number * LEADING, line, mode=3 if hidden else 0)

    def box(self, x0, top, x1, bottom, **style):
        self.canvas.rect(x0, HEIGHT - bottom, x1 - x0, bottom - top, **style)

    def line(self, x0, y0, x1, y1):
        self.canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)

    def image(self, picture, x0, top, x1, bottom):
        self.canvas.drawImage(ImageReader(picture), x0, HEIGHT - bottom, x1 - x0, bottom - top)

    def table(self, top, edges, text, ruled=True, hidden=False):
        """`text` is as for `table`, and `edges` are those of the columns."""
        made = table(text).table
        tops = [top]
        for row in made.rows:
            tops.append(tops[-1] + 8 + LEADING * max(cell.count("\n") + 1 for cell in row))
        sizes = {(span.row, span.column): span[2:] for span in made.spans}
        covered = {(s.row + r, s.column + c) for s in made.spans for r in range(s.rows) for c in range(s.columns)}
        for row, cells in enumerate(made.rows):
            for column, cell in enumerate(cells):
                rows, columns = sizes.get((row, column), (1, 1))
                if ruled and ((row, column) in sizes or (row, column) not in covered):
                    self.box(edges[column], tops[row], edges[column + columns], tops[row + rows])
                self.text(edges[column] + 5, tops[row] + 15, cell.replace("\n", "¶"), hidden=hidden)

    def page(self):
        self.canvas.showPage()

    def picture(self):
        """The first page as a scanner would see it."""
        self.canvas.save()
        with pypdfium2.PdfDocument(self.path) as pdf:
            return pdf[0].render(scale=2, grayscale=True).to_pil().copy()

    def blocks(self):
        self.canvas.save()
        return read_pdf(self.path, ocr=False).blocks
