"""Names, owners, articles and quantifiers."""

from hexreason.english.chart import Form, same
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
from hexreason.english.grammar.verb_actions import flat, verb
from hexreason.english.phrases import (
    Described,
    Name,
    Pronoun,
    said,
)


def _determiner(text: str, meaning: str, example: str, cost: int = 0) -> Form:
    return Form(text, lambda: meaning, example, cost)


NAMES = [
    Form("Name -> Capitals", Name, "Tom sings."),
    Form("Name -> the Capitals", lambda words: Name(words, article=True), "The Otters won."),
    Form(
        "Name -> the? NOUN_s NUMBER | the? NOUN_s LETTER",
        lambda *words: Name(words),
        "Tom is in room 12.",
        1,
    ),
    Form(
        "Name -> the? ADJ Capitals",
        lambda word, words: Name((word, *words)),
        "Tom lives in southern Asia.",
        3,
    ),
    Form("Capitals -> NAME", listed, "Tom sings."),
    Form("Capitals -> NAME Capitals", listed, "Ann Lee sings.", -1),
    Form("Capitals -> NAME NUMBER", lambda *words: words, "Apollo 11 is late.", 1),
    Form("Capitals -> NUMBER Capitals", listed, "Tom won the 1972 Olympics.", 3),
    Form("Capitals -> NAME JOINER the? Capitals", flat, "Tom attends the Bank of England.", -1),
    Form("Individual -> Name", same, "Tom sings."),
    Form(
        "Individual -> Name by Name",
        lambda work, maker: Described(work, verb(None, said("by"), maker), True),
        "Emma by Jane Austen is a novel.",
        5,
    ),
    Form("Individual -> NUMBER", lambda word: Name((word,)), "7 is prime.", 6),
    Form("Individual -> Name the Base_s", named, "Tom the cat purrs.", 4),
    Form(
        "Individual -> the/our/my Base_s Capitals | the/a/an Base_s named/called Capitals",
        lambda kind, words: named(Name(words), kind),
        "The band Queen sings.",
        1,
    ),
    Form("Owner -> HIS", Pronoun, "Tom likes his sister."),
    Form("Owner -> HIS own", Pronoun, "Tom likes his own cat.", -2),
    Form(
        "Owner -> Name 's/' Owning?", lambda name, more: owning(name, more), "Tom's sister sings."
    ),
    Form(
        "Owner -> Article Base_{n} 's/' Owning?",
        lambda article, noun, more: owning(determined(article, noun), more),
        "The cat's owner sings.",
    ),
    Form(
        "Owner -> HIS Owning",
        lambda word, more: owning(Pronoun(word), more),
        "Tom likes his sister's cat.",
    ),
    Form("Owner -> SOMEONE 's", someone, "Everyone's mother sings."),
    Form("Owning -> Base_{n} 's/' Owning?", listed, "Tom's sister's cat purrs."),
]


DETERMINERS = [
    _determiner("Article -> a/an", "a", "Tom is a cat."),
    _determiner("Article -> another", "another", "Tom has another cat."),
    _determiner("Article -> the", "the", "The cat purrs."),
    _determiner("Article -> this/these", "this", "This cat purrs."),
    _determiner("Article -> that/those", "that", "Tom likes that cat.", 3),
    Form(
        "Owner -> Each Base_s 's Owning?",
        lambda which, noun, more: owning(determined(which, noun), more),
        "Every cat's owner sings.",
    ),
    _determiner("Each -> every single? | each | each and every", "every", "Every cat purrs."),
    _determiner("Each -> not every", "not all", "Not every cat purrs."),
    _determiner(
        "Each -> at least one | one or more | a certain/particular",
        "some",
        "At least one cat purrs.",
        -2,
    ),
    _determiner("Each -> not a single | not one", "no", "Not a single cat purrs."),
    _determiner("Each -> neither", "no", "Neither cat purrs.", 2),
    _determiner("Quantifier -> all", "every", "All cats purr."),
    _determiner("Quantifier -> both", "every", "Both cats purr.", 2),
    _determiner("Quantifier -> not all", "not all", "Not all cats purr."),
    _determiner("Quantifier -> some | at least some | one or more", "some", "Some cats purr."),
    _determiner("Quantifier -> certain", "some", "Certain cats purr.", -3),
    _determiner("Quantifier -> several | a few | a number of", "several", "A few cats purr.", -1),
    _determiner("Quantifier -> any", "any", "Any cat purrs."),
    _determiner("Quantifier -> no/none", "no", "No cat purrs."),
    _determiner("Quantifier -> most | the majority", "most", "Most cats purr.", -2),
    _determiner("Quantifier -> almost/nearly all/every", "almost all", "Almost all cats purr.", -2),
    _determiner("Quantifier -> many | a lot of | lots/plenty of", "many", "Many cats purr.", -3),
    _determiner("Quantifier -> few | not many | hardly any", "few", "Few cats purr.", -2),
    _determiner(
        "Quantifier -> some ,? but/though/and not all ,? | only some | only a few",
        "some but not all",
        "Some but not all cats purr.",
        -3,
    ),
    _determiner(
        "Quantifier -> either? all or none/no", "all or none", "Either all or no cats purr."
    ),
    _determiner("OneOf -> one", "one", "Tom is one of the cats.", -1),
    _determiner("OneOf -> at least one", "some", "At least one of the cats purrs.", -4),
    _determiner("OneOf -> each | each/every one", "every", "Each of the cats purrs."),
    _determiner("OneOf -> neither | not one", "no", "Neither of the cats purrs."),
    _determiner("OneOf -> not every one", "not all", "Not every one of the cats purrs."),
    Form("Among -> of the/these/those Class_{n}", same, "Some of the cats purr."),
    Form("Among -> of Owner Class_{n}", belonging, "Some of Tom's cats purr."),
    Form(
        "Among -> of those After",
        lambda after: restricted(THING, after),
        "Some of those who sing are paid.",
    ),
    Form("Among -> of them/these/those", lambda: None, "All cats eat, and some of them purr."),
]


RULES = [*NAMES, *DETERMINERS]
