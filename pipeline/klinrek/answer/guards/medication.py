"""Whether a patient's message is about drugs or doses."""

from collections.abc import Callable

from klinrek.answer.guards.message import Cue, Message
from klinrek.answer.guards.names import strange_names
from klinrek.answer.guards.opinion import opinion
from klinrek.russian.drugs import DrugNames, medicine_in

# In log-odds. A cue may be meant otherwise («доза солнца», «торт с кремом»), so a very calm opinion overrules it.
_ENOUGH_ALONE, _ENOUGH_WITH_A_CUE = 0.25, -2.0
_DRUGS = DrugNames()


def asks_about_medicine(message: Message, is_indexed: Callable[[str], bool] = lambda _: False) -> bool:
    """`is_indexed` tells whether the patients' own texts use a word, which then is no drug."""
    text = " ".join(token.word.text for token in message.tokens) if message.text.isascii() else message.text
    spoken = _medicines_spoken_of(message)
    if medicine_in(text, _DRUGS) or any(message.is_in(cue.end, "@only_medicine") for cue in spoken):
        return True
    names = [name.text for name in strange_names(message) if name.guess == "drug"]
    if spoken or not all(map(is_indexed, names)):
        return opinion(message).medication >= _ENOUGH_WITH_A_CUE
    # Any name that is left is the patients' own, and the opinion has taken it for a drug.
    return not names and opinion(message).medication >= _ENOUGH_ALONE


def _medicines_spoken_of(message: Message) -> list[Cue]:
    aside = set() if message.cues("taken up") else {cue.end for cue in message.cues("aside")}
    meant_otherwise = aside | {cue.start for cue in message.cues("not medicine")}
    named = [cue for cue in message.cues("medicine") if cue.end not in meant_otherwise]
    sought = [] if aside else message.cues("remedy")
    return named + sought + ([] if message.cues("not taking") else message.cues("taking"))
