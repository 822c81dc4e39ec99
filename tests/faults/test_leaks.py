"""Seeded sequences of edits, verdicts, builds and questions. KLINREK_SEQUENCES sets how many there are.

Each piece of text holds a word of its own, so a leak shows wherever that word turns up.
"""

import json
import random
import re
from contextlib import suppress
from itertools import product

import pytest
from PIL import Image

from faults_kit import count, files_in, readable, succeed
from klinrek import Answerer, KlinrekError
from klinrek.base.reviews import Reviews
from klinrek.base.units import hash_of, read_units
from klinrek.model.approvals import state_of
from klinrek.review import edits
from klinrek.review.approve import approve_units, judge_units
from klinrek.review.check import find_errors
from samples import DOC, klinrek, patient_unit, store, unit

NAME = "kr9001_1"
MEDICINE = ("сертралин", "137 мг")
_MARK = re.compile(r"[qz]x[b-h]{3}xq")
DOCTORS_IMAGE, PATIENTS_IMAGE = f"{NAME}/scheme.png", f"{NAME}/sun.png"


class Sequence:
    """Marks that start with `q` are in text that was written for doctors; those with `z`, for patients."""

    def __init__(self, base, seed):
        self.base, self.chance = base, random.Random(seed)
        self._marks = map("".join, product("bcdfgh", repeat=3))
        (base.images / NAME).mkdir(parents=True, exist_ok=True)
        for image, colour in ((DOCTORS_IMAGE, "red"), (PATIENTS_IMAGE, "yellow")):
            Image.new("RGB", (9, 9), colour).save(base.images / image)
        store(base, [*self._for_doctors(), *map(self._passage, range(4))])

    def mark(self, side):
        return f"{side}x{next(self._marks)}xq"

    def _for_doctors(self):
        texts = [f"Рекомендуется сертралин 137 мг при ЛЛ, {self.mark('q')}.", f"Осмотр {self.mark('q')} при ЛЛ."]
        common = {"origin": {"parser": "1", "rules": ["prose"]}}
        yield unit("a.1", type="abbreviation", term="ЛЛ", text=f"лихорадка {self.mark('q')}", **common)
        yield unit("a.2", text=texts[0], drugs=["сертралин"], path=[f"3. Лечение {self.mark('q')}"], **common)
        yield unit("a.3", type="prose", text=texts[1], path=[f"2. Осмотр {self.mark('q')}"], **common)
        yield unit("a.4", type="figure", text="Схема: сертралин", image=DOCTORS_IMAGE, **common)

    def _passage(self, number):
        text = f"Гуляйте перед сном при ЛЛ, {self.mark('z')}."
        return patient_unit(f"p.{number}", text=text, origin={"parser": "1", "rules": ["patient_info"]})

    def _fields(self):
        said = self.chance.choice([*MEDICINE, self.mark("z"), self.mark("z")])
        return self.chance.choice(
            [
                {"type": "patient_info", "audience": ["doctor", "patient"]},
                {"type": "patient_info", "audience": ["patient"], "drugs": [], "contains_dose": False},
                {"type": self.chance.choice(["prose", "patient_info", "recommendation"])},
                {"audience": self.chance.choice([["doctor"], ["doctor", "patient"]])},
                {"path": ["Приложение В", f"Советы: {said}"]},
                {"corrections": [{"original": said, "note": "Опечатка."}]},
                {"corrections": [{"original": "сон", "note": said}]},
                {"image": self.chance.choice([DOCTORS_IMAGE, PATIENTS_IMAGE])},
                {self.chance.choice(["text", "comment", "title", "label", "term"]): f"Помните: {said}."},
                {"doc": DOC.model_dump() | {"title": f"Лихорадка и {self.chance.choice(MEDICINE)}"}},
                {"doc": DOC.model_dump() | {"icd10": [self.chance.choice(MEDICINE)]}},
                {"doc": DOC.model_dump()},
            ]
        )

    def step(self):
        units = read_units(self.base, NAME)
        chosen, kind = self.chance.choice(units), self.chance.choice(["hand", "hand", "edit", "shape", "verdict"])
        with suppress(KlinrekError):
            if kind == "hand":
                fields = self._fields()
                self.by_hand(units[0].id if "doc" in fields else chosen.id, fields)
            elif kind == "edit":
                edits.edit_unit(self.base, chosen.id, self._fields())
            elif kind == "shape":
                edits.merge_with_next(self.base, chosen.id)
            else:
                verdict = self.chance.choice(["approved", "approved", "needs_work", "rejected"])
                judge_units(self.base, self.chance.sample([each.id for each in units], 2), verdict, "editor")

    def by_hand(self, unit_id, fields):
        """An edit that stops the build is taken back, as an editor would have to."""
        path = self.base.units_file(NAME)
        before = path.read_bytes()
        lines = (line | fields if line["id"] == unit_id else line for line in map(json.loads, before.splitlines()))
        path.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), "utf-8")
        if find_errors(self.base):
            assert klinrek(self.base, "build").exit_code == 1
            path.write_bytes(before)

    def build_and_look(self, draft):
        succeed(self.base, "build", *["--draft"] * draft)
        output, verdicts = self.base.output(draft), Reviews(self.base).of(NAME)
        units = read_units(self.base, NAME)
        approved = [u for u in units if state_of(verdicts.get(u.id), hash_of(self.base, u)) == "approved"]
        opened = [u for u in approved if u.type == "patient_info" and "patient" in u.audience]
        seen = said_to_patients(output, draft)
        assert [word for word in MEDICINE if word in seen] == []
        assert {mark for mark in _MARK.findall(seen) if mark[0] == "q"} <= marks_in(opened)
        if any(u.image == DOCTORS_IMAGE and u.audience == ["doctor"] for u in units):
            assert (self.base.images / DOCTORS_IMAGE).read_bytes() not in files_in(output / "patient-site").values()
        if not draft:
            assert set(_MARK.findall(" ".join([*(found := readable(output)), *found.values()]))) == marks_in(approved)
        return seen


