"""Verb phrases (`VP`), and what follows "be" (`Pred`)."""

from typing import Any

from hexreason.english.chart import Rule, same
from hexreason.english.grammar.coordination import (
    alternatives,
    but_not,
    coordination,
    listed,
)
from hexreason.english.phrases import (
    Adverbial,
    Amount,
    Elided,
    Is,
    Joined,
    Modified,
    Negated,
    Noted,
    Only,
    Parts,
    Verb,
    Word,
)

_PAST = ("was", "were", "did", "had")
_GIVEN_TO = frozenset(
    {"give", "send", "offer", "show", "tell", "teach", "pay", "lend", "owe", "award", "grant"}
    | {"sell", "bring", "hand", "assign", "issue"}
)


def said(text: str) -> Word:
    """A word that the grammar supplies."""
    return Word(text, text)


def modal(word: Word, predicate: Any) -> Modified:
    lemma = {"shall": "must", "'d": "would"}.get(word.lemma, word.lemma)
    return Modified("modal", word._replace(lemma=lemma), predicate)


def negated_modal(word: Word, predicate: Any) -> Any:
    if word.lemma in ("must", "shall"):
        forbidden = Negated(modal(said("may"), predicate))
        return Noted(f"“{word.lemma} not” is read as the denial of “may”", forbidden)
    if word.lemma == "might":
        return modal(said("might not"), predicate)
    return Negated(modal(word, predicate))


def as_modal(wording: str, lemma: str, *, denied: bool = False) -> Any:
    """An action that reads a longer wording as a modal verb."""

    def action(*parts: Any) -> Noted:
        predicate = modal(said(lemma), parts[-1])
        note = f"“{wording}” is read as {'the denial of ' * denied}“{lemma}”"
        return Noted(note, Negated(predicate) if denied else predicate)

    return action


def tensed(word: Word, predicate: Any) -> Any:
    return Modified("tense", word, predicate) if word.lemma in _PAST else predicate


def verb(word: Word | None, *parts: Any) -> Verb:
    """A verb and its parts, of which some may be missing and some are tuples of parts."""
    return Verb(word, flat(*parts))


def flat(*parts: Any) -> Parts:
    pieces = (part if type(part) is tuple else (part,) for part in parts if part is not None)
    return tuple(item for piece in pieces for item in piece)


def two_objects(word: Word, first: Any, second: Any, rest: Parts | None) -> Verb:
    if word.lemma in _GIVEN_TO:
        return verb(word, second, said("to"), first, rest)
    return verb(word, first, second, rest)


def passive(word: Word, *parts: Any) -> Verb:
    return Verb(word, flat(*parts), passive=True)


def only_object(predicate: Any) -> Any:
    """ "Only eats fish" is "eats only fish". None if there is no object for it to limit."""
    if not isinstance(predicate, Verb) or predicate.word is None:
        return None
    for place, part in enumerate(predicate.parts):
        if not isinstance(part, Word):
            limited = part if isinstance(part, Amount) else Only(part)
            parts = (*predicate.parts[:place], limited, *predicate.parts[place + 1 :])
            return Verb(predicate.word, parts, predicate.passive)
    return None


def perfect(word: Word, predicate: Any) -> Modified:
    return Modified("tense", word, predicate)


def having(what: Any) -> Verb:
    return Verb(Word("has", "have"), (what,))


def none_of(first: Any, rest: Parts) -> Negated:
    return Negated(alternatives(first, rest, None, "both"))


def not_both(first: Any, rest: Parts) -> Any:
    if any(isinstance(part, Negated) for part in rest):
        return Joined("and", (Negated(first), *rest))
    return Noted("“not A and B” is read as “not both”", Negated(Joined("and", (first, *rest))))


VERB_LISTS = [
    *coordination("VP_s", "Tom {}.", "sings/dances/swims"),
    *coordination("VP_p", "Cats {}.", "sing/eat/swim"),
    *coordination("VP_base", "Tom can {}.", "sing/eat/swim", 0),
    *coordination("VP_en", "Tom has {}.", "sung/eaten/swum", 0),
    *coordination("VP_ing", "Tom left after {}.", "singing/eating/swimming"),
    but_not("VP_base", "Tom can swim but not fly."),
]

