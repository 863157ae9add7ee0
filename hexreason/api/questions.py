"""A caller's text as a question."""

from collections.abc import Iterable

from pydantic import ValidationError

from hexreason.english.sentences import split_premises, split_sentences
from hexreason.errors import InputError
from hexreason.files.text import check_length, tidy
from hexreason.records.question import Question
from hexreason.records.record import input_error


def sentences_of(text: str, what: str) -> list[str]:
    return split_sentences(_checked(text, what))


def question_of(
    statement: str, premises: str | Iterable[str], accept: str | Iterable[str] = ()
) -> Question:
    """Each premise may be a sentence, several, or a formula."""
    if not isinstance(premises, Iterable):
        raise InputError(f"the premises must be text or a list, not {type(premises).__name__}")
    texts = [premises] if isinstance(premises, str) else premises
    sentences = tuple(split_premises(_checked(text, "a premise") for text in texts))
    try:
        return Question(
            accepted=(accept,) if isinstance(accept, str) else tuple(accept),
            premises=sentences,
            statement=" ".join(_checked(statement, "the statement").split()),
        )
    except ValidationError as error:
        raise input_error(error) from None


def _checked(text: str, what: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{what} must be text, not {type(text).__name__}")
    check_length(text, what)
    return tidy(text.encode(errors="replace").decode())
