"""Noun phrases. A subject's noun takes the phrases after it; an object's leaves them to its verb."""

from dataclasses import replace
from typing import Any

from hexreason.english.chart import Rule, same
from hexreason.english.grammar.coordination import but_not, coordination, list_ends, listed
from hexreason.english.grammar.predicates import flat, having, said, verb
from hexreason.english.lexicon import QUANTIFIED
from hexreason.english.phrases import (
    Adverbial,
    Clause,
    Conditional,
    Described,
    Determined,
    Gap,
    Gapped,
    Is,
    Joined,
    Name,
    Negated,
    Noted,
    Noun,
    Only,
    Owned,
    Parts,
    Pronoun,
    Verb,
    Word,
    words_in,
)

PERSON = Noun(Word("person", "person", "SOMEONE"))
THING = Noun(Word("thing", "thing", "SOMEONE"))
ANYONE = Determined("every", PERSON)
EXCEPTION = "nothing is concluded about what is excepted"


def modified(modifier: Any, noun: Noun) -> Noun:
    return replace(noun, before=(modifier, *noun.before))


def restricted(noun: Any, after: Parts | None) -> Any:
    if not after:
        return noun
    if isinstance(noun, Joined):
        return replace(noun, parts=tuple(restricted(part, after) for part in noun.parts))
    return replace(noun, after=(*noun.after, *after))


def someone(word: Word, adjective: Any = None, after: Parts | None = None) -> Determined:
    determiner, noun = QUANTIFIED[word.lemma]
    head = word._replace(lemma=noun)
    return Determined(determiner, Noun(head, (adjective,) if adjective else (), None, after or ()))


def determined(determiner: Any, noun: Any) -> Any:
    """`determiner` is its name, or the owner. "A cat or dog" is "a cat or a dog"."""
    if isinstance(noun, Joined) and (determiner in ("a", "the") or not isinstance(determiner, str)):
        return replace(noun, parts=tuple(determined(determiner, part) for part in noun.parts))
    return Determined(determiner, noun) if isinstance(determiner, str) else Owned(determiner, noun)


def bare(noun: Noun) -> Determined:
    return Determined("bare", noun)


def belonging(owner: Any, noun: Any) -> Any:
    """The class of "Tom's friends". "Our guests" are just the guests."""
    if isinstance(noun, Joined):
        return replace(noun, parts=tuple(belonging(owner, part) for part in noun.parts))
    ours = isinstance(owner, Pronoun) and owner.word.lemma == "our"
    return noun if ours else replace(noun, of=owner)


def other_than(exception: Any) -> Noted:
    if isinstance(exception, Joined) and exception.connective == "and":
        exception = Joined("or", exception.parts, "both")
    return Noted(EXCEPTION, Negated(Is(exception)))


def excepting(sentence: Any, exception: Any) -> Any:
    """Narrow the class of a sentence's subject, or else of an object. None if there is neither."""
    if isinstance(sentence, Conditional):
        main = excepting(sentence.main, exception)
        return main and replace(sentence, main=main)
    if not isinstance(sentence, Clause):
        return None
    subject = sentence.subject
    if isinstance(subject, Determined) and subject.noun is not None:
        single = subject.determiner == "the" and subject.noun.head.tag != "NOUN_p"
        if not single:
            noun = restricted(subject.noun, (other_than(exception),))
            return Clause(Determined(subject.determiner, noun), sentence.predicate)
    predicate = _except_object(sentence.predicate, exception)
    return predicate and Clause(subject, predicate)


def _except_object(predicate: Any, exception: Any) -> Any:
    if hasattr(predicate, "body"):
        body = _except_object(predicate.body, exception)
        return body and replace(predicate, body=body)
    parts = predicate.parts if isinstance(predicate, Verb) else ()
    if len(parts) >= 2 and isinstance(parts[-2], Word) and parts[-2].lemma in ("every", "each"):
        parts = (*parts[:-2], said("on"), Determined("every", Noun(parts[-1])))
    for place, part in enumerate(parts):
        if isinstance(part, Determined) and part.determiner in ("every", "no", "any", "bare"):
            fewer = narrowed(part, other_than(exception))
            return replace(predicate, parts=(*parts[:place], fewer, *parts[place + 1 :]))
    return None


