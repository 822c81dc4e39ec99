"""What a conversation says in its own words. `texts:` in branches.yml replaces any of them."""

from collections.abc import Collection
from string import Formatter
from typing import Self

from pydantic import model_validator

from klinrek.answer.settings import Text
from klinrek.model.units import Record


class Texts(Record):
    greeting: Text = "Здравствуйте! Задайте вопрос."
    topics: Text = "Я могу помочь с такими темами: {titles}."
    listening: Text = "Задайте вопрос, если он есть."
    not_understood: Text = "Не удалось понять ответ. Исправить предыдущий — «назад», выйти — «отмена»."
    no_such_option: Text = (
        "Не удалось понять ответ. Напишите слова варианта целиком или его номер так: «вариант 2». "
        "Исправить предыдущий ответ — «назад», выйти — «отмена»."
    )
    what_to_change: Text = "Напишите, что изменить, или «назад». Выйти — «отмена»."
    paused: Text = "К теме «{title}» можно вернуться: напишите «продолжим»."
    resumed: Text = "Возвращаемся к теме «{title}»."
    cancelled: Text = "Тема «{title}» закрыта, ответы не сохранены."
    outdated: Text = (
        "Пока мы говорили, материалы обновились, и прежние ответы не сохранились. Начните, пожалуйста, заново."
    )
    several: Text = "Подходит несколько. Повторите название вместе с заболеванием или пришлите код из скобок:"
    can_walk: Text = "Чтобы пройти по шагам, напишите: «пройти {title}»."
    done: Text = "Готово."
    escalated: Text = "Здесь нужен человек: передаю разговор сотруднику."
    tool_failed: Text = "Не получилось завершить действие. Передаю разговор сотруднику."

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        for name, field in Texts.model_fields.items():
            check_template(getattr(self, name), placeholders(field.default), name)
        return self


def placeholders(template: str) -> list[str]:
    parts = Formatter().parse(template)
    return [f"{name}{spec}{conversion or ''}" for _, name, spec, conversion in parts if name is not None]


def check_template(template: str, names: Collection[str], where: str) -> None:
    for name in placeholders(template):
        if name not in names or f"{{{name}}}" not in template:
            raise ValueError(f"`{where}` cannot fill in {{{name}}}; it takes: {', '.join(names) or 'nothing'}")
