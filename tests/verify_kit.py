"""Answers made from units by rule: faithful rewordings, and corruptions of those."""

import random
import re

from klinrek.answer.reply import Statement
from klinrek.answer.verify.verifier import Verifier
from klinrek.russian.citations import without_citations
from klinrek.russian.drugs import DrugNames

AMOUNT = re.compile(r"(?<![\d,.])(\d+(?:,\d+)?) ?(мг|мкг|мл|г|дней|недель|месяцев|часов|лет)\b")
NUMBER = re.compile(r"(?<![\w,.])\d+(?:,\d+)?")
OTHER_UNIT = {"мг": "мкг", "мкг": "мг", "мл": "мг", "г": "мг", "дней": "недель", "недель": "дней"}
STRANGERS = ["варфарин", "дигоксин", "галоперидол", "звездамицин", "морфин"]
REWORDINGS = [
    (r"(?i)\bне рекоменду[ею]тся\b", ["не следует", "нельзя", "нецелесообразно", "не рекомендовано"]),
    (r"(?i)(?<!не )\bрекоменду[ею]тся\b", ["следует", "нужно", "показано", "рекомендовано"]),
    (r"мг/сут\b", ["мг в сутки", "мг в день"]),
    (r"(?<![\d,])(?<!до )(?<!ее )(\d+) ?[-–] ?(\d+) (мг|дней|недель)\b", [r"от \1 до \2 \3"]),
    (r"\bс целью\b", ["для"]),
    (r"\bпациентам\b", ["больным", "людям"]),
    (r"\bпроведение\b", ["проводить", "выполнить"]),
    (r"\bназначение\b", ["назначать", "применение"]),
    (r" \([^()\d]*\)", [""]),
    (r"^(\w+(?:ется|ует)) (.+?) ((?:для|с целью) [^,:]+)\.$", [r"\3 \1 \2."]),
    (r"^((?:Всем )?[Пп]ациентам [^,:]+?) ((?:не )?рекомендуется [^,:]+)\.$", [r"\2 \1."]),
    (r"^", ["Согласно рекомендациям, ", "", ""]),
]


def plain(text):
    return re.sub(r" ([.,;)])", r"\1", " ".join(re.sub(r"[*#]", " ", without_citations(text)).split()))


def sentences(unit):
    found = [plain(each) for part in (unit.text, unit.comment or "") for each in re.split(r"(?<=\.)\s+(?=[А-Я])", part)]
    return [each for each in found if 6 <= len(each.split()) <= 60]


def reworded(sentence, rng):
    steps = rng.sample(REWORDINGS[:-1], len(REWORDINGS) - 1) + REWORDINGS[-1:]
    for pattern, choices in steps:
        sentence = re.sub(pattern, rng.choice(choices), sentence, count=1)
    return sentence


def corrupted(text, sentence, unit, rng):
    """Pairs of the kind of corruption and the corrupted text."""

    def put(start, end, new):
        return text[:start] + new + text[end:]

    if numbers := list(NUMBER.finditer(text)):
        number = rng.choice(numbers)
        yield "number", put(*number.span(), rng.choice(["1" + number[0], str(int(number[0].split(",")[0]) + 1)]))
    if amounts := list(AMOUNT.finditer(text)):
        amount = rng.choice(amounts)
        yield "unit", put(*amount.span(2), OTHER_UNIT.get(amount[2], "дней"))
        if others := sorted({other[1] for other in AMOUNT.finditer(unit.body) if other[2] == amount[2]} - {amount[1]}):
            yield "number from the same unit", put(*amount.span(1), rng.choice(others))
    if mentions := DrugNames(unit.drugs).find(text):
        drug = rng.choice(mentions)
        yield "drug", put(drug.start, drug.end, rng.choice([name for name in STRANGERS if name not in unit.drugs]))
        if others := [name for name in unit.drugs if name[:4] not in sentence.lower()]:
            yield "drug from the same unit", put(drug.start, drug.end, rng.choice(others))
    if denials := list(re.finditer(r"(?i)\bне ", text)):
        yield "dropped не", put(*rng.choice(denials).span(), "")
    elif advice := re.search(r"(?i)\b(?:рекомендуется|следует|нужно|показано)\b", text):
        yield "added не", put(advice.start(), advice.start(), "не ")


def says_it_too(unit, sentence):
    """Then citing this unit is no corruption."""
    whole = " ".join([*unit.path, unit.body]).lower()
    words = set(re.findall(r"[^\W\d]{3,}|\d+", sentence.lower())) - {"следует", "необходимо", "рекомендуется"}
    return all(word[:5] in whole for word in words)


def trial(units, seed=0):
    """The faithful answers and the corruptions, each as (kind, statement, its faults)."""
    rng, faithful, corrupt = random.Random(seed), [], []
    for at, unit in enumerate(units):
        neighbour = units[at - 1]
        verifier = Verifier([unit, neighbour])
        for sentence in sentences(unit):
            for text in dict.fromkeys([sentence, reworded(sentence, rng)]):
                cases = [(kind, Statement(wrong, [unit.id])) for kind, wrong in corrupted(text, sentence, unit, rng)]
                if not says_it_too(neighbour, sentence):
                    cases.append(("id", Statement(text, [neighbour.id])))
                corrupt += [(kind, each, verifier.faults(each, "doctor")) for kind, each in cases]
                true = Statement(text, [unit.id])
                faithful.append(("verbatim" if text == sentence else "reworded", true, verifier.faults(true, "doctor")))
    return faithful, corrupt
