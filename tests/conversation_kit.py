"""Talking to the demonstration base."""

from pathlib import Path

from klinrek import Conversation

BOOKING = ["Хочу записаться", "к терапевту", "Василиса Премудрая", "8 000 123-45-67", "16.03.2099", "в 12"]
TO_THE_TIME = BOOKING[:5]
INSURANCE = "Стоп, у меня вопросы по ДМС…"
# Where a conversation stands when a labelled turn is said: its audience, and what was said before.
SITUATIONS = {
    "new": ("patient", []),
    **{
        step: ("patient", BOOKING[:at])
        for at, step in enumerate(["doctor", "name", "phone", "day", "time", "confirm"], 1)
    },
    "prices": ("patient", ["Сколько стоит приём терапевта?"]),
    "suspended": ("patient", [*TO_THE_TIME, INSURANCE]),
    "consult": ("doctor", []),
    "scale": ("doctor", ["ШТЛЛ", "2"]),
    "algorithm": ("doctor", ["алгоритм ведения лунной лихорадки"]),
    "scale-suspended": ("doctor", ["ШТЛЛ", "2", "Стоп, другой вопрос: как лечат хрустальный кашель?"]),
}


def conversation_in(base, audience, tool=lambda call: None, **options):
    index, branches = base.root / "public" / "index", base.config / "branches.yml"
    options = {"branches": branches, "tools": {"example_booking": tool}} | options
    return Conversation.load(index, audience=audience, **options)


def talk(conversation, *messages, state=None):
    """The last turn."""
    for message in messages:
        turn = conversation.turn(message, state)
        state = turn.state
    return turn


def misrouted(base, path: Path):
    """How many turns a file has, and those whose move or topic is not the labelled one."""
    talkers = {audience: conversation_in(base, audience) for audience in ("doctor", "patient")}
    states = {name: talk(talkers[who], *said).state if said else None for name, (who, said) in SITUATIONS.items()}
    rows = [line.split(" | ") for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]
    wrong = []
    for situation, label, message in rows:
        turn = talkers[SITUATIONS[situation][0]].turn(message, states[situation])
        if label not in (turn.move, f"{turn.move} {turn.topic}"):
            wrong.append(f"{situation} | {label} | {message} → {turn.move} {turn.topic}")
    return len(rows), wrong
