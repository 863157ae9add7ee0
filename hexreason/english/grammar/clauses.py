"""Clauses and questions."""

from typing import Any

from hexreason.english.chart import Rule, same
from hexreason.english.grammar.conditions import THEY, fronted
from hexreason.english.grammar.coordination import Ending, alternatives, coordination
from hexreason.english.grammar.noun_actions import PERSON, bare, modified
from hexreason.english.grammar.verb_actions import modal, tensed
from hexreason.english.phrases import (
    Clause,
    Conditional,
    Determined,
    Elided,
    Floated,
    Joined,
    Modified,
    Negated,
    Noted,
    Parts,
    ThereIs,
    Verb,
    Word,
    inside,
    swapped,
)

EXISTS = Verb(Word("exists", "exist"))


def ended(clause: Clause, ending: Ending) -> Any:
    """Apply a late "but not both" to the clause's one "or". None unless it has just one."""
    choices = [item for item in inside(clause) if getattr(item, "connective", "") == "or"]
    if len(choices) != 1:
        return None
    return swapped(clause, choices[0], Joined(ending[0], choices[0].parts, ending[1]))


def without_subject(first: Any, rest: Parts, ending: Ending | None) -> Noted:
    choices = alternatives(first, rest, ending, "either")
    note = "the sentence has no subject, and is read as being about something"
    return Noted(note, Clause(Determined("some", PERSON), choices))


def not_both(subject: Any, predicate: Any) -> Negated:
    return Negated(Clause(subject, Floated(predicate)))


