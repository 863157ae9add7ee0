"""Attributes that have one of a list of values, such as a status."""

from typing import Any

from hexreason.english.chart import Form, same
from hexreason.english.grammar.coordination import alternatives, listed
from hexreason.english.grammar.noun_actions import modified
from hexreason.english.grammar.verb_actions import having
from hexreason.english.phrases import Clause, Determined, Joined, Name, Noun, Owned, Word


def bearing_value(attribute: Noun, value: Any) -> Determined:
    return Determined("a", Noun(attribute.head, attribute.before, value))


def ranging(attribute: Noun, owner: Any, values: Any) -> Clause:
    """A list of the values that an order's status takes is about every order."""
    listed = isinstance(getattr(values, "what", values), Joined)
    return Clause(Owned(Determined("every" if listed else "a", owner), attribute), values)


def _attribute(word: Word) -> Noun:
    return Noun(word._replace(tag="NOUN_s"))


RULES = [
    Form("Attribute -> ATTRIBUTE", _attribute, "T1 has status 'open'."),
    Form("Attribute -> NOUN_s Attribute", modified, "T1 has payment status 'paid'.", 1),
    Form("Quoted -> QUOTED", lambda word: Name((word,)), "T1 has status 'open'."),
    Form("Value -> Quoted", same, "T1 has status 'open'."),
    Form("Value -> Quoted Values", alternatives, "T1 has status 'open' or 'new'.", -1),
    Form("Values -> ,? or Quoted Values?", listed, "T1 has status 'open' or 'new'."),
    Form("Values -> , Quoted Values", listed, "T1 has status 'open', 'new' or 'held'."),
    Form("Valued -> a/an/the? Attribute of? Value", bearing_value, "T1 has status 'open'."),
    Form(
        "Valued -> a/an/the? Value Attribute",
        lambda value, attribute: bearing_value(attribute, value),
        "T1 has 'open' status.",
    ),
    Form("Object1 -> Valued", same, "T1 has status 'open'.", -2),
    Form("Pred1 -> in Valued", having, "T1 is in 'draft' status.", -4),
    Form("Reduced -> in Valued", having, "Tickets in 'draft' status are new.", -5),
    Form(
        "Sentence -> the Attribute of a/an Class_s is Pred",
        ranging,
        "The status of an order is 'open' or 'closed'.",
        -2,
    ),
    Form(
        "Sentence -> a/an Base_s 's Attribute is Pred",
        lambda owner, attribute, values: ranging(attribute, owner, values),
        "An order's status is 'open' or 'closed'.",
        -2,
    ),
]
