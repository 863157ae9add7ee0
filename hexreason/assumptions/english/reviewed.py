"""Short lists of words whose logic is known."""

from hexreason.english.lexicon import word_set


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(one, other) for one, _, other in (pair.partition(":") for pair in text.split())]


RELATIVE = word_set("""
    good bad great poor excellent fine skilled skilful skillful talented competent big small large
    little tall short huge tiny heavy light fast slow strong weak high low major minor senior junior
    long wide narrow thick thin deep hard easy frequent regular avid keen close old young new cheap
    expensive beautiful rich best worst favourite favorite main other first""")
"""Adjectives that leave the noun true, but hold only by its standard: a small elephant is an
elephant, and is not small."""
INTENSIFIERS = word_set(
    "very highly extremely quite fully completely totally deeply always really just"
)
KINDS_OF = word_set("""
    account actor album application author award bag band bicycle book bottle boy building bus
    camp cancer car city class club college company computer conductor contract course degree
    designer device document employee engineer event exam factory fee festival film firm form fuel
    game girl hat hospital insurance jacket job knife lesson loan lorry machine magazine match
    meeting movie museum novel office order oven park party plate player policy problem program
    programme project recorder report restaurant ring room school scientist series service shirt
    shoe shop show singer song store story student system tax team technique test tool tournament
    training truck university van vehicle weapon worker""")
"""Nouns whose compounds are kinds of them: a jazz band is a band, as a sea lion is no lion."""
OF_A_LANGUAGE = word_set("""
    teacher tutor instructor student learner professor lecturer speaker translator interpreter""")
IN_A_SUBJECT = word_set("expert specialist authority professor lecturer researcher scholar")
UNDOING = word_set("""
    former ex previous past erstwhile onetime late retired outgoing incoming future next prospective
    potential possible probable likely unlikely would-be aspiring budding wannabe trainee apprentice
    student deputy vice assistant acting interim honorary shadow alleged supposed purported
    so-called self-styled self-proclaimed suspected presumed apparent ostensible putative reputed
    rumoured rumored accused fake false phony phoney bogus sham faux ersatz pseudo quasi spurious
    counterfeit forged artificial synthetic simulated imitation replica mock dummy decoy pretend toy
    model paper plastic rubber wooden stone cardboard chocolate stuffed inflatable virtual imaginary
    fictional fictitious mythical legendary hypothetical theoretical nominal failed attempted
    aborted abandoned planned proposed promised expected expired revoked invalid void disbarred
    dismissed deposed disqualified dead missing nonexistent draft near half partial practice vegan
    vegetarian meatless bumper cable lego ghost provisional""")
"""Modifiers that are known to undo their noun. They rule out a guess, and license nothing."""
WANTING = word_set("want need try learn afford imagine remember answer expect wish")
"""Verbs of which it holds that who does not want a car does not want a red one."""
TO_OR_ING = word_set("like love hate prefer begin start continue")
OBJECT_OPTIONAL = word_set("eat read write sing cook paint teach study win")
LOCATING = word_set("be live work stay study die bear locate situate")
"""Verbs for which being in Lyon counts as being in France."""
JUDGING = word_set("considered deemed classed classified regarded")
SYNONYMS = _pairs("possess:have receive:get purchase:buy")
BOTH_WAYS = {
    *("be married to", "be engaged to", "be related to", "be equal to", "be similar to"),
    *("be different from", "be adjacent to", "be next to", "be near", "be opposite"),
    *("be friend with", "be sibling of", "be cousin of", "be spouse of", "be neighbour of"),
    *("be neighbor of", "be colleague of", "be classmate of", "border", "marry"),
}
CONVERSES = _pairs("""
    taller:shorter older:younger heavier:lighter larger:smaller faster:slower higher:lower
    richer:poorer stronger:weaker earlier:later better:worse more:less above:below before:after
    north:south east:west left:right parent:child""")
COMPLEMENTS = _pairs("""
    safe:unsafe able:unable aware:unaware available:unavailable true:untrue valid:invalid
    legal:illegal possible:impossible eligible:ineligible complete:incomplete correct:incorrect
    visible:invisible active:inactive mortal:immortal edible:inedible direct:indirect
    regular:irregular relevant:irrelevant finite:infinite present:absent alive:dead""")
"""Of a thing that either can be said of, just one holds."""
CONTRARIES = _pairs("""
    honest:dishonest loyal:disloyal polite:impolite patient:impatient accurate:inaccurate
    secure:insecure responsible:irresponsible competent:incompetent mature:immature
    expensive:inexpensive experienced:inexperienced open:closed true:false guilty:innocent odd:even
    asleep:awake full:empty wet:dry""")
DERIVATIONS = _pairs(
    ":ed e:ed :ous e:ous y:ous :ate :tic :able ness: ity: ity:e ence:ent ance:ant y: y:etic ing:ed"
)
"""How a noun ends, and then its adjective: talent and talented, creativity and creative."""
SEVERAL = word_set("""
    sister brother sibling son daughter child cousin uncle aunt nephew niece grandmother grandfather
    grandchild parent friend colleague neighbour neighbor classmate student pupil client customer
    patient employee teacher pet hand arm leg foot eye ear finger""")
"""What one person often has several of."""
