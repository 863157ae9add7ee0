"""The pieces from which questions to the model are put together."""

from collections.abc import Iterable

from hexreason.records.config import Config

FORWARD = (
    "Apply rules only from condition to consequence: no contraposition, no reasoning by cases."
)
CONVENTIONS = {
    "modals": 'Here "can", "will" and the like are loose ways to say that something is so.',
    "exclusive-or": 'Here "either A or B" means exactly one of them, unless it says "or both".',
    "classes": "Here a named individual is in the class that the rules about it range over.",
}


def one_line(text: str) -> str:
    """A sentence that cannot pass for several lines of the prompt."""
    return " ".join(text.split())


def denial(statement: str) -> str:
    return f"It is not the case that: {statement}"


def numbered(premises: Iterable[str]) -> str:
    lines = [f"{number}. {text}" for number, text in enumerate(premises, start=1)]
    return "\n".join(["Premises:", *(lines or ["(none)"])])


def conventions(config: Config, subject: str) -> str:
    """The configured logic and conventions, which a model would not take for granted."""
    if config.existential_import:
        emptiness = f"Take it that {subject} is not empty, unless the premises say that it is."
    else:
        emptiness = 'A class may be empty, and "all" and "no" are true of an empty class.'
    lines = [FORWARD * (config.logic == "forward"), emptiness * bool(subject)]
    return "\n".join(filter(None, (*lines, *(CONVENTIONS[name] for name in config.assume))))


def sections(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
