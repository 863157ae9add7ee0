"""Formulas as plain English.

The wording is literal, so that it shows what a formula says and not what was meant. Where words
alone would leave the grouping in doubt, brackets settle it.
"""

import re
from collections.abc import Mapping, Sequence

from hexreason.english.dates import MONTHS
from hexreason.english.meaning.measures import VALUE
from hexreason.english.paraphrase_names import individual, templates, with_article, words_of
from hexreason.logic.formula import (
    And,
    Apply,
    Arithmetic,
    Atom,
    Compare,
    Const,
    Date,
    Duration,
    Equal,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Listed,
    Not,
    Number,
    Or,
    Term,
    Truth,
    Var,
    Whole,
    Xor,
    conjoin,
    listing,
    negate,
)
from hexreason.logic.printer import needs_brackets, show_term
from hexreason.logic.quantities import MONTHS_IN
from hexreason.logic.walk import children, free_variables, subterms, terms

Stand = Mapping[Term, str]
"""Noun phrases that stand for variables."""

_ORDERS = {"<": "less than", "≤": "at most", ">": "more than", "≥": "at least"}
_TIMES = {"<": "before", "≤": "on or before", ">": "after", "≥": "on or after"}
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_DENIED = {"<": "≥", "≤": ">", ">": "≤", "≥": "<"}
_SLOT = re.compile(r"\{\{|\}\}|\{(\d+)\}")
_LONGEST_PHRASE = 500
_MARK = "\x00"
"""Holds the subject's place in a clause that is to become a verb phrase."""
_MEASURE = re.compile(f"the (.+) of {_MARK}(.*)")
_CLASS = re.compile(r"is an? (?!.* (?:and|or) )(.+)")


