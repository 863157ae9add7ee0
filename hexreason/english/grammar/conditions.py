"""Whole sentences: conditions, exceptions and requirements."""

from dataclasses import replace
from typing import Any

from hexreason.english.chart import Form, same
from hexreason.english.grammar.coordination import listed
from hexreason.english.grammar.noun_actions import THEY, excepting, narrowed
from hexreason.english.grammar.verb_actions import attached, flat, misfit, modal, tensed
from hexreason.english.phrases import (
    About,
    Adverbial,
    Because,
    Clause,
    Conditional,
    Described,
    Determined,
    Elided,
    Is,
    Joined,
    Noted,
    Parts,
    Pronoun,
    ThereIs,
    Verb,
    inside,
    said,
)
from hexreason.english.separable import STATES

_SENSING = {"hear", "see", "know", "fear", "read", "hold", "trust"}
_REGARDLESS = "“even if” and “whether or not” make no condition"


def fronted(kind: str, condition: Any, main: Any) -> Conditional:
    return Conditional(kind, condition, main, fronted=True)


def otherwise(first: Any, second: Any) -> Joined:
    if not isinstance(first, Conditional) or first.kind == "only if":
        raise misfit(said("otherwise"))
    opposite = "if" if first.kind == "unless" else "unless"
    return Joined("and", (first, fronted(opposite, first.condition, second)))


def with_adjunct(parts: Parts, sentence: Any) -> Any:
    """Move a fronted "In 2016," to the end of the main clause, where it usually stands."""
    if isinstance(sentence, Conditional):
        return replace(sentence, main=with_adjunct(parts, sentence.main))
    if isinstance(sentence, Clause):
        return Clause(sentence.subject, Adverbial(parts, sentence.predicate))
    if isinstance(sentence, ThereIs) and isinstance(sentence.what, Determined):
        return ThereIs(narrowed(sentence.what, attached(parts)))
    if isinstance(sentence, Joined):
        return replace(sentence, parts=tuple(with_adjunct(parts, p) for p in sentence.parts))
    raise misfit(parts)


def continued(first: Any, rest: Any) -> Any:
    """What follows "If A, B" may hang on A too, unless it has a condition of its own."""
    supposes = isinstance(first, Conditional) and first.fronted and first.kind in ("if", "unless")
    if supposes and not any(isinstance(item, Conditional) for item in inside(rest)):
        return replace(first, main=continued(first.main, rest))
    return Joined("and", (first, rest))


def spliced(first: Any, rest: Any) -> Joined:
    """Two clauses with only a comma between. "Tom lied, Ann says" does not claim both."""
    clauses = [item for item in inside((first, rest)) if isinstance(item, Clause)]
    mains = [
        next(i for i in inside(c.predicate) if isinstance(i, (Verb, Is, Elided))) for c in clauses
    ]
    verbs = [main.word.lemma if isinstance(main, Verb) and main.word else "" for main in mains]
    plain = verbs[-1] in {"", verbs[0]} | (STATES - _SENSING)
    reports = isinstance(mains[0], Verb) and verbs[0] not in {"", *STATES} and not mains[0].parts
    if not plain or (reports and verbs[0] != verbs[-1]) or isinstance(clauses[-1].subject, Pronoun):
        raise misfit(rest)
    return Joined("and", (first, rest))


