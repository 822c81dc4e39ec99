"""Text as terms, each with what the check compares: the advice that governs it, its drug, what stands near."""

from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile

from klinrek.answer.verify import vocabulary
from klinrek.answer.verify.reading import Drugs, terms_in
from klinrek.answer.verify.spelling import sentences_of
from klinrek.answer.verify.stems import are_related, root
from klinrek.answer.verify.terms import Term

_WORDS = ("word", "name", "drug")
DRUG_WEIGHT = 2
_STAGE_WEIGHT = 4
_FAR_WEIGHT = 0.01
_REACH = 20
_CLOSE = 5
_LONGEST_LIST = 40


def read_terms(text: str, drugs: Drugs, source: Sequence[Term] = ()) -> list[Term]:
    """A word that is akin to one of `source` gets that one's key."""
    terms: list[Term] = []
    last_drug = None
    for sentence in sentences_of(text):
        row = terms_in(sentence, drugs)
        _take_keys(row, source)
        _set_force(row)
        row = _merged_advice(row)
        for at, term in enumerate(row):
            term.row, term.at = row, at
        for stretch in _with_lead_in(row):
            _set_direction(stretch)
        _set_exceptions(row)
        _set_daily_doses(row)
        _set_neighbours(row)
        _set_stages(row)
        last_drug = _set_drugs(row, last_drug)
        terms += row
    return terms


def _take_keys(terms: list[Term], source: Sequence[Term]) -> None:
    """«Кальций» is a drug in one sentence and a word in another, and no list of suffixes is whole."""
    keys = {term.key for term in source}
    for term in terms:
        if term.key not in keys and term.kind in _WORDS and not term.plain:
            kin = next((other for other in source if other.kind in _WORDS and _are_akin(term, other)), term)
            term.kind, term.key = kin.kind, kin.key


def _are_akin(one: Term, other: Term) -> bool:
    """Only a word of the general dictionary may differ by more than its ending: rare ones differ by a letter."""
    kinds = (one.kind, other.kind)
    ordinary = "word" in kinds and "drug" not in kinds
    return root(one.word) == root(other.word) or (ordinary and are_related(one.key, other.key))


def _set_force(terms: list[Term]) -> None:
    for _, found in groupby(sorted(terms, key=_clause_of), _clause_of):
        clause = list(found)
        may = any(vocabulary.MAY.fullmatch(term.word) and not term.denied for term in clause)
        must = any(vocabulary.MUST.fullmatch(term.word) and not term.denied for term in clause)
        for term in clause:
            term.force = "may" if may else "must" if must else ""


def _clause_of(term: Term) -> tuple[int, bool]:
    return term.clause, bool(term.depth)


def _merged_advice(terms: list[Term]) -> list[Term]:
    """«Рекомендуется не применять» and «следует избегать» are each one piece of advice, and it is against."""
    merged: list[Term] = []
    for term in terms:
        if merged and merged[-1].kind == term.kind == "advice" and term.printed.endswith(("ть", "ться")):
            merged[-1].denied ^= term.denied
        else:
            merged.append(term)
    return merged


def _with_lead_in(row: list[Term]) -> list[list[Term]]:
    """Each item of a list goes by its own advice, or else by the lead-in's, and never by another item's."""
    starts = [term.at for term in row if not term.at or "•" in term.lead]
    lines = [row[start:end] for start, end in pairwise([*starts, len(row)])]
    advice = [term for line in lines[:1] for term in line if term.kind == "advice" and "•" not in line[0].lead]
    return [advice[-1:] + line for line in lines[1:]] + lines[:1]


