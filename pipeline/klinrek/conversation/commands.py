"""Messages that steer the conversation itself."""

from klinrek.conversation import wording
from klinrek.conversation.situation import Situation
from klinrek.conversation.wording import vocabulary


def calls_a_person(now: Situation) -> bool:
    said = now.said
    if said.says(wording.CALLING) and said.says(f"{wording.PERSON} человек"):
        return True
    return said.says_only(wording.PERSON, vocabulary(wording.ABOUT_PERSON)) and not said.says(wording.UNWILLING)


def steps_back(now: Situation) -> bool:
    said = now.said
    if not now.flow or now.reading or said.asks:
        return False
    return said.says(wording.MISTAKE) or said.says_only(wording.BACK, vocabulary(wording.RETURN, wording.ABOUT_WALK))


def cancels(now: Situation) -> bool:
    """«Передумала, давайте в три» is an answer, and «не хочу ждать» is not about the branch."""
    said, flow = now.said, now.flow or now.suspended
    if not flow or now.reading or said.is_question:
        return False
    about_it = (flow.names, vocabulary(wording.CANCEL, wording.UNWILLING, wording.ABOUT_CANCELLING))
    return said.says(wording.GIVING_UP) or any(
        said.says_only(each, *about_it) for each in (wording.CANCEL, wording.UNWILLING)
    )


def returns(now: Situation) -> bool:
    said, suspended = now.said, now.suspended
    if suspended and not now.flow and said.says(wording.LEFT_OFF):
        return True
    if not suspended or said.asks or said.says(wording.UNWILLING):
        return False
    asks_for_it = said.says_only(wording.RETURN, suspended.names, vocabulary(wording.YES, wording.ABOUT_WALK))
    if now.flow:
        return asks_for_it and not said.keys.isdisjoint(suspended.names - now.flow.names)
    reading = suspended.mentioned(said, now.state.resumable_slots)
    # «А к лору?» asks the current branch; «можно в три?» answers the question that waits.
    if reading and reading.plain and (not said.is_question or now.state.resumable_step in reading.slots):
        return True
    names_it = said.says(wording.RETURN) and not said.content.isdisjoint(suspended.names) and not said.is_question
    return asks_for_it or names_it or said.says_only(wording.BACK, vocabulary(wording.RETURN))
