"""Names, owners, articles and quantifiers."""

from hexreason.english.chart import Rule, same
from hexreason.english.grammar.coordination import listed
from hexreason.english.grammar.noun_actions import (
    THING,
    belonging,
    determined,
    named,
    owning,
    restricted,
    someone,
)
from hexreason.english.grammar.verb_actions import flat, said, verb
from hexreason.english.phrases import (
    Described,
    Name,
    Noun,
    Pronoun,
)


def _determiner(text: str, meaning: str, example: str, cost: int = 0) -> Rule:
    return Rule(text, lambda: meaning, example, cost)


NAMES = [
    Rule("Name -> Capitals", Name, "Tom sings."),
    Rule("Name -> the Capitals", lambda words: Name(words, article=True), "The Otters won."),
    Rule(
        "Name -> the? NOUN_s NUMBER | the? NOUN_s LETTER",
        lambda *words: Name(words),
        "Tom is in room 12.",
        1,
    ),
    Rule(
        "Name -> the? ADJ Capitals",
        lambda word, words: Name((word, *words)),
        "Tom lives in southern Asia.",
        3,
    ),
    Rule("Capitals -> NAME", listed, "Tom sings."),
    Rule("Capitals -> NAME Capitals", listed, "Ann Lee sings.", -1),
    Rule("Capitals -> NAME NUMBER", lambda *words: words, "Apollo 11 is late.", 1),
    Rule("Capitals -> NUMBER Capitals", listed, "Tom won the 1972 Olympics.", 3),
    Rule("Capitals -> NAME JOINER the? Capitals", flat, "Tom attends the Bank of England.", -1),
    Rule("Individual -> Name", same, "Tom sings."),
    Rule(
        "Individual -> Name by Name",
        lambda work, maker: Described(work, verb(None, said("by"), maker), True),
        "Emma by Jane Austen is a novel.",
        5,
    ),
    Rule("Individual -> NUMBER", lambda word: Name((word,)), "7 is prime.", 6),
    Rule("Individual -> Name the Base_s", named, "Tom the cat purrs.", 4),
    Rule(
        "Individual -> the/our/my Base_s Capitals | the/a/an Base_s named/called Capitals",
        lambda kind, words: named(Name(words), kind),
        "The band Queen sings.",
        1,
    ),
    Rule("Owner -> HIS", Pronoun, "Tom likes his sister."),
    Rule("Owner -> HIS own", Pronoun, "Tom likes his own cat.", -2),
    Rule(
        "Owner -> Name 's/' Owning?", lambda name, more: owning(name, more), "Tom's sister sings."
    ),
    Rule(
        "Owner -> Article Base_{n} 's/' Owning?",
        lambda article, noun, more: owning(determined(article, noun), more),
        "The cat's owner sings.",
    ),
    Rule(
        "Owner -> HIS Owning",
        lambda word, more: owning(Pronoun(word), more),
        "Tom likes his sister's cat.",
    ),
    Rule("Owner -> SOMEONE 's", someone, "Everyone's mother sings."),
    Rule("Owning -> Base_{n} 's/' Owning?", listed, "Tom's sister's cat purrs."),
]


DETERMINERS = [
    _determiner("Article -> a/an/another", "a", "Tom is a cat."),
    _determiner("Article -> the/this/these", "the", "The cat purrs."),
    _determiner("Article -> that/those", "the", "Tom likes that cat.", 3),
    Rule(
        "Owner -> Each Base_s 's Owning?",
        lambda which, noun, more: owning(determined(which, noun), more),
        "Every cat's owner sings.",
    ),
    _determiner("Each -> every single? | each | each and every", "every", "Every cat purrs."),
    _determiner("Each -> not every", "not all", "Not every cat purrs."),
    _determiner("Each -> at least one | one or more", "some", "At least one cat purrs.", -2),
    _determiner("Each -> not a single | not one", "no", "Not a single cat purrs."),
    _determiner("Each -> neither", "no", "Neither cat purrs.", 2),
    _determiner("Quantifier -> all", "every", "All cats purr."),
    _determiner("Quantifier -> both", "every", "Both cats purr.", 2),
    _determiner("Quantifier -> not all", "not all", "Not all cats purr."),
    _determiner("Quantifier -> some | at least some | one or more", "some", "Some cats purr."),
    _determiner(
        "Quantifier -> several/certain | a few | a number of", "several", "A few cats purr.", -1
    ),
    _determiner("Quantifier -> any", "any", "Any cat purrs."),
    _determiner("Quantifier -> no/none", "no", "No cat purrs."),
    _determiner(
        "Quantifier -> most | almost/nearly all/every | the majority", "most", "Most cats purr.", -2
    ),
    _determiner("Quantifier -> many", "many", "Many cats purr.", -2),
    _determiner("Quantifier -> few | not many | hardly any", "few", "Few cats purr.", -2),
    _determiner(
        "Quantifier -> some ,? but/though/and not all ,? | only some",
        "some but not all",
        "Some but not all cats purr.",
    ),
    _determiner(
        "Quantifier -> either? all or none/no", "all or none", "Either all or no cats purr."
    ),
    _determiner("OneOf -> one", "one", "Tom is one of the cats.", -1),
    _determiner("OneOf -> at least one", "some", "At least one of the cats purrs.", -4),
    _determiner("OneOf -> each | each/every one", "every", "Each of the cats purrs."),
    _determiner("OneOf -> neither | not one", "no", "Neither of the cats purrs."),
    _determiner("OneOf -> not every one", "not all", "Not every one of the cats purrs."),
    Rule("Among -> of the/these/those Class_{n}", same, "Some of the cats purr."),
    Rule("Among -> of Owner Class_{n}", belonging, "Some of Tom's cats purr."),
    Rule(
        "Among -> of those After",
        lambda after: restricted(THING, after),
        "Some of those who sing are paid.",
    ),
    Rule("Among -> of them/these/those", lambda: None, "All cats eat, and some of them purr."),
    Rule(
        "Among -> of Name", lambda name: Noun(said("member"), of=name), "China is one of BRICS.", 2
    ),
]


RULES = [*NAMES, *DETERMINERS]