def _set_direction(terms: list[Term]) -> None:
    """Advice governs its own clause and what follows; the first of a sentence also governs what comes before."""
    advice = [term for term in terms if term.kind == "advice"]
    both_ways = len({term.denied for term in advice}) > 1
    first_of_clause = {term.clause: term for term in reversed(advice)}
    with_verb = {term.clause for term in terms if term.part == "VERB"}
    governing, advised = advice[0] if advice else None, False
    for term in terms:
        advised |= term.kind == "advice"
        governing = term if term.kind == "advice" else first_of_clause.pop(term.clause, governing)
        apart = term.clause in with_verb and bool(advice) and term.clause < advice[0].clause
        undecided = (both_ways or apart) and not advised and term.kind != "drug"
        term.against = None if undecided else bool(governing and governing.denied)


def _set_exceptions(terms: list[Term]) -> None:
    excepted = False
    for term in terms:
        excepted = (excepted and term.kind != "advice") or bool(vocabulary.EXCEPT.fullmatch(term.word))
        if excepted and term.against:
            term.against = False if term.kind == "drug" else None


def _set_daily_doses(terms: list[Term]) -> None:
    """«Суточная доза — 20 мг» is «20 мг/сут», unless «2 раза» follows."""
    daily = False
    for term in terms:
        daily |= bool(term.word.startswith("суточн") and term.after and term.after.word.startswith("доз"))
        if daily and term.unit:
            divided = term.after and term.after.unit.startswith("раз")
            if term.unit.split("/")[0] in ("мг", "мкг", "г") and not term.unit.endswith("/сут") and not divided:
                term.key, term.unit = f"{term.key}/сут", f"{term.unit}/сут"
            daily = False


def _set_stages(terms: list[Term]) -> None:
    """«Начальная» or «максимальная» says more of the next amount than any other neighbour."""
    stage = ""
    for term in terms:
        stage = next((name for word, name in vocabulary.STAGES.items() if word.fullmatch(term.word)), stage)
        if stage and term.unit and ")" not in term.lead:
            term.near[stage, False], term.stage = _STAGE_WEIGHT, stage
            term.bound, stage = term.bound or ("at most" if stage == "highest" else ""), ""


def _set_neighbours(terms: list[Term]) -> None:
    for at, term in enumerate(terms):
        before, after = terms[max(at - _LONGEST_LIST, 0) : at][::-1], terms[at + 1 : at + _LONGEST_LIST]
        for side in (before, after):
            # The drugs of a list may come in any order, so they are not each other's neighbours.
            others = [other for other in side if not other.kind == term.kind == "drug"][:_REACH]
            for distance, other in enumerate(others, 1):
                # Far words only tell apart sentences that are alike nearby.
                weight = _weight(term, other) / distance if distance <= _CLOSE else _FAR_WEIGHT
                key = f"не {other.key}" if other.denied and other.kind != "advice" else other.key
                term.near.setdefault((key, side is after), weight)


def _weight(term: Term, neighbour: Term) -> float:
    """A drug is the most telling neighbour, but one of another clause says little of a piece of advice."""
    if neighbour.kind != "drug":
        return 1
    return 1 / DRUG_WEIGHT if term.kind == "advice" and term.clause != neighbour.clause else DRUG_WEIGHT


def _set_drugs(terms: list[Term], last: str | None) -> str | None:
    """A number belongs to the drug named last before it, or else to the first one of its sentence.

    In «2 мл раствора тишинола» it belongs to the one that follows.
    """
    last = next((term.key for term in terms if _names_a_drug(term)), last)
    for term in terms:
        last = term.key if _names_a_drug(term) else last
        run = takewhile(lambda other: not other.lead, terms[term.at + 1 : term.at + _CLOSE])
        following = next((other.key for other in run if _names_a_drug(other)), None)
        term.drug = following if following and term.unit and not _follows_a_drug(term) else last
    return last


def _names_a_drug(term: Term) -> bool:
    """Not the second word of a name, a salt that many names share, or a solvent."""
    if term.kind != "drug" or vocabulary.SALT.fullmatch(term.word):
        return False
    before = None if term.lead else term.before
    return before is None or not (before.word == "растворе" or _names_a_drug(before))


def _follows_a_drug(term: Term) -> bool:
    return term.before is not None and term.before.kind == "drug" and set(term.lead) <= {"(", "по"}
