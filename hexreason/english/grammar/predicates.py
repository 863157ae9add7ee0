"""What follows "be" (`Pred`)."""

from hexreason.english.chart import Form, same
from hexreason.english.grammar.coordination import (
    coordination,
    listed,
)
from hexreason.english.grammar.noun_actions import PERSON, restricted
from hexreason.english.grammar.verb_actions import (
    flat,
    never,
    no_longer,
    none_of,
    not_both,
    passive,
    reported,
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
    said,
)

RULES = [
    *coordination("Pred", "Tom is {}.", "tall/thin/happy"),
    Form("Pred1 -> Adjective Adjuncts?", lambda *parts: verb(None, *parts), "Tom is kind to Ann."),
    Form(
        "Pred1 -> AWARE that Clause1",
        lambda word, clause: verb(None, reported(word, clause)),
        "Tom is unaware that tea is a drug.",
        -2,
    ),
    Form("Pred1 -> Member", Is, "Tom is a cat.", 1),
    Form("PredAnd -> ,? and VP1_{n}", listed, "Tom is either tall and sings, or short.", 4),
    Form(
        "PredAnd -> , not Pred1 ,? | ,? rather than Pred1",
        lambda state: (Negated(state),),
        "Tom is a cat, not a dog.",
    ),
    Form(
        "PredOr -> ,? or Person PredOr?", listed, "Tom is one who likes tea or a person who sings."
    ),
    Form(
        "PredAnd -> ,? and Person PredAnd?",
        listed,
        "Tom is one who likes tea and a person who sings.",
    ),
    Form(
        "Person -> a person Relative | someone Relative",
        lambda relative: Is(Determined("a", restricted(PERSON, (relative,)))),
        "Tom is one who likes tea or a person who sings.",
        -2,
    ),
    Form("PredOr -> ,? or VP1_{n}", listed, "Tom is either tall or sings.", 2),
    Form("PredNor -> ,? nor VP1_{n}", listed, "Tom is neither tall nor can swim.", 1),
    Form(
        "Pred1 -> Member Adjunct1",
        lambda what, parts: verb(None, what, parts) if parts else Is(what),
        "Tom is a cat too.",
        3,
    ),
    Form("Pred1 -> Place", lambda parts: verb(None, parts), "Tom is in Paris."),
    Form("Place -> Preposition Object Adjuncts?", flat, "Tom is in Paris.", 2),
    Form("Place -> of Object", lambda it: (said("of"), it), "Tom is of noble birth.", 2),
    Form("Place -> PARTICLE Adjuncts?", flat, "The light is on.", 1),
    Form(
        "Pred1 -> Passive",
        same,
        "The budget was approved by Ann.",
    ),
    Form("Passive -> VERB_en Adjuncts?", passive, "The budget was approved by Ann.", -1),
    Form("Passive -> GIVE_en Rest | SEEM_en Rest", passive, "Tom was awarded a medal."),
    Form("Passive -> SEEM_en State Adjuncts?", passive, "Tom is considered honest."),
    Form("Passive -> VERB_en Rest | DOES_en Rest?", passive, "Tom was refused a visa.", 5),
    Form(
        "Passive -> VERB_en and VERB_en by Object",
        lambda one, other, agent: Joined(
            "and", tuple(passive(word, said("by"), agent) for word in (one, other))
        ),
        "The film was written and directed by Ann.",
    ),
    Form(
        "Pred1 -> VP1_ing",
        lambda predicate: Modified("aspect", said("is"), predicate),
        "Tom is singing.",
    ),
    Form("Pred1 -> not Pred1", Negated, "Tom is not tall."),
    Form("Pred1 -> never Pred1", never, "Tom is never late."),
    Form("Pred1 -> no longer Pred1", no_longer, "Tom is no longer tall."),
    Form(
        "Pred1 -> Choice Pred1 PredAnd | Choice Pred1 PredOr",
        lambda connective, first, rest: Joined(connective, (first, *rest), "both"),
        "Tom is exactly one of tall, thin and happy.",
        -3,
    ),
    Form("Pred -> not Pred1 PredOr | not Pred1 PredNor", none_of, "Tom is not tall or thin."),
    Form(
        "Pred -> not Pred1 and Pred1 | not Pred1 and Person",
        lambda first, second: not_both(first, (second,)),
        "Tom is not tall and thin.",
    ),
    Form("Pred1 -> FILLER Pred1", lambda _, state: state, "Tom is also tall."),
    Form("Pred1 -> either Pred1", same, "Tom is either tall or he swims.", 2),
    Form("Pred1 -> both/all/each Pred1", Floated, "The lights are either all on or all off.", 2),
    Form(
        "Pred1 -> ADV Pred1",
        lambda adverb, state: Adverbial((adverb,), state),
        "Tom is usually a driver.",
        1,
    ),
    Form(
        "VP_{n}Or -> ,? or Pred1",
        lambda state: (state,),
        "Tom either swims or tall.",
        9,
    ),
]
