"""Removing personal data from text that is about to be logged, stored or sent out.

Doses, ICD-10 codes, drug names and eponyms («болезнь Паркинсона») stay, so the text is still a usable question.
"""

import re
from functools import lru_cache

from klinrek.russian.words import is_known, lemma, morphology

NAME = "[имя]"

_NO_UNIT = r"(?!\d|\s?(?:мг|мкг|мл|ме|ед|руб)\b)"
_DATE = r"(?:\d{1,2}[./-]\d{1,2}[./-]\d{2,4}|\d{4}-\d\d-\d\d|\d{1,2}\s[а-я]{3,8}\s\d{4})"
_PAPER = (
    r"паспорт\w*|снилс\w*|инн|полис\w*|омс|дмс|(?:мед)?карт[аыеуо]\w?|истори\w+ болезни|иб|свидетельств\w+"
    r"|удостоверени\w+|договор\w*|больничн\w+(?: лист\w*)?|лист\w* нетрудоспособности"
)
_STREET = r"ул\.|улиц[аеыу]|пр-к?т\.?|проспект[еу]?|пер\.|переул(?:ок|ке)|бульваре?|б-р|шоссе|набережн(?:ая|ой)|мкр\.?"
_NO_TIME = r"(?!\s?(?:мин|час|раз|лет|год|мес|град|км|дн))"
_FLAT = r"(?:,?\s?(?:корп|к|стр|кв|квартира)\.?\s?\d+)*"
_HOUSE = rf",?\s(?:д\.|дом)?\s?\d{{1,3}}[а-я]?\b{_NO_TIME}{_FLAT}"
# In order. The first group, where there is one, is the cue that stays.
_PATTERNS = [
    (re.compile(pattern, re.IGNORECASE), mark)
    for pattern, mark in (
        (r"()(?<![\w.+-])[\w.+-]{1,64}\s?@\s?[\w-]+(?:\.[\w-]+)+", "[почта]"),
        (r"()\b[a-z][\w.-]{1,63} собака [a-z]+(?:\.| точка )[a-z]+", "[почта]"),
        (r"()(?<!\w)(?:@[a-z]\w{3,}|(?:https?://)?(?:t\.me|vk\.com|wa\.me|ok\.ru)/[\w.+]+)", "[контакт]"),
        (
            rf"(\b(?:{_PAPER})\b(?:[\s:№#-]|серия|номер|рф|пациент\w*){{0,12}})"
            rf"(?:[a-zа-я]{{1,4}}-?)?\d(?:[\d/-]|\s(?=\d)|,?\s(?:№|номер)\s?(?=\d)){{2,30}}\d{_NO_UNIT}",
            "[документ]",
        ),
        (r"()\b[IVX]{1,4}-[А-Я]{2}\s?№?\s?\d{6}\b", "[документ]"),
        (r"()(?<![\d-])\d{3}-\d{3}-\d{3}[ -]\d\d(?![\d-])", "[документ]"),
        (r"()(?<!\d)(?:\d{4}[ -]?){3}\d{4}(?!\d)", "[документ]"),
        (rf"()(?<![\d,.])(?:\+\s?\d{{1,3}}|[78])(?:[ ()–-]{{0,3}}\d){{10}}{_NO_UNIT}", "[телефон]"),
        (r"()(?<![\d.])(?:\+7|8)\.\d{3}\.\d{3}\.\d\d\.?\d\d\b", "[телефон]"),
        (r"()\+\d(?:[ ()-]{0,2}\d){8,13}", "[телефон]"),
        (rf"()(?<![\d,.])\(?[3489]\d\d\)?[ -]{{0,2}}\d{{3}}[ -]?\d\d[ -]?\d\d{_NO_UNIT}", "[телефон]"),
        (r"(\b(?:тел|телефон\w*|моб|звоните|позвоните|перезвоните)\b[\s.:]{0,3})\d[\d ()-]{3,14}\d", "[телефон]"),
        (rf"()(?<![\d,.-])(?:\d\d ?\d\d (?:№ ?)?\d{{6}}|\d{{9,}}|\d{{3}}-\d\d-\d\d){_NO_UNIT}", "[номер]"),
        (rf"(\b(?:дата рождения|д\.\s?р\.?|др|родил(?:ся|ась))[\s:—-]{{0,3}}){_DATE}", "[дата]"),
        (rf"()(?<!\d)(?:{_DATE}|\d{{4}})(?=\s?(?:г\.?\s?р\b|года рождения))", "[дата]"),
        (r"()(?<![\d.])[0-3]\d\.[01]\d\.(?:19|20|(?=[3-9]))\d\d\b(?!\.\d)", "[дата]"),
        (
            r"(\b(?:адрес[уе]?|прожива[а-я]+|прописан[аы]?)\b:?\s)(?:[^\W\d_]|[ ,.-]){3,50}\d{1,3}[а-я]?\b"
            rf"{_NO_TIME}(?:[-/]\d+)?{_FLAT}",
            "[адрес]",
        ),
        (rf"()\b[а-я]+(?:ая|ий|ый|ое)\s(?:{_STREET}){_HOUSE}", "[адрес]"),
        (rf"()\b(?:{_STREET})\s?(?:[\w-]+\.?\s){{0,2}}?[\w-]+{_HOUSE}", "[адрес]"),
    )
]
_WORD = re.compile(r"(?<![\w\[])[^\W\d_]+(?:-[^\W\d_]+)*(?![\w-])")
_CAPITALISED = r"[А-ЯЁ][а-яё]{1,30}(?:-[А-ЯЁ][а-яё]{1,30})?"
_INITIALS = r"[А-ЯЁ]\.\s?[А-ЯЁ]\b\.?"
_LETTERED = r"(?:Гепатит|Витамин|Грипп|Групп|Тип|Класс|Стади|Гемофили)[а-я]*"
_SIGNED = re.compile(
    rf"\b(?!{_LETTERED}){_CAPITALISED}\s{_INITIALS}|\b{_INITIALS}\s?{_CAPITALISED}"
    r"|\b[A-Z][a-z]{2,30}(?:ov|ev|sky|skiy|skaya|ova|eva|enko)\b(?: [A-Z][a-z]{2,30})?"
)
# The words of one name, with initials typed in small letters.
_NAME_AND_REST = re.compile(r"\[имя\](?: \[имя\]| [а-яё]\.\s?[а-яё]\.)+")
_SURNAME = re.compile(r"\w{2,}(?:(?:ов|ев|ёв)(?:а|ой|у|ым|е)?|[сц]к(?:ий|ая|ого|ой|ому)|енко|[ую]к|ян|дзе|швили)")
_PATRONYMIC = re.compile(r"\w{2,}(?:[ое]вич(?:а|у|ем|е)?|(?:[ое]вн|ичн)(?:а|ы|е|у))|оглы|кызы")
_INTRODUCES = {"звать", "фио", "фамилия", "имя"}
_PERSON = {"пациент", "пациентка", "больной", "больная", "доктор", "врач", "гражданин", "гражданка"}
_EPONYM_OF = {
    *("болезнь", "синдром", "симптом", "шкала", "опросник", "тест", "проба", "индекс", "критерий", "классификация"),
    *(
        "метод",
        "протокол",
        "методика",
        "операция",
        "формула",
        "рефлекс",
        "триада",
        "признак",
        "реакция",
        "раствор",
        "по",
    ),
    *("опухоль", "саркома", "лимфома", "пищевод", "энцефалопатия", "тиреоидит", "пучок", "клетка", "тельце"),
    *("депрессия", "тревога", "стенокардия", "аномалия", "язва", "отек", "вирус", "палочка", "прием", "маневр"),
    *("гимнастика", "упражнение", "диета", "мазь", "катетер", "зонд", "положение", "лихорадка", "паралич"),
}


