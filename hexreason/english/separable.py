"""The words around which a phrase is known to come apart. With any other word it stays whole.

Adding a word here lets more be proved. Leaving one out can only cost an Unknown.
"""

from hexreason.english.dictionary import lemmas
from hexreason.english.lexicon import PEOPLE, word_set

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
REVERSIBLE = word_set("book break certify hire hurt lose marry register retire")
"""Events whose passive names a state that can end: who was married may not be married now."""
STATES = _ACTIVITIES | _ATTITUDES
"""Verbs of a state or habit, which may have ended."""
REAL = EVENTS | STATES
"""Verbs whose object is a real thing: who owns a red van owns a van, and there is one."""
SWEEPING = _RULINGS | _ATTITUDES
"""After these a bare plural is the whole class, as in "likes cats" and "accepts cheques"."""
PORTRAYING = word_set("fear invent order paint play")
"""Who paints a red dragon paints a dragon, but there need be none."""
SPATIAL = word_set("""
    aboard above across along around at behind below beneath beside by from in inside into near off
    on onto outside over through to under with""")
"""Prepositions whose object is a real thing."""

_INTERSECTIVE = word_set("""
    red orange yellow green blue purple pink brown black white grey gray round square rectangular
    circular triangular striped spotted male female adult pregnant ill sick healthy
    hungry thirsty tired asleep awake dusty muddy rusty ripe rotten empty locked unlocked broken
    damaged faulty fragile furry hairy shiny edible poisonous venomous toxic flammable waterproof
    wealthy shy famous licensed qualified registered insured urgent overdue unpaid
    unused valid full-time part-time""")
"""Adjectives that hold of the thing itself: a red van is red, and is a van."""
_OR_OF_MANNER = word_set("""
    wet dry clean dirty hot cold warm raw fresh open sharp smooth rough wild tame happy sad angry
    brave polite rude honest friendly lazy quiet""")
"""The same, but before a doer they may say how: a smooth talker need not be smooth."""
_OF_A_ROLE = word_set("licensed qualified certified registered famous full-time part-time elected")
_OF_A_PERSON = word_set("blind deaf homeless")
"""Before other nouns these say whom a thing is for, as in "a homeless shelter"."""
_UNSETTLING = word_set("""
    cancel destroy drop expire kill lapse nominate order refund reject resign retire return revoke
    sell suspend""")
_RECORDS = word_set("""
    application book case claim flight form item order parcel payment product request task
    transaction""")
"""What is still such a thing when it is pending, cancelled or returned."""
IDIOMS = word_set("""
    red:herring red:panda red:tape red:flag white:elephant white:lie white:wine black:sheep
    black:widow black:hole black:box black:market green:card green:thumb green:light blue:whale
    blue:moon hot:dog hot:potato cold:shoulder cold:war wet:blanket wet:nurse dry:cleaner dry:ice
    dry:wine wild:card open:secret sick:leave sick:pay sick:day sick:note blind:date blind:spot
    happy:hour round:trip square:meal rough:diamond adult:ticket adult:fare orange:juice orange:tree
    orange:peel german:shepherd black:belt brown:belt green:belt empty:nester adult:educator
    adult:education square:root great:aunt great:uncle great:grandmother great:grandfather
    great:grandchild big:cheese big:shot long:shot old:hand old:flame heavy:metal light:year
    small:talk close:call""")
"""The set phrases that do not mean what their adjective and their noun do."""
MANNER = word_set("""
    quickly slowly fast rapidly swiftly loudly quietly softly silently carefully carelessly gently
    happily sadly angrily calmly eagerly proudly politely rudely bravely beautifully gracefully
    fluently confidently neatly clearly well hard successfully safely suddenly immediately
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
SITES = PLACES | word_set("""
    canal capital castle cathedral continent county district municipality nation province state
    stadium suburb territory tower valley volcano""")
"""What is such a thing wherever it is. A crime in Singapore may be no crime elsewhere."""


def is_unsettling(word: str, noun: str) -> bool:
    """Whether the thing may not yet be, or no longer be, what its noun says: a pending visa."""
    done = word.endswith(("ed", "sold")) and lemmas(word).get("verb") in _UNSETTLING
    return (done or word == "pending") and noun not in _RECORDS


def is_intersective(word: str, noun: str) -> bool:
    """Whether a modifier and its noun each hold of the thing, as in "a signed form"."""
    verb = lemmas(word).get("verb", word)
    lasting = verb in EVENTS and verb not in ("lose", "bear", "finish")
    done = (lasting and not word.endswith((verb, "ing", "s"))) or word == "pending"
    done = (done and not is_unsettling(word, noun)) or (word in _OF_A_PERSON and noun in PEOPLE)
    listed = word in _INTERSECTIVE or (word in _OR_OF_MANNER and not noun.endswith("er"))
    return (done or listed) and f"{word}:{noun}" not in IDIOMS


def is_of_a_role(word: str, noun: str) -> bool:
    """Whether it may hold in one role alone: a licensed driver need be no licensed plumber."""
    return word in _OF_A_ROLE or (noun in PEOPLE and lemmas(word).get("verb") in EVENTS)
