"""What kind of answer a question seeks, by its wording."""

import re

from klinrek.index.marks import DEFINES, DRUG, NUMBER, TIME

_TIME_UNIT = r"(?:минут|час|сут|дн[еяи]|недел|месяц|лет\b|времен|раз\b)"
_WORDINGS = {
    DEFINES: r"что (?:это|такое|значит|означает)|это\W*$|(?:называ|понима|счита|диагностиру)(?:ют|ется|ются)\b",
    TIME: r"как (?:долго|часто|скоро|быстро)|срок|длительност|продолжительност|кратност|периодичност|через сколько"
    rf"|(?:сколько|_+) {_TIME_UNIT}|(?:течение|через|каждые|раза? в|частотой|позднее|ранее)\W*$",
    NUMBER: r"сколько|составля[ею]т|_{2}|порог|целев|при как\w+ (?:уровн|значени)"
    r"|(?:более|менее|равн[аоы]|выше|ниже)\W*$",
    DRUG: r"препарат(?:ом|ами|ам|ы)?\b|чем (?:\w+ )?(?:лечи|снима|снять|купир|мазать|замени)"
    r"|что (?:назнач|дать|давать)",
}
_SOUGHT = {mark: re.compile(rf"\b(?:{wording})", re.IGNORECASE) for mark, wording in _WORDINGS.items()}


def sought_by(question: str) -> list[str]:
    return [mark for mark, wording in _SOUGHT.items() if wording.search(question)]