RULES = [
    Form("Text -> Sentence", same, "Tom is tall."),
    Form(
        "Text -> OPENER ,/:? Text | yes/no/well/note/fact/rule ,/: Text | ORDINAL , Text"
        " | in addition/fact/short/particular/conclusion , Text | as it happens , Text"
        " | of course ,? Text | as a result , Text | note/suppose/assume that Text"
        " | for example/instance , Text | we know/conclude that Text | it turns out that Text",
        lambda *parts: parts[-1],
        "Unfortunately, the hall is closed.",
        1,
    ),
    Form("Text -> Sentence , Remarking", lambda it, _: it, "Tom is tall, too.", -1),
    Form(
        "Remarking -> too/also/though/however/either/then/therefore | as well | of course",
        lambda: None,
        "Tom is tall, too.",
    ),
    Form(
        "Text -> Sentence ; Text | Sentence ,? and/but/whereas/although/though Text"
        " | Sentence , while Text",
        continued,
        "If Tom runs, Ann walks; if Tom walks, Ann runs.",
        3,
    ),
    Form("Text -> Clause1 , Text", spliced, "Tom is tall, Ann is short.", 4),
    Form(
        "Text -> although/though Clause , Text | Clause ,? even though Clause"
        " | even though Clause , Text",
        lambda *parts: Joined("and", parts),
        "Although Tom is tall, Ann is short.",
        2,
    ),
    Form(
        "Text -> Clause ,? because Clause | Clause , since Clause",
        Because,
        "Tom sings because Ann plays.",
        2,
    ),
    Form(
        "Text -> because/since Clause , Clause | Clause , so Clause",
        lambda reason, main: Because(main, reason),
        "Ann plays, so Tom sings.",
        2,
    ),
    Form(
        "Sentence -> Clause Condition HowMany : Items",
        lambda main, kind, connective, items: Conditional(kind, Joined(connective, items), main),
        "Tom sings if all of these hold: Ann plays; Bob dances.",
    ),
    Form(
        "HowMany -> all/both/each of? These | These",
        lambda _: "and",
        "Al sings if these hold: Bo hums; Cy hums.",
    ),
    Form(
        "HowMany -> any/one/either of These | at least one of These",
        lambda _: "or",
        "Tom sings if any of the following is true: Ann plays; Bob dances.",
    ),
    Form(
        "These -> these conditions? Holding | the following conditions? Holding",
        lambda _: None,
        "Tom sings if all of these hold: Ann plays; Bob dances.",
    ),
    Form(
        "Holding -> hold/holds/apply/applies | is/are true/met/satisfied",
        lambda: None,
        "Tom sings if all of these hold: Ann plays; Bob dances.",
    ),
    Form(
        "Items -> Clause1 ; Items | Clause1",
        listed,
        "Tom sings if all of these hold: Ann plays; Bob dances.",
    ),
    Form(
        "Text -> Sentence ,/; and/but? otherwise/else ,? Clause",
        otherwise,
        "If it rains, Tom drives; otherwise he walks.",
    ),
    Form("Sentence -> Clause", same, "Tom is tall."),
    Form(
        "Sentence -> Condition Clause , then? Sentence | Condition Clause then ,? Sentence",
        fronted,
        "If it rains, Tom stays at home.",
    ),
    Form("Sentence -> Condition Clause Clause", fronted, "If it rains Tom drives.", 4),
    Form(
        "Sentence -> Clause ,? Condition Clause",
        lambda main, kind, condition: Conditional(kind, condition, main),
        "Tom walks unless it rains.",
    ),
    Form(
        "Sentence -> Clause ,? Condition Clause ,? Condition Clause",
        lambda main, kind, first, outer, second: Conditional(
            outer, second, Conditional(kind, first, main)
        ),
        "Tom walks if it is sunny, unless he is late.",
        2,
    ),
    Form(
        "Text -> Clause ,? Condition Clause1 , and/but Text",
        lambda main, kind, condition, rest: Joined(
            "and", (Conditional(kind, condition, main), rest)
        ),
        "Tom comes only if Ann comes, and Bob stays.",
        1,
    ),
    Form(
        "Sentence -> Subject_{n} , Condition Clause , VP_{n}",
        lambda subject, kind, condition, rest: Conditional(kind, condition, Clause(subject, rest)),
        "Guests, unless they are members, must pay.",
    ),
    Form(
        "Sentence -> Subject_{n} , If Pred , VP_{n}",
        lambda who, kind, state, rest: Conditional(kind, Clause(THEY, state), Clause(who, rest)),
        "Each visitor, unless escorted, must wear a badge.",
        2,
    ),
    Form(
        "Sentence -> Clause ,? If Pred",
        lambda main, kind, state: Conditional(kind, Clause(THEY, state), main),
        "Children cannot enter unless accompanied by an adult.",
        4,
    ),
    Form(
        "Sentence -> If Pred , Clause",
        lambda kind, state, main: fronted(kind, Clause(THEY, state), main),
        "Unless certified, divers cannot rent a tank.",
        6,
    ),
    Form(
        "Sentence -> only if/when Clause ,? Question",
        lambda condition, main: fronted("only if", condition, main),
        "Only if Tom pays may he enter.",
    ),
    Form(
        "Sentence -> should Subject VP_base , then? Sentence",
        lambda subject, predicate, main: fronted("if", Clause(subject, predicate), main),
        "Should the alarm ring, Tom leaves.",
    ),
    Form(
        "Sentence -> Subject_{n} only VP_{n} ,? if/when Clause",
        lambda subject, predicate, needed: Conditional(
            "only if", needed, Clause(subject, predicate)
        ),
        "Tom only walks if it is sunny.",
    ),
    Form(
        "Sentence -> Subject MODAL only VP_base ,? if/when Clause",
        lambda subject, word, predicate, needed: Conditional(
            "only if", needed, Clause(subject, modal(word, predicate))
        ),
        "Guests may only swim if they pay.",
    ),
    Form(
        "Sentence -> Subject_{n} BE_{n} only Pred ,? if/when Clause",
        lambda subject, word, state, needed: Conditional(
            "only if", needed, Clause(subject, tensed(word, state))
        ),
        "A form is only valid if it is signed.",
    ),
    Form(
        "Sentence -> Clause ,? if/when Clause ,? and vice versa",
        lambda main, condition: Conditional("iff", condition, main),
        "Tom sings if Ann plays, and vice versa.",
    ),
    Form(
        "Sentence -> if Clause ,? then? Clause ,? and vice versa",
        lambda condition, main: fronted("iff", condition, main),
        "If Ann plays, Tom sings, and vice versa.",
    ),
    Form(
        "Sentence -> Clause ,? implies/means that Clause",
        lambda condition, main: fronted("if", condition, main),
        "Tom is late implies that Ann is angry.",
        2,
    ),
    Form(
        "Sentence -> Except Object , Sentence",
        lambda _, exception, sentence: excepting(sentence, exception),
        "Apart from guides, all visitors pay.",
    ),
    Form(
        "Sentence -> Clause ,? Except Object",
        lambda clause, _, exception: excepting(clause, exception),
        "All visitors pay, except for guides.",
        2,
    ),
    Form(
        "Sentence -> for/among Subject ,? Sentence",
        About,
        "For every cat, if it purrs, then it is happy.",
        1,
    ),
    Form(
        "Sentence -> for all/every/any/each Variables , Sentence",
        About,
        "For all x, if x is a cat, then x purrs.",
        -2,
    ),
    Form(
        "Variables -> VARIABLE | VARIABLE ,/and Variables",
        listed,
        "For all x, if x is a cat, then x purrs.",
    ),
    Form(
        "Sentence -> Preposition Object1 Clause",
        lambda *parts: with_adjunct(flat(*parts[:2]), parts[2]),
        "In 2016 Tom met Ann.",
        9,
    ),
    Form(
        "Sentence -> HEDGE Sentence",
        lambda word, it: with_adjunct((word,), it),
        "Perhaps Al sings.",
    ),
    Form("Sentence -> Adjunct1 , Sentence", with_adjunct, "In Paris, Tom met Ann.", 3),
    Form(
        "Sentence -> had Subject VP_en , then? Sentence",
        lambda subject, predicate, main: fronted("if", Clause(subject, predicate), main),
        "Had Tom paid, he would be a member.",
    ),
    Form(
        "Sentence -> Clause ,? Regardless Clause",
        lambda main, *_: Noted(_REGARDLESS, main),
        "The match goes ahead even if it rains.",
        -3,
    ),
    Form(
        "Sentence -> Regardless Clause , Clause",
        lambda *parts: Noted(_REGARDLESS, parts[-1]),
        "Whether or not it rains, the match goes ahead.",
        -3,
    ),
    Form(
        "Regardless -> even if/when | whether or not | regardless of whether",
        lambda: None,
        "The match goes ahead even if it rains.",
    ),
    Form(
        "Sentence -> Clause , whether Clause or not",
        lambda main, _: Noted(_REGARDLESS, main),
        "The match goes ahead, whether it rains or not.",
    ),
    Form(
        "Sentence -> Passive , Subject_{n} VP_{n}",
        lambda state, subject, rest: Clause(Described(subject, state), rest),
        "Located in Kent, Deal is small.",
        3,
    ),
    Form(
        "Sentence -> suppose/supposing that? Clause , then Sentence",
        lambda condition, main: fronted("if", condition, main),
        "Suppose Tom sings, then Ann dances.",
    ),
    Form("If -> if/when/whenever/once", lambda: "if", "Tom walks if it is sunny."),
    Form("If -> unless | except if/when/where", lambda: "unless", "Tom walks unless it rains."),
    Form(
        "If -> but? only if/when/once/after | only provided that? | only on condition that",
        lambda: "only if",
        "Tom walks only if it is sunny.",
    ),
    Form("Condition -> If", same, "Tom walks if it is sunny."),
    Form(
        "Condition -> provided/providing/assuming that? | given that"
        " | as/so long as | on the? condition that | in the event that | every/any/each time",
        lambda: "if",
        "Tom walks provided that it is sunny.",
    ),
    Form(
        "Condition -> iff | if/when ,? and only if/when ,? | exactly/precisely when/if",
        lambda: "iff",
        "Tom walks if and only if it is sunny.",
    ),
]
