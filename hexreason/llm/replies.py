"""Reads what a model wrote. Its reasoning is set aside, and never searched for an answer."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from hexreason.llm.rejection import excerpt
from hexreason.llm.request import encodable
from hexreason.llm.usage import Message

T = TypeVar("T", bound=BaseModel)
VerdictWord = Literal["True", "False", "Unknown"]

_OPENS = re.compile(r"<(?:think|thinking|thought|reasoning)>|\[THINK]|<\|channel\|>analysis", re.I)
_CLOSES = re.compile(
    r"</(?:think|thinking|thought|reasoning)>|\[/THINK]|<\|channel\|>final<\|message\|>", re.I
)
# What chat templates put between the last message and the reply.
_NEXT_TURN = re.compile(
    r"(?:\s*+(?:<[|｜](?!channel)[^<>]{1,40}>|</?(?:s|\w{1,9}_of_turn)>|\[/INST])"
    r"(?:assistant|model)?)*"
)
_OBJECT_START = re.compile(r'\{\s*["}]')
_VERDICT_FIELD = re.compile(r'"(?:verdict|answer)"\s*:', re.I)
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]', re.S)

_WORDS: dict[str, VerdictWord] = {
    "true": "True",
    "false": "False",
    "unknown": "Unknown",
    "uncertain": "Unknown",
}
_WORD = "|".join(_WORDS)
_MARKUP = re.compile(r"\\(?:boxed|text\w*)|[*_`#$\"'“”’{}\[\]\\]")
_LABEL = r"""(?: ^ (?:-[ ])? | [.!][ ] | ,[ ](?=so|hence|thus|therefore) )   # a clause begins
    (?: (?:so|hence|thus|therefore) ,?[ ] )? (?: (?:the|my)[ ] )?
    (?: (?P<final>final[ ]) | correct[ ] )? (?:answer|verdict) (?: [ ]is\b [ ]?:? | [ ]?[:=\n] )"""
_VERDICT = rf"""\s? (?: \(? [A-C] [).][ ] )? (?P<word>{_WORD})
    (?= [ ]? (?: $ | [.!] ) | [,;]?[ ] (?: because\b | since\b | [-–—(] (?![ ]?or\b) ) )"""
_LABELS = re.compile(_LABEL, re.I | re.A | re.M | re.X)
_VERDICTS = re.compile(_VERDICT, re.I | re.A | re.M | re.X)
_MENTIONS = re.compile(
    rf"(\b(?:not|cannot|cant|isnt|neither|nor|never)(?: be)? )?\b({_WORD})\b", re.I | re.A
)


class UnreadableReply(Exception):
    """A reply is not what was asked for. The message is worded to be handed back to the model."""


def without_echo(content: str, messages: Sequence[Message]) -> str:
    """The reply of a model that first repeats its whole prompt, as `ChatHuggingFace` does."""
    asked = [message.content.strip() for message in messages if message.role != "assistant"]
    # A lone message may simply be quoted, unless the marks of a chat template come first.
    if len(asked) == 1 and not content.startswith(("<|", "<｜", "<s>", "<bos>", "[INST]")):
        return content
    rest = content
    for text in filter(None, asked):
        _, found, rest = rest.partition(text)
        if not found:
            return content
    return _NEXT_TURN.sub("", rest, count=1)


def split_reasoning(content: str) -> tuple[str, str]:
    """The answer and the reasoning in a reply. Reasoning that never closes leaves no answer."""
    # A tag inside a JSON string is quoted from the question, and is blanked out for the search.
    pieces, position = [], 0
    for text in _objects(content):
        if (_OPENS.search(text) or _CLOSES.search(text)) and isinstance(_parsed(text), dict):
            found = content.index(text, position)
            pieces += [content[position:found], " " * len(text)]
            position = found + len(text)
    blanked = "".join([*pieces, content[position:]])
    start = max((tag.end() for tag in _CLOSES.finditer(blanked)), default=0)
    end = opened.start() if (opened := _OPENS.search(blanked, start)) else len(content)
    reasoning = _OPENS.sub("", _CLOSES.sub("", content[:start] + content[end:]))
    return content[start:end].strip(), reasoning.strip()


def read_object(answer: str, shape: type[T]) -> T:
    """The last JSON object in the answer that has a field of `shape`.

    If that one is broken, an earlier draft does not stand in for it.
    """
    fields = {*shape.model_fields, *(f.alias for f in shape.model_fields.values() if f.alias)}
    candidates = list(_objects(answer))
    if not candidates:
        raise UnreadableReply("the reply holds no JSON object")
    for text in reversed(candidates):
        value = _parsed(text)
        if not isinstance(value, dict):
            if text is candidates[0] or any(f'"{field}"' in text for field in fields):
                raise UnreadableReply(f"the reply is not valid JSON: {value}")
        elif fields & value.keys() or (not value and len(candidates) == 1):
            try:
                return shape.model_validate_json(encodable(json.dumps(value, ensure_ascii=False)))
            except ValidationError as error:
                raise UnreadableReply(_complaint(error)) from None
    raise UnreadableReply(f"the JSON object has none of the fields {', '.join(shape.model_fields)}")


def read_verdict(answer: str) -> VerdictWord:
    """The verdict that a free-text answer states last. One that is only mentioned never counts."""
    bare = answer.rstrip("` \n")
    if (objects := list(_objects(bare))) and bare.endswith(objects[-1]):
        value = _parsed(objects[-1])
        if not objects[-1].endswith("}") and _VERDICT_FIELD.search(objects[-1]):
            raise UnreadableReply(f"the reply is not valid JSON: {value}")
        for name in ("verdict", "answer") if isinstance(value, dict) else ():
            if word := _WORDS.get(str(value.get(name)).lower()):
                return word
    lines = (" ".join(_MARKUP.sub("", line).split()) for line in answer.splitlines())
    text = "\n".join(line for line in lines if line)
    verdict = _labelled_verdict(text) if _LABELS.search(text) else _bare_verdict(text)
    if verdict is None:
        raise UnreadableReply(
            'the reply states no final verdict: end with a line "Answer: X", where X is one of'
            " True, False and Unknown"
        )
    return verdict


def _labelled_verdict(text: str) -> VerdictWord | None:
    """The verdict after the last "Answer:" or the like, unless it is then taken back."""
    *_, label = _LABELS.finditer(text)
    if not (stated := _VERDICTS.match(text, label.end())):
        return None
    verdict = _WORDS[stated["word"].lower()]
    return verdict if label["final"] or _asserted(text[stated.end() :]) <= {verdict} else None


def _bare_verdict(text: str) -> VerdictWord | None:
    """A verdict that is the first or last line's own sentence, with no other in the running."""
    lines = text.splitlines() or [""]
    if len(lines) > 1 and all(_VERDICTS.match(line) for line in lines[-2:]):
        return None  # A list of the options.
    if stated := _VERDICTS.fullmatch(lines[-1].rstrip(".!")):
        return _WORDS[stated["word"].lower()]
    if (stated := _VERDICTS.match(text)) and len(_asserted(text)) == 1:
        return _WORDS[stated["word"].lower()]
    return None


def _asserted(text: str) -> set[VerdictWord]:
    """The verdicts that a text names without denying them."""
    return {_WORDS[word.lower()] for denied, word in _MENTIONS.findall(text) if not denied}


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
        return json.loads(text, strict=False, object_pairs_hook=_unambiguous)
    except (ValueError, RecursionError) as error:
        return error


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    for name, value in pairs:
        if fields[name] is not value and fields[name] != value:
            raise ValueError(f"{name!r} is given twice, with different values")
    return fields


def _complaint(error: ValidationError, most: int = 5) -> str:
    faults = [
        ": ".join(filter(None, (".".join(map(str, fault["loc"])), fault["msg"])))
        for fault in error.errors(include_url=False)[:most]
    ]
    return excerpt("; ".join(faults).replace("Value error, ", ""), width=1000)
