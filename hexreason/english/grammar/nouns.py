"""Nouns, with the modifiers before them and the phrases after them."""

from hexreason.english.chart import Form, same
from hexreason.english.grammar.coordination import listed
from hexreason.english.grammar.noun_actions import (
    bare,
    belongs,
    in_place,
    modified,
    other_than,
    restricted,
)
from hexreason.english.grammar.verb_actions import attached, flat, having, passive, verb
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
    said,
)

NOUNS = [
    Form("Compound_{n} -> NOUN_{n}", Noun, "Cats purr."),
    Form("Compound_{n} -> NOUN_s Compound_{n}", modified, "All guide dogs are calm.", 2),
    Form("Compound_{n} -> NOUN_p Compound_{n}", modified, "All arms dealers are rich.", 7),
    Form("Compound_{n} -> NAME Base_{n} | VERB_ing Base_{n}", modified, "NBA players run.", 2),
    Form(
        "Compound_{n} -> NOUN_s Adjective Compound_{n}",
        lambda one, other, noun: modified(one, modified(other, noun)),
        "Every battery powered toy is safe.",
        6,
    ),
    Form("Compound_{n} -> NOUN_p 's/' Base_{n}", modified, "Tom defends workers' rights.", 2),
    Form("Base_{n} -> Compound_{n}", same, "Cats purr."),
    Form("Base_{n} -> LIVING NOUN_{n}", lambda a, b: Noun(b, (a,)), "Cats are living things.", -3),
    Form(
        "Base_{n} -> ATTRIBUTIVE Base_{n}",
        lambda word, noun: modified(word._replace(tag="VERB_en"), noun),
        "Tom has limited experience.",
        -2,
    ),
    Form("Base_{n} -> Adjective Base_{n}", modified, "Red cats purr."),
    Form(
        "Base_{n} -> Adjective , Adjective ,? Base_{n}",
        lambda one, other, noun: modified(one, modified(other, noun)),
        "Big, red cats purr.",
        1,
    ),
    Form(
        "Base_{n} -> Adjective and Adjective Base_{n}",
        lambda one, other, noun: modified(one, modified(other, noun)),
        "No shy and quiet person sings.",
        2,
    ),
    Form(
        "Base_{n} -> Adjective or Adjective Base_{n}",
        lambda one, other, noun: modified(Joined("or", (one, other), "both"), noun),
        "All red or green apples are sweet.",
        2,
    ),
    Form("Adjective -> ADJ", same, "Tom is tall."),
    Form("Adjective -> VERB_en", same, "Retired teachers travel.", 1),
    Form("Adjective -> DEGREE Adjective", flat, "Tom is very tall."),
    Form("Adjective -> ADV Adjective", flat, "Tom is unusually tall.", 1),
    Form("Head_{n} -> Base_{n}", same, "Cats purr."),
    Form("Head_{n} -> Base_{n} of Object1 | Base_{n} of Name 's", belongs, "Fans of Ann vote."),
    Form("Head_{n} -> Base_{n} of Object", belongs, "Every fan of Al, Bo and Cy is tall.", 4),
    Form("Head_{n} -> Base_{n} of Pair", belongs, "Fans of Ann and Tom vote.", -1),
    Form(
        "Pair -> Individual Link Individual | Bare Link Bare",
        lambda first, connective, second: Joined(connective, (first, second)),
        "Fans of Ann and Tom vote.",
    ),
    Form("Bare -> Base_{n}", bare, "Owners of cats and dogs vote."),
    Form("Link -> and", lambda: "and", "Fans of Ann and Tom vote."),
    Form("Link -> or", lambda: "or", "Fans of Ann or Tom vote."),
    Form("Kind_{n} -> Head_{n}", same, "Every cat purrs."),
    Form(
        "Kind_{n} -> Head_{n} Kinds_{n}",
        lambda first, rest: Joined(rest[0], (first, *rest[1:]), "both"),
        "All cats and dogs eat.",
        2,
    ),
    Form(
        "Kinds_{n} -> ,? and other? Head_{n}", lambda noun: ("and", noun), "All cats and dogs eat."
    ),
    Form("Kinds_{n} -> ,? or other? Head_{n}", lambda noun: ("or", noun), "Every cat or dog eats."),
    Form(
        "Kinds_{n} -> , Head_{n} Kinds_{n}",
        lambda noun, rest: (rest[0], noun, *rest[1:]),
        "All cats, dogs and rats eat.",
        1,
    ),
    Form(
        "Class_s -> person ADJ Adjuncts",
        lambda *state: Noun(Word("person", "person", "NOUN_s"), after=(verb(None, *state),)),
        "Tom is a person dependent on caffeine.",
    ),
    Form("Class_{n} -> Kind_{n} After?", restricted, "Every cat that purrs is happy."),
]


