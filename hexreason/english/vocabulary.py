"""Meeting the names of formulas that stand beside English sentences."""

import re
from collections.abc import Iterable

from hexreason.english.dictionary import stem
from hexreason.english.meaning.scene import Clue
from hexreason.logic.formula import Apply, Atom, Const, Formula, Term
from hexreason.logic.walk import atoms, map_arguments, map_children, map_operands, terms

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_SILENT = frozenset({"is", "are", "be", "a", "an", "the"})
_TRAILING = ("of", "than", "to", "in", "at", "with", "for", "on")


def words_of(name: str) -> list[str]:
    words = [word.lower() for word in _WORD.findall(name)]
    return [word for word in words if word not in _SILENT] or words or [name]


def _keys(name: str) -> list[str]:
    """The name as spelt, then without inflections, then without a preposition at its end."""
    words = words_of(name)
    stems = [stem(word) for word in words]
    keys = ["".join(words), "~" + "".join(stems)]
    if len(words) > 1 and words[-1] in _TRAILING:
        keys.append("~" + "".join(stems[:-1]))
    if len(words) > 2 and words[-2] == "in":
        keys.append("~" + "".join(stems[:-2]))
    return keys


class FormulaNames:
    """The predicates, functions and constants of some formulas, found by their words."""

    def __init__(self, formulas: Iterable[Formula], base: "FormulaNames | None" = None) -> None:
        self.symbols: dict[tuple[str, str, int], str] = dict(base.symbols) if base else {}
        self.facts: set[Clue] = set()
        seen: dict[tuple[str, str, int], None] = {}
        for formula in formulas:
            seen.update({("predicate", a.name, len(a.args)): None for a in atoms(formula)})
            for term in terms(formula):
                if isinstance(term, (Const, Apply)):
                    seen["term", term.name, len(getattr(term, "args", ()))] = None
        for sort, name, arity in seen:
            self.symbols[sort, f"={name}", arity] = name
            for key in _keys(name)[: 2 if arity or sort == "predicate" else 1]:
                self.symbols.setdefault((sort, key, arity), name)
            self._tell(sort, words_of(name), arity)

    def _tell(self, sort: str, words: list[str], arity: int) -> None:
        text = " ".join(words)
        if sort == "term":
            self.facts.update({("function", text)} if arity else {("name", text), ("term", text)})
        elif arity == 1:
            self.facts.update({("class", text), ("head", text), ("predicated", text)})
        elif arity > 1:
            self.facts.add(("argument", stem(words[0])))

    def _find(self, sort: str, name: str, arity: int) -> str | None:
        found = (self.symbols.get((sort, key, arity)) for key in (f"={name}", *_keys(name)))
        return next(filter(None, found), None)

    def adopt(self, formula: Formula, renamed: dict[str, str]) -> Formula:
        """The formula under these names. `renamed` gains "Old/arity" to "New" for each change."""

        def name_for(sort: str, name: str, arity: int) -> str:
            given = self._find(sort, name, arity) or name
            if given != name:
                renamed[f"{name}/{arity}" if arity or sort == "predicate" else name] = given
            return given

        def term(old: Term) -> Term:
            if isinstance(old, Apply):
                return Apply(name_for("term", old.name, len(old.args)), tuple(map(term, old.args)))
            return (
                Const(name_for("term", old.name, 0))
                if isinstance(old, Const)
                else map_operands(old, term)
            )

        def visit(part: Formula) -> Formula:
            if isinstance(part, Atom):
                args, last = part.args, part.args[-1] if len(part.args) > 1 else None
                if isinstance(last, Const) and not self._find("predicate", part.name, len(args)):
                    # "chases the mouse" beside ChasesMouse(x).
                    whole = self._find("predicate", f"{part.name}_{last.name}", len(args) - 1)
                    if whole:
                        return Atom(whole, tuple(map(term, args[:-1])))
                return Atom(name_for("predicate", part.name, len(args)), tuple(map(term, args)))
            return map_children(map_arguments(part, term), visit)

        return visit(formula) if self.symbols else formula
