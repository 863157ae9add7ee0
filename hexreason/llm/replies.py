"""Reads what a model wrote. Its reasoning is set aside, and never searched for an answer."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from hexreason.llm.request import encodable, one_line

T = TypeVar("T", bound=BaseModel)
VerdictWord = Literal["True", "False", "Unknown"]

_OPENS = re.compile(r"<(?:think|thinking|thought|reasoning)>|\[THINK]|<\|channel\|>analysis", re.I)
_CLOSES = re.compile(
    r"</(?:think|thinking|thought|reasoning)>|\[/THINK]|<\|channel\|>final<\|message\|>", re.I
)
_OBJECT_START = re.compile(r'\{\s*["}]')
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]', re.S)

_WORDS: dict[str, VerdictWord] = {
    "true": "True",
    "false": "False",
    "unknown": "Unknown",
    "uncertain": "Unknown",
}
_WORD = "|".join(_WORDS)
_MARKUP = re.compile(r"\\(?:boxed|text\w*)|[*_`#$\"'“”{}\[\]\\]")
_STATED = re.compile(
    rf"""(?: (?: ^ | [.!] [ ] | ,[ ](?=so|hence|thus|therefore) )
            (?: (?:so|hence|thus|therefore) ,? [ ] )? (?: (?:the|my) [ ] )?
            (?: (?P<final>final[ ]) | correct[ ] )? (?: answer | verdict ) (?: [ ]is )?
            \s? [:=-]? \s? (?: \(? [A-C] [).] [ ] )?
          | ^ )
        (?P<word>{_WORD})
        (?= [ ]? (?: $ | [.!] | ,?[ ](?:because|since)\b ) )""",
    re.I | re.M | re.X,
)


class Unreadable(Exception):
    """A reply is not what was asked for. The message is worded to be handed back to the model."""


def split_reasoning(content: str) -> tuple[str, str]:
    """The answer and the reasoning in a reply. Reasoning that never closes leaves no answer."""
    if content.lstrip().startswith("{") and isinstance(_parsed(content), dict):
        return content.strip(), ""  # Any tag is inside a string, quoted from the question.
    end = max((tag.end() for tag in _CLOSES.finditer(content)), default=0)
    reasoning, answer = content[:end], content[end:]
    if opened := _OPENS.search(answer):
        reasoning, answer = reasoning + answer[opened.start() :], answer[: opened.start()]
    return answer.strip(), _OPENS.sub("", _CLOSES.sub("", reasoning)).strip()


def read_object(answer: str, shape: type[T]) -> T:
    """The last JSON object in the answer that has a field of `shape`.

    If that one is broken, an earlier draft does not stand in for it.
    """
    fields = {*shape.model_fields, *(f.alias for f in shape.model_fields.values() if f.alias)}
    candidates = list(_objects(answer))
    if not candidates:
        raise Unreadable("the reply holds no JSON object")
    for text in reversed(candidates):
        value = _parsed(text)
        if not isinstance(value, dict):
            raise Unreadable(f"the reply is not valid JSON: {value}")
        if fields & value.keys() or (not value and len(candidates) == 1):
            try:
                return shape.model_validate_json(encodable(json.dumps(value, ensure_ascii=False)))
            except ValidationError as error:
                raise Unreadable(_complaint(error)) from None
    raise Unreadable(f"the JSON object has none of the fields {', '.join(shape.model_fields)}")


def read_verdict(answer: str) -> VerdictWord:
    """The verdict that a free-text answer states last. One that is only mentioned never counts."""
    if (objects := list(_objects(answer))) and answer.rstrip("` \n").endswith(objects[-1]):
        value = _parsed(objects[-1])
        for name in ("verdict", "answer") if isinstance(value, dict) else ():
            if word := _WORDS.get(str(value.get(name)).lower()):
                return word
    lines = (" ".join(_MARKUP.sub("", line).split()) for line in answer.splitlines())
    text = "\n".join(line for line in lines if line)
    if stated := list(_STATED.finditer(text)):
        last = stated[-1]
        verdict = _WORDS[last["word"].lower()]
        later = re.findall(rf"\b(?:{_WORD})\b", text[last.end() :].lower())
        if last["final"] or all(_WORDS[word] == verdict for word in later):
            return verdict
    raise Unreadable(
        'the reply states no final verdict: end with a line "Answer: X", where X is one of'
        " True, False and Unknown"
    )


def _objects(text: str) -> Iterator[str]:
    """The outermost stretches in braces that begin like JSON objects, whole or cut short."""
    position = 0
    while start := _OBJECT_START.search(text, position):
        depth, position = 0, len(text)
        for token in _STRING_OR_BRACE.finditer(text, start.start()):
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if depth == 0:
                position = token.end()
                break
        yield text[start.start() : position]


def _parsed(text: str) -> Any:
    """The JSON value of a text, or the error that says why it has none."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        return error


def _complaint(error: ValidationError, most: int = 5) -> str:
    faults = [
        ": ".join(filter(None, (".".join(map(str, fault["loc"])), fault["msg"])))
        for fault in error.errors(include_url=False)[:most]
    ]
    return one_line("; ".join(faults).replace("Value error, ", ""), width=1000)
