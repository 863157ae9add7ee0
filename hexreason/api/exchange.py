"""A reply to a customer as claims: what it asserts, what is only courtesy, and what was asked."""

import re
from typing import NamedTuple, Self

from hexreason.api.questions import sentences_of
from hexreason.errors import InputError

_FOR = r"""(?:\ for\ (?:reaching\ out|getting\ in\ touch|(?:contacting|writing\ to)\ us|asking
    |waiting|(?:your|the|any|this)\ (?:patience|question|message|email|understanding|time|feedback
    |inconvenience|confusion|trouble|wait|delay))(?:\ today)?)?"""
_COURTESY = rf"""
    (?:hi|hello|hey|dear|good\ (?:morning|afternoon|evening))(?:\ there)?
  | (?:many\ )?thanks?(?:\ you)?(?:\ (?:so|very)\ much|\ again)?{_FOR}
  | (?:(?:i|we)(?:'m|'re|\ am|\ are)\ )?(?:so\ |very\ |really\ )?sorry
        (?:\ to\ hear\ (?:that|this)|\ about\ (?:that|this)|{_FOR})
  | (?:(?:i|we)\ apologi[sz]e|(?:my\ |our\ )?apologies){_FOR}
  | (?:good|great)\ news | no\ problem | no\ worries
  | (?:that's\ a\ |that\ is\ a\ )?(?:good|great)\ question
  | (?:(?:i|we)(?:'m|'re|\ am|\ are|'d\ be|\ would\ be)\ )?(?:happy|glad)\ to
        \ (?:(?:help|assist)(?:\ you)?(?:\ with\ (?:that|this))?
        |(?:check|look\ into)\ (?:that|this)(?:\ for\ you)?)
  | (?:(?:i|we)\ )?hope\ (?:this|that)\ (?:helps|answers\ your\ question)
  | (?:i|we)\ (?:completely\ )?(?:understand|appreciate)\ your\ (?:frustration|concern|patience)
  | (?:please\ )?(?:(?:feel\ free|do(?:n't|\ not)\ hesitate)\ to\ (?:ask|reach\ out|contact\ us)
        |(?:just\ )?let\ (?:me|us)\ know)(?:\ if\ (?:you\ (?:have|need)|there(?:'s|\ is))
        \ (?:any(?:\ (?:other|more|further))?\ (?:questions|help)|anything\ else)
        (?:\ (?:i|we)\ can\ (?:do|help\ with))?)?
  | if\ you\ (?:have|need)\ (?:any(?:\ (?:other|more|further))?\ (?:questions|help)|anything\ else)
        ,?\ (?:please\ |just\ )?(?:let\ (?:me|us)\ know|ask|feel\ free\ to\ (?:ask|reach\ out))
  | is\ there\ anything\ else(?:\ (?:i|we)\ can\ (?:do\ for\ you|help(?:\ you)?\ with))?(?:\ today)?
  | have\ a\ (?:good|great|nice|lovely|wonderful)\ (?:day|evening|weekend|trip|one)
  | you(?:'re|\ are)\ welcome | (?:(?:kind|best|warm)\ )?regards | best\ wishes | sincerely | cheers
  | take\ care | goodbye
"""
"""Closed phrases, with no room in them for a claim. Anything else is checked."""
_OPENING = re.compile(
    rf"(?:{_COURTESY})(?-i:,?\ [A-Z][a-z]+(?=[,.!]|$))?"
    r"(?:[.!?]*$|[,;:!]\ (?:but\ |and\ )?|\ and\ )",
    re.I | re.X,
)
_YES_OR_NO = re.compile(
    r"(?i)(yes|no|sure|of course|certainly|absolutely)(?:[.!]*$|[,;:] (?:but |and )?| [-–—] )"
)
_RUN_ON = re.compile(
    r"(?i)((?:i|we|my|our)\b[^,;?]+)[,;] (?:so |but |and )?"
    r"((?:am|are|do|can|could|may|must|will|should) (?:i|we) .*\?)"
)
"""A fact and a question in one sentence."""
_POLAR = re.compile(
    r"(?i)(?:am|is|are|was|were|do|does|did|can|could|may|must|will|would|should|have|has) "
    r"(?!.*\b(?:not|or)\b).*\?"
)
_WISHFUL = re.compile(
    r"(?i)\b(?:can|cannot|could|may|must|should|will|would|gets?|entitled|allowed|eligible|owed"
    r"|think|believe|heard|told|says?|said|want)\b|\?$"
)
_PERSONS = {
    "i am": "you are", "am i": "are you", "i was": "you were", "was i": "were you",
    "i'm": "you are", "i've": "you have", "i": "you", "me": "you", "my": "your", "mine": "yours",
    "we": "you", "us": "you", "our": "your", "you": "we", "your": "our",
}  # fmt: skip
_PERSON = re.compile(rf"\b(?!US\b)(?i:{'|'.join(_PERSONS)})\b(?![.-]\w)")


class Claim(NamedTuple):
    text: str
    asked: str
    """The sentence to check: `text` itself, or the question that a "Yes" or a "No" answers."""
    denied: bool = False


class Exchange(NamedTuple):
    claims: tuple[Claim, ...]
    passed_over: tuple[str, ...]
    told: tuple[str, ...]
    """The facts that the customer gave, with "you" for their "I"."""
    context: tuple[str, ...]
    """The rest of the customer's message: questions, and what they only believe or want."""

    @classmethod
    def of(cls, paragraph: str, question: str = "") -> Self:
        if not (sentences := sentences_of(paragraph, "the paragraph")):
            raise InputError("the paragraph has no sentences in it")
        message = map(_substance, sentences_of(question, "the question"))
        parts = (part for text in message if text for part in _parted(text))
        said = [_PERSON.sub(_turned, part.replace("’", "'")) for part in parts]
        asked = [text for text in said if text.endswith("?")]
        polar = asked[0] if len(asked) == 1 and _POLAR.fullmatch(asked[0]) else None
        claims, passed_over = list[Claim](), list[str]()
        for sentence in sentences:
            text = _substance(sentence)
            count, short = len(claims), _YES_OR_NO.match(text)
            word = short[1].capitalize() if short else ""
            if short and polar:
                claims.append(Claim(f"{word}: {polar}", polar, word == "No"))
            # "Sure!" is a courtesy only where there is no question for it to answer.
            if short and (polar or not (asked or word in ("Yes", "No"))):
                text = _substance(_capitalised(text[short.end() :]))
            claims += [Claim(text, text)] if text else []
            passed_over += [sentence] * (len(claims) == count)
        context = tuple(text for text in said if _WISHFUL.search(text))
        told = tuple(text for text in said if text not in context)
        return cls(tuple(claims), tuple(passed_over), told, context)


def _substance(sentence: str) -> str:
    """What is left of a sentence after the courtesies that open it."""
    text = sentence
    while (found := _OPENING.match(text.replace("’", "'"))) and text:
        text = text[found.end() :]
    return sentence if text == sentence else _capitalised(text)


def _parted(text: str) -> tuple[str, ...]:
    found = _RUN_ON.fullmatch(text)
    return (f"{found[1]}.", _capitalised(found[2])) if found else (text,)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _turned(found: re.Match[str]) -> str:
    turned = _PERSONS[found[0].lower()]
    return turned if found.start() else _capitalised(turned)
