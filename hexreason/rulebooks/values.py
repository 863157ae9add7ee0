"""Statements that ask "how much" or "which". Once the value is found, they are proved as usual."""

import re
from collections.abc import Callable

from hexreason.logic.forced import SOUGHT
from hexreason.logic.formula import (
    Apply,
    Arithmetic,
    Atom,
    Equal,
    Formula,
    Listed,
    Number,
    Term,
)
from hexreason.logic.printer import show_term
from hexreason.logic.walk import substitute
from hexreason.records.translation import Sentence, Translation
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.symbols import RuleSymbol

_STAND_IN = 97
_ASKING = {
    re.compile(
        r"(?i)how (?:many|much) (.+?) (does|do|did|can|may|must|will) (.+)\?"
    ): r"\2 \3 {} \1?",
    re.compile(r"(?i)how much (does|do|did|can|may|must|will) (.+)\?"): r"\1 \2 ${}?",
}


def as_asked(sentence: Sentence, book: Rulebook) -> Sentence:
    """An attribute that stands alone, such as `fee(c1)`, asks for its value."""
    formula, users = sentence.formula, book.symbols.users
    if isinstance(formula, Atom):
        name, arity = formula.name, len(formula.args)
        known = RuleSymbol("function", name, arity) in users
        if known and RuleSymbol("predicate", name, arity) not in users:
            return sentence.model_copy(update={"formula": Equal(Apply(name, formula.args), SOUGHT)})
    return sentence


def asked_in_english(text: str, read: Callable[[str], Formula | None]) -> Formula | None:
    """ "How many days does Dana get?" is read as "Does Dana get 97 days?", less the number."""
    for pattern, restated in _ASKING.items():
        if found := pattern.fullmatch(text):
            match read(found.expand(restated.format(_STAND_IN))):
                case Equal(Apply() as term, Number(value)) if value == _STAND_IN:
                    return Equal(term, SOUGHT)
    return None


def with_value(translation: Translation, value: Term) -> Translation:
    statement = translation.statement
    assert statement.formula is not None
    formula, *readings = (
        substitute(each, {SOUGHT: value}) for each in (statement.formula, *statement.readings)
    )
    statement = statement.model_copy(update={"formula": formula, "readings": tuple(readings)})
    return translation.model_copy(update={"statement": statement, "value": _plain(value)})


def _plain(value: Term) -> int | float | str:
    match value:
        case Number(number):
            return int(number) if number == int(number) else float(number)
        case Arithmetic("/", (Number(top), Number(bottom))):
            return float(top / bottom)
        case Listed(text):
            return text
    return show_term(value)
