"""Nouns, with the modifiers before them and the phrases after them."""

from dataclasses import replace

from hexreason.english.chart import Rule, same
from hexreason.english.grammar.coordination import listed
from hexreason.english.grammar.noun_actions import (
    in_place,
    modified,
    other_than,
    restricted,
)
from hexreason.english.grammar.verb_actions import flat, having, said, verb
from hexreason.english.phrases import (
    Clause,
    Determined,
    Gap,
    Gapped,
    Joined,
    Negated,
    Noun,
    Owned,
    Pronoun,
    Word,
)

NOUNS = [
    Rule("Compound_{n} -> NOUN_{n}", Noun, "Cats purr."),
    Rule("Compound_{n} -> NOUN_s Compound_{n}", modified, "All guide dogs are calm.", 2),
    Rule("Compound_{n} -> NOUN_p Compound_{n}", modified, "All arms dealers are rich.", 7),
    Rule("Compound_{n} -> NAME Base_{n} | VERB_ing Base_{n}", modified, "NBA players run.", 2),
    Rule(
        "Compound_{n} -> NOUN_s Adjective Compound_{n}",
        lambda one, other, noun: modified(one, modified(other, noun)),
        "Every battery powered toy is safe.",
        6,
    ),
    Rule("Compound_{n} -> NOUN_p 's/' Base_{n}", modified, "Tom defends workers' rights.", 2),
    Rule("Base_{n} -> Compound_{n}", same, "Cats purr."),
    Rule("Base_{n} -> Adjective Base_{n}", modified, "Red cats purr."),
    Rule(
        "Base_{n} -> Adjective , Adjective ,? Base_{n}",
        lambda one, other, noun: modified(one, modified(other, noun)),
        "Big, red cats purr.",
        1,
    ),
    Rule(
        "Base_{n} -> Adjective and Adjective Base_{n}",
        lambda one, other, noun: modified(one, modified(other, noun)),
        "No shy and quiet person sings.",
        2,
    ),
    Rule(
        "Base_{n} -> Adjective or Adjective Base_{n}",
        lambda one, other, noun: modified(Joined("or", (one, other), "both"), noun),
        "All red or green apples are sweet.",
        2,
    ),
    Rule("Adjective -> ADJ", same, "Tom is tall."),
    Rule("Adjective -> VERB_en", same, "Retired teachers travel.", 1),
    Rule("Adjective -> DEGREE Adjective", flat, "Tom is very tall."),
    Rule("Adjective -> ADV Adjective", flat, "Tom is unusually tall.", 1),
    Rule("Head_{n} -> Base_{n}", same, "Cats purr."),
    Rule(
        "Head_{n} -> Base_{n} of Object1",
        lambda noun, of: replace(noun, of=of),
        "Members of the club vote.",
    ),
    Rule(
        "Head_{n} -> Base_{n} of Object",
        lambda noun, of: replace(noun, of=of),
        "Fans of Ann and Tom vote.",
        1,
    ),
    Rule(
        "Head_{n} -> Base_{n} of Name 's",
        lambda noun, of: replace(noun, of=of),
        "Tom is a friend of Ann's.",
    ),
    Rule("Kind_{n} -> Head_{n}", same, "Every cat purrs."),
    Rule(
        "Kind_{n} -> Head_{n} Kinds_{n}",
        lambda first, rest: Joined(rest[0], (first, *rest[1:]), "both"),
        "All cats and dogs eat.",
        2,
    ),
    Rule(
        "Kinds_{n} -> ,? and other? Head_{n}", lambda noun: ("and", noun), "All cats and dogs eat."
    ),
    Rule("Kinds_{n} -> ,? or other? Head_{n}", lambda noun: ("or", noun), "Every cat or dog eats."),
    Rule(
        "Kinds_{n} -> , Head_{n} Kinds_{n}",
        lambda noun, rest: (rest[0], noun, *rest[1:]),
        "All cats, dogs and rats eat.",
        1,
    ),
    Rule(
        "Class_s -> person ADJ Adjuncts",
        lambda *state: Noun(Word("person", "person", "NOUN_s"), after=(verb(None, *state),)),
        "Tom is a person dependent on caffeine.",
    ),
    Rule("Class_{n} -> Kind_{n} After?", restricted, "Every cat that purrs is happy."),
]


