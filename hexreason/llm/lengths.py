"""What a server's token counts say about a prompt that it cut, or a limit that it ignored."""

import re

from hexreason.llm.budget import CHARACTERS_A_TOKEN
from hexreason.llm.request import Completion, ModelRequest

# Tokenizers split at least where letters, digits and signs meet, so this seldom overcounts.
_PIECE = re.compile(r"[^\W\d_]+|\d+|[^\w\s]+")
_CONTEXT_SIZES = tuple(2**power for power in range(9, 18))


def length_warnings(request: ModelRequest, completion: Completion) -> tuple[str, ...]:
    warnings = []
    prompt = "\n".join(message.content for message in request.messages)
    if was_cut(prompt, completion.prompt_tokens):
        warnings.append(
            f"the server counted only {completion.prompt_tokens:,} tokens in a prompt of"
            f" {len(prompt):,} characters, so it has probably cut it: raise its context size"
        )
    if completion.completion_tokens > request.max_tokens + 1:
        warnings.append(
            f"the server wrote {completion.completion_tokens:,} tokens, past the limit of"
            f" {request.max_tokens:,}"
        )
    return tuple(warnings)


def was_cut(prompt: str, counted: int) -> bool:
    """Whether a count is too low for any tokenizer, or is low and just fills a usual context."""
    if not counted:
        return False
    if counted < 0.9 * min(len(prompt.split()), len(prompt) / 5):
        return True
    fills_a_context = any(abs(counted - size) <= 8 for size in _CONTEXT_SIZES)
    expected = min(len(_PIECE.findall(prompt)), 0.95 * len(prompt) / CHARACTERS_A_TOKEN)
    return fills_a_context and counted < expected