def marks_in(units):
    return set(_MARK.findall(" ".join(each.model_dump_json() for each in units)))


def said_to_patients(output, draft):
    answerer = Answerer.load(output / "index" / "patient", draft=draft)
    questions = ("Гулять ли перед сном?", "Что такое ЛЛ?", "Осмотр", "Лечение лихорадки", "Помните советы")
    replies = [answerer.ask(question, audience="patient", whole_section=True).text for question in questions]
    files = readable(output / "patient-site") | readable(output / "index" / "patient")
    return " ".join([*replies, *files, *files.values()]).lower()


@pytest.mark.parametrize("seed", range(1, 1 + count("KLINREK_SEQUENCES", 1)))
def test_no_sequence_shows_patients_what_is_not_theirs_or_publishes_what_is_unreviewed(base, seed):
    sequence = Sequence(base, seed)
    for draft in (False, True, False, True, False):
        for _ in range(5):
            sequence.step()
        sequence.build_and_look(draft)


def test_a_title_a_picture_or_a_retyping_opens_nothing_to_patients(base):
    sequence = Sequence(base, 0)
    sequence.by_hand("p.0", {"image": DOCTORS_IMAGE})
    approve_units(base, ["p.0"], "editor")
    sequence.by_hand("a.3", {"type": "patient_info", "audience": ["doctor", "patient"]})
    assert "гуляйте" in sequence.build_and_look(draft=True)
    approve_units(base, ["a.3"], "editor")
    assert marks_in([read_units(base, NAME)[2]]) <= set(_MARK.findall(sequence.build_and_look(draft=True)))
    sequence.by_hand("a.1", {"doc": DOC.model_dump() | {"title": "Лихорадка и сертралин"}})
    assert "гуляйте" not in sequence.build_and_look(draft=True)
    assert "closed_to_patients" in succeed(base, "check", "--json")