class Paraphraser:
    """Words formulas with a translation's glossary and names, or else from the bare names."""

    def __init__(
        self,
        glossary: Mapping[str, tuple[str, str]] | None = None,
        names: Mapping[str, str] | None = None,
    ) -> None:
        self._glossary, self._names = glossary or {}, names or {}

    def sentence(self, formula: Formula) -> str:
        """
        >>> from hexreason.logic.parser import parse
        >>> Paraphraser().sentence(parse("∀x (Cat(x) → ¬HasWings(x))"))
        'No cat has wings.'
        """
        return as_sentence(self.clause(formula))

    def clause(self, formula: Formula) -> str:
        """The same words with no capital or full stop, to go inside a sentence."""
        if literal := self._literal(formula, {}):
            return literal
        free = set(map(Var, free_variables(formula)))
        subject = next((t for t in terms(formula) if isinstance(t, Const) or t in free), None)
        if subject and (said := self._predicate(formula, subject)):
            return f"{self.term(subject)} {said}"
        return self._categorical(formula) or self._compound(formula)

    def term(self, term: Term, stand: Stand | None = None) -> str:
        if stand and term in stand:
            return stand[term]
        match term:
            case Var(name):
                return name
            case Const(name):
                return self._names.get(name) or individual(name)
            case Number() | Duration() | Listed():
                return show_term(term)
            case Date(value):
                time = show_term(term).partition("T")[2]
                return f"{value.day} {MONTHS[value.month - 1]} {value.year}{time and f' at {time}'}"
            case Arithmetic(operator, args):
                said = [self.term(operand, stand) for operand in args]
                said = [f"({s})" if needs_brackets(term, i) else s for i, s in enumerate(said)]
                return " ".join([*said[:-1], _OPERATORS[operator], said[-1]])
            case Apply(name, args):
                things = [self.term(argument, stand) for argument in args]
                wording = self._glossary.get(f"{name}/{len(args)}")
                # A wording that repeats a slot would double the text at each level of nesting.
                if wording and sum(map(len, things)) < _LONGEST_PHRASE:
                    return _fill(wording[0], things)
                return f"the {' '.join(words_of(name))} of {_listed(things, 'and')}"

    def _compound(self, formula: Formula) -> str:
        part = self._part
        match formula:
            case Not(Not(body)):
                return self.clause(body)
            case Not(Or((left, right))) if not children(left) and not children(right):
                return f"{part(Not(left))}, and {part(Not(right))}"
            case Not(And(parts)) if len(parts) == 2:
                return f"it is not the case both that {part(parts[0])} and that {part(parts[1])}"
            case Not(body):
                return f"it is not the case that {part(body)}"
            case And(parts):
                return _listed([*map(part, parts)], "and", comma=True)
            case Or(parts):
                return _listed([*map(part, parts)], "or", comma=True)
            case Xor(left, right):
                return f"either {part(left)} or {part(right)}, but not both"
            case Implies(left, right):
                return f"if {self._side(left)}, then {self._side(right)}"
            case Iff(left, right):
                return f"{part(left)} if and only if {part(right)}"
        assert isinstance(formula, (ForAll, Exists))
        names, body = [formula.var], formula.body
        while isinstance(body, (ForAll, Exists)) and type(body) is type(formula):
            names, body = [*names, body.var], body.body
        amount = "every" if isinstance(formula, ForAll) else "some"
        return f"for {amount} {_listed(names, 'and')}, {self.clause(body)}"

    def _part(self, formula: Formula) -> str:
        """A clause beside others, in brackets unless it cannot run into them."""
        text = self.clause(formula)
        if self._literal(formula, {}) or not re.search(r"\b(?:and|or|if|not the case)\b|,", text):
            return text
        return f"({text})"

    def _side(self, formula: Formula) -> str:
        """A condition or a consequence, which "if" and "then" already mark off."""
        if isinstance(formula, And) and not any(map(children, map(_unsigned, formula.parts))):
            text = self.clause(formula)
            return text.replace(", and ", " and ") if len(formula.parts) == 2 else text
        enclosed = isinstance(formula, (Implies, Iff))
        return self._part(formula) if enclosed else self.clause(formula)

    def _literal(self, formula: Formula, stand: Stand) -> str | None:
        body = _unsigned(formula)
        denied = isinstance(formula, Not)
        if said := self._in_own_words(body, denied, stand):
            return said
        match body:
            case Truth(value):
                return "a trivial truth holds" if value != denied else "a contradiction holds"
            case Atom(name, args):
                wording = self._glossary.get(f"{name}/{len(args)}") or templates(name, len(args))
                return _fill(wording[denied], [self.term(argument, stand) for argument in args])
            case Equal(left, right):
                copula = "is not" if denied else "is"
                return f"{self.term(left, stand)} {copula} {self.term(right, stand)}"
            case Compare(order, left, right):
                orders = _TIMES if _is_date(left) or _is_date(right) else _ORDERS
                bound = orders[_DENIED[order] if denied else order]
                return f"{self.term(left, stand)} is {bound} {self.term(right, stand)}"
            case Whole(term, signed):
                kind = "an integer" if signed else "a whole number"
                return f"{self.term(term, stand)} is {'not ' * denied}{kind}"
            case Or() if found := listing(body):
                values = ", ".join(map(show_term, found[1]))
                return f"{self.term(found[0], stand)} is {'none' if denied else 'one'} of {values}"
        return None

    def _in_own_words(self, body: Formula, denied: bool, stand: Stand) -> str | None:
        """ "Ann has at least 3 children", where the glossary has such a clause for the amount."""
        if not (isinstance(body, (Compare, Equal)) and isinstance(body.left, Apply)):
            return None
        args, dated = body.left.args, isinstance(body.right, Date)
        clause = self._glossary.get(f"{body.left.name}/{len(args)}", ("", ""))[1]
        if clause.count(VALUE) != 1 or not (dated or isinstance(body.right, Number)):
            return None
        if isinstance(body, Compare):
            bound = (_TIMES if dated else _ORDERS)[_DENIED[body.order] if denied else body.order]
        elif denied:
            return None
        else:
            bound = "on" * dated
        value = f"{bound} {self.term(body.right)}".lstrip()
        return _fill(clause.replace(VALUE, value), [self.term(arg, stand) for arg in args])

    def _categorical(self, formula: Formula) -> str | None:
        """ "Every cat is furry" and its kin, where no variable has to be named."""
        body, denied = _unsigned(formula), isinstance(formula, Not)
        if not isinstance(body, (ForAll, Exists)):
            return None
        universal = isinstance(body, ForAll)
        conditions, claim = _restricted(body)
        word = ("not every" if denied else "every") if universal else "no" if denied else "some"
        if universal and isinstance(claim, Not):
            word, claim = "some" if denied else "no", claim.body
        thing = Var(body.var)
        subject, said = self._noun_phrase(word, conditions, thing), self._predicate(claim, thing)
        if word == "no" and isinstance(claim, Exists):
            said = self._with_object(claim, False, thing, some="any")
        if subject in ("something", "nothing") and (noun := _CLASS.fullmatch(said or "")):
            return f"there {said}" if subject == "something" else f"there is no {noun[1]}"
        return f"{subject} {said}" if subject and said else None

    def _noun_phrase(self, word: str, conditions: Sequence[Formula], thing: Var) -> str | None:
        noun = None
        if conditions and isinstance(conditions[0], Atom):
            noun = _CLASS.fullmatch(self._simple(conditions[0], thing) or "")
        head = f"{word} {noun[1]}" if noun else f"{word}thing"
        if not (rest := conditions[1:] if noun else conditions):
            return head
        said = self._predicate(conjoin(rest), thing)
        return said and f"{head} that {said}{',' if said.endswith('but not both') else ''}"

    def _predicate(self, formula: Formula, subject: Term) -> str | None:
        """The formula as a verb phrase, if all of it is about the subject."""
        if simple := self._simple(formula, subject):
            return simple
        body, denied = _unsigned(formula), isinstance(formula, Not)
        if not isinstance(body, (And, Or, Xor)):
            return None
        parts = children(body)
        if denied and any(isinstance(part, Not) for part in parts):
            return None
        said = [text for part in parts if (text := self._simple(part, subject))]
        if len(said) < len(parts):
            return None
        shared = all(text.startswith("is ") and not text.startswith("is not ") for text in said)
        verb, said = ("is ", [text[3:] for text in said]) if shared else ("", said)
        if isinstance(body, Or):
            return verb + (f"neither {' nor '.join(said)}" if denied else _listed(said, "or"))
        if isinstance(body, Xor):
            return None if denied else f"{verb}either {said[0]} or {said[1]}, but not both"
        if denied:
            return f"is not both {said[0]} and {said[1]}" if shared and len(said) == 2 else None
        return verb + _listed(said, "and")

    def _simple(self, formula: Formula, subject: Term) -> str | None:
        """A verb phrase with no coordination in it."""
        body, denied = _unsigned(formula), isinstance(formula, Not)
        if isinstance(body, (ForAll, Exists)):
            return self._with_object(body, denied, subject)
        if isinstance(body, (Compare, Equal)) and isinstance(body.left, Apply):
            if not isinstance(subject, Var):
                return None
            if not self._in_own_words(body, denied, {}):
                return self._measured(formula, subject)
        return self._after_subject(formula, subject, {})

    def _after_subject(self, literal: Formula, subject: Term, stand: Stand) -> str | None:
        text = self._literal(literal, {**stand, subject: _MARK})
        if text is None or not text.startswith(_MARK + " ") or text.count(_MARK) > 1:
            return None
        return text[2:]

    def _measured(self, literal: Formula, subject: Term) -> str | None:
        """ "has an age of at least 18"."""
        body, denied = _unsigned(literal), isinstance(literal, Not)
        assert isinstance(body, (Compare, Equal)) and isinstance(body.left, Apply)
        if body.left.args != (subject,) or subject in subterms(body.right):
            return None
        if not isinstance(body.right, (Number, Duration, Listed)):
            return None
        if isinstance(body, Compare):
            bound = f"of {_ORDERS[_DENIED[body.order] if denied else body.order]}"
        else:
            bound = "other than" if denied else "of"
        if not (measure := _MEASURE.fullmatch(self.term(body.left, {subject: _MARK}))):
            return None
        return f"has {with_article(measure[1])}{measure[2]} {bound} {self.term(body.right)}"

    def _with_object(
        self, body: ForAll | Exists, denied: bool, subject: Term, some: str = "some"
    ) -> str | None:
        """ "owns some car", "likes every cat", "does not own any car"."""
        thing, universal = Var(body.var), isinstance(body, ForAll)
        conditions, claim = _restricted(body)
        if thing == subject or len(conditions) > 1 or (universal and denied):
            return None
        if universal and isinstance(claim, Not):
            claim, universal, denied = claim.body, False, True
        if not isinstance(claim, Atom) or list(terms(claim)).count(thing) != 1:
            return None
        if any(subject in terms(condition) for condition in conditions):
            return None
        word = "every" if universal else "any" if denied else some
        phrase = self._noun_phrase(word, conditions, thing)
        if phrase is None or " that " in phrase:
            return None
        return self._after_subject(negate(claim) if denied else claim, subject, {thing: phrase})


