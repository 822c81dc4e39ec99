"""The everyday words by which people steer a conversation. Any form of a word will do."""

import re
from functools import cache, lru_cache

from klinrek.russian.terms import term_of, words_of
from klinrek.russian.words import fold, is_known, lemma, lemmas, morphology

# These say nothing about a message's subject.
FILLER = """
    давайте давай дать хотеть хотелось хочется можно нужно нужен надо лучше тогда ладно хорошо ок окей ага угу пусть
    наверное пожалуй думаю кстати вопрос узнать уточнить спросить интересует интересно насчет повод вариант выбираю
    выбрать подходит подойдет устроит удобно удобнее сейчас теперь сначала сперва пока потом есть нет не один пара
    несколько стоп подождите погодите постойте секунду минутку извините простите другой тема поговорим обсудить
    разобраться сколько равно очень только раз снова опять прошу вас будьте добры отлично идет годится ой ах эх
    нельзя слушайте смотрите значит короче ясно получается вроде кажется
"""
GREETING = "здравствуйте привет приветствую алло помощь умеете помочь start"
THANKS = "спасибо благодарю понятно ясно понял поняла большое супер прекрасно здорово свидания"
YES = """
    да ага угу верно правильно точно подтверждаю согласен согласна конечно хорошо ок окей ладно давайте отлично
    подходит годится
"""
NO = "нет не неверно неправильно ошибка"
RETURN = "продолжим продолжить продолжаем продолжайте вернемся вернуться возвращаемся обратно дальше далее"
BACK = "назад предыдущий исправить"
MISTAKE = "ошибся ошиблась опечатка опечатался перепутал перепутала"
CANCEL = "отмена отменить отменяю выйти выход прекратить прервать закрыть закончим сброс сбросить отказываюсь"
GIVING_UP = "передумал передумала раздумал отбой"
UNWILLING = "хватит не+надо не+нужно не+нужен не+хочу не+буду не+стоит другой+раз"
ABOUT_CANCELLING = "больше пока вообще совсем никуда ничего позже сам перезвоню"
ABOUT_TIME = (
    "утро день вечер раньше пораньше позже попозже время свободный окно окошко ближайший обед неделя число дата любой"
)
LEFT_OFF = "мы+остановились"
PERSON = "оператор администратор сотрудник менеджер специалист+живой человек+живой"
CALLING = "позовите зовите соедините переключите свяжите переведите+на поговорить+с пригласите"
ABOUT_PERSON = "человек живой реальный настоящий бот робот связаться общаться говорить"
NEW_TOPIC = """
    стоп другой+вопрос другая+тема другое+поговорим сменим отложим поговорим обсудить разобраться
    вопрос+по вопрос+про вопрос+о вопрос+насчет
"""
ASKING = """
    сколько почем где куда откуда когда как какой каков который что чем кто почему зачем чей ли подскажите скажите
    расскажите объясните
"""
START = """
    пройти пройдем проходить посчитать подсчитать считать рассчитать расчет оценить оценка заполнить начать запустить
    показать открыть провести проведи применить определить калькулятор
"""
SCALE = "шкала опросник анкета индекс тест"
ALGORITHM = "алгоритм блок схема"
ABOUT_WALK = "пациент пациентка больной шаг балл пошагово помогите помочь"
_IMPERFECTIVE = re.compile(r"(?<=.{4})ыв$")


def key_of(word: str) -> str:
    """Its search term, the same for «записать» and «записывать»; or the lemma of a word that search ignores."""
    return _IMPERFECTIVE.sub("", term_of(word)) or lemma(fold(word))


@lru_cache(maxsize=20_000)
def possible_keys(word: str) -> frozenset[str]:
    """By every reading: «берёт» is a verb, though the likeliest «берет» is a hat."""
    readings = morphology().parse(word.lower()) if is_known(word.lower()) else []
    return frozenset({key_of(word), *(key_of(reading.normal_form) for reading in readings)})


def keys_of(text: str) -> frozenset[str]:
    return frozenset(map(key_of, words_of(text)))


@cache
def phrases(listed: str) -> tuple[frozenset[str], ...]:
    """By lemma, since a search term would take «выходные» for «выход». The words of a phrase are joined by `+`."""
    return tuple(frozenset(lemmas(phrase)) for phrase in listed.split())


@cache
def vocabulary(*lists: str) -> frozenset[str]:
    return keys_of(" ".join(lists))
