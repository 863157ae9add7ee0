"""What follows "be" (`Pred`)."""

from hexreason.english.chart import Rule, same
from hexreason.english.grammar.coordination import (
    coordination,
    listed,
)
from hexreason.english.grammar.noun_actions import PERSON, restricted
from hexreason.english.grammar.verb_actions import (
    as_modal,
    flat,
    having,
    none_of,
    not_both,
    passive,
    reported,
    said,
    verb,
)
from hexreason.english.phrases import (
    Adverbial,
    Determined,
    Floated,
    Is,
    Joined,
    Modified,
    Negated,
)

RULES = [
    *coordination("Pred", "Tom is {}.", "tall/thin/happy"),
    Rule("Pred1 -> Adjective Adjuncts?", lambda *parts: verb(None, *parts), "Tom is kind to Ann."),
    Rule(
        "Pred1 -> AWARE that Clause1",
        lambda word, clause: verb(None, reported(word, clause)),
        "Tom is unaware that tea is a drug.",
        -2,
    ),
    Rule("Pred1 -> Member", Is, "Tom is a cat.", 1),
    Rule("Pred1 -> with Object", having, "Tom is with a guide.", -1),
    Rule("Pred1 -> without Object", lambda it: Negated(having(it)), "Tom is without a guide.", -1),
    Rule("PredAnd -> ,? and VP1_{n}", listed, "Tom is either tall and sings, or short.", 4),
    Rule(
        "PredAnd -> , not Pred1 ,? | ,? rather than Pred1",
        lambda state: (Negated(state),),
        "Tom is a cat, not a dog.",
    ),
    Rule(
        "PredOr -> ,? or Person PredOr?", listed, "Tom is one who likes tea or a person who sings."
    ),
    Rule(
        "PredAnd -> ,? and Person PredAnd?",
        listed,
        "Tom is one who likes tea and a person who sings.",
    ),
    Rule(
        "Person -> a person Relative | someone Relative",
        lambda relative: Is(Determined("a", restricted(PERSON, (relative,)))),
        "Tom is one who likes tea or a person who sings.",
        -2,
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
        "Pred -> not Pred1 and Pred1 | not Pred1 and Person",
        lambda first, second: not_both(first, (second,)),
        "Tom is not tall and thin.",
    ),
    Rule("Pred1 -> FILLER Pred1", lambda _, state: state, "Tom is also tall."),
    Rule("Pred1 -> either Pred1", same, "Tom is either tall or he swims.", 2),
    Rule("Pred1 -> both/all/each Pred1", Floated, "The lights are either all on or all off.", 2),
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
