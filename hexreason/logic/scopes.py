"""Looking ahead in a formula's text: where a bracket closes, and where a variable is used."""

from bisect import bisect
from collections.abc import Sequence

from hexreason.logic.tokens import (
    CONNECTIVES,
    QUANTIFIERS,
    RELATIONS,
    Lexeme,
    follows_term,
    is_minus,
    is_wedge,
)


class Lookahead:
    """One pass over the tokens, so that no question about them takes another."""

    def __init__(self, tokens: Sequence[Lexeme]) -> None:
        self._tokens, self._end = tokens, len(tokens) - 1
        self._closes: dict[int, int] = {}
        self._enclosing = [-1]
        self._connectives: dict[int, list[int]] = {}
        self._uses: dict[str, list[tuple[int, bool]]] = {}
        """Where each name is bound (True) or stands as a term."""
        opened = [(-1, False)]  # each open bracket, and whether it is among arguments
        binding = False
        for place in range(self._end):
            before, token = tokens[place - 1], tokens[place]
            if token.kind in ("(", "{"):
                applied = before.kind in ("name", "quoted") and not binding
                opened.append((place, applied or token.kind == "{" or opened[-1][1]))
            elif token.kind in (")", "}") and len(opened) > 1:
                self._closes[opened.pop()[0]] = place
            elif token.kind in CONNECTIVES or (before.kind == ")" and is_wedge(token)):
                self._connectives.setdefault(opened[-1][0], []).append(place)
            self._enclosing.append(opened[-1][0])
            binding = before.kind in QUANTIFIERS or (binding and "," in (before.kind, token.kind))
            if token.kind == "name" and (binding or self._is_term(place, opened[-1][1])):
                self._uses.setdefault(token.text, []).append((place, binding))

    def _is_term(self, place: int, among_arguments: bool) -> bool:
        earlier, before, after = (self._tokens[place + step] for step in (-2, -1, 1))
        operand = before.kind in RELATIONS or before.kind in ("+", "*", "/", "−")
        if is_minus(before) and (place < 3 or self._tokens[place - 3].kind not in QUANTIFIERS):
            operand |= earlier.kind not in (*CONNECTIVES, "(", "¬", ".", "end")
        return after.kind != "(" and (among_arguments or operand or follows_term(after))

    def groups_term(self, place: int) -> bool:
        """Whether the bracket that opens here holds a term, as in `(a + b) * c > 3`."""
        return place in self._closes and follows_term(self._tokens[self._closes[place] + 1])

    def used_later(self, name: str, start: int) -> bool:
        """Whether `name` is a term past the next connective in these brackets, not bound anew."""
        bracket = self._enclosing[start]
        connectives, uses = self._connectives.get(bracket, []), self._uses.get(name, [])
        if (first := bisect(connectives, start - 1)) == len(connectives):
            return False
        if (use := bisect(uses, (connectives[first], True))) == len(uses):
            return False
        place, binding = uses[use]
        return not binding and place < self._closes.get(bracket, self._end)
