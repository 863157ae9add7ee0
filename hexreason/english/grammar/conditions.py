"""Whole sentences: conditions, exceptions and requirements."""

from dataclasses import replace
from typing import Any

from hexreason.english.chart import Rule, same
from hexreason.english.grammar.noun_actions import excepting, narrowed
from hexreason.english.grammar.verb_actions import flat, having, modal, negated_modal
from hexreason.english.phrases import (
    About,
    Adverbial,
    Clause,
    Conditional,
    Described,
    Determined,
    Goal,
    Joined,
    Modified,
    Noted,
    Parts,
    Pronoun,
    ThereIs,
    Verb,
    Word,
)

THEY = Pronoun(Word("they", "they"))


_REGARDLESS = "“even if” and “whether or not” make no condition"


def fronted(kind: str, condition: Any, main: Any) -> Conditional:
    return Conditional(kind, condition, main, fronted=True)


def otherwise(first: Any, second: Any) -> Joined:
    if not isinstance(first, Conditional):
        return Joined("or", (first, second), "both")
    opposite = "if" if first.kind == "unless" else "unless"
    return Joined("and", (first, fronted(opposite, first.condition, second)))


def with_adjunct(parts: Parts, sentence: Any) -> Any:
    """Move a fronted "In 2016," to the end of the main clause, where it usually stands."""
    if isinstance(sentence, Conditional):
        return replace(sentence, main=with_adjunct(parts, sentence.main))
    if isinstance(sentence, Clause):
        return Clause(sentence.subject, Adverbial(parts, sentence.predicate))
    if isinstance(sentence, ThereIs) and isinstance(sentence.what, Determined):
        return ThereIs(narrowed(sentence.what, Verb(None, flat(parts))))
    if isinstance(sentence, Joined):
        return replace(sentence, parts=tuple(with_adjunct(parts, p) for p in sentence.parts))
    return None


def requirement(goal: Any, clause: Any) -> Any:
    """ "To vote, you must register" says that whoever votes has registered."""
    if not isinstance(clause, Clause):
        return None
    needed = clause.predicate
    if isinstance(needed, Verb) and needed.word and needed.word.lemma == "need":
        return necessary(clause.subject, Verb(Word("has", "have"), needed.parts), goal)
    while isinstance(needed, Noted):
        needed = needed.body
    if not (
        isinstance(needed, Modified) and needed.kind == "modal" and needed.word.lemma == "must"
    ):
        return None
    return necessary(clause.subject, needed.body, goal)


def necessary(subject: Any, needed: Any, goal: Any) -> Noted:
    pronoun = Pronoun(subject.word) if isinstance(subject, Pronoun) else THEY
    rule = Conditional("only if", Clause(pronoun, needed), Clause(subject, Goal(goal)))
    return Noted("what one must be or have in order to do something is a necessary condition", rule)


