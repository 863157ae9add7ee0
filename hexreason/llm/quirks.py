"""What servers say, and what they mean by it. A new quirk is a new entry in a table here."""

import re
from collections.abc import Container
from enum import Enum, auto
from typing import Literal, NamedTuple

Ending = Literal["stop", "length", "filter"]

_FINISH_REASONS: dict[Ending, str] = {
    "stop": "stop eos eos_token stop_sequence end end_turn endoftext complete completed finish",
    "length": "length max_tokens max_output_tokens model_length model_context_window_exceeded",
    "filter": "content_filter content_filtered refusal safety recitation blocklist"
    " prohibited_content sensitive guardrail_intervened",
}
ENDINGS = {word: ending for ending, words in _FINISH_REASONS.items() for word in words.split()}
"""Any other reason, such as DeepSeek's `insufficient_system_resource`, is an interruption."""


class Blame(Enum):
    """What a rejection is due to, which decides what happens next."""

    PASSING = auto()  # The server is busy or unwell: wait and try again.
    PROMPT = auto()  # This prompt is too long or not allowed: a failed call.
    LIMIT_TOO_HIGH = auto()  # The model has no room for the token limit: halve it.
    LIMIT_REACHED = auto()  # The reply ran into the token limit.
    WORDING = auto()  # The server dislikes a field: try a plainer dialect.
    SETUP = auto()  # The address, key or model is wrong: stop the run.


class Symptom(NamedTuple):
    blame: Blame
    statuses: Container[int]
    patterns: tuple[str, ...] = ()
    """The message must hold all of these."""


FORMAT_WORDS = r"response.?format|json.?(schema|object|mode)|grammar|guided|structured"
LIMIT_FIELD = r"max_(?:completion_)?tokens"
_REPLY_SIZE = rf"{LIMIT_FIELD}|max_new_tokens|in the completion|output tokens"
_TOO_LARGE = r"too large|at most|less than|greater than|valid range|exceed|must be <="
_TOO_LONG = r"context.?(length|size|window)|too long|maximum.{0,20}(length|tokens)|too many tokens"
_NOT_ALLOWED = r"content.?(filter|policy|management)|content exists risk|invalid_prompt"
_NO_ACCOUNT = r"insufficient.(quota|balance)|api.?key|model.{0,60}not.(exist|found)"
_BAD_REQUEST = (400, 413, 422, 501)

SYMPTOMS = (
    Symptom(Blame.SETUP, (429,), ("insufficient_quota",)),  # OpenAI
    Symptom(Blame.PROMPT, (403,), (f"flagged|moderation|guardrail|{_NOT_ALLOWED}",)),  # OpenRouter
    Symptom(Blame.LIMIT_REACHED, (400,), ("output limit was reached",)),  # OpenAI, when reasoning
    Symptom(Blame.LIMIT_TOO_HIGH, _BAD_REQUEST, (_REPLY_SIZE, f"{_TOO_LARGE}|{_TOO_LONG}")),
    Symptom(Blame.PROMPT, (413,)),
    Symptom(Blame.PROMPT, _BAD_REQUEST, (f"{_TOO_LONG}|{_NOT_ALLOWED}",)),
    Symptom(Blame.WORDING, _BAD_REQUEST, (FORMAT_WORDS,)),
    Symptom(Blame.SETUP, _BAD_REQUEST, (_NO_ACCOUNT,)),
    Symptom(Blame.WORDING, _BAD_REQUEST),
    Symptom(Blame.PASSING, (408, 409, 425, 429, *range(500, 600))),
)
"""The first that fits counts. With none, the setup is wrong."""

OPTIONAL_PARTS = {
    "takes_temperature": r"temperature",
    "takes_seed": r"\bseed\b",
    "takes_system_role": r"system.{0,20}(role|support)|role.{0,40}system|must alternate",
}
"""A dialect's switches, each with the words in which a server rejects that part of a request."""

SETUP_HINTS = {
    401: "check OPENAI_API_KEY",
    403: "check OPENAI_API_KEY",
    404: "check the model's name, and that the address ends as it should, usually in /v1",
}


def says(text: str, *patterns: str) -> bool:
    return all(re.search(pattern, text, re.I) for pattern in patterns)