AFTER_NOUNS = [
    Form("After -> Reduced After?", listed, "Cats in Paris purr.", 1),
    Form("After -> Relative", listed, "Cats that purr are happy."),
    Form("After -> , that VP_{n} ,", listed, "No cats, that purr, are sad."),
    Form(
        "After -> Relative ,? and/but Relative",
        lambda *both: both,
        "Cats that purr and that eat are happy.",
        1,
    ),
    Form(
        "After -> Relative ,? or Relative",
        lambda *both: (Joined("or", both),),
        "Cats that purr or that eat are happy.",
        1,
    ),
    Form(
        "After -> Relative Exception",
        lambda *both: both,
        "Everyone who sings, except Tom, is paid.",
        2,
    ),
    Form("After -> Exception", listed, "Everyone except Tom sings."),
    Form(
        "After -> Exception Relative",
        lambda *both: both,
        "Anyone other than Tom who sings is paid.",
        1,
    ),
    Form(
        "Exception -> ,? Except Object ,?",
        lambda *parts: other_than(parts[-1]),
        "Everyone except Tom sings.",
    ),
    Form("Exception -> but Object", other_than, "Everyone but Ann and Bob sings."),
    Form(
        "Except -> except for? | excepting/excluding/barring/besides | other than"
        " | apart/aside from | save for | with the exception of",
        lambda: None,
        "Everyone except Tom sings.",
    ),
    Form("Reduced -> Preposition Object", attached, "Books about Ann sell.", 1),
    Form("Reduced -> LOCATIVE Object", attached, "Cats in Paris purr.", -1),
    Form("Reduced -> Preposition VP1_ing", attached, "Tools for cutting wood are sharp.", 2),
    Form("Reduced -> with Object", having, "Cats with stripes purr.", -1),
    Form(
        "Reduced -> without Object", lambda what: Negated(having(what)), "Cats without tails purr."
    ),
    Form(
        "After -> Verbal Exception? | Verbal Relative",
        lambda first, then: flat(first, then),
        "Films directed by Ann win.",
        1,
    ),
    Form("Verbal -> not Verbal", Negated, "Films not directed by Ann win.", 1),
    Form("Verbal -> Passive", same, "Films directed by Ann win.", 3),
    Form(
        "Verbal -> VERB_en and VERB_ing Adjuncts",
        lambda done, doing, rest: Joined("and", (passive(done, rest), verb(doing, rest))),
        "People born and living in Rome are Romans.",
    ),
    Form("Verbal -> VP_ing", same, "People taking classes learn.", 3),
    Form(
        "Verbal -> QUALITY Adjuncts",
        lambda *parts: verb(None, *parts),
        "Students eligible for aid apply.",
        4,
    ),
    Form(
        "Verbal -> SKILLED at Object | SKILLED at VP1_ing",
        lambda word, what: verb(None, word, said("at"), what),
        "No pupil good at cooking sings.",
    ),
    Form("Reduced -> PARTICLE", lambda word: verb(None, word), "Everyone here is tall.", 4),
    Form("Reduced -> not Reduced", Negated, "Cats not in Paris purr.", 1),
    Form("Reduced -> to VP1_base", lambda it: attached(said("to"), it), "A place to eat opens.", 4),
    Form("Relative -> who/that/which VP_{n}", same, "Cats that purr are happy."),
    Form(
        "Relative -> who/whom/that/which Subject_{n} VP_{n}",
        lambda subject, predicate: Gapped(Clause(subject, predicate)),
        "Anything that Ann wrote is good.",
        4,
    ),
    Form(
        "Relative -> Agent_{n} VP_{n}",
        lambda subject, predicate: Gapped(Clause(subject, predicate)),
        "Every book Ann wrote is good.",
        6,
    ),
    Form(
        "Relative -> whose Base_{n} VP_{n}",
        lambda noun, predicate: Gapped(Clause(Owned(Gap(), noun), predicate)),
        "Anyone whose card is valid may enter.",
    ),
    Form(
        "Relative -> where Clause1",
        lambda clause: in_place((said("in"),), clause),
        "Every town where Ann lives is small.",
        2,
    ),
    Form(
        "Relative -> PREP which/whom Clause1",
        lambda word, clause: in_place((word,), clause),
        "Every town in which Ann lives is small.",
        1,
    ),
    Form("Agent_{n} -> HE_{n}", Pronoun, "Tom likes every book he owns."),
    Form("Agent_s -> Name", same, "Every book Ann wrote is good."),
    Form(
        "Agent_{n} -> the Base_{n}",
        lambda noun: Determined("the", noun),
        "Every book the club owns is good.",
    ),
]


RULES = [*NOUNS, *AFTER_NOUNS]