def in_place(words: Parts, clause: Any) -> Any:
    """ "the town where Ann lives" is "the town that Ann lives in"."""
    if not isinstance(clause, Clause):
        return None
    return Gapped(Clause(clause.subject, Adverbial((*words, Gap()), clause.predicate)))


def choice(connective: str, parts: Parts) -> Joined:
    return Joined(connective, parts, "both")


def named(name: Name, kind: Any) -> Described:
    return Described(name, Is(Determined("a", kind)), presupposed=True)


NOUNS = [
    Rule("Compound_{n} -> NOUN_{n}", Noun, "Cats purr."),
    Rule("Compound_{n} -> NOUN_s Compound_{n}", modified, "All guide dogs are calm.", 2),
    Rule("Compound_{n} -> NOUN_p Compound_{n}", modified, "All arms dealers are rich.", 7),
    Rule("Compound_{n} -> NAME Base_{n} | VERB_ing Base_{n}", modified, "NBA players run.", 3),
    Rule("Compound_{n} -> NOUN_s Adjective Compound_{n}",
        lambda one, other, noun: modified(one, modified(other, noun)),
        "Every gluten intolerant guest is fed.", 7),
    Rule("Compound_{n} -> NOUN_p 's/' Base_{n}", modified, "Tom defends workers' rights.", 2),
    Rule("Base_{n} -> Compound_{n}", same, "Cats purr."),
    Rule("Base_{n} -> Adjective Base_{n}", modified, "Red cats purr."),
    Rule("Base_{n} -> Adjective , Adjective ,? Base_{n}",
        lambda one, other, noun: modified(one, modified(other, noun)), "Big, red cats purr.", 1),
    Rule("Base_{n} -> Adjective and Adjective Base_{n}",
        lambda one, other, noun: modified(one, modified(other, noun)),
        "No shy and quiet person sings.", 2),
    Rule("Base_{n} -> Adjective or Adjective Base_{n}",
        lambda one, other, noun: modified(Joined("or", (one, other), "both"), noun),
        "All red or green apples are sweet.", 2),
    Rule("Adjective -> ADJ", same, "Tom is tall."),
    Rule("Adjective -> VERB_en", same, "Retired teachers travel.", 1),
    Rule("Adjective -> DEGREE Adjective", flat, "Tom is very tall."),
    Rule("Adjective -> ADV Adjective", flat, "Tom is unusually tall.", 1),
    Rule("Head_{n} -> Base_{n}", same, "Cats purr."),
    Rule("Head_{n} -> Base_{n} of Object1", lambda noun, of: replace(noun, of=of),
        "Members of the club vote."),
    Rule("Head_{n} -> Base_{n} of Object", lambda noun, of: replace(noun, of=of),
        "Fans of Ann and Tom vote.", 1),
    Rule("Head_{n} -> Base_{n} of Name 's", lambda noun, of: replace(noun, of=of),
        "Tom is a friend of Ann's."),
    Rule("Kind_{n} -> Head_{n}", same, "Every cat purrs."),
    Rule("Kind_{n} -> Head_{n} Kinds_{n}",
        lambda first, rest: Joined(rest[0], (first, *rest[1:]), "both"),
        "All cats and dogs eat.", 2),
    Rule("Kinds_{n} -> ,? and other? Head_{n}", lambda noun: ("and", noun), "All cats and dogs eat."),
    Rule("Kinds_{n} -> ,? or other? Head_{n}", lambda noun: ("or", noun), "Every cat or dog eats."),
    Rule("Kinds_{n} -> , Head_{n} Kinds_{n}", lambda noun, rest: (rest[0], noun, *rest[1:]),
        "All cats, dogs and rats eat.", 1),
    Rule("Class_{n} -> Kind_{n} After?", restricted, "Every cat that purrs is happy."),
]

