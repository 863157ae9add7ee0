"""Clauses and questions."""

from typing import Any

from hexreason.english.chart import Form, same
from hexreason.english.grammar.conditions import fronted
from hexreason.english.grammar.coordination import Ending, alternatives, coordination
from hexreason.english.grammar.noun_actions import PERSON, THEY, bare, modified
from hexreason.english.grammar.verb_actions import misfit, modal, tensed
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
    Noun,
    Parts,
    ThereIs,
    Verb,
    Word,
    inside,
    said,
    swapped,
)

EXISTS = Verb(Word("exists", "exist"))


def ended(clause: Clause, ending: Ending) -> Any:
    """Apply a late "but not both" to the clause's one "or"."""
    choices = [item for item in inside(clause) if getattr(item, "connective", "") == "or"]
    if len(choices) != 1:
        raise misfit(said("both"))
    return swapped(clause, choices[0], Joined(ending[0], choices[0].parts, ending[1]))


def without_subject(first: Any, rest: Parts, ending: Ending | None) -> Noted:
    choices = alternatives(first, rest, ending, "either")
    note = "the sentence has no subject, and is read as being about something"
    return Noted(note, Clause(Determined("unsaid", PERSON), choices))


def paused(subject: Any, predicate: Any) -> Clause:
    """Only a long subject takes a comma. Otherwise it ends a clause, as before "call us"."""
    if not any(isinstance(item, Noun) and item.after for item in inside(subject)):
        raise misfit(predicate)
    return Clause(subject, predicate)


def not_both(subject: Any, predicate: Any) -> Negated:
    return Negated(Clause(subject, Floated(predicate)))


