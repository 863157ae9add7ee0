"""A weighted context-free grammar, and a memoising parser that finds the cheapest derivation.

A rule is written `Left -> Right side | Another side`. On the right:

- `Name` is another rule's left side and `NAME` a word class. The action gets their values.
- `word` is that very word, and `one/other` a choice. Words are not passed to the action.
- `Thing?` may be missing. The action then gets None.
- `{n}` stands for each number and `{f}` for each verb form: one rule is made for each.

No rule may begin with its own left side, and none may be empty.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from hexreason.english.dictionary import WORDS_CACHED
from hexreason.english.tagger import Costs

FEATURES = {"{n}": ("s", "p"), "{f}": ("s", "p", "base", "ing", "en")}
MAX_STEPS = 60_000
MAX_DEPTH = 150
_END = 1
"""The bit that stands for the end of the sentence."""


@dataclass(frozen=True, eq=False)
class Form:
    text: str
    action: Callable[..., Any]
    example: str
    """A sentence whose reading uses this rule. The tests check that it does."""
    cost: int = 0
    """What the rule adds to a derivation. Of two readings, the cheaper is taken."""


class Derivation(NamedTuple):
    rule: Form
    arguments: tuple["Derivation | tuple[int, str] | None", ...]
    """For each argument of the action: a derivation, or a token's place and class, or nothing."""
    passed: tuple[Form, ...] = ()
    """The rules above this one that only pass it on."""


def same(phrase: Any) -> Any:
    """The action of a rule that only passes its one part on."""
    return phrase


class TooComplex(Exception):
    """The sentence needs more work than any sentence is given."""


@dataclass(eq=False, slots=True)
class _Prefix:
    """A point in the right sides of one left side. Rules that start alike share their start."""

    edges: dict[str, "_Prefix"] = field(default_factory=dict)
    rule: Form | None = None
    places: tuple[int | None, ...] = ()
    """Which of the symbols on the way here each argument of the action is."""
    within: int = 0
    """The terminals that can come next in these rules, as a set of bits."""
    onward: int = 0
    """Those, and the terminals that can come after a rule that ends here."""
    viable: dict[int, list["_Edge"]] = field(default_factory=dict)


_Edge: TypeAlias = tuple[str, _Prefix, bool, int, bool]
"""A symbol, where it leads, whether it has rules of its own, the terminals that the next token
may be, and whether it takes this token as anything but a mere word."""
_Trail: TypeAlias = "tuple[_Trail, Any] | None"
_Found: TypeAlias = dict[int, tuple[int, _Prefix, _Trail]]


def _is_word(symbol: str) -> bool:
    return not symbol[0].isupper()


def _expand(text: str) -> Iterator[str]:
    used = [mark for mark in FEATURES if mark in text]
    for values in product(*(FEATURES[mark] for mark in used)):
        filled = text
        for mark, value in zip(used, values, strict=True):
            filled = filled.replace(mark, value)
        yield filled