AFTER_NOUNS = [
    Rule("After -> Reduced After?", listed, "Cats in Paris purr.", 1),
    Rule("After -> Relative", listed, "Cats that purr are happy."),
    Rule("After -> Relative ,? and/but Relative", lambda *both: both,
        "Cats that purr and that eat are happy.", 1),
    Rule("After -> Relative ,? or Relative", lambda *both: (Joined("or", both),),
        "Cats that purr or that eat are happy.", 1),
    Rule("After -> Relative Exception", lambda *both: both,
        "Everyone who sings, except Tom, is paid.", 2),
    Rule("After -> Exception", listed, "Everyone except Tom sings."),
    Rule("After -> Exception Relative", lambda *both: both,
        "Anyone other than Tom who sings is paid.", 1),
    Rule("Exception -> ,? Except Object ,? | but Object1",
        lambda *parts: other_than(parts[-1]), "Everyone except Tom sings."),
    Rule("Except -> except for? | excepting/excluding/barring/besides | other than"
        " | apart/aside from | save for | with the exception of", lambda: None, "Everyone except Tom sings."),
    Rule("Reduced -> Preposition Object", lambda *parts: verb(None, *parts), "Books about Ann sell.", 1),
    Rule("Reduced -> LOCATIVE Object", lambda *parts: verb(None, *parts), "Cats in Paris purr.", -1),
    Rule("Reduced -> Preposition VP1_ing", lambda *parts: verb(None, *parts),
        "Tools for cutting wood are sharp.", 2),
    Rule("Reduced -> with Object", having, "Cats with stripes purr.", -1),
    Rule("Reduced -> without Object", lambda what: Negated(having(what)), "Cats without tails purr."),
    Rule("After -> Verbal Exception? | Verbal Relative", lambda first, then: flat(first, then),
        "Films directed by Ann win.", 1),
    Rule("Verbal -> not Verbal", Negated, "Films not directed by Ann win.", 1),
    Rule("Verbal -> Passive", same, "Films directed by Ann win.", 3),
    Rule("Verbal -> VP_ing", same, "People taking classes learn.", 2),
    Rule("Verbal -> ADJ Adjuncts", lambda *parts: verb(None, *parts),
        "Students eligible for aid apply.", 4),
    Rule("Reduced -> PARTICLE", lambda word: verb(None, word), "Everyone here is tall.", 4),
    Rule("Reduced -> not Reduced", Negated, "Cats not in Paris purr.", 1),
    Rule("Reduced -> to VP1_base", lambda it: verb(None, said("to"), it),
        "Every place to eat is open.", 4),
    Rule("Relative -> who/that/which VP_{n}", same, "Cats that purr are happy."),
    Rule("Relative -> who/whom/that/which Subject_{n} VP_{n}",
        lambda subject, predicate: Gapped(Clause(subject, predicate)),
        "Anything that Ann wrote is good.", 4),
    Rule("Relative -> Agent_{n} VP_{n}",
        lambda subject, predicate: Gapped(Clause(subject, predicate)),
        "Every book Ann wrote is good.", 6),
    Rule("Relative -> whose Base_{n} VP_{n}",
        lambda noun, predicate: Gapped(Clause(Owned(Gap(), noun), predicate)),
        "Anyone whose card is valid may enter."),
    Rule("Relative -> where Clause1", lambda clause: in_place((said("in"),), clause),
        "Every town where Ann lives is small.", 2),
    Rule("Relative -> PREP which/whom Clause1", lambda word, clause: in_place((word,), clause),
        "Every town in which Ann lives is small.", 1),
    Rule("Agent_{n} -> HE_{n}", Pronoun, "Tom likes every book he owns."),
    Rule("Agent_s -> Name", same, "Every book Ann wrote is good."),
    Rule("Agent_{n} -> the Base_{n}", lambda noun: Determined("the", noun),
        "Every book the club owns is good."),
]

