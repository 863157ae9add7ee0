"""Unbalanced brackets. Every way to balance them is tried, and all must give the same formula."""

import json
from collections.abc import Iterator
from contextlib import suppress

from hexreason.logic.formula import And, Formula, Or
from hexreason.logic.parser import parse
from hexreason.logic.tokens import CONNECTIVES, RELATIONS, FormulaError, Lexeme, tokenize
from hexreason.logic.walk import children, free_variables, map_children

_MOST_UNMATCHED = 3
_MOST_WORK = 60_000
"""Candidates times tokens."""
_MOST_TOKENS = 400
_OPEN, _CLOSE = Lexeme("(", "(", 0), Lexeme(")", ")", 0)

_Tokens = tuple[Lexeme, ...]


def balance(text: str) -> tuple[Formula, str] | None:
    """The one formula that balancing can give, with what was done, or None."""
    try:
        tokens = tuple(_bare(token) for token in tokenize(text)[:-1])
    except FormulaError:
        return None
    unclosed = tokens.count(_OPEN) - tokens.count(_CLOSE)
    if not 0 < abs(unclosed) <= _MOST_UNMATCHED or len(tokens) > _MOST_TOKENS:
        return None
    candidates = {tokens}
    for _ in range(abs(unclosed)):
        edit = _with_one_more_closed if unclosed > 0 else _with_one_less_closed
        candidates = {edited for candidate in candidates for edited in edit(candidate)}
        if len(candidates) * len(tokens) > _MOST_WORK:
            return None
    readings: dict[Formula, tuple[int, bool]] = {}
    for candidate in candidates:
        with suppress(FormulaError):
            formula = _flat(parse(" ".join(token.text for token in candidate), free=True))
            flaws = (len(free_variables(formula)), _is_untidy(candidate))
            readings[formula] = min(flaws, readings.get(formula, flaws))
    best = [formula for formula, flaws in readings.items() if flaws == min(readings.values())]
    if len(best) != 1:
        return None
    count = f"{abs(unclosed)} bracket{'s' if abs(unclosed) > 1 else ''}"
    return best[0], f"closed {count} left open" if unclosed > 0 else f"dropped {count} too many"


def balance_as_read(text: str) -> Formula | None:
    """The usual reading where there are several.

    Going from the left, a bracket that closes nothing is dropped. Those left open close at the end.
    """
    kept: list[Lexeme] = []
    unclosed = dropped = 0
    with suppress(FormulaError):
        for token in map(_bare, tokenize(text.rstrip(". \n"))[:-1]):
            if token == _CLOSE and not unclosed:
                dropped += 1
                continue
            unclosed += (token == _OPEN) - (token == _CLOSE)
            kept.append(token)
        if unclosed + dropped <= _MOST_UNMATCHED:
            return parse(" ".join(token.text for token in kept) + ")" * unclosed, free=True)
    return None


def _bare(token: Lexeme) -> Lexeme:
    if token.kind == "quoted":
        return Lexeme(token.kind, json.dumps(token.text), 0)
    return Lexeme(token.kind, token.kind if token.kind in "()" else token.text, 0)


def _with_one_more_closed(tokens: _Tokens) -> Iterator[_Tokens]:
    for place in range(1, len(tokens) + 1):
        if place == len(tokens) or tokens[place].kind in CONNECTIVES:
            yield (*tokens[:place], _CLOSE, *tokens[place:])


def _with_one_less_closed(tokens: _Tokens) -> Iterator[_Tokens]:
    """Drop a closing bracket, or supply the opening one that a negation may have lost."""
    for place, token in enumerate(tokens):
        if token == _CLOSE:
            yield tokens[:place] + tokens[place + 1 :]
        elif token.kind == "¬":
            yield (*tokens[: place + 1], _OPEN, *tokens[place + 1 :])


def _is_untidy(tokens: _Tokens) -> bool:
    """Whether brackets group a lone atom, or a variable outlives the brackets that bind it."""
    opened: list[int] = []
    for place, token in enumerate(tokens):
        if token == _OPEN:
            opened.append(place)
        elif token == _CLOSE and opened:
            start = opened.pop()
            head = [t for t in tokens[max(start - 3, 0) : start] if t.kind != "."][-2:]
            if len(head) == 2 and head[0].kind in "∀∃":
                later = tokens[place + 1 :]
                if head[1] in later and later[later.index(head[1]) - 1].kind not in "∀∃":
                    return True
            elif not head or head[-1].kind not in ("name", "quoted"):
                inside = {t.kind for t in tokens[start + 1 : place]}
                if not inside & {*CONNECTIVES, *RELATIONS, *"¬∀∃+*/"}:
                    return True
    return False


def _flat(formula: Formula) -> Formula:
    formula = map_children(formula, _flat)
    if not isinstance(formula, (And, Or)):
        return formula
    kind = type(formula)
    return kind(tuple(p for q in formula.parts for p in (children(q) if type(q) is kind else (q,))))
