"""What the form of a relation's name says about it."""

from collections.abc import Iterator

from hexreason.assumptions.english.evidence import VARIABLES, Evidence, Link, closed
from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas, verb_forms
from hexreason.english.meaning.scene import camel_case
from hexreason.english.vocabulary import words_of
from hexreason.logic.formula import (
    And,
    Apply,
    Atom,
    Compare,
    Equal,
    Exists,
    Formula,
    Iff,
    Implies,
    Not,
    Var,
)

X, Y, Z = map(Var, VARIABLES[:3])
_MAX_MEASURES = 50


def _binary(evidence: Evidence) -> dict[str, str]:
    """Each relation of two individuals, and its English."""
    return {
        key[:-2]: templates[0].replace("{0}", "").replace("{1}", "").strip()
        for sense in evidence.senses
        for key, templates in sense.glossary.items()
        if key.endswith("/2") and templates[1]
    }


def laws(evidence: Evidence) -> Iterator[Link]:
    """Comparatives are orders, "married to" is mutual, and "above" is the converse of "below"."""
    relations = _binary(evidence)
    for name, text in relations.items():
        words = words_of(name)
        forward, backward = Atom(name, (X, Y)), Atom(name, (Y, X))
        if (words[-1] == "than" and text.startswith("is ")) or text in ("is before", "is after"):
            chain = Implies(And((forward, Atom(name, (Y, Z)))), Atom(name, (X, Z)))
            order = And((closed(chain, 3), closed(Implies(forward, Not(backward)), 2)))
            yield Link("relation", f"“{text}” is taken to be a strict order", order)
        if words[0] in lexicon.MUTUAL and len(words) <= 2:
            mutual = closed(Implies(forward, backward), 2)
            yield Link("relation", f"“{text}” is taken to hold both ways", mutual)
        converse = camel_case([lexicon.CONVERSES.get(words[0], ""), *words[1:]])
        if words[0] in lexicon.CONVERSES and converse in relations:
            note = f"“{text}” is taken to be the converse of “{relations[converse]}”"
            yield Link("relation", note, closed(Iff(forward, Atom(converse, (Y, X))), 2))


def passives(evidence: Evidence) -> Iterator[Link]:
    """Whatever somebody approves is approved."""
    relations = None
    for found, uses in evidence.uses.items():
        verb = (
            lemmas(found.words[1]).get("verb")
            if found.words[0] == "be" and found.words[1:]
            else None
        )
        if not verb or found.words[1] not in verb_forms(verb)[1] or len(found.words) > 2:
            continue
        relations = relations or _binary(evidence)
        start = [*found.modals, verb] if found.modals else verb_forms(verb)[3][:1]
        name = camel_case(start)
        if name in relations and found.arity == 1:
            done: Formula = Exists("y", Atom(name, (Y, X)))
            text = f"“{uses.text}” is taken to mean that someone or something {relations[name]} it"
            yield Link("wording", text, closed(Iff(done, found.formula), 1))


def places(evidence: Evidence) -> Iterator[Link]:
    """What is in Kent is in England, and who builds a fort in Kent builds a fort that is there."""
    relations = _binary(evidence)
    within = [name for name in ("In", "LocatedIn", "PartOf") if name in relations]
    for outer in within:
        for name, text in relations.items():
            if name in within or name.endswith("In"):
                chain = Implies(And((Atom(name, (X, Y)), Atom(outer, (Y, Z)))), Atom(name, (X, Z)))
                note = f"“{text}” a place is taken to extend to what that place {relations[outer]}"
                yield Link("relation", note, closed(chain, 3))
    triples = {key for sense in evidence.senses for key in sense.glossary if key.endswith("/3")}
    for key in sorted(triples) if relations else ():
        name = key[:-2]
        last = words_of(name)[-1].title()
        verb = name.removesuffix(last)
        phrase = next((one for one in (last, f"Located{last}") if one in relations), None)
        if verb in relations and phrase:
            parts = And((Atom(verb, (X, Y)), Atom(phrase, (Y, Z))))
            note = f"after “{relations[verb]}”, “{last.lower()} …” is taken to describe the object"
            yield Link("relation", note, closed(Iff(Atom(name, (X, Y, Z)), parts), 3))


def measures(evidence: Evidence) -> Iterator[Link]:
    """An amount that no rule tests may be the one, in the same unit, that no fact gives.

    They must share a word, or one must not say what it measures, as in "orders over $50".
    """
    relations = _binary(evidence)
    for name, key, _, arity, _ in evidence.told("measure"):
        for word, (order, measure) in lexicon.COMPARATIVES.items():
            relation = camel_case([word, "than"])
            if arity == "1" and lexicon.MEASURES.get(measure) == key and relation in relations:
                amounts = Compare(
                    ">" if order == ">" else "<", Apply(name, (X,)), Apply(name, (Y,))
                )
                text = f"“{relations[relation]}” is taken to compare {key}"
                yield Link("amount", text, closed(Iff(Atom(relation, (X, Y)), amounts), 2))
    compared = {key for (key,) in evidence.told("compared")}
    groups: dict[tuple[str, str], list[tuple[str, str, str]]] = {}
    for name, key, unit, arity, english in evidence.told("measure"):
        groups.setdefault((unit, arity), []).append((name, key, english))
    for (_, arity), group in groups.items():
        terms = (X, Y, Z)[: int(arity)]
        tested = [each for each in group if each[1] in compared]
        for name, key, english in (each for each in group if each[1] not in compared):
            words = set(key.split())
            vague = ("vague", name) in evidence.facts
            fitting = [
                each
                for each in tested[:_MAX_MEASURES]
                if vague or ("vague", each[0]) in evidence.facts or words & set(each[1].split())
            ]
            if len(fitting) == 1 and len(terms) == int(arity) > 0:
                other, _, wording = fitting[0]
                texts = (text.format(*["each"] * len(terms)) for text in (english, wording))
                same = Equal(Apply(name, terms), Apply(other, terms))
                yield Link(
                    "amount", "{} is taken to be {}".format(*texts), closed(same, len(terms))
                )