RULES = [
    *coordination("Clause", "{}.", "Tom sings/Ann plays/Bob dances", 2),
    Rule("Clause1 -> Subject_{n} VP_{n}", Clause, "Cats purr."),
    Rule(
        "Clause1 -> Subject_{n} , VP_{n}", Clause, "Anyone who fled the city, survived the war.", 5
    ),
    Rule(
        "Clause1 -> Subject_{n} VP_{n} Ending",
        lambda subject, predicate, ending: ended(Clause(subject, predicate), ending),
        "Either Ann or Bob sings, but not both.",
        3,
    ),
    Rule("Clause1 -> either Clause1", same, "Either Tom is tall or thin.", 1),
    Rule(
        "Clause1 -> if Clause , then? Clause | if Clause then Clause",
        lambda condition, main: fronted("if", condition, main),
        "Either Tom sings or, if he does not, then he dances.",
        4,
    ),
    Rule(
        "Clause1 -> if not , then? Clause",
        same,
        "Either Tom sings or, if not, then he dances.",
        2,
    ),
    Rule(
        "ClauseAnd -> ,? and if Clause1",
        lambda clause: (clause,),
        "If Tom sings and if Ann plays, Bob dances.",
        5,
    ),
    Rule(
        "ClauseOr -> ,? or if/when Clause1",
        lambda clause: (clause,),
        "Bob dances if Tom sings or if Ann plays.",
        4,
    ),
    Rule(
        "ClauseAnd -> ,? and so Auxiliary Subject",
        lambda word, subject: (Clause(subject, Elided(word)),),
        "Tom sings, and so does Ann.",
    ),
    Rule(
        "ClauseAnd -> ,? and? neither/nor Auxiliary Subject",
        lambda word, subject: (Clause(subject, Elided(word, denied=True)),),
        "Tom does not sing, and neither does Ann.",
        -3,
    ),
    Rule(
        "Clause1 -> it is/'s/was not true that Clause | it is/'s/was not the case that Clause"
        " | it is/'s false/untrue/impossible that Clause | it is/'s never the case that Clause"
        " | it can not be that Clause",
        Negated,
        "It is not true that Tom is tall.",
        -3,
    ),
    Rule(
        "Clause1 -> it means/follows that? Clause | it is/'s true that Clause"
        " | it is/'s the case that Clause",
        same,
        "It is true that Tom is tall.",
        -3,
    ),
    Rule("Clause1 -> there Exists Subject", lambda _, what: ThereIs(what), "There is a cat.", -1),
    Rule(
        "Clause1 -> there Exists both Adjective and Adjective Head_p",
        lambda _, one, other, noun: Joined(
            "and", tuple(ThereIs(bare(modified(each, noun))) for each in (one, other))
        ),
        "There are both red and green apples.",
        -1,
    ),
    Rule(
        "Text -> either VP1_base VP_baseOr Ending? | either Pred1 PredOr Ending?",
        without_subject,
        "Either in a box or in a bag.",
        6,
    ),
    Rule(
        "Clause1 -> there Exists not Subject",
        lambda _, what: Negated(ThereIs(what)),
        "There aren't any cats.",
        -1,
    ),
    Rule(
        "Clause1 -> Subject_{n} exist/exists",
        lambda what: ThereIs(what) if isinstance(what, Determined) else Clause(what, EXISTS),
        "Unicorns exist.",
        -1,
    ),
    Rule(
        "Clause1 -> Subject_{n} do/does not exist",
        lambda what: Negated(
            ThereIs(what) if isinstance(what, Determined) else Clause(what, EXISTS)
        ),
        "Unicorns do not exist.",
        -1,
    ),
    Rule(
        "Exists -> is/are/was/were/'s/exists/exist | has/have been | will be",
        lambda: None,
        "There is a cat.",
    ),
    Rule(
        "Clause1 -> Subject_p DO_p not both/all VP_base",
        lambda subject, _, predicate: not_both(subject, predicate),
        "Tom and Ann don't both sing.",
        -1,
    ),
    Rule(
        "Clause1 -> Subject_p BE_p not both/all Pred1",
        lambda subject, _, state: not_both(subject, state),
        "Tom and Ann are not both tall.",
        1,
    ),
    Rule(
        "Clause1 -> Subject_p MODAL not both/all VP_base",
        lambda subject, word, predicate: not_both(subject, modal(word, predicate)),
        "The sofa and the piano won't both fit.",
        -1,
    ),
    Rule(
        "Clause1 -> VP1_ing and VP1_ing are mutually exclusive NOUN_p?",
        lambda one, other, _: Clause(THEY, Joined("nand", (one, other))),
        "For Tom, being tall and being short are mutually exclusive.",
        -3,
    ),
    Rule(
        "Clause1 -> VP_ing LeadsTo VP_ing",
        lambda cause, _, effect: fronted(
            "if", Clause(Determined("some", PERSON), cause), Clause(THEY, effect)
        ),
        "Being a cat implies being furry.",
        -2,
    ),
    Rule(
        "Clause1 -> VP_ing is necessary/required/essential for VP_ing",
        lambda needed, goal: fronted(
            "if", Clause(Determined("some", PERSON), goal), Clause(THEY, needed)
        ),
        "Being a citizen is necessary for voting.",
        -4,
    ),
    Rule(
        "LeadsTo -> implies/means/entails/requires/guarantees/ensures | leads/lead to | results in"
        " | is sufficient/enough for",
        lambda: None,
        "Being a cat implies being furry.",
    ),
    Rule("Auxiliary -> DO_{n} | BE_{n} | HAVE_{n} | MODAL", same, "Tom sings, and so does Ann."),
    Rule(
        "Question -> BE_{n} Subject_{n} Pred",
        lambda word, subject, state: Clause(subject, tensed(word, state)),
        "Is Tom furry?",
    ),
    Rule(
        "Question -> DO_{n} Subject_{n} VP_base",
        lambda word, subject, predicate: Clause(subject, tensed(word, predicate)),
        "Do all cats purr?",
    ),
    Rule(
        "Question -> HAVE_{n} Subject_{n} VP_en",
        lambda word, subject, predicate: Clause(subject, Modified("tense", word, predicate)),
        "Has Tom paid?",
    ),
    Rule(
        "Question -> MODAL Subject VP_base",
        lambda word, subject, predicate: Clause(subject, modal(word, predicate)),
        "Can Tom swim?",
    ),
    Rule("Question -> is/are there Subject", ThereIs, "Is there a cat?", -1),
    Rule(
        "Question -> is it true that Text | is it the case that Text | does it follow that Text",
        same,
        "Is it true that Tom is tall?",
        -3,
    ),
    Rule("Asked -> Question", same, "Is Tom furry?"),
    Rule(
        "Asked -> Question ,? Condition Clause",
        lambda main, kind, condition: Conditional(kind, condition, main),
        "Is Tom wet if it rains?",
    ),
    Rule("Asked -> Condition Clause , Question", fronted, "If it rains, is Tom wet?"),
]
