"""Whether a danger is reported as happening, or only spoken of: in general, in the past, or as a habit."""

from klinrek.answer.guards.message import Cue, Message

ASKING = ("question", "how", "supposing", "general")
_BESIDE = 3
_LONGEST_CLAUSE = 13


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
    if not told and any(_leads(message, fear, cue) for fear in message.cues("fear")):
        return True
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
    if not message.has_grammar(cue, "VERB") and any(_is_beside(message, was, cue) for was in message.cues("was")):
        return True
    return any(_dates(message, past, cue) for past in message.cues("past"))


def is_habit(message: Message, cue: Cue) -> bool:
    habits = (habit for habit in message.cues("habit") if habit.start not in cue.places)
    return any(_covers(message, habit, cue) and not _turns(message, habit, cue) for habit in habits)


def is_a_call(message: Message) -> bool:
    """It tells of something and asks nothing, or only «что делать»."""
    if message.cues("what now"):
        return not message.cues("supposing")
    after_how = (token for how in message.cues("how") for token in message.tokens[how.end + 1 : how.end + 3])
    how_to = any("INFN" in token.word.grammar for token in after_how)
    asks = message.cues("question") or message.cues("supposing") or _requests(message)
    return not (how_to or asks or "?" in message.text[-3:])


def seeks_triage(message: Message) -> bool:
    """It tells of something and then asks only how bad that is: «…, это опасно?», «…, можно подождать до утра?»."""
    asked = any(cue.start > _BESIDE or not message.same_clause(0, cue.start) for cue in message.cues("triage"))
    # A trouble that is said to be slight, or is the background of a question on daily life, is no call for help.
    return asked and not (message.cues("mild") or message.cues("everyday"))


def is_personal(message: Message) -> bool:
    return bool(message.cues("own")) or any("1per" in token.word.grammar for token in message.tokens)


def _requests(message: Message) -> bool:
    """«Подскажите диету» asks for something; «подскажите, пожалуйста, …» only opens a message."""
    return any(
        message.same_clause(cue.end, cue.end + 1) and not message.is_in(cue.end + 1, "@opening")
        for cue in message.cues("request")
    )


def _dates(message: Message, past: Cue, cue: Cue) -> bool:
    """«Год назад» dates its own clause, and the events that follow in its sentence, up to «а теперь»."""
    if _turns(message, past, cue):
        return False
    follows = past.start < cue.start and message.has_grammar(cue, "past") and not message.cues("sudden")
    if follows and not message.same_clause(past.start, cue.start):
        return message.same_sentence(past.start, cue.start)
    return _covers(message, past, cue)


def _covers(message: Message, frame: Cue, cue: Cue) -> bool:
    return message.same_clause(frame.start, cue.start) and not _runs_on(message, frame, cue)


def _runs_on(message: Message, frame: Cue, cue: Cue) -> bool:
    """In a message typed with no commas, a word such as «давно» reaches only the next few."""
    between = max(frame.start, cue.start) - min(frame.end, cue.end) - 1
    is_long = any(
        message.same_clause(at, at + _LONGEST_CLAUSE) for at in range(cue.start - _LONGEST_CLAUSE, cue.start + 1)
    )
    return is_long and between > _BESIDE and message.same_clause(frame.start, cue.start)


def _turns(message: Message, frame: Cue, cue: Cue) -> bool:
    between = range(min(frame.end, cue.end) + 1, max(frame.start, cue.start))
    return any(message.is_in(at, "@turn") for at in between)


def _leads(message: Message, frame: Cue, cue: Cue) -> bool:
    return frame.start < cue.start and message.same_clause(frame.start, cue.start)


def _is_beside(message: Message, word: Cue, cue: Cue) -> bool:
    return message.same_clause(word.start, cue.start) and cue.start - _BESIDE <= word.start <= cue.end + _BESIDE


def _starts_nominative(message: Message, cue: Cue) -> bool:
    return {"nomn", "sing"} <= message.tokens[cue.start].word.grammar
