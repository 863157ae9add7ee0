"""Which predicates lead to which, and which argument places hold the same sort of thing."""

import networkx as nx

from hexreason.assumptions.written.symbols import Symbols
from hexreason.assumptions.written.words import is_noun, key
from hexreason.logic.formula import (
    And,
    Atom,
    Const,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    Var,
    Xor,
)
from hexreason.logic.walk import Predicate, predicate


class PredicateGraph:
    def __init__(self, symbols: Symbols) -> None:
        self._vocabulary = symbols
        self._flow: nx.DiGraph[Predicate | int] = nx.DiGraph()
        """From a condition to its sentence, and from a sentence to what it asserts."""
        self._sorts: nx.Graph[object] = nx.Graph()
        """Argument places, joined through the variables and individuals that fill them."""
        for symbol, uses in symbols.uses.items():
            for place, atom, asserted in uses:
                self._flow.add_edge(*((place, symbol) if asserted else (symbol, place)))
                for slot, term in enumerate(atom.args):
                    filler = (place, term) if isinstance(term, Var) else term
                    self._sorts.add_edge((symbol, slot), filler)

    def unsatisfied_classes(self) -> list[Predicate]:
        """Nouns that restrict a rule connected to the statement, and that nothing asserts."""
        symbols, flow = self._vocabulary, self._flow
        if symbols.statement_place not in flow:
            return []
        near = nx.node_connected_component(
            flow.to_undirected(as_view=True), symbols.statement_place
        )
        ranges = (s for p, f in symbols.formulas.items() if p in near for s in _ranges(f))
        return [
            symbol
            for symbol in dict.fromkeys(ranges)
            if not flow.in_degree(symbol) and key(symbol[0]) and is_noun(key(symbol[0])[-1])
        ]

    def candidates(self, symbol: Predicate) -> list[str]:
        """The individuals that stand where members of this class would."""
        sort = nx.node_connected_component(self._sorts, (symbol, 0))
        return [name for name in self._vocabulary.constants if Const(name) in sort]


def _ranges(formula: Formula) -> list[Predicate]:
    """The classes that say what a rule is about, as against the condition that it tests."""
    while isinstance(formula, ForAll):
        formula = formula.body
    conditions: tuple[Formula, ...] = ()
    match formula:
        case Implies(And(parts), _) | Not(Exists(_, And(parts))):
            conditions = _leading(parts)
        case Implies(condition, Or() | Xor() | Implies()):
            conditions = (condition,)
    classes = (part for part in conditions if isinstance(part, Atom) and len(part.args) == 1)
    return [predicate(atom) for atom in classes if isinstance(atom.args[0], Var)]


def _leading(parts: tuple[Formula, ...]) -> tuple[Formula, ...]:
    """For each variable, the first conjunct that is about it alone."""
    unary = [part for part in parts if isinstance(part, Atom) and len(part.args) == 1]
    return tuple({atom.args: atom for atom in reversed(unary)}.values())
