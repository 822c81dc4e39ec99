"""What a conversation says in its own words. `texts:` in branches.yml replaces any of them."""

from typing import Annotated

from klinrek.model.fields import Text, takes
from klinrek.model.units import Record

Plain = Annotated[Text, takes()]
Titled = Annotated[Text, takes("title")]


class Texts(Record):
    greeting: Plain = "Здравствуйте! Задайте вопрос."
    topics: Annotated[Text, takes("titles")] = "Я могу помочь с такими темами: {titles}."
    listening: Plain = "Задайте вопрос, если он есть."
    not_understood: Plain = "Не удалось понять ответ. Исправить предыдущий — «назад», выйти — «отмена»."
    no_such_option: Plain = (
        "Не удалось понять ответ. Напишите слова варианта целиком или его номер так: «вариант 2». "
        "Исправить предыдущий ответ — «назад», выйти — «отмена»."
    )
    what_to_change: Plain = "Напишите, что изменить, или «назад». Выйти — «отмена»."
    paused: Titled = "К теме «{title}» можно вернуться: напишите «продолжим»."
    resumed: Titled = "Возвращаемся к теме «{title}»."
    cancelled: Titled = "Тема «{title}» закрыта, ответы не сохранены."
    outdated: Plain = (
        "Пока мы говорили, материалы обновились, и прежние ответы не сохранились. Начните, пожалуйста, заново."
    )
    several: Plain = "Подходит несколько. Повторите название вместе с заболеванием или пришлите код из скобок:"
    can_walk: Titled = "Чтобы пройти по шагам, напишите: «пройти {title}»."
    done: Plain = "Готово."
    escalated: Plain = "Здесь нужен человек: передаю разговор сотруднику."
    tool_failed: Plain = "Не получилось завершить действие. Передаю разговор сотруднику."