def scrub(text: str) -> str:
    """`text` with marks such as «[имя]» and «[телефон]» in the place of personal data."""
    for pattern, mark in _PATTERNS:
        text = pattern.sub(rf"\1{mark}", text)
    text = _without_names(_SIGNED.sub(NAME, text))
    return _NAME_AND_REST.sub(NAME, text)


def _without_names(text: str) -> str:
    words = list(_WORD.finditer(text))
    gaps = [text[left.end() : right.start()] for left, right in zip(words, words[1:], strict=False)]  # noqa: RUF007
    before = [
        "",
        *(
            lemma(word[0].lower()) if len(gap) < 3 and "." not in gap else ""
            for word, gap in zip(words, gaps, strict=False)
        ),
    ]
    named = {at for at, word in enumerate(words) if _is_name(word[0], before[at])}
    # A sure name vouches for its neighbours: «Ким Ольга», «иван кузнецов».
    pairs = [(at, at + 1) for at, gap in enumerate(gaps) if gap == " "]
    for sure, beside in [*pairs, *((right, left) for left, right in reversed(pairs))]:
        if sure in named and _may_be_name(words[beside][0]):
            named.add(beside)
    starts = {words[at].start() for at in named}
    return _WORD.sub(lambda word: NAME if word.start() in starts else word[0], text)


def _is_name(word: str, before: str) -> bool:
    low = word.lower()
    if before in _EPONYM_OF or len(word) < 3 or (word.isupper() and len(word) < 6):
        return False
    if before in _INTRODUCES and (word.istitle() or _name_share(low) > 0):
        return True
    if before in _PERSON and not word.islower() and _may_be_name(word):
        return True
    if word.islower():
        return is_known(low) and _name_share(low) > 0.95 and (len(low) > 3 or before in _INTRODUCES)
    if is_known(low):
        return _name_share(low) > 0.5
    return bool(_PATRONYMIC.fullmatch(low) or (_SURNAME.fullmatch(low) and _name_share(low) > 0.5))


def _may_be_name(word: str) -> bool:
    low = word.lower()
    if len(word) < 3 or (word.isupper() and len(word) < 6):
        return is_known(low) and len(word) > 3 and _name_share(low) > 0.95
    if is_known(low):
        return _name_share(low) > 0 and bool(word.istitle() or _SURNAME.fullmatch(low) or _name_share(low) > 0.5)
    return word.istitle() or bool(_SURNAME.fullmatch(low) or _PATRONYMIC.fullmatch(low))


@lru_cache(maxsize=20_000)
def _name_share(word: str) -> float:
    """How much of the dictionary's belief is that this word is a first name, a patronymic or a surname."""
    parses = morphology().parse(word)
    named = sum(parse.score for parse in parses if {"Name", "Patr", "Surn"} & parse.tag.grammemes)
    return float(named / sum(parse.score for parse in parses))
