"""The duties that a question's premises break. A duty is never a premise itself."""

import time
from collections.abc import Iterator, Sequence

from hexreason.logic.formula import TRUE, And, Const, ForAll, Formula, Var
from hexreason.logic.verdict import Status, Verdict
from hexreason.logic.walk import constants, substitute
from hexreason.records.translation import Sentence, Translation
from hexreason.rulebooks.examiner import RuleExaminer
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.symbols import RuleSymbol, symbols_of

_MOST_INSTANCES = 8
"""For more names than this, a duty is left as a general claim."""


class Duties:
    def __init__(self, book: Rulebook, examiner: RuleExaminer, seconds: float) -> None:
        self._book, self._examiner, self._seconds = book, examiner, seconds
        self._duties = {place: rule.duty for place, rule in enumerate(book.rules) if rule.duty}

    def broken(self, translation: Translation) -> tuple[str, ...]:
        """The sentences whose duty is refuted by the premises, with the rules and declarations."""
        facts = [s.formula for s in translation.premises[len(self._book.sentences) :] if s.formula]
        if not (self._duties and facts):
            return ()
        names = dict.fromkeys(name for fact in facts for name in constants(fact))
        things = [Const(name) for name in names if not self._book.types.declared(Const(name))]
        claims = {place: _about(self._duties[place], things) for place in self._touched(facts)}
        found = self._refuted(translation, [*claims.items()], time.monotonic() + self._seconds)
        return tuple(dict.fromkeys(self._book.rules[place].sentence.text for place in found))

    def _touched(self, facts: Sequence[Formula]) -> list[int]:
        """The duties that share a symbol with a fact, or with a rule that does."""
        book, users = self._book, self._book.symbols.users
        stated = {symbol for fact in facts for symbol in symbols_of(fact)}
        rules = {place for symbol in stated for place in users.get(symbol, ())}
        near = stated.union(*(symbols_of(book.formulas[place]) for place in rules))
        near.update(RuleSymbol("predicate", *closed) for closed in book.closed)
        return [p for p, duty in self._duties.items() if not near.isdisjoint(symbols_of(duty))]

    def _refuted(
        self, translation: Translation, claims: Sequence[tuple[int, Formula]], deadline: float
    ) -> Iterator[int]:
        """All are tried at once, since mostly none is broken."""
        if not claims:
            return
        statement = Sentence(text="", formula=And((TRUE, *(claim for _, claim in claims))))
        asked = translation.model_copy(update={"statement": statement})
        finding = self._examiner.examine(asked, deadline - time.monotonic())
        if finding.verdict is not Verdict.FALSE:
            return
        if len(claims) > 1:
            half = len(claims) // 2
            yield from self._refuted(translation, claims[:half], deadline)
            yield from self._refuted(translation, claims[half:], deadline)
        elif finding.status is Status.PROVED:
            yield claims[0][0]


def _about(duty: Formula, things: Sequence[Const]) -> Formula:
    """A duty of the named things, so that none is broken by a mere date such as `today`."""
    if isinstance(duty, ForAll) and 0 < len(things) <= _MOST_INSTANCES:
        return And((TRUE, *(substitute(duty.body, {Var(duty.var): thing}) for thing in things)))
    return duty
