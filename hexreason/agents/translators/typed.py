"""A formula that a person typed, read strictly."""

from hexreason.logic.parser import parse
from hexreason.logic.tokens import FormulaError
from hexreason.records.translation import Sentence


def typed_sentence(text: str, formula: str) -> Sentence:
    """The sentence `text`, which stands for `formula` or is that formula itself."""
    try:
        return Sentence(text=text, formula=parse(formula))
    except FormulaError as error:
        written = None if formula == text else formula
        return Sentence(text=text, problem=error.reason, at=error.at, written=written)