AFTER_NOUNS = [
    Rule("After -> Reduced After?", listed, "Cats in Paris purr.", 1),
    Rule("After -> Relative", listed, "Cats that purr are happy."),
    Rule(
        "After -> Relative ,? and/but Relative",
        lambda *both: both,
        "Cats that purr and that eat are happy.",
        1,
    ),
    Rule(
        "After -> Relative ,? or Relative",
        lambda *both: (Joined("or", both),),
        "Cats that purr or that eat are happy.",
        1,
    ),
    Rule(
        "After -> Relative Exception",
        lambda *both: both,
        "Everyone who sings, except Tom, is paid.",
        2,
    ),
    Rule("After -> Exception", listed, "Everyone except Tom sings."),
    Rule(
        "After -> Exception Relative",
        lambda *both: both,
        "Anyone other than Tom who sings is paid.",
        1,
    ),
    Rule(
        "Exception -> ,? Except Object ,?",
        lambda *parts: other_than(parts[-1]),
        "Everyone except Tom sings.",
    ),
    Rule("Exception -> but Object", other_than, "Everyone but Ann and Bob sings."),
    Rule(
        "Except -> except for? | excepting/excluding/barring/besides | other than"
        " | apart/aside from | save for | with the exception of",
        lambda: None,
        "Everyone except Tom sings.",
    ),
    Rule(
        "Reduced -> Preposition Object",
        lambda *parts: verb(None, *parts),
        "Books about Ann sell.",
        1,
    ),
    Rule(
        "Reduced -> LOCATIVE Object", lambda *parts: verb(None, *parts), "Cats in Paris purr.", -1
    ),
    Rule(
        "Reduced -> Preposition VP1_ing",
        lambda *parts: verb(None, *parts),
        "Tools for cutting wood are sharp.",
        2,
    ),
    Rule("Reduced -> with Object", having, "Cats with stripes purr.", -1),
    Rule(
        "Reduced -> without Object", lambda what: Negated(having(what)), "Cats without tails purr."
    ),
    Rule(
        "After -> Verbal Exception? | Verbal Relative",
        lambda first, then: flat(first, then),
        "Films directed by Ann win.",
        1,
    ),
    Rule("Verbal -> not Verbal", Negated, "Films not directed by Ann win.", 1),
    Rule("Verbal -> Passive", same, "Films directed by Ann win.", 3),
    Rule("Verbal -> VP_ing", same, "People taking classes learn.", 2),
    Rule(
        "Verbal -> ADJ Adjuncts",
        lambda *parts: verb(None, *parts),
        "Students eligible for aid apply.",
        4,
    ),
    Rule(
        "Verbal -> SKILLED at Object | SKILLED at VP1_ing",
        lambda word, what: verb(None, word, said("at"), what),
        "No pupil good at cooking sings.",
    ),
    Rule("Reduced -> PARTICLE", lambda word: verb(None, word), "Everyone here is tall.", 4),
    Rule("Reduced -> not Reduced", Negated, "Cats not in Paris purr.", 1),
    Rule(
        "Reduced -> to VP1_base",
        lambda it: verb(None, said("to"), it),
        "Every place to eat is open.",
        4,
    ),
    Rule("Relative -> who/that/which VP_{n}", same, "Cats that purr are happy."),
    Rule(
        "Relative -> who/whom/that/which Subject_{n} VP_{n}",
        lambda subject, predicate: Gapped(Clause(subject, predicate)),
        "Anything that Ann wrote is good.",
        4,
    ),
    Rule(
        "Relative -> Agent_{n} VP_{n}",
        lambda subject, predicate: Gapped(Clause(subject, predicate)),
        "Every book Ann wrote is good.",
        6,
    ),
    Rule(
        "Relative -> whose Base_{n} VP_{n}",
        lambda noun, predicate: Gapped(Clause(Owned(Gap(), noun), predicate)),
        "Anyone whose card is valid may enter.",
    ),
    Rule(
        "Relative -> where Clause1",
        lambda clause: in_place((said("in"),), clause),
        "Every town where Ann lives is small.",
        2,
    ),
    Rule(
        "Relative -> PREP which/whom Clause1",
        lambda word, clause: in_place((word,), clause),
        "Every town in which Ann lives is small.",
        1,
    ),
    Rule("Agent_{n} -> HE_{n}", Pronoun, "Tom likes every book he owns."),
    Rule("Agent_s -> Name", same, "Every book Ann wrote is good."),
    Rule(
        "Agent_{n} -> the Base_{n}",
        lambda noun: Determined("the", noun),
        "Every book the club owns is good.",
    ),
]


RULES = [*NOUNS, *AFTER_NOUNS]