NAMES = [
    Rule("Name -> Capitals", Name, "Tom sings."),
    Rule("Name -> the Capitals", lambda words: Name(words, article=True), "The Otters won."),
    Rule("Name -> the? NOUN_s NUMBER | the? NOUN_s LETTER", lambda *words: Name(words),
        "Tom is in room 12.", 1),
    Rule("Name -> the? ADJ Capitals", lambda word, words: Name((word, *words)),
        "Tom lives in southern Asia.", 3),
    Rule("Capitals -> NAME", listed, "Tom sings."),
    Rule("Capitals -> NAME Capitals", listed, "Ann Lee sings.", -1),
    Rule("Capitals -> NAME NUMBER", lambda *words: words, "Apollo 11 is late.", 1),
    Rule("Capitals -> NUMBER Capitals", listed, "Tom won the 1972 Olympics.", 3),
    Rule("Capitals -> NAME JOINER the? Capitals", flat, "Tom attends the Bank of England.", -1),
    Rule("Individual -> Name", same, "Tom sings."),
    Rule("Individual -> Name by Name", lambda work, maker: Described(work, verb(None, said("by"), maker), True),
        "Emma by Jane Austen is a novel.", 5),
    Rule("Individual -> NUMBER", lambda word: Name((word,)), "7 is prime.", 6),
    Rule("Individual -> Name the Base_s", named, "Tom the cat purrs.", 4),
    Rule("Individual -> the/our/my Base_s Capitals | the/a/an Base_s named/called Capitals",
        lambda kind, words: named(Name(words), kind), "The band Queen sings.", 1),
    Rule("Owner -> HIS", Pronoun, "Tom likes his sister."),
    Rule("Owner -> HIS own", Pronoun, "Tom likes his own cat.", -2),
    Rule("Owner -> Name 's/' Owning?", lambda name, more: owning(name, more), "Tom's sister sings."),
    Rule("Owner -> Article Base_{n} 's/' Owning?",
        lambda article, noun, more: owning(determined(article, noun), more),
        "The cat's owner sings."),
    Rule("Owner -> HIS Owning", lambda word, more: owning(Pronoun(word), more),
        "Tom likes his sister's cat."),
    Rule("Owner -> SOMEONE 's", someone, "Everyone's mother sings."),
    Rule("Owning -> Base_{n} 's/' Owning?", listed, "Tom's sister's cat purrs."),
]


def owning(owner: Any, nouns: Parts | None) -> Any:
    for noun in nouns or ():
        owner = Owned(owner, noun)
    return owner


def _determiner(text: str, meaning: str, example: str, cost: int = 0) -> Rule:
    return Rule(text, lambda: meaning, example, cost)


