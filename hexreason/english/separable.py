"""The words around which a phrase is known to come apart. With any other word it stays whole.

Adding a word here lets more be proved. Leaving one out can only cost an Unknown.
"""

from hexreason.english.dictionary import lemmas
from hexreason.english.lexicon import word_set

_DEEDS = word_set("""
    add arrive attach attend bake bear beat bite book borrow break bring build buy capture catch
    chase choose clean collect come commit complete cook create cross cut deliver destroy die direct
    discover donate download drop earn enter establish fall fill find finish fix found gain get give
    go graduate harvest hit hurt impose install invent join kick kill land leave lend lose make
    marry meet move obtain order pack paint pass pay pick place plant post print produce publish
    purchase put reach receive recycle register release renew repair resign retire save score sell
    send ship spend spill spin spread start steal submit take tame test throw touch translate upload
    visit wash win write""")
_RULINGS = word_set("""
    accept admit approve audit award cancel certify charge check confirm elect examine hire inspect
    interview invite issue nominate praise question refer refund reject return review select sign
    thank vaccinate verify""")
_ACTIVITIES = word_set("""
    carry contain dance drink drive eat feature feed fly grow have hear hold host include keep lead
    lie listen live manage operate own park play possess rain read rent ride run see sing sit sleep
    smoke speak stand stay store study swim talk teach travel use wait walk watch wear work""")
_ATTITUDES = word_set("""
    admire belong dislike employ enjoy envy fear hate help know like love respect serve support
    trust""")

EVENTS = _DEEDS | _RULINGS
"""Verbs of something that is done once, and then stays done."""
STATES = _ACTIVITIES | _ATTITUDES
"""Verbs of a state or habit, which may have ended."""
REAL = EVENTS | STATES
"""Verbs whose object is a real thing: who owns a red van owns a van, and there is one."""
SWEEPING = _RULINGS | _ATTITUDES
"""After these a bare plural is the whole class, as in "likes cats" and "accepts cheques"."""
PORTRAYING = word_set("fear paint play")
"""Who paints a red dragon paints a dragon, but there need be none."""
SPATIAL = word_set("""
    aboard above across along around at behind below beneath beside by from in inside into near off
    on onto outside over through to under with""")
"""Prepositions whose object is a real thing."""

_INTERSECTIVE = word_set("""
    red orange yellow green blue purple pink brown black white grey gray round square rectangular
    circular triangular striped spotted male female adult pregnant blind deaf ill sick healthy
    hungry thirsty tired asleep awake dusty muddy rusty ripe rotten empty locked unlocked broken
    damaged faulty fragile furry hairy shiny edible poisonous venomous toxic flammable waterproof
    homeless wealthy shy famous licensed qualified registered insured pending urgent overdue unpaid
    unused valid full-time part-time""")
"""Adjectives that hold of the thing itself: a red van is red, and is a van."""
_OR_OF_MANNER = word_set("""
    wet dry clean dirty hot cold warm raw fresh open sharp smooth rough wild tame happy sad angry
    brave polite rude honest friendly lazy quiet""")
"""The same, but before a doer they may say how: a smooth talker need not be smooth."""
IDIOMS = word_set("""
    red:herring red:panda red:tape red:flag white:elephant white:lie white:wine black:sheep
    black:widow black:hole black:box black:market green:card green:thumb green:light blue:whale
    blue:moon hot:dog hot:potato cold:shoulder cold:war wet:blanket wet:nurse dry:cleaner dry:ice
    dry:wine wild:card open:secret sick:leave sick:pay sick:day sick:note blind:date blind:spot
    happy:hour round:trip square:meal rough:diamond adult:ticket adult:fare orange:juice orange:tree
    orange:peel german:shepherd""")
"""The set phrases in which one of those adjectives does not."""
MANNER = word_set("""
    quickly slowly fast rapidly swiftly loudly quietly softly silently carefully carelessly gently
    happily sadly angrily calmly eagerly proudly politely rudely bravely beautifully gracefully
    fluently confidently easily neatly clearly well hard successfully safely suddenly immediately
    promptly deliberately accidentally secretly openly regularly always daily early late together
    again yesterday today here there outdoors indoors abroad online""")
"""Adverbs that only say how, when or where."""
PLACES = word_set("""
    airport area backyard bag bank bar basket bathroom beach bed bedroom box bridge building bus
    cafe camp campus car church city classroom clinic college country desk door drawer factory farm
    field floor forest garage garden gym hall harbour home hospital hotel house island kitchen lab
    lake library lobby market mountain museum office park pool region restaurant river road room
    school sea shelf shop station store street table theatre town train university village wall
    warehouse yard zoo""")
"""Nouns for real places, unlike the dream in "passed the exam in her dream"."""


def is_intersective(word: str, noun: str) -> bool:
    """Whether a modifier and its noun each hold of the thing, as in "a signed form"."""
    verb = lemmas(word).get("verb", word)
    done = verb in EVENTS - {"retire", "lose", "bear", "finish"} and not word.endswith(
        (verb, "ing", "s")
    )
    listed = word in _INTERSECTIVE or (word in _OR_OF_MANNER and not noun.endswith("er"))
    return (done or listed) and f"{word}:{noun}" not in IDIOMS
