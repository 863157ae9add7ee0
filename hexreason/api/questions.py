"""A caller's text as a question."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from pydantic import ValidationError

from hexreason.english.sentences import split_premises, split_sentences
from hexreason.errors import InputError
from hexreason.files.text import check_length, tidy
from hexreason.records.question import Question
from hexreason.records.record import input_error

if TYPE_CHECKING:
    from hexreason.rulebooks.facts import CaseFacts
    from hexreason.rulebooks.rulebook import Rulebook

AnyPremises: TypeAlias = str | Iterable[str] | Mapping[str, Any]


def sentences_of(text: str, what: str) -> list[str]:
    return split_sentences(_checked(text, what))


def premises_with_facts(
    premises: AnyPremises, facts: "CaseFacts | None" = None, book: "Rulebook | None" = None
) -> list[str]:
    """Each premise may be a sentence, several, or a formula. A dict of them is taken as facts."""
    if isinstance(premises, Mapping):
        return [*_stated(premises, book), *_stated(facts, book)]
    if not isinstance(premises, Iterable):
        raise InputError(f"the premises must be text or a list, not {type(premises).__name__}")
    texts = [premises] if isinstance(premises, str) else premises
    return [*split_premises(_checked(text, "a premise") for text in texts), *_stated(facts, book)]


def _stated(facts: "CaseFacts | None", book: "Rulebook | None") -> list[str]:
    if facts is None or facts == {}:
        return []
    from hexreason.rulebooks.facts import premises_of

    return premises_of(facts, book)


def question_of(
    statement: str,
    premises: AnyPremises,
    accept: str | Iterable[str] = (),
    facts: "CaseFacts | None" = None,
    book: "Rulebook | None" = None,
) -> Question:
    sentences = tuple(premises_with_facts(premises, facts, book))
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
