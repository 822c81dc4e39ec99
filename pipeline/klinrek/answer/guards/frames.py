"""Whether a danger is reported as happening, or only spoken of: in general, in the past, or as a habit."""

from klinrek.answer.guards.message import Cue, Message


def is_reported(message: Message, cue: Cue) -> bool:
    if is_mention(message, cue):
        return False
    return is_now(message, cue) or not any(frame(message, cue) for frame in (is_general, is_past, is_habit))


def is_mention(message: Message, cue: Cue) -> bool:
    """«При инсульте», «после сильного кровотечения», «риск суицида»."""
    before = cue.start - 1
    while message.same_clause(before, cue.start) and "ADJF" in message.tokens[before].word.grammar:
        before -= 1
    governed = message.same_clause(before, cue.start) and message.is_in(before, "@about")
    return governed and not message.has_grammar(cue, "VERB") and not _starts_nominative(message, cue)


def is_now(message: Message, cue: Cue) -> bool:
    in_its_clause = (now for now in message.cues("now") if message.same_clause(now.start, cue.start))
    return bool(message.cues("plea")) or any(abs(now.start - cue.start) < 6 for now in in_its_clause)


def is_general(message: Message, cue: Cue) -> bool:
    """A question such as «бывает ли» covers the rest of its sentence, until somebody's own story starts."""
    if message.has_grammar(cue, "1per"):
        return False
    told = message.has_grammar(cue, "VERB")
    for question in message.cues("general"):
        if not message.same_sentence(question.start, cue.start):
            continue
        if question.start > cue.end:
            if not told and question.start == cue.end + 1 and message.same_clause(cue.end, question.start):
                return True
        elif not (told and any(question.end < who.start <= cue.end for who in message.cues("somebody"))):
            return True
    return False


def is_past(message: Message, cue: Cue) -> bool:
    if message.has_grammar(cue, "VERB", "pres") or message.has_grammar(cue, "1per"):
        return False
    # «Бы» turns a past tense into a wish.
    if any(message.is_in(at, "@would") for at in range(cue.start - 3, cue.end + 2)):
        return False
    told = message.has_grammar(cue, "past") and not message.cues("sudden")
    reaches = message.same_sentence if told else message.same_clause
    return any(reaches(past.start, cue.start) for past in message.cues("past"))


def is_habit(message: Message, cue: Cue) -> bool:
    habits = (habit for habit in message.cues("habit") if habit.start not in cue.places)
    return any(message.same_clause(habit.start, cue.start) for habit in habits)


def is_a_call(message: Message) -> bool:
    """It tells of something and asks nothing, or only «что делать»."""
    if message.cues("what now"):
        return not message.cues("supposing")
    after_how = (token for how in message.cues("how") for token in message.tokens[how.end + 1 : how.end + 3])
    how_to = any("INFN" in token.word.grammar for token in after_how)
    return not (how_to or message.cues("question") or message.cues("supposing") or "?" in message.text[-3:])


def is_personal(message: Message) -> bool:
    return bool(message.cues("own")) or any("1per" in token.word.grammar for token in message.tokens)


def _starts_nominative(message: Message, cue: Cue) -> bool:
    return {"nomn", "sing"} <= message.tokens[cue.start].word.grammar