RULES = [
    *VERB_LISTS,
    Rule("VP1_{f} -> Verb_{f}", same, "Tom sings."),
    Rule("VP1_{f} -> BE_{f} Pred", tensed, "Tom is tall."),
    Rule("VP1_{f} -> FILLER VP1_{f}", lambda _, predicate: predicate, "Tom also sings."),
    Rule("VP1_{f} -> never VP1_{f} | no longer VP1_{f}", Negated, "Tom never sings."),
    Rule("VP1_ing -> not VP1_ing", Negated, "Tom left after not singing."),
    Rule(
        "VP1_{f} -> ADV VP1_{f}",
        lambda adverb, predicate: Adverbial((adverb,), predicate),
        "Tom often sings.",
        2,
    ),
    Rule(
        "VP1_{f} -> HEDGE VP1_{f}",
        lambda hedge, predicate: Adverbial((hedge,), predicate),
        "Anyone who trains usually wins.",
        -2,
    ),
    Rule("VP1_{f} -> only VP1_{f}", only_object, "Tom only eats fish.", 3),
    Rule("VP1_{f} -> either VP1_{f}", same, "Tom either sings or he dances.", 2),
    Rule("VP1_p -> both/all/each VP1_p", same, "Tom and Ann both sing.", 2),
    Rule("VP1_base -> both/all/each VP1_base", same, "Tom and Ann can both sing.", 2),
    Rule("VP1_{n} -> DO_{n} VP1_base", tensed, "Tom does sing.", 2),
    Rule(
        "VP1_{n} -> DO_{n} not VP1_base",
        lambda word, predicate: Negated(tensed(word, predicate)),
        "Tom does not sing.",
    ),
    Rule(
        "VP1_{n} -> DO_{n} not VP1_base VP_baseOr | DO_{n} not VP1_base VP_baseNor",
        lambda _, first, rest: none_of(first, rest),
        "Tom does not sing or dance.",
    ),
    Rule(
        "VP1_{n} -> DO_{n} not VP1_base VP_baseAnd",
        lambda _, first, rest: not_both(first, rest),
        "Tom does not sing and dance.",
        3,
    ),
    Rule(
        "VP1_{n} -> HAVE_{n} VP_en",
        perfect,
        "Tom has paid.",
    ),
    Rule("VP1_base -> HAVE_base VP_en", perfect, "Tom must have paid.", 3),
    Rule("VP1_ing -> HAVE_ing VP_en", perfect, "Tom left after having paid.", 1),
    Rule(
        "VP1_{n} -> HAVE_{n} not VP_en",
        lambda word, predicate: Negated(Modified("tense", word, predicate)),
        "Tom has not paid.",
    ),
    Rule("VP1_{n} -> MODAL VP_base", modal, "Tom can swim."),
    Rule("VP1_{n} -> MODAL not/never VP_base", negated_modal, "Tom must not smoke."),
    Rule(
        "VP1_{f} -> HAVE_{f} got? to VP_base",
        as_modal("has to", "must"),
        "Tom has to pay.",
        -1,
    ),
    Rule(
        "VP1_s -> needs to VP_base", as_modal("needs to", "must"), "Tom needs to pay.", -1
    ),
    Rule(
        "VP1_p -> need to VP_base", as_modal("need to", "must"), "Guests need to pay.", -1
    ),
    Rule(
        "VP1_base -> need to VP_base", as_modal("need to", "must"), "Tom does not need to pay.", -1
    ),
    Rule(
        "VP1_{n} -> need not VP_base",
        as_modal("need not", "must", denied=True),
        "Tom need not pay.",
    ),
    Rule("VP1_{n} -> ought to VP_base", as_modal("ought to", "should"), "Tom ought to pay."),
    Rule(
        "VP1_{f} -> HAVE_{f} neither VP_en VP_{f}Nor",
        lambda _, first, rest: Joined("nor", (first, *rest)),
        "Tom has neither paid nor is invited.",
        1,
    ),
    Rule(
        "VP_{n}Nor -> Inverted", listed, "Tom neither sings nor does he swim."),
    Rule("PredNor -> Inverted", listed, "Tom is neither tall nor does he swim."),
    Rule(
        "Inverted -> ,? nor DO_{n} HE_{n}? VP1_base | ,? nor BE_{n} HE_{n} Pred1",
        lambda _, __, predicate: predicate,
        "Tom is neither tall nor does he swim.",
        1,
    ),
    Rule(
        "VP_{n} -> DO_{n} not VP1_base VP_{n}Nor",
        lambda _, first, rest: none_of(first, rest),
        "Tom does not sing nor is tall.",
        2,
    ),
    Rule(
        "VP1_{n} -> DO_{n} so/too? | BE_{n} too? | HAVE_{n} too? | MODAL too?",
        Elided,
        "Tom sings if Ann does.",
        6,
    ),
    Rule(
        "VP1_{n} -> DO_{n} not either? | BE_{n} not either? | HAVE_{n} not | MODAL not",
        lambda word: Elided(word, denied=True),
        "Tom sings, but Ann doesn't.",
        5,
    ),
    Rule(
        "VP1_{n} -> gets/get/got Passive",
        same,
        "Tom gets awarded a medal.",
        2,
    ),
    Rule(
        "VP1_{n} -> HAVE_{n} got Rest",
        lambda _, rest: verb(Word("has", "have"), rest),
        "Tom has got a car.",
        -1,
    ),
    Rule("Verb_{f} -> ALONE_{f}", verb, "Tom sings.", 1),
    Rule("Verb_{f} -> DOES_{f} Rest", verb, "Tom does research."),
    Rule("Verb_{f} -> VERB_{f} Rest", verb, "Tom sings a song."),
    Rule("Verb_{f} -> VERB_{f} PARTICLE Object Adjuncts?", verb, "Tom gave back the key.", 2),
    Rule("Verb_{f} -> GIVE_{f} Object1 Object Adjuncts?", two_objects, "Tom gave Ann a pen.", 3),
    Rule("Verb_{f} -> SEEM_{f} Object? State Adjuncts?", verb, "Tom keeps the door shut.", 1),
    Rule("Verb_{f} -> VERB_{f} Object? State Adjuncts?", verb, "Tom arrived tired.", 6),
    Rule("Verb_{f} -> ENJOY_{f} VP_ing", verb, "Tom enjoys reading books.", -1),
    Rule("Verb_{f} -> VERB_{f} Object? VP1_ing", verb, "Tom saw him reading the map.", 5),
    Rule("Verb_{f} -> LET_{f} Object? VP1_base", verb, "Tom helps Ann find a flat.", 3),
    Rule("Rest -> Object1 Adjuncts | Object", flat, "Tom sings a song."),
    Rule("Rest -> Object Adjuncts", flat, "Tom met Ann and Bob in Paris.", 2),
    Rule("Rest -> Adjuncts", same, "Tom sings in Paris."),
    Rule("State -> Adjective", flat, "Tom stays calm."),
    Rule(
        "State -> Adjective and State",
        lambda first, rest: Joined("and", (flat(first), rest)),
        "Tom stays calm and quiet.",
        1,
    ),
    Rule("Adjuncts -> Adjunct Adjuncts?", flat, "Tom sings in Paris."),
    *coordination("Adjunct", "Tom sings {}.", "in Paris/in Rome/at Oxford", 1),
    but_not("Adjunct", "Tom sings in Paris but not in Rome."),
    Rule("Adjunct1 -> Preposition Object", flat, "Tom sings in Paris.", 1),
    Rule("Adjunct1 -> Preposition VP_ing", flat, "Tom is good at reading maps."),
    Rule("Adjunct1 -> Preposition", flat, "Every club that Ann belongs to is big.", 5),
    Rule("Adjunct1 -> Preposition Adjective", flat, "Tom is regarded as honest.", 5),
    Rule("Adjunct1 -> PARTICLE | ADV | DEGREE ADV", flat, "Tom sings loudly.", 1),
    Rule("Adjunct1 -> FILLER | as well | either", lambda *_: (), "Tom sings too.", 1),
    Rule("Adjunct1 -> to VP1_base", lambda it: (said("to"), it), "Tom wants to swim.", 1),
    Rule("Adjunct1 -> to VP_base", lambda it: (said("to"), it), "Tom wants to sing and eat.", 3),
    Rule(
        "Adjunct1 -> not to VP1_base",
        lambda it: (said("not"), said("to"), it),
        "Tom decided not to swim.",
        1,
    ),
    Rule(
        "Adjunct1 -> only Adjunct1",
        lambda parts: (said("only"), *flat(parts)),
        "Tom talks only about Ann.",
        2,
    ),
    Rule("Adjunct1 -> When", same, "Tom swims every day.", -3),
    Rule("Adjunct1 -> EMBEDDING Words", flat, "Tom knows that Ann is tall.", 7),
    Rule(
        "When -> WHICH TIME | OFTEN WHICH TIME | OFTEN",
        flat,
        "Tom swims every day.",
    ),
    Rule("When -> a lot", lambda: (said("a lot"),), "Tom eats a lot.", -1),
    Rule(
        "When -> at least OFTEN WHICH TIME",
        lambda *words: (said("at least"), *words),
        "Tom swims at least once a week.",
    ),
    Rule("Preposition -> PREP", same, "Tom sings in Paris."),
    Rule("Adjunct1 -> of Object", lambda it: (said("of"), it), "Tom is fond of Ann.", 2),
    Rule("Adjunct1 -> of VP_ing", lambda it: (said("of"), it), "Tom dreams of flying."),
    Rule("Adjunct1 -> of", lambda: (said("of"),), "Every pet that Tom is fond of purrs.", 5),
    Rule(
        "Preposition -> LINKER PREP | LINKER JOINER", flat, "Tom sings because of Ann.", -1
    ),
    Rule("Words -> WORD Words?", flat, "Tom knows that Ann is tall.", 2),
    *coordination("Pred", "Tom is {}.", "tall/thin/happy"),
    Rule("Pred1 -> Adjective Adjuncts?", lambda *parts: verb(None, *parts), "Tom is kind to Ann."),
    Rule("Pred1 -> Member", Is, "Tom is a cat.", 1),
    Rule("Pred1 -> with Object", having, "Tom is with a guide.", 0),
    Rule(
        "Pred1 -> without Object", lambda it: Negated(having(it)), "Tom is without a guide.", -1
    ),
    Rule("PredAnd -> ,? and VP1_{n}", listed, "Tom is either tall and sings, or short.", 4),
    Rule(
        "PredAnd -> , not Pred1 ,? | ,? rather than Pred1",
        lambda state: (Negated(state),),
        "Tom is a cat, not a dog.",
    ),
    Rule("PredOr -> ,? or VP1_{n}", listed, "Tom is either tall or sings.", 2),
    Rule("PredNor -> ,? nor VP1_{n}", listed, "Tom is neither tall nor can swim.", 1),
    Rule(
        "Pred1 -> Member Adjunct1",
        lambda what, parts: verb(None, what, parts) if parts else Is(what),
        "Tom is a cat too.",
        3,
    ),
    Rule("Pred1 -> Place", lambda parts: verb(None, parts), "Tom is in Paris."),
    Rule("Place -> Preposition Object Adjuncts?", flat, "Tom is in Paris.", 2),
    Rule("Place -> of Object", lambda it: (said("of"), it), "Tom is of noble birth.", 2),
    Rule("Place -> PARTICLE Adjuncts?", flat, "The light is on.", 1),
    Rule(
        "Pred1 -> Passive",
        same,
        "The budget was approved by Ann.",
    ),
    Rule("Passive -> VERB_en Adjuncts?", passive, "The budget was approved by Ann.", -1),
    Rule("Passive -> GIVE_en Rest | SEEM_en Rest", passive, "Tom was awarded a medal."),
    Rule("Passive -> SEEM_en State Adjuncts?", passive, "Tom is considered honest."),
    Rule("Passive -> VERB_en Rest | DOES_en Rest?", passive, "Tom was refused a visa.", 5),
    Rule(
        "Passive -> VERB_en and VERB_en by Object",
        lambda one, other, agent: Joined(
            "and", tuple(passive(word, said("by"), agent) for word in (one, other))
        ),
        "The film was written and directed by Ann.",
    ),
    Rule(
        "Pred1 -> VP1_ing",
        lambda predicate: Modified("tense", said("is"), predicate),
        "Tom is singing.",
    ),
    Rule("Pred1 -> not/never Pred1 | no longer Pred1", Negated, "Tom is not tall."),
    Rule("Pred -> not Pred1 PredOr | not Pred1 PredNor", none_of, "Tom is not tall or thin."),
    Rule(
        "Pred -> not Pred1 and Pred1",
        lambda first, second: not_both(first, (second,)),
        "Tom is not tall and thin.",
    ),
    Rule("Pred1 -> FILLER Pred1", lambda _, state: state, "Tom is also tall."),
    Rule("Pred1 -> either/both/all/each Pred1", same, "Tom is either tall or he swims.", 2),
    Rule(
        "Pred1 -> ADV Pred1",
        lambda adverb, state: Adverbial((adverb,), state),
        "Tom is usually a driver.",
        1,
    ),
    Rule(
        "VP_{n}Or -> ,? or Pred1",
        lambda state: (state,),
        "Tom either swims or tall.",
        9,
    ),
    Rule(
        "Pred1 -> allowed/permitted to VP_base",
        as_modal("is allowed to", "may"),
        "Tom is allowed to swim.",
        -5,
    ),
    Rule(
        "Pred1 -> forbidden to VP_base | forbidden/prohibited/barred from VP_ing",
        as_modal("is forbidden to", "may", denied=True),
        "Tom is forbidden to swim.",
        -5,
    ),
    Rule(
        "Pred1 -> required/obliged/obligated to VP_base",
        as_modal("is required to", "must"),
        "Tom is required to pay.",
        -5,
    ),
    Rule("Pred1 -> able to VP_base", as_modal("is able to", "can"), "Tom is able to swim.", -5),
    Rule(
        "Pred1 -> unable to VP_base",
        as_modal("is unable to", "can", denied=True),
        "Tom is unable to swim.",
        -5,
    ),
    Rule("Pred1 -> going to VP_base", as_modal("is going to", "will"), "Tom is going to sing.", -1),
]
