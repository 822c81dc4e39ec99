"""Whatever the order of blocks, each of their words reaches a unit."""

import random
import re

import pytest

from klinrek.parse.document import parse_document
from klinrek.parse.outline import outline
from klinrek.parse.recut import recut
from klinrek.parse.section import Part
from klinrek.read.blocks import Block, Reading, Table
from klinrek.read.pdf.reader import read_pdf
from klinrek.russian.drugs import DrugNames
from needs import real
from parse_kit import OPENING, blocks_of
from samples import DOC

LINES = [
    "• Рекомендуется {} [1].",
    "• Не рекомендуется {}:",
    "Рекомендуется одно из средств: {}",
    "  - или {} 5 мг;",
    "  1) {}",
    "УУР С, УДД 5",
    "{} [2]. Уровень убедительности рекомендаций А (уровень достоверности доказательств – 1) {}",
    "Для детей {}:",
    "для взрослых {}",
    "!i Комментарии: {}.",
    "!i Курсив {}",
    "!b Подзаголовок {}",
    "!b 3.1 Раздел {}",
    "Диагностические критерии {}:",
    "Таблица 1. Дозы {}",
    "Примечание: {}",
    "Абзац {}.",
    "table",
]
APPENDICES = [
    "Критерии оценки качества медицинской помощи",
    "Приложение А3. Дозы",
    "Приложение В.",
    "Приложение Г1. Шкала",
]
HEADERS = [["Препарат", "Доза, мг"], ["Критерии качества", "УУР"], ["Признак", "Баллы"]]


def words(text):
    return set(re.findall(r"[^\W_]+", text))


def readable(units):
    parts = [part for unit in units for part in (*unit.path, unit.body, unit.term, unit.grade_printed)]
    return words(" ".join(filter(None, parts)))


def random_blocks(rng, count, tags):
    for line in rng.choices(LINES, k=count):
        if line == "table":
            rows = [rng.choice(HEADERS), *([f"Варфарин** {next(tags)}", str(n)] for n in range(1, 4))]
            yield Block("table", Table(rows).text, table=Table(rows, header_rows=1))
        else:
            yield from blocks_of(line.format(next(tags), next(tags)))


@pytest.mark.parametrize("seed", range(150))
def test_random_documents(seed):
    rng, tags = random.Random(seed), (f"метка{n}я" for n in range(10_000))
    blocks = [*blocks_of(OPENING), *random_blocks(rng, 25, tags), *blocks_of("!b Список литературы\n1. Книга.")]
    for title in APPENDICES:
        blocks += [*blocks_of(f"!b {title}"), *random_blocks(rng, 6, tags)]
    units = parse_document(Reading(blocks), "kr9001_1", DOC, DrugNames()).units
    assert {word for block in blocks for word in words(block.text) if "метка" in word} <= readable(units)


@pytest.mark.parametrize("name", ["kr213_3", "kr281_2", "kr884_1"])
def test_real_guidelines(name):
    reading = read_pdf(real(f"current/{name}.pdf"), ocr=False)
    sections, _ = outline(recut(reading.blocks), DrugNames())
    dropped = (Part.FRONT, Part.CONTENTS, Part.TEAM, Part.REFERENCES)
    texts = [block.text for section in sections if section.part not in dropped for block in section.blocks]
    wanted = {word for text in texts if not text.startswith("Коммент") for word in words(text) if len(word) > 4}
    assert wanted - readable(parse_document(reading, name, DOC, DrugNames()).units) == set()