def as_sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}{'' if clause.endswith('.') else '.'}"


def _is_date(term: Term) -> bool:
    match term:
        case Arithmetic("+" | "-", (start, Duration() | Number() as move)):
            return _is_date(start) or (isinstance(move, Duration) and move.unit in MONTHS_IN)
    return isinstance(term, Date)


def _unsigned(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else formula


def _restricted(formula: ForAll | Exists) -> tuple[Sequence[Formula], Formula]:
    """What picks the individuals out, and what is claimed of them."""
    body = formula.body
    if isinstance(formula, ForAll) and isinstance(body, Implies):
        return body.left.parts if isinstance(body.left, And) else (body.left,), body.right
    if isinstance(formula, Exists) and isinstance(body, And):
        return body.parts[:1], conjoin(body.parts[1:])
    return (), body


def _fill(template: str, things: Sequence[str]) -> str:
    """Like `str.format`, but a glossary from a file or a model can do no more than fill slots."""

    def filled(slot: re.Match[str]) -> str:
        if slot[1] is None:
            return slot[0][0]
        return things[int(slot[1])] if len(slot[1]) < 4 and int(slot[1]) < len(things) else slot[0]

    return _SLOT.sub(filled, template)


def _listed(items: Sequence[str], word: str, *, comma: bool = False) -> str:
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])}{',' if comma else ''} {word} {items[-1]}"
