"""The checks of a rulebook that need the prover."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, product

from hexreason.assumptions.names import distinctions
from hexreason.explain.wording import numbered
from hexreason.logic.domain import is_numeric
from hexreason.logic.formula import (
    FALSE,
    TRUE,
    Apply,
    Atom,
    Const,
    Equal,
    Formula,
    Not,
    Term,
    Var,
    conjoin,
    for_some,
)
from hexreason.logic.printer import show
from hexreason.logic.prover import prover
from hexreason.logic.relevance import Relevance
from hexreason.logic.verdict import Logic
from hexreason.logic.walk import predicate, signed_atoms, substitute
from hexreason.rulebooks.dependencies import Conclusion, Dependencies, conclusions
from hexreason.rulebooks.faults import Fault, Kind
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.sections import Sections
from hexreason.rulebooks.symbols import symbols_of

_CLASS = ("{0} is a ", "{0} is an ")


class Prober:
    def __init__(self, book: Rulebook, logic: Logic, timeout: float) -> None:
        self._book, self._logic, self._timeout = book, logic, timeout
        self._sections = Sections(book.formulas, timeout)
        self._dependencies = Dependencies(book.formulas)
        self._undecided: list[int] = []
        self._aside: set[int] = set()

    @cached_property
    def _forwards(self) -> Relevance:
        return Relevance(self._book.formulas, "forward")

    def faults(self) -> Iterator[Fault]:
        yield from self.clashes()
        yield from self._redundant()
        if undecided := tuple(dict.fromkeys(self._undecided)):
            message = f"not every check of {_rules(undecided)} ended in {self._timeout:g} s"
            yield Fault("undecided", message, undecided)

    def clashes(self) -> Iterator[Fault]:
        """The faults that can make an answer wrong. Each rule is faulted, and never a type."""
        aside, rules = self._aside, range(len(self._book.rules))
        while (clash := self._support(FALSE, aside, None, self._logic)) is not None:
            what = "cannot all hold" if len(clash) > 1 else "cannot hold"
            yield Fault("contradiction", f"{_rules(clash)} {what}", clash)
            aside.add(max(place for place in clash if place in rules))
        # Anything follows from a contradiction, so one rule of each is left out from here on.
        while (clash := self._support(FALSE, aside, None)) is not None:
            aside.add(max(place for place in clash if place in rules))
        parts = {
            place: list(conclusions(formula))
            for place, formula in enumerate(self._book.formulas)
            if place in rules and place not in aside and formula != TRUE
        }
        for fault in reversed(list(self._idle(parts, aside))):
            yield fault
            # Whatever follows from a rule that cannot apply would only repeat this fault.
            aside.add(fault.rules[0])
            del parts[fault.rules[0]]
        yield from self._overlaps(parts, aside)

    def _idle(self, parts: dict[int, list[Conclusion]], aside: set[int]) -> Iterator[Fault]:
        """Rules whose condition is impossible, or is made so by the rule's own result."""
        without = set(aside)
        for place in reversed(parts):
            cases = dict.fromkeys(_some(c.variables, c.conditions) for c in parts[place])
            if (needed := self._impossible(cases, without, place)) is None:
                continue
            without.add(place)
            if (others := self._impossible(cases, without, place)) is not None:
                why = f"given {_rules(others)}" if others else "as it is written"
                message = f"the condition of rule {place + 1} can never be met, {why}"
                yield Fault("never-fires", message, (place, *others))
            else:
                others = tuple(other for other in needed if other != place)
                rival = _rules(others) if others else "itself"
                message = f"in every case to which rule {place + 1} applies, it contradicts {rival}"
                yield Fault("conflict", message, (place, *others))

    def _impossible(
        self, cases: Iterable[Formula], without: Collection[int], about: int
    ) -> tuple[int, ...] | None:
        """The rules that rule out every one of the cases, or None if one is possible."""
        causes: set[int] = set()
        for case in cases:
            if case == TRUE or (cause := self._support(Not(case), without, about)) is None:
                return None
            causes.update(cause)
        return tuple(sorted(causes))

    def _overlaps(self, parts: dict[int, list[Conclusion]], aside: set[int]) -> Iterator[Fault]:
        """Rules with opposite results for one case. Logic would only deny that the case exists."""
        results: dict[tuple[str, int], dict[object, list[tuple[int, Conclusion]]]] = {}
        for place, conclusion in ((p, c) for p, found in parts.items() for c in found):
            if (stated := _stated(conclusion.result)) and conclusion.conditions:
                name, args, value = stated
                if self._book.wordings.get(f"{name}/1", ("",))[0].startswith(_CLASS):
                    continue  # "No contractor is an employee" is meant to keep classes apart
                rivals = results.setdefault((name, len(args)), {})
                rivals.setdefault(value, []).append((place, conclusion))
        reported = set()
        for rivals in results.values():
            pairs = (pair for two in combinations(rivals.values(), 2) for pair in product(*two))
            for one, other in pairs:
                (first, a), (second, b) = sorted((one, other), key=lambda entry: entry[0])
                if first == second or (first, second) in reported:
                    continue
                waiting = len(self._undecided)
                apart = self._support(Not(_overlap(a, b)), {*aside, first, second}, first)
                if apart is None and len(self._undecided) == waiting:
                    reported.add((first, second))
                    message = (
                        f"{_rules((first, second))} can apply to the same case, and then give both"
                        f" {show(a.result)} and {show(b.result)}"
                    )
                    kind: Kind = "conflict" if self._related(a, b) else "overlap"
                    yield Fault(kind, message, (first, second))

    def _related(self, a: Conclusion, b: Conclusion) -> bool:
        """Whether two conditions share a term, or one has a predicate that leads to the other."""
        first, second = (conjoin(conclusion.conditions) for conclusion in (a, b))
        one, other = ({(predicate(x), s) for x, s in signed_atoms(c)} for c in (first, second))
        behind = self._dependencies.behind
        shared = set(symbols_of(first)) & set(symbols_of(second))
        return bool(shared or one & behind(other) or other & behind(one))

    def _redundant(self) -> list[Fault]:
        """Later rules go first, so that all of those reported can be removed together."""
        faults, removed, count = [], set(self._aside), len(self._book.rules)
        places = [p for p in range(count) if p not in removed and self._book.formulas[p] != TRUE]
        for place in reversed(places):
            removed.add(place)
            others = self._support(self._book.formulas[place], removed, place, self._logic)
            if others is None or (others and min(others) >= count):  # a type may restate its rule
                removed.remove(place)
            else:
                why = f"follows from {_rules(others)}" if others else "is true whatever the facts"
                faults.append(Fault("redundant", f"rule {place + 1} {why}", (place, *others)))
        return faults[::-1]

    def _support(
        self,
        goal: Formula,
        without: Collection[int],
        about: int | None,
        logic: Logic = "classical",
    ) -> tuple[int, ...] | None:
        """Fewest rules that prove the goal, or None. `about` is noted if time runs out."""
        places = self._sections.rules_for(goal, without)
        if logic == "forward":
            # What does not follow classically does not follow forwards, and that is quicker to see.
            if self._support(goal, without, about) is None:
                return None
            places = self._forwards.rules_for([], [goal], without)
        premises = [self._book.formulas[place] for place in places]
        if self._book.distinct_names:
            different = distinctions([*premises, goal], self._book.name_wordings)
            premises += [a.formula for a in different if a.formula is not None]
        with prover(premises, [goal], logic=logic, timeout=self._timeout) as session:
            if (proved := session.proves(goal)) is None:
                self._undecided += places if about is None else [about]
            if not proved:
                return None
            return tuple(places[i] for i in session.support(goal).premises if i < len(places))