DETERMINERS = [
    _determiner("Article -> a/an/another", "a", "Tom is a cat."),
    _determiner("Article -> the/this/these", "the", "The cat purrs."),
    _determiner("Article -> that/those", "the", "Tom likes that cat.", 3),
    _determiner("Article -> every/each", "every", "Every cat's owner sings.", 1),
    _determiner("Each -> every single? | each | each and every", "every", "Every cat purrs."),
    _determiner("Each -> not every", "not all", "Not every cat purrs."),
    _determiner("Each -> at least one | one or more", "some", "At least one cat purrs.", -2),
    _determiner("Each -> not a single | not one", "no", "Not a single cat purrs."),
    _determiner("Each -> neither", "no", "Neither cat purrs.", 2),
    _determiner("Quantifier -> all", "every", "All cats purr."),
    _determiner("Quantifier -> both", "every", "Both cats purr.", 2),
    _determiner("Quantifier -> not all", "not all", "Not all cats purr."),
    _determiner("Quantifier -> some | at least some | one or more", "some", "Some cats purr."),
    _determiner("Quantifier -> several/certain | a few | a number of", "several", "A few cats purr.", -1),
    _determiner("Quantifier -> any", "any", "Any cat purrs."),
    _determiner("Quantifier -> no/none", "no", "No cat purrs."),
    _determiner("Quantifier -> most | almost/nearly all/every | the majority", "most", "Most cats purr.", -2),
    _determiner("Quantifier -> many", "many", "Many cats purr.", -2),
    _determiner("Quantifier -> few | not many | hardly any", "few", "Few cats purr.", -2),
    _determiner("Quantifier -> some ,? but/though/and not all ,? | only some", "some but not all",
        "Some but not all cats purr."),
    _determiner("Quantifier -> either? all or none/no", "all or none", "Either all or no cats purr."),
    _determiner("OneOf -> one", "one", "Tom is one of the cats.", -1),
    _determiner("OneOf -> at least one", "some", "At least one of the cats purrs.", -4),
    _determiner("OneOf -> each | each/every one", "every", "Each of the cats purrs."),
    _determiner("OneOf -> neither | not one", "no", "Neither of the cats purrs."),
    _determiner("OneOf -> not every one", "not all", "Not every one of the cats purrs."),
    Rule("Among -> of the/these/those Class_{n}", same, "Some of the cats purr."),
    Rule("Among -> of Owner Class_{n}", belonging, "Some of Tom's cats purr."),
    Rule("Among -> of those After", lambda after: restricted(THING, after),
        "Some of those who sing are paid."),
    Rule("Among -> of them/these/those", lambda: None, "All cats eat, and some of them purr."),
    Rule("Among -> of Name", lambda name: Noun(said("member"), of=name), "China is one of BRICS.", 2),
]

