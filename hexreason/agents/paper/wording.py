"""The pieces from which questions to the model are put together."""

from collections.abc import Iterable

from hexreason.logic.verdict import Logic

FORWARD = (
    "Apply rules only from condition to consequence: no contraposition, no reasoning by cases."
)


def one_line(text: str) -> str:
    """A sentence that cannot pass for several lines of the prompt."""
    return " ".join(text.split())


def numbered(premises: Iterable[str]) -> str:
    lines = [f"{number}. {text}" for number, text in enumerate(premises, start=1)]
    return "\n".join(["Premises:", *(lines or ["(none)"])])


def conventions(logic: Logic, existential_import: bool, subject: str) -> str:
    """The rules of the configured logic that a model would not take for granted."""
    if existential_import:
        emptiness = f"Take it that {subject} is not empty, unless the premises say that it is."
    else:
        emptiness = 'A class may be empty, and "all" and "no" are true of an empty class.'
    return "\n".join(filter(None, (FORWARD * (logic == "forward"), emptiness * bool(subject))))


def sections(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
