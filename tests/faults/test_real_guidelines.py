"""With little or nothing approved, no phrase of the rest is anywhere in public/."""

import html
import re

from faults_kit import readable, succeed
from klinrek.base.documents import read_document
from klinrek.base.units import read_units
from klinrek.review.approve import approve_units
from needs import real

NAME = "kr884_1"


def phrases(text):
    words = re.findall(r"[а-яё]+", html.unescape(text).lower())
    return set(zip(words, words[1:], words[2:], strict=False))


def phrases_of(units):
    return set().union(*(phrases(text) for unit in units for text in (unit.body, *unit.path)))


def published(base):
    succeed(base, "build")
    files = readable(base.output(False))
    return set().union(*(phrases(text) for name, text in files.items() if not name.endswith(".pdf")))


def test_only_what_is_approved_is_published(base, built_demo):
    succeed(base, "add", "--no-ocr", real(f"current/{NAME}.pdf"))
    units, document = read_units(base, NAME), read_document(base, NAME)
    own_words = set().union(*map(phrases, readable(built_demo.output(False)).values()))
    allowed = own_words | phrases(document.model_dump_json())  # the title and the reference list
    assert published(base) & phrases_of(units) <= allowed
    chosen = [next(unit for unit in units if unit.type == kind) for kind in ("recommendation", "patient_info")]
    approve_units(base, [unit.id for unit in chosen], "editor")
    found = published(base) & phrases_of(units)
    assert found - allowed
    assert found - allowed - phrases_of(chosen) == set()