RULES = [
    Rule("Text -> Sentence", same, "Tom is tall."),
    Rule(
        "Text -> OPENER ,? Text | in addition/fact/short/particular , Text | as it happens , Text"
        " | of course ,? Text | as a result , Text | note/suppose/assume that Text"
        " | for example/instance , Text | we know that Text | it turns out that Text",
        lambda *parts: parts[-1],
        "Unfortunately, the hall is closed.",
        2,
    ),
    Rule(
        "Text -> Sentence ; Text | Sentence ,? and/but/while/whereas/although/though/so Text",
        lambda *parts: Joined("and", parts),
        "If Tom runs, Ann walks; if Tom walks, Ann runs.",
        3,
    ),
    Rule(
        "Text -> although/though/while/because Clause , Text | Clause ,? because/since Clause"
        " | Clause ,? even though Clause | even though Clause , Text",
        lambda *parts: Joined("and", parts),
        "Although Tom is tall, Ann is short.",
        2,
    ),
    Rule(
        "Text -> Sentence ,/; and/but? otherwise/else ,? Clause",
        otherwise,
        "If it rains, Tom drives; otherwise he walks.",
    ),
    Rule("Sentence -> Clause", same, "Tom is tall."),
    Rule(
        "Sentence -> Condition Clause , then? Sentence | Condition Clause then ,? Sentence",
        fronted,
        "If it rains, Tom stays at home.",
    ),
    Rule("Sentence -> Condition Clause Clause", fronted, "If it rains Tom drives.", 4),
    Rule(
        "Sentence -> Clause ,? Condition Clause",
        lambda main, kind, condition: Conditional(kind, condition, main),
        "Tom walks unless it rains.",
    ),
    Rule(
        "Sentence -> Clause ,? Condition Clause ,? Condition Clause",
        lambda main, kind, first, outer, second: Conditional(
            outer, second, Conditional(kind, first, main)
        ),
        "Tom walks if it is sunny, unless he is late.",
        2,
    ),
    Rule(
        "Text -> Clause ,? Condition Clause1 , and/but Text",
        lambda main, kind, condition, rest: Joined(
            "and", (Conditional(kind, condition, main), rest)
        ),
        "Tom comes only if Ann comes, and Bob stays.",
        1,
    ),
    Rule(
        "Sentence -> Subject_{n} , Condition Clause , VP_{n}",
        lambda subject, kind, condition, rest: Conditional(kind, condition, Clause(subject, rest)),
        "Guests, unless they are members, must pay.",
    ),
    Rule(
        "Sentence -> Subject_{n} , If Pred , VP_{n}",
        lambda who, kind, state, rest: Conditional(kind, Clause(THEY, state), Clause(who, rest)),
        "Each visitor, unless escorted, must wear a badge.",
        2,
    ),
    Rule(
        "Sentence -> Clause ,? If Pred",
        lambda main, kind, state: Conditional(kind, Clause(THEY, state), main),
        "Children cannot enter unless accompanied by an adult.",
        4,
    ),
    Rule(
        "Sentence -> If Pred , Clause",
        lambda kind, state, main: fronted(kind, Clause(THEY, state), main),
        "Unless certified, divers cannot rent a tank.",
        6,
    ),
    Rule(
        "Sentence -> only if/when Clause ,? Question",
        lambda condition, main: fronted("only if", condition, main),
        "Only if Tom pays may he enter.",
    ),
    Rule(
        "Sentence -> should Subject VP_base , then? Sentence",
        lambda subject, predicate, main: fronted("if", Clause(subject, predicate), main),
        "Should the alarm ring, Tom leaves.",
    ),
    Rule(
        "Sentence -> Subject_{n} only VP_{n} ,? if/when Clause",
        lambda subject, predicate, needed: Conditional(
            "only if", needed, Clause(subject, predicate)
        ),
        "Tom only walks if it is sunny.",
    ),
    Rule(
        "Sentence -> Subject MODAL only VP_base ,? if/when Clause",
        lambda subject, word, predicate, needed: Conditional(
            "only if", needed, Clause(subject, modal(word, predicate))
        ),
        "Guests may only swim if they pay.",
    ),
    Rule(
        "Sentence -> Subject_{n} BE_{n} only Pred ,? if/when Clause",
        lambda subject, _, state, needed: Conditional("only if", needed, Clause(subject, state)),
        "A form is only valid if it is signed.",
    ),
    Rule(
        "Sentence -> Clause ,? if/when Clause ,? and vice versa",
        lambda main, condition: Conditional("iff", condition, main),
        "Tom sings if Ann plays, and vice versa.",
    ),
    Rule(
        "Sentence -> if Clause ,? then? Clause ,? and vice versa",
        lambda condition, main: fronted("iff", condition, main),
        "If Ann plays, Tom sings, and vice versa.",
    ),
    Rule(
        "Sentence -> Clause ,? implies/means that Clause",
        lambda condition, main: fronted("if", condition, main),
        "Tom is late implies that Ann is angry.",
        2,
    ),
    Rule(
        "Sentence -> Except Object , Sentence",
        lambda _, exception, sentence: excepting(sentence, exception),
        "Apart from guides, all visitors pay.",
    ),
    Rule(
        "Sentence -> Clause ,? Except Object",
        lambda clause, _, exception: excepting(clause, exception),
        "All visitors pay, except for guides.",
        2,
    ),
    Rule(
        "Sentence -> for/among Subject ,? Sentence",
        About,
        "For every cat, if it purrs, then it is happy.",
        1,
    ),
    Rule(
        "Sentence -> for all/every/any/each Variables , Sentence",
        lambda _, sentence: sentence,
        "For all x, if x is a cat, then x purrs.",
        -2,
    ),
    Rule(
        "Variables -> x/y/z | x/y/z ,/and Variables",
        lambda *_: None,
        "For all x, if x is a cat, then x purrs.",
    ),
    Rule(
        "Sentence -> Preposition Object1 Clause",
        lambda *parts: with_adjunct(flat(*parts[:2]), parts[2]),
        "In 2016 Tom met Ann.",
        9,
    ),
    Rule("Sentence -> Adjunct1 , Sentence", with_adjunct, "In Paris, Tom met Ann.", 3),
    Rule(
        "Sentence -> To VP_base , Clause",
        lambda _, goal, clause: requirement(goal, clause),
        "To vote, you must register.",
        -7,
    ),
    Rule(
        "Sentence -> Subject Must be Pred To VP_base",
        lambda subject, _, state, __, goal: necessary(subject, state, goal),
        "You must be a member to vote.",
        -7,
    ),
    Rule(
        "Sentence -> Subject Must have Object To VP_base",
        lambda subject, _, thing, __, goal: necessary(subject, having(thing), goal),
        "You must have a ticket to enter.",
        -7,
    ),
    Rule(
        "Sentence -> Subject need/needs Object To VP_base",
        lambda subject, thing, _, goal: necessary(subject, having(thing), goal),
        "You need a ticket to enter.",
        -5,
    ),
    Rule(
        "Sentence -> Subject Must VP_base in order to VP_base",
        lambda subject, _, needed, goal: necessary(subject, needed, goal),
        "Guests must register in order to vote.",
        -8,
    ),
    Rule("Must -> must | has/have/need/needs to", lambda: None, "You must be a member to vote."),
    Rule("To -> to | in order to", lambda: None, "You must be a member to vote."),
    Rule(
        "Sentence -> had Subject VP_en , then? Sentence",
        lambda subject, predicate, main: fronted("if", Clause(subject, predicate), main),
        "Had Tom paid, he would be a member.",
    ),
    Rule(
        "Sentence -> Clause ,? Regardless Clause",
        lambda main, *_: Noted(_REGARDLESS, main),
        "The match goes ahead even if it rains.",
        -3,
    ),
    Rule(
        "Sentence -> Regardless Clause , Clause",
        lambda *parts: Noted(_REGARDLESS, parts[-1]),
        "Whether or not it rains, the match goes ahead.",
        -3,
    ),
    Rule(
        "Regardless -> even if/when | whether or not | regardless of whether",
        lambda: None,
        "The match goes ahead even if it rains.",
    ),
    Rule(
        "Sentence -> Clause , whether Clause or not",
        lambda main, _: Noted(_REGARDLESS, main),
        "The match goes ahead, whether it rains or not.",
    ),
    Rule(
        "Sentence -> Passive , Subject_{n} VP_{n}",
        lambda state, subject, rest: Clause(Described(subject, state), rest),
        "Located in Kent, Deal is small.",
        3,
    ),
    Rule(
        "Sentence -> suppose/supposing that? Clause , then Sentence",
        lambda condition, main: fronted("if", condition, main),
        "Suppose Tom sings, then Ann dances.",
    ),
    Rule(
        "Sentence -> Subject MODAL not VP_base until/before Clause",
        lambda subject, word, predicate, needed: Conditional(
            "unless", needed, Clause(subject, negated_modal(word, predicate))
        ),
        "Students cannot graduate until they have paid.",
        -2,
    ),
    Rule(
        "Sentence -> Subject Must VP_base before HE_{n} can/may VP_base",
        lambda subject, _, needed, __, goal: necessary(subject, needed, goal),
        "Students must pay before they can graduate.",
        -4,
    ),
    Rule("If -> if/when/whenever/once", lambda: "if", "Tom walks if it is sunny."),
    Rule("If -> unless | except if/when/where", lambda: "unless", "Tom walks unless it rains."),
    Rule(
        "If -> but? only if/when/once/after | only provided that? | only on condition that",
        lambda: "only if",
        "Tom walks only if it is sunny.",
    ),
    Rule("Condition -> If", same, "Tom walks if it is sunny."),
    Rule(
        "Condition -> provided/providing/assuming that? | given that"
        " | as/so long as | on the? condition that | in the event that | every/any/each time",
        lambda: "if",
        "Tom walks provided that it is sunny.",
    ),
    Rule(
        "Condition -> iff | if/when ,? and only if/when ,? | exactly/precisely when/if"
        " | just in case",
        lambda: "iff",
        "Tom walks if and only if it is sunny.",
    ),
]