PHRASES = [
    Rule("NP_s -> Individual", same, "Tom sings."),
    Rule("NP_p -> the Capitals", lambda words: Name(words, article=True), "The Otters sing.", 1),
    Rule("NP_{n} -> Article Class_{n} | Owner Class_{n}", determined, "The cat purrs."),
    Rule("NP_s -> Each Class_s", Determined, "Every cat purrs."),
    Rule("NP_p -> Class_p", bare, "Cats purr."),
    Rule("NP_s -> Head_s After?", lambda noun, after: bare(restricted(noun, after)), "Cold water is wet.", 2),
    Rule("NP_{n} -> General_{n}", same, "All cats purr."),
    Rule("General_{n} -> Quantifier Class_{n}", Determined, "All cats purr."),
    Rule("General_p -> all the/these/those/our Class_p", lambda noun: Determined("every", noun),
        "All the cats purr."),
    Rule("General_p -> not all the/these/those/our Class_p",
        lambda noun: Determined("not all", noun), "Not all the cats purr."),
    Rule("General_p -> all Owner Class_p",
        lambda owner, noun: Determined("every", belonging(owner, noun)), "All Tom's cats purr.", 1),
    Rule("General_{n} -> Quantifier Among | OneOf Among", Determined, "Some of the cats purr."),
    Rule("General_{n} -> Quantifier Relative",
        lambda which, relative: Determined(which, restricted(THING, (relative,))),
        "All who sing are paid.", 1),
    Rule("General_p -> all Exception", lambda others: Determined("every", restricted(THING, (others,))),
        "All but the interns are paid."),
    Rule("General_p -> all Passive", lambda state: Determined("every", restricted(THING, (state,))),
        "All invited to the club are guests.", 2),
    Rule("General_p -> all? those After", lambda after: Determined("every", restricted(THING, after)),
        "Those who sing are paid."),
    Rule("General_s -> Someone ADJ? After?", someone, "Everyone who sings is paid."),
    Rule("General_s -> not Someone After?",
        lambda word, after: Negated(someone(word, None, after)), "Not everyone sings.", 1),
    Rule("General_s -> whoever/whatever VP_s",
        lambda predicate: Determined("every", restricted(THING, (predicate,))),
        "Whoever sings is paid."),
    Rule("General_s -> whoever/whomever/whatever Subject_{n} VP_{n}",
        lambda *clause: Determined("every", restricted(THING, (Gapped(Clause(*clause)),))),
        "Whatever Tom cooks is tasty.", 2),
    Rule("General_{n} -> at least one of Choices | one or more/both of Choices"
        " | either/any/one of Choices",
        lambda group: choice("or", group), "At least one of Tom and Ann sings.", -3),
    Rule("General_{n} -> exactly/only/just/precisely one of Choices",
        lambda group: choice("xor", group), "Exactly one of Tom and Ann sings.", -3),
    Rule("General_{n} -> at most one of Choices | no more than one of Choices",
        lambda group: choice("at most one", group), "At most one of Tom and Ann sings.", -3),
    Rule("General_{n} -> none/neither of Choices", lambda group: choice("nor", group),
        "None of Tom, Ann and Bob sings.", -3),
    Rule("Choices -> Group1 GroupAnd | Group1 GroupOr", listed, "One of Tom and Ann sings.", 2),
    Rule("Someone -> SOMEONE", same, "Everyone sings."),
    Rule("Someone -> no one", lambda: Word("no one", "nobody", "SOMEONE"), "No one sings.", -1),
    Rule("Member -> NP_{n}", same, "Tom is a cat."),
    Rule("Subject_s -> he or she | she or he", lambda: Pronoun(said("they")),
        "If a child swims, he or she is wet.", -1),
    Rule("Owner -> his or her own? | her or his", lambda: Pronoun(Word("their", "their", "HIS")),
        "Every child loves his or her cat.", -1),
    Rule("Object -> Individual and Individual", lambda *both: Joined("and", both),
        "Tom likes Ann and Bob.", 0),
    Rule("Object -> NOUN_s or NOUN_s", lambda *both: Joined("or", tuple(bare(Noun(n)) for n in both)),
        "Tom does not eat pork or beef.", 1),
    Rule("Object -> Head_p and Head_p", lambda *both: Joined("and", tuple(map(bare, both))),
        "Davern is a camp for boys and girls.", 1),
    *list_ends("Group", "{} can sing.", "Tom/Ann/Bob"),
    Rule("Group1 -> NP_{n}", same, "Tom and Ann sing."),
    Rule("Group1 -> HE_{n}", Pronoun, "Tom and I sing."),
    Rule("Subject -> Subject_{n}", same, "Can Tom sing?"),
    Rule("Subject_{n} -> NP_{n}", same, "Tom sings."),
    Rule("Subject_{n} -> the only Class_{n}", lambda noun: Determined("the only", noun),
        "The only cat that purrs is Tom.", -1),
    Rule("Member -> the only Class_{n}", lambda noun: Determined("the only", noun),
        "Tom is the only cat that purrs.", -1),
    Rule("Subject_{n} -> HE_{n}", Pronoun, "If Tom sings, he is paid."),
    Rule("Subject_s -> one", lambda: Pronoun(said("you")), "If one sings, one is paid.", 3),
    Rule("Subject_p -> Group1 GroupAnd | both Group1 GroupAnd",
        lambda first, rest: Joined("and", (first, *rest)), "Tom and Ann sing.", 3),
    Rule("Subject_{n} -> Group1 GroupOr Ending?",
        lambda first, rest, end: Joined((end or ("or",))[0], (first, *rest)), "Tom or Ann sings.", 3),
    Rule("Subject_{n} -> either Group1 GroupOr Ending?",
        lambda first, rest, end: Joined((end or ("or",))[0], (first, *rest), "either"),
        "Either Tom or Ann sings.", 1),
    Rule("Subject_{n} -> neither Group1 GroupNor", lambda first, rest: Joined("nor", (first, *rest)),
        "Neither Tom nor Ann sings."),
    Rule("Subject_p -> not only Group1 ,? but also? Group1", lambda *both: Joined("and", both),
        "Not only Tom but also Ann can sing."),
    Rule("Subject_{n} -> only Subject_{n}", Only, "Only cats purr.", -1),
    Rule("Subject_{n} -> Quantifier", lambda which: Determined(which, None),
        "Either all cats purr or none do.", 4),
    Rule("Subject_p -> others | the others/rest", lambda: Determined("some", None),
        "Some cats purr, and others do not.", -1),
    Rule("Subject_s -> Verb_ing", lambda activity: Name(tuple(words_in(activity))),
        "Smoking cigars is banned.", 5),
    Rule("Subject_{n} -> NP_{n} , Remark ,", Described, "Tom, who is a cat, purrs.", 1),
    Rule("Remark -> who/which VP_{n}", same, "Tom, who is a cat, purrs."),
    Rule("Remark -> as? Article Class_s", lambda *phrase: Is(determined(*phrase)),
        "Tom, a cat, purrs.", 2),
    Rule("Remark -> Owner Class_s", lambda *phrase: Is(determined(*phrase)),
        "Tom, Ann's cat, purrs.", 2),
    Rule("Remark -> Name", Is, "Ann's cat, Tom, purrs.", 4),
    Rule("Remark -> Passive", same, "Tom, born in Paris, sings.", 3),
    *coordination("Object", "Tom likes {}.", "the dog/the rat/the cat", 3),
    but_not("Object", "Tom likes Ann but not Bob."),
    Rule("Object1 -> Individual", same, "Tom likes Ann."),
    Rule("Object1 -> HIM", Pronoun, "Tom likes himself."),
    Rule("Object1 -> General_{n}", same, "Tom likes everyone."),
    Rule("Object1 -> Each Class_s", Determined, "Tom likes every cat."),
    Rule("Object1 -> Simple", same, "Tom likes the cat."),
    Rule("Object1 -> Simple Relative", lambda phrase, relative: narrowed(phrase, relative),
        "Tom owns a cat that purrs.", 2),
    Rule("Object1 -> Simple Passive | Simple VP1_ing",
        lambda phrase, relative: narrowed(phrase, relative), "Tom owns a car made in Italy.", 5),
    Rule("Object1 -> Individual , Remark ,? | Simple , Remark ,?", Described,
        "Tom likes Ann, who sings.", 4),
    Rule("Object1 -> only Object1", Only, "Tom eats only fish."),
    Rule("Object1 -> either Object1", same, "Tom has either a cat or owns a dog.", 3),
    Rule("Object1 -> each other | one another", lambda: Pronoun(said("each other")),
        "Tom and Ann like each other.", -2),
    Rule("Simple -> Article Kind_{n} | Owner Kind_{n}", determined, "Tom likes the cat."),
    Rule("Simple -> Article NOUN_p NOUN_s",
        lambda article, first, head: determined(article, Noun(head, (first,))),
        "Tom leads the sales team.", 3),
    Rule("Object1 -> all", lambda: ANYONE, "Tom listens to all.", 4),
    Rule("Member -> one Relative", lambda relative: Determined("a", restricted(THING, (relative,))),
        "Tom is one who sings.", -1),
    Rule("Simple -> a/an NOUN_s 's Base_s", lambda owner, noun: Determined("a", modified(owner, noun)),
        "Tom has a doctor's note.", -1),
    Rule("Simple -> Head_{n}", bare, "Tom likes cats."),
]


def narrowed(phrase: Any, relative: Any) -> Any:
    if isinstance(phrase, Joined):
        return replace(phrase, parts=tuple(narrowed(part, relative) for part in phrase.parts))
    return replace(phrase, noun=restricted(phrase.noun, (relative,)))


RULES = [*NOUNS, *AFTER_NOUNS, *NAMES, *DETERMINERS, *PHRASES]