RULES = [
    *coordination("Clause", "{}.", "Tom sings/Ann plays/Bob dances", 2),
    Form("Clause1 -> Subject_{n} VP_{n}", Clause, "Cats purr."),
    Form("Clause1 -> Subject_{n} , VP_{n}", paused, "Anyone who fled the city, survived.", 5),
    Form(
        "Clause1 -> Subject_{n} VP_{n} Ending",
        lambda subject, predicate, ending: ended(Clause(subject, predicate), ending),
        "Either Ann or Bob sings, but not both.",
        3,
    ),
    Form(
        "Clause1 -> Subject_{n} , Remarking , VP_{n}",
        lambda subject, _, predicate: Clause(subject, predicate),
        "Tom, however, sings.",
    ),
    Form("Clause1 -> either Clause1", same, "Either Tom is tall or thin.", 1),
    Form(
        "Clause1 -> if Clause , then? Clause | if Clause then Clause",
        lambda condition, main: fronted("if", condition, main),
        "Either Tom sings or, if he does not, then he dances.",
        4,
    ),
    Form(
        "Clause1 -> if not , then? Clause",
        same,
        "Either Tom sings or, if not, then he dances.",
        2,
    ),
    Form(
        "ClauseAnd -> ,? and if Clause1",
        lambda clause: (clause,),
        "If Tom sings and if Ann plays, Bob dances.",
        5,
    ),
    Form(
        "ClauseOr -> ,? or if/when Clause1",
        lambda clause: (clause,),
        "Bob dances if Tom sings or if Ann plays.",
        4,
    ),
    Form(
        "ClauseAnd -> ,? and so Auxiliary Subject",
        lambda word, subject: (Clause(subject, Elided(word)),),
        "Tom sings, and so does Ann.",
    ),
    Form(
        "ClauseAnd -> ,? and? neither/nor Auxiliary Subject",
        lambda word, subject: (Clause(subject, Elided(word, denied=True)),),
        "Tom does not sing, and neither does Ann.",
        -3,
    ),
    Form(
        "Clause1 -> it is/'s/was not true that Clause | it is/'s/was not the case that Clause"
        " | it is/'s false/untrue/impossible that Clause | it is/'s never the case that Clause"
        " | it can not be that Clause",
        Negated,
        "It is not true that Tom is tall.",
        -3,
    ),
    Form(
        "Clause1 -> it means/follows that? Clause | it is/'s true that Clause"
        " | it is/'s the case that Clause",
        same,
        "It is true that Tom is tall.",
        -3,
    ),
    Form("Clause1 -> there Exists Subject", lambda _, what: ThereIs(what), "There is a cat.", -1),
    Form(
        "Clause1 -> there Exists both Adjective and Adjective Head_p",
        lambda _, one, other, noun: Joined(
            "and", tuple(ThereIs(bare(modified(each, noun))) for each in (one, other))
        ),
        "There are both red and green apples.",
        -1,
    ),
    Form(
        "Text -> either VP1_base VP_baseOr Ending? | either Pred1 PredOr Ending?",
        without_subject,
        "Either in a box or in a bag.",
        6,
    ),
    Form(
        "Clause1 -> LOCATIVE Object BE_{n} Subject_{n}",
        lambda where, place, word, what: Clause(what, tensed(word, Verb(None, (where, place)))),
        "Under the table is a cat.",
        3,
    ),
    Form(
        "Clause1 -> there Exists not Subject",
        lambda _, what: Negated(ThereIs(what)),
        "There aren't any cats.",
        -1,
    ),
    Form(
        "Clause1 -> Subject_{n} exist/exists",
        lambda what: ThereIs(what) if isinstance(what, Determined) else Clause(what, EXISTS),
        "Unicorns exist.",
        -1,
    ),
    Form(
        "Clause1 -> Subject_{n} do/does not exist",
        lambda what: Negated(
            ThereIs(what) if isinstance(what, Determined) else Clause(what, EXISTS)
        ),
        "Unicorns do not exist.",
        -1,
    ),
    Form(
        "Exists -> is/are/was/were/'s/exists/exist | has/have been",
        lambda: None,
        "There is a cat.",
    ),
    Form(
        "Clause1 -> Subject_p DO_p not both/all VP_base",
        lambda subject, _, predicate: not_both(subject, predicate),
        "Tom and Ann don't both sing.",
        -1,
    ),
    Form(
        "Clause1 -> Subject_p BE_p not both/all Pred1",
        lambda subject, _, state: not_both(subject, state),
        "Tom and Ann are not both tall.",
        1,
    ),
    Form(
        "Clause1 -> Subject_p MODAL not both/all VP_base",
        lambda subject, word, predicate: not_both(subject, modal(word, predicate)),
        "The sofa and the piano won't both fit.",
        -1,
    ),
    Form(
        "Clause1 -> VP1_ing and VP1_ing are mutually exclusive NOUN_p?",
        lambda one, other, _: Clause(THEY, Joined("nand", (one, other))),
        "For Tom, being tall and being short are mutually exclusive.",
        -3,
    ),
    Form(
        "Clause1 -> VP_ing LeadsTo VP_ing",
        lambda cause, _, effect: fronted(
            "if", Clause(Determined("some", PERSON), cause), Clause(THEY, effect)
        ),
        "Being a cat implies being furry.",
        -2,
    ),
    Form(
        "Clause1 -> VP_ing is necessary/required/essential for VP_ing",
        lambda needed, goal: fronted(
            "if", Clause(Determined("some", PERSON), goal), Clause(THEY, needed)
        ),
        "Being a citizen is necessary for voting.",
        -4,
    ),
    Form(
        "LeadsTo -> implies/means/entails/requires/guarantees/ensures | leads/lead to | results in"
        " | is sufficient/enough for",
        lambda: None,
        "Being a cat implies being furry.",
    ),
    Form("Auxiliary -> DO_{n} | BE_{n} | HAVE_{n} | MODAL", same, "Tom sings, and so does Ann."),
    Form(
        "Question -> BE_{n} Subject_{n} Pred",
        lambda word, subject, state: Clause(subject, tensed(word, state)),
        "Is Tom furry?",
    ),
    Form(
        "Question -> DO_{n} Subject_{n} VP_base",
        lambda word, subject, predicate: Clause(subject, tensed(word, predicate)),
        "Do all cats purr?",
    ),
    Form(
        "Question -> HAVE_{n} Subject_{n} VP_en",
        lambda word, subject, predicate: Clause(subject, Modified("tense", word, predicate)),
        "Has Tom paid?",
    ),
    Form(
        "Question -> MODAL Subject VP_base",
        lambda word, subject, predicate: Clause(subject, modal(word, predicate)),
        "Can Tom swim?",
    ),
    Form("Question -> is/are there Subject", ThereIs, "Is there a cat?", -1),
    Form(
        "Question -> is it/this true/correct/right that Text | is it the case that Text"
        " | does it/this/that then? follow/mean/imply/entail/show/prove that? Text"
        " | can/may we/one/i/you conclude/infer/deduce/say that Text",
        same,
        "Is it true that Tom is tall?",
        -6,
    ),
    Form("Asked -> Question", same, "Is Tom furry?"),
    Form(
        "Asked -> Question ,? Condition Clause",
        lambda main, kind, condition: Conditional(kind, condition, main),
        "Is Tom wet if it rains?",
    ),
    Form("Asked -> Condition Clause , Question", fronted, "If it rains, is Tom wet?"),
]