def _rules(places: Sequence[int]) -> str:
    return numbered("rule", [place + 1 for place in places])


def _some(variables: Sequence[str], conditions: Sequence[Formula]) -> Formula:
    return for_some(variables if conditions else (), conjoin(conditions))


def _stated(result: Formula) -> tuple[str, tuple[Term, ...], object] | None:
    """What a result is about, and the truth or the amount that it gives."""
    match result:
        case Atom(name, args):
            return name, args, True
        case Not(Atom(name, args)):
            return name, args, False
        case Equal(Apply(name, args), amount) if is_numeric(amount):
            return f"{name}()", args, amount
    return None


def _overlap(a: Conclusion, b: Conclusion) -> Formula:
    """That some case meets both conditions, with both results about the same things."""
    renamed: dict[Term, Term] = {Var(name): Var(f"{name}'") for name in b.variables}
    one, other = _stated(a.result), _stated(substitute(b.result, renamed))
    assert one is not None and other is not None
    pairs = list(zip(one[1], other[1], strict=True))
    if any(x != y and isinstance(x, Const) and isinstance(y, Const) for x, y in pairs):
        return FALSE
    same: list[Formula] = [Equal(*pair) for pair in pairs]
    if isinstance(one[2], Term) and isinstance(other[2], Term):
        same.append(Not(Equal(one[2], other[2])))
    conditions = [*a.conditions, *(substitute(part, renamed) for part in b.conditions), *same]
    return _some([*a.variables, *(f"{name}'" for name in b.variables)], conditions)
