"""The words that the citation check treats apart from the rest."""

import re

NEGATION = re.compile(r"не|ни|без|нет|отсутств(?:и[еияю]|ием|у[ею]т)")
GENITIVE_ADJECTIVE = re.compile(r".{3,}(?:[ыи]х|[ое]го|[нк]ой)")
ADVISES = re.compile(
    r"рекоменд(?:у|ова|овн).*|следует|следовало|показан[аоы]?|нужн[аоы]|нужен|надо|необходим[аоы]?|долж(?:ен|н[аоы])"
    r"|стоит|совету.*|можно|целесообраз(?:ен|н[аоы])|допустим[аоы]?|допуска[ею]тся|разреш[её]н[аоы]?|желательн[аоы]"
    r"|требу[ею]тся|предлага[ею]тся|возможно"
)
FORBIDS = re.compile(
    r"нельзя|противопоказан(?:[аоы]|ием)?|нецелесообраз(?:ен|н[аоы])|недопустим[аоы]?|нежелател(?:ен|ьн[аоы])"
    r"|нерекоменд.*|запрещ(?:ен[аоы]?|а[ею]тся)|избега(?:ть|йте|ют)|воздерж(?:аться|иваться|итесь)|отказ(?:аться|ываться)"
)
_GIVING = r"(?:назнач|примен|использ|провод|выполн|принима|ввод)[а-я]*"
GIVES = re.compile(rf"{_GIVING}(?:ют|ят|тся|йте)")
# Advice only after «не»: «рекомендуется не применять».
TO_GIVE = re.compile(rf"{_GIVING}ть")
# What follows is outside the advice: «не рекомендуется (исключение — …)».
EXCEPT = re.compile(r"исключени(?:е|ем)")

_MORE = r"более|больше|выше|свыше|старше|дольше|чаще|позднее|позже|превыша[а-я]+"
_LESS = r"менее|меньше|ниже|младше|моложе|короче|реже|ранее|раньше"
_THAN = r",?(?: чем)?(?: (?:на|в|через|за))? ?$"
BOUND_WORD = re.compile(rf"{_MORE}|{_LESS}|до|минимум|максимум")
# What stands before a number, the first match deciding.
BOUNDS = (
    (re.compile(rf"\bне (?:(?:долж[а-я]+|следует) )?(?:{_MORE}){_THAN}"), "at most"),
    (re.compile(rf"\bне (?:{_LESS}){_THAN}"), "at least"),
    (re.compile(rf"(?:\b(?:{_MORE}|от|минимум)|[>≥]=?){_THAN}"), "at least"),
    (re.compile(rf"(?:\b(?:{_LESS}|до|максимум)|[<≤]=?){_THAN}"), "at most"),
)

# Which of a drug's doses the next number is. Each is `pattern: name`.
STAGES = {
    re.compile(r"начальн.*|стартов.*"): "first",
    re.compile(r"нагрузочн.*"): "loading",
    re.compile(r"поддерживающ.*"): "keeping",
    re.compile(r"максимальн(?!о$).*"): "highest",
}

# One of these changes who is treated or how, so it may never be new. Each is `group:meaning`.
DECISIVE = {
    "route:vein": "внутривенн.*|в/в",
    "route:muscle": "внутримышечн.*|в/м",
    "route:skin": "подкожн.*|п/к",
    "route:mouth": "внутрь|пероральн.*",
    "route:tongue": "сублингвальн.*",
    "route:rectum": "ректальн.*",
    "route:outside": "наружно|местно",
    "route:inhaled": "ингаляционн.*",
    "who:child": "дет(?:и|ей|ям|ьми|ях|ск.*)|ребен[ок].*",
    "who:newborn": "новорожденн.*",
    "who:adult": "взросл.*",
    "who:old": "пожил.*",
    "who:pregnant": "беременн.*",
    "who:woman": "женщин.*",
    "who:man": "мужчин.*",
    "when:morning": "утром|утренн.*",
    "when:evening": "вечером|вечерн.*|ночь|ночью",
    "often:daily": "ежедневн.*",
    "often:weekly": "еженедельн.*",
    "often:monthly": "ежемесячн.*",
    "often:yearly": "ежегодн.*",
    "often:once": "однократн.*",
    "often:twice": "дву[х]?кратн.*|дважды|вдвое|удво.*",
    "change:up": "повы[шс].*|увелич.*",
    "change:down": "сни[жз].*|уменьш.*|пони[жз].*",
    "change:stop": "отмен.*|прекра[тщ].*",
}
DECISIVE_WORD = re.compile("|".join(f"({pattern})" for pattern in DECISIVE.values()))

# Any answer needs these to be a sentence, so they are not counted as new.
FRAMING = re.compile(r"доз(?:[аыуе]|ой|ах|ировк.*)|препарат.*|пациент.*|да|ваш.*|вам|вас|вы")

# They carry no claim.
GLUE = frozenset(
    """
    и а но или либо же ли бы то в во на с со к ко у о об от из за по для при над под через что чтобы как так также тоже
    это этот эта эти этого этой этом этим этих такой такая такие таких таким такого том тем тех если когда где чем
    он она оно они его ее их ему ей им ним них нем который которая которое которые которых которым которого которой
    быть есть был была было были будет является являются да уже еще именно согласно поэтому кроме того случае целью
    качестве составляет комментарий
    """.split()  # noqa: SIM905
)
