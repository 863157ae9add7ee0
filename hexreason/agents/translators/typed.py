"""A formula that a person typed, read strictly."""

import re
from collections.abc import Iterable

from hexreason.logic.parser import parse
from hexreason.logic.tokens import FormulaError
from hexreason.records.translation import Sentence

_CODE = re.compile(r"""(?<![\w"'])[u-z]\d+(?![\w"'(])""")


def with_codes_quoted(formula: str, texts: Iterable[str]) -> str:
    """A code such as w100 looks like a variable, but is a name if a text has W100 or "w100"."""
    if not (codes := set(_CODE.findall(formula))):
        return formula
    said = " ".join(texts)
    for code in codes:
        bound = re.search(
            rf"(?:[∀∃]|\b(?:all|forall|exists?|some) )(?:\w+[, ]+)* *{code}\b", formula
        )
        if not bound and re.search(rf'\b{code.upper()}\b|"{code}"', said):
            formula = re.sub(rf"""(?<![\w"']){code}(?![\w"'(])""", f'"{code}"', formula)
    return formula


def typed_sentence(text: str, formula: str) -> Sentence:
    """The sentence `text`, which stands for `formula` or is that formula itself."""
    try:
        return Sentence(text=text, formula=parse(formula))
    except FormulaError as error:
        written = None if formula == text else formula
        return Sentence(text=text, problem=error.reason, at=error.at, written=written)
