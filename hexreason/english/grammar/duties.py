"""Permissions, duties and requirements, in all their wordings."""

from typing import Any

from hexreason.english.chart import Form
from hexreason.english.grammar.noun_actions import THEY, YOU
from hexreason.english.grammar.verb_actions import having, misfit, modal, negated_modal
from hexreason.english.phrases import (
    Clause,
    Conditional,
    Joined,
    Modified,
    Negated,
    Noted,
    Pronoun,
    Verb,
    said,
)

_DUALS = {"may": "must", "must": "may"}


def as_modal(wording: str, lemma: str, *, denied: bool = False) -> Any:
    """An action that reads a longer wording as a modal verb."""

    def action(*parts: Any) -> Noted:
        word, inner, outer = lemma, parts[-1], denied
        if isinstance(inner, Negated) and lemma in _DUALS:
            # To be allowed not to go is not to have to go.
            word, inner, outer = _DUALS[lemma], inner.body, not denied
        predicate = modal(said(word), inner)
        note = f"“{wording}” is read as {'the denial of ' * denied}“{lemma}”"
        return Noted(note, Negated(predicate) if outer else predicate)

    return action


def impersonal(lemma: str, *, denied: bool = False) -> Any:
    """ "It is mandatory for guests to pay". With no "for", it is said of "you"."""

    def action(*parts: Any) -> Any:
        who, predicate = parts[-2] or YOU, as_modal("it is … to", lemma)(parts[-1])
        if lemma == "may" and denied:
            return Clause(who, Negated(predicate))
        return Negated(Clause(who, predicate)) if denied else Clause(who, predicate)

    return action


def requirement(goal: Any, clause: Any) -> Noted:
    needed = clause.predicate if isinstance(clause, Clause) else None
    if isinstance(needed, Verb) and needed.word and needed.word.lemma == "need":
        return necessary(clause.subject, Verb(said("have"), needed.parts), goal, done=True)
    while isinstance(needed, Noted):
        needed = needed.body
    if not (isinstance(needed, Modified) and needed.word.lemma == "must"):
        raise misfit(goal)
    return necessary(clause.subject, needed.body, goal)


def necessary(subject: Any, needed: Any, goal: Any, *, done: bool = False) -> Noted:
    """Whoever can or may reach the goal has what is needed. A duty may be broken, a need not."""
    pronoun = Pronoun(subject.word) if isinstance(subject, Pronoun) else THEY
    ways = (*[goal] * done, modal(said("can"), goal), modal(said("may"), goal))
    reaches = Clause(subject, Joined("or", ways, "both"))
    rule = Conditional("only if", Clause(pronoun, needed), reaches)
    return Noted("what one must be or have in order to do something is a necessary condition", rule)


def _wording(text: str, wording: str, lemma: str, cost: int, *, denied: bool = False) -> Form:
    return Form(text, as_modal(wording, lemma, denied=denied), f"Tom {wording} pay.", cost)


RULES = [
    Form("Infinitive -> to VP_base", lambda it: it, "Tom is allowed to swim."),
    Form("Infinitive -> not to VP_base | to not VP_base", Negated, "Tom is allowed not to swim."),
    _wording("Pred1 -> allowed/permitted/free Infinitive", "is allowed to", "may", -9),
    _wording("Pred1 -> required/obliged/obligated Infinitive", "is required to", "must", -9),
    _wording(
        "Pred1 -> forbidden Infinitive | forbidden/prohibited/barred/banned from VP_ing",
        *("is forbidden to", "may", -9),
        denied=True,
    ),
    _wording("Pred1 -> able to VP_base", "is able to", "can", -9),
    _wording("Pred1 -> unable to VP_base", "is unable to", "can", -9, denied=True),
    _wording("Pred1 -> going to VP_base", "is going to", "will", -1),
    _wording("VP1_{n} -> can/may choose Infinitive", "can choose to", "may", -9),
    _wording("VP1_{f} -> HAVE_{f} got? to VP_base", "has to", "must", -4),
    _wording("VP1_{f} -> need/needs to VP_base", "needs to", "must", -4),
    _wording("VP1_{n} -> need not VP_base", "need not", "must", 0, denied=True),
    _wording("VP1_{n} -> ought to VP_base", "ought to", "should", 0),
    Form("For -> for Subject", lambda who: who, "It is mandatory for Tom to pay."),
    Form(
        "Clause1 -> it is/'s OBLIGATORY For? Infinitive | there is an obligation For? Infinitive",
        impersonal("must"),
        "It is mandatory to pay.",
        -12,
    ),
    Form(
        "Clause1 -> it is/'s not OBLIGATORY For? Infinitive"
        " | there is no obligation For? Infinitive",
        impersonal("must", denied=True),
        "There is no obligation to pay.",
        -12,
    ),
    Form(
        "Clause1 -> it is/'s PERMISSIBLE For? Infinitive",
        impersonal("may"),
        "It is permissible to swim.",
        -12,
    ),
    Form(
        "Clause1 -> it is/'s not PERMISSIBLE For? Infinitive | it is/'s FORBIDDEN For? Infinitive",
        impersonal("may", denied=True),
        "It is forbidden to swim.",
        -12,
    ),
    Form(
        "Sentence -> To VP_base , Clause",
        lambda _, goal, clause: requirement(goal, clause),
        "To vote, you must register.",
        -7,
    ),
    Form(
        "Sentence -> Subject Must be Pred To VP_base",
        lambda subject, _, state, __, goal: necessary(subject, state, goal),
        "You must be a member to vote.",
        -7,
    ),
    Form(
        "Sentence -> Subject Must have Object To VP_base",
        lambda subject, _, thing, __, goal: necessary(subject, having(thing), goal),
        "You must have a ticket to enter.",
        -7,
    ),
    Form(
        "Sentence -> Subject need/needs Object To VP_base",
        lambda subject, thing, _, goal: necessary(subject, having(thing), goal, done=True),
        "You need a ticket to enter.",
        -5,
    ),
    Form(
        "Sentence -> Subject Must VP_base in order to VP_base",
        lambda subject, _, needed, goal: necessary(subject, needed, goal),
        "Guests must register in order to vote.",
        -8,
    ),
    Form(
        "Sentence -> Subject Must VP_base before HE_{n} can/may VP_base",
        lambda subject, _, needed, __, goal: necessary(subject, needed, goal),
        "Students must pay before they can graduate.",
        -4,
    ),
    Form(
        "Sentence -> Subject MODAL not VP_base until/before Clause",
        lambda subject, word, predicate, needed: Conditional(
            "unless", needed, Clause(subject, negated_modal(word, predicate))
        ),
        "Students cannot graduate until they have paid.",
        -2,
    ),
    Form("Must -> must | has/have/need/needs to", lambda: True, "You must be a member to vote."),
    Form("To -> to | in order to", lambda: True, "You must be a member to vote."),
]