class Grammar:
    def __init__(self, rules: Sequence[Form]) -> None:
        self.roots: dict[str, _Prefix] = {}
        self._symbols: set[str] = set()
        for rule in rules:
            for text in _expand(rule.text):
                left, _, sides = text.partition(" -> ")
                for side in sides.split(" | "):
                    self._add(self.roots.setdefault(left, _Prefix()), side.split(), rule)
        self.bits: dict[str, int] = {}
        self._starts: dict[str, int] = {}
        for symbol in (*self.roots, *self._symbols):
            self._start(symbol)
        self._look_ahead()
        self._mere = self.bits.get("WORD", 0) | self.bits.get("ANY", 0)
        self.second = lru_cache(maxsize=4 * WORDS_CACHED)(self._second)
        self.mask = lru_cache(maxsize=WORDS_CACHED)(self._mask)
        self.words = {symbol for symbol in self._symbols if _is_word(symbol)}

    def _add(self, root: _Prefix, items: list[str], rule: Form) -> None:
        paths: list[tuple[_Prefix, int, tuple[int | None, ...]]] = [(root, 0, ())]
        for item in items:
            optional = len(item) > 1 and item.endswith("?")
            choices = (item[:-1] if optional else item).split("/")
            passed = not _is_word(item)
            self._symbols.update(choices)
            longer = []
            for node, length, places in paths:
                if optional:
                    longer.append((node, length, (*places, None) if passed else places))
                for symbol in choices:
                    child = node.edges.get(symbol) or node.edges.setdefault(symbol, _Prefix())
                    longer.append((child, length + 1, (*places, length) if passed else places))
            paths = longer
        for node, _, places in paths:
            if node.rule is None or rule.cost < node.rule.cost:
                node.rule, node.places = rule, places

    def _start(self, symbol: str) -> int:
        """The terminals that a symbol can begin with, as a set of bits."""
        if symbol not in self._starts:
            if symbol in self.roots:
                bits = 0
                for first in self.roots[symbol].edges:
                    bits |= self._start(first)
            else:
                bits = self.bits.setdefault(symbol, 2 << len(self.bits))
            self._starts[symbol] = bits
        return self._starts[symbol]

    def _mask(self, costs: Costs) -> int:
        return sum(self.bits.get(symbol, 0) for symbol in dict(costs))

    def _look_ahead(self) -> None:
        """Work out what can come next at each point, so that dead ends are never entered."""
        follows = dict.fromkeys(self.roots, _END)
        ending: set[tuple[str, str]] = set()
        points = [(left, "", root) for left, root in self.roots.items()]
        for left, last, node in points:
            for symbol, child in node.edges.items():
                node.within |= self._starts[symbol]
                points.append((left, symbol, child))
            if last in follows:
                follows[last] |= node.within
                ending.update([(last, left)] if node.rule else ())
        before = None
        while follows != before:
            before = dict(follows)
            for last, left in ending:
                follows[last] |= follows[left]
        for left, _, node in points:
            node.onward = node.within | (follows[left] if node.rule else 0)

    def _second(self, symbol: str, mask: int) -> tuple[int, bool]:
        """After its first token, the terminals that a symbol can go on with, and if it can end."""
        if symbol not in self.roots:
            return 0, True
        bits, ends = 0, False
        for first, child in self.roots[symbol].edges.items():
            if fitting := self._starts[first] & mask:
                inner, single = self.second(first, fitting)
                bits |= inner | child.within * single
                ends = ends or (single and child.rule is not None)
        return bits, ends

    def viable(self, node: _Prefix, mask: int) -> list[_Edge]:
        """The edges that can be followed at a token."""
        edges = []
        for symbol, child in node.edges.items():
            if fitting := self._starts[symbol] & mask:
                inner, single = self.second(symbol, fitting)
                known = bool(fitting & ~self._mere)
                second = inner | child.onward * single
                edges.append((symbol, child, symbol in self.roots, second, known))
        node.viable[mask] = edges
        return edges

    def parse(self, start: str, costs: Sequence[Costs]) -> tuple[Derivation | None, int]:
        """The cheapest derivation and its cost, or None and the first token not reached."""
        run = _Run(self, costs)
        found = run.spans(start, 0, 0).get(len(costs))
        return (_derivation(found), found[0]) if found else (None, run.reached)


class _Run:
    def __init__(self, grammar: Grammar, costs: Sequence[Costs]) -> None:
        self.grammar = grammar
        self.tokens = [*map(dict, costs), {}]
        self.masks = [*map(grammar.mask, costs), _END]
        self.memo: list[dict[str, _Found]] = [{} for _ in self.tokens]
        self.reached = self.steps = 0

    def spans(self, left: str, start: int, depth: int) -> _Found:
        """For each place at which `left` can end, the cheapest way to get there."""
        if depth > MAX_DEPTH or self.steps > MAX_STEPS:
            raise TooComplex
        tokens, masks, memo = self.tokens, self.masks, self.memo
        found: _Found = {}
        pending: list[tuple[_Prefix, int, int, _Trail]] = [
            (self.grammar.roots[left], start, 0, None)
        ]
        best: dict[tuple[_Prefix, int], int] = {}
        for node, place, cost, trail in pending:
            if node.rule is not None:
                total = cost + node.rule.cost
                if place not in found or total < found[place][0]:
                    found[place] = (total, node, trail)
            edges = node.viable.get(masks[place])
            if edges is None:
                edges = self.grammar.viable(node, masks[place])
            for symbol, child, nested, second, known in edges:
                if known and place >= self.reached:
                    self.reached = place + 1
                if not second & masks[place + 1]:
                    continue
                if not nested:
                    step = cost + tokens[place][symbol]
                    pending.append((child, place + 1, step, (trail, (place, symbol))))
                    continue
                inner = memo[place].get(symbol)
                if inner is None:
                    inner = self.spans(symbol, place, depth + 1)
                for end, way in inner.items():
                    if not child.onward & masks[end]:
                        continue
                    step = cost + way[0]
                    if trail is not None:
                        self.steps += 1
                        if best.setdefault((child, end), step + 1) <= step:
                            continue
                        best[child, end] = step
                    pending.append((child, end, step, (trail, way)))
        self.steps += len(pending)
        memo[start][left] = found
        return found


def _derivation(way: tuple[int, _Prefix, _Trail]) -> Derivation:
    _, node, trail = way
    steps = []
    while trail is not None:
        trail, step = trail
        steps.append(step)
    steps.reverse()
    arguments: list[Derivation | tuple[int, str] | None] = []
    for place in node.places:
        step = None if place is None else steps[place]
        arguments.append(_derivation(step) if step and len(step) == 3 else step)
    assert node.rule is not None
    if node.rule.action is same and isinstance(only := arguments[0], Derivation):
        return Derivation(only.rule, only.arguments, (*only.passed, node.rule))
    return Derivation(node.rule, tuple(arguments))
