"""The words whose behaviour the reader knows. Every other word is looked up in the dictionary."""

from decimal import Decimal


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = word_set("""
    aboard about above across after against along alongside amid among amongst around as at atop
    before behind below beneath beside between beyond by despite down during for from in inside
    into like near off on onto out outside over past per since than through throughout till to
    toward towards under underneath until up upon via with within without""")
PARTICLES = word_set("""
    up down out off back away on in over around along apart aside together through ahead inside
    outside home abroad indoors outdoors upstairs downstairs here there online overseas first
    today tomorrow tonight yesterday early late daily overnight alone again overtime most
    more free""")
HEDGES = word_set("""
    usually often sometimes generally typically normally mostly commonly frequently occasionally
    probably possibly perhaps maybe likely unlikely rarely seldom hardly barely scarcely almost
    nearly mainly largely allegedly supposedly reportedly apparently seemingly potentially
    necessarily presumably arguably ordinarily""")
"""Adverbs that weaken a claim. They are never dropped, and never stand in a universal."""
FILLERS = word_set("""
    also too still indeed actually already currently now definitely certainly therefore
    thus then ever yet surely simultaneously anymore even""")
"""Adverbs that add nothing to what is claimed."""
EMPHATIC = word_set("definitely certainly surely simultaneously ever")
"""Fillers that a denial may be aimed at, as in "not definitely a poet"."""
OPENERS = word_set("""
    unfortunately fortunately however moreover furthermore also therefore thus hence so and but
    yet luckily sadly additionally meanwhile nevertheless consequently finally indeed actually
    clearly obviously then still now naturally besides similarly likewise happily regrettably
    thankfully surprisingly interestingly importantly annoyingly admittedly crucially
    conversely accordingly nonetheless anyway alas oddly strangely notably lastly
    firstly secondly thirdly ergo""")
DEGREES = word_set("very highly extremely quite so more less most least well fully too much")

MODALS = {
    **{word: word for word in ("can", "may", "must", "should", "might", "will", "would")},
    "could": "could",
    "shall": "must",
}
AUXILIARIES = {
    "is": "BE_s", "are": "BE_p", "am": "BE_p", "was": "BE_s", "were": "BE_p", "be": "BE_base",
    "been": "BE_en", "being": "BE_ing", "'s": "BE_s HAVE_s", "has": "HAVE_s",
    "have": "HAVE_p HAVE_base", "had": "HAVE_s HAVE_p", "having": "HAVE_ing", "does": "DO_s",
    "do": "DO_p", "did": "DO_s DO_p", "'d": "HAVE_s HAVE_p MODAL",
}  # fmt: skip

PRONOUNS = {
    "he": "he", "him": "he", "his": "he", "himself": "he", "she": "she", "her": "she",
    "herself": "she", "it": "it", "its": "it", "itself": "it", "they": "they", "them": "they",
    "their": "they", "themselves": "they", "themself": "they", "i": "I", "me": "I", "my": "I",
    "myself": "I", "we": "we", "us": "we", "our": "we", "ourselves": "we", "you": "you",
    "your": "you", "yourself": "you",
}  # fmt: skip
PRONOUN_CLASSES = {
    "HE_s": word_set("he she it"),
    "HE_p": word_set("they i we you"),
    "HIM": word_set("him her it them me us you")
    | {word for word in PRONOUNS if word.endswith(("self", "selves"))},
    "HIS": word_set("his her its their my our your"),
}
QUANTIFIED = {
    start + end: (determiner, "thing" if end == "thing" else "person")
    for start, determiner in (("every", "every"), ("any", "any"), ("some", "some"), ("no", "no"))
    for end in ("one", "body", "thing")
} | {"no-one": ("no", "person")}
"""Words such as "everyone", as a determiner and a noun."""

CLOSED = (
    word_set("""
    a an the all every each any some no none not never nor neither either or and but both if
    unless whenever when iff only then that which who whom whose where whoever whatever
    whichever those these this there of except because although though while whereas whether what
    how why otherwise else such versus another""")
    | (PREPOSITIONS - word_set("like past near outside inside down up"))
    | frozenset([*MODALS, *PRONOUNS, *QUANTIFIED, *AUXILIARIES])
) - word_set("have has had having do does did")
"""Words that are never taken as an ordinary noun, verb or adjective."""
CONNECTIVES = word_set("""
    and or nor but if unless then when whenever provided only except not no never either neither
    because although though while whereas iff otherwise so , ; :""")
"""Words that a phrase kept whole may not contain."""

ANYTHING = word_set("thing one entity something object")
ANYONE = word_set("person individual")
"""Nouns that put no condition on their members, unless the problem says what is one."""
PEOPLE = word_set("""
    man woman boy girl child baby kid adult guest student member applicant friend mother father
    sister brother son daughter wife husband parent client patient tenant resident employee human
    manager teacher doctor nurse driver owner customer boss candidate user visitor bride chef
    pilot judge coach referee clerk cook guard pupil athlete soldier king queen thief witness
    colleague aunt uncle cousin landlord captain guide author editor lawyer engineer""")
FEMALE = word_set("""
    mrs ms miss woman girl mother sister daughter wife aunt queen bride lady grandmother niece
    alice amy ana ann anna anne barbara beth carla carol clara claire diana elena elizabeth ella
    emily emma eva eve fatima fiona grace greta hannah helen ines irene jane jennifer jill julia
    karen kate laura leila lena lily linda lisa lucia lucy maria marie mary maya mei mia nadia
    nina nora olga olivia priya rachel rita rosa ruth sara sarah sofia sophie sue susan tina zoe""")
MALE = word_set("""
    mr sir man boy father brother son husband uncle king groom grandfather nephew adam ahmed alan
    andrew ben bill bob brian carl carlos dan daniel dave david diego ed eric felix frank fred
    gary george harry henry hugo ian ivan jack james jim joe john jose kevin leo liam luis luke
    marco mark michael mike nick omar oscar paul pedro peter raj ravi richard robert steve ted
    theo thomas tim tom victor william""")

FIRST_NAMES = (MALE | FEMALE) - PEOPLE

OFFICES = word_set("""
    mayor president king queen emperor pope bishop governor minister chancellor chair chairman
    chairperson director manager captain principal champion leader head owner ceo""")
"""Roles that one holder hands on to the next."""

KINDS = word_set("type kind sort species form breed variety")
TIMES = word_set("""
    day week month year morning evening night weekend time summer winter spring autumn term season
    afternoon hour weekday monday tuesday wednesday thursday friday saturday sunday semester january
    february march april june july august september october november december quarter""")
COLLECTIVE = word_set("together combined jointly collectively altogether total respectively whole")
"""With these, what is said of "A and B" is not said of each."""
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
WEATHER = word_set("""
    rain snow hail drizzle thunder sunny rainy cloudy windy foggy snowy stormy weekend weekday
    holiday monday tuesday wednesday thursday friday saturday sunday summer winter spring autumn
    night daytime nighttime morning evening noon midnight outside""")
AMBIENT = word_set("cold hot warm dark late early freeze freezing humid icy dry wet")
"""With these, "it" stands for nothing, unless its own sentence offers something."""
DITRANSITIVE = word_set("""
    give send offer show tell teach pay lend owe award grant sell buy bring hand make call name
    consider charge ask deny assign issue elect appoint cost allow promise write serve leave""")
LINKING = word_set("""
    become stay remain get feel look seem appear grow turn keep make go sound taste smell act
    consider deem find leave prove come fall test run declare mark rate call classify""")
"""Verbs that an adjective may follow."""
CATENATIVE = word_set("""
    enjoy like love hate prefer avoid keep start begin stop finish consider practice practise
    try continue risk involve require include quit go spend value dislike miss mind""")
"""Verbs that an -ing form may follow."""
CAUSATIVE = word_set("help let make see hear watch")
"""Verbs that a bare infinitive may follow."""
SMALL_CLASSES = {
    "LINKER": word_set("because according due next instead prior close out regardless such rather"),
    "EMBEDDING": word_set("that how what whether why where who"),
    "WHICH": word_set("every each last next this all a per"),
    "ORDINAL": word_set("first second third fourth fifth next last"),
    "OBLIGATORY": word_set("obligatory mandatory compulsory required"),
    "PERMISSIBLE": word_set("permissible permitted allowed acceptable"),
    "FORBIDDEN": word_set("forbidden prohibited impermissible"),
    "VARIABLE": word_set("x y z"),
    "REPORTS": word_set("""
        say says said believe believes believed think thinks thought claim claims claimed hope hopes
        hoped know knows knew deny denies denied doubt doubts doubted suspect suspects suspected
        insist insists insisted fear fears feared dreamed dreamt assume assumes assumed heard wish
        wishes wished pretend pretends pretended suppose supposes reckon reckons"""),
    "LIVING": word_set("living"),
    "OFTEN": word_set("once twice"),
    "LOCATIVE": word_set("in on at from under near inside within aboard behind beside"),
    "HEDGE": HEDGES - word_set("often frequently occasionally"),
    "AWARE": word_set("aware unaware sure unsure certain afraid glad sorry convinced confident"),
    "SKILLED": word_set("good bad great poor expert"),
    "TEMPORAL": word_set("before after until"),
    "JOINER": word_set("of de van von del"),
    "ATTRIBUTE": word_set("""
        status state stage phase mode type category class tier level priority severity plan colour
        color size method outcome result rating grade rank role condition currency format cabin
        membership department region reason"""),
    "SIDE": word_set("left right"),
    "END": word_set("left right top bottom front back"),
    "NTH": word_set("first second third fourth fifth sixth seventh eighth ninth tenth"),
    "DIMENSION": word_set("old tall high long wide deep thick late early overdue away ago"),
    "SCALE": word_set("""
        score grade mark gpa income salary age weight height length width depth price value cost
        balance temperature speed rating rate ratio level average total budget deposit population
        capacity turnover revenue attendance fever pressure limit size duration bmi iq wage"""),
}
"""Word classes that a single rule needs."""
MUTUAL = word_set("""
    married engaged sibling brother sister twin cousin spouse friend neighbour neighbor colleague
    partner classmate teammate adjacent related equal similar different alike rival enemy ally
    opponent roommate parallel perpendicular identical equivalent compatible incompatible""")
"""What two can be to each other."""
JOINTLY = word_set("""
    mix combine blend connect link join compare separate confuse swap introduce match collide meet
    agree differ share lift carry move push build write buy own rent raise make produce
    create form found invent complete finish split surround outnumber constitute argue quarrel
    fight kiss divorce compete overlap intersect fill gather crowd assemble""")
"""What "A and B" may do, or have done to them, as a pair."""
MAKE_BELIEVE = word_set("""
    dream imagination mind head theory principle story novel film movie play game fantasy fiction
    simulation rehearsal joke opinion name spirit part paper""")
ZERO_PLURALS = word_set("""
    fish sheep deer moose salmon trout cod bison aircraft spacecraft series species offspring staff
    police cattle personnel crew shrimp squid swine elk reindeer livestock data media""")

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: Decimal(value) for value, word in enumerate(_SMALL.split())} | {
    word: Decimal(10 * value) for value, word in enumerate(_TENS.split(), 2)
}
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000}
SCALES |= {"million": 10**6, "billion": 10**9, "trillion": 10**12}
CURRENCIES = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen", "₹": "rupees"}

UNITS: dict[str, dict[str, Decimal]] = {
    dimension: {name: Decimal(size) for name, size in sizes.items()}
    for dimension, sizes in {
        "time": {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800},
        "calendar": {"month": 1, "year": 12, "decade": 120},
        "weight": {"milligram": 1, "gram": 1000, "kilogram": 10**6, "tonne": 10**9},
        "length": {"millimetre": 1, "centimetre": 10, "metre": 1000, "kilometre": 10**6},
        "imperial": {"inch": 1, "foot": 12, "yard": 36, "mile": 63_360},
        "volume": {"millilitre": 1, "litre": 1000},
        "avoirdupois": {"ounce": 1, "lb": 16},
        "pounds": {"penny": 1, "pound": 100},
        "dollars": {"cent": 1, "dollar": 100},
        **{
            unit: {unit: 1}
            for unit in word_set("euro yen rupee percent degree °f point mph kph gb mb o'clock")
        },
    }.items()
}
"""Units that convert exactly, smallest first."""
DIMENSIONS = {unit: dimension for dimension, sizes in UNITS.items() for unit in sizes}
UNIT_SPELLINGS = {
    **{unit + ending: unit for unit in DIMENSIONS for ending in ("", "s")},
    **{unit[:-2] + end: unit for unit in DIMENSIONS if unit[-3:] == "tre" for end in ("er", "ers")},
    "kg": "kilogram", "kgs": "kilogram", "kilo": "kilogram", "kilos": "kilogram", "g": "gram",
    "mg": "milligram", "km": "kilometre", "m": "metre", "cm": "centimetre", "mm": "millimetre",
    "ml": "millilitre", "l": "litre", "feet": "foot", "ft": "foot", "inches": "inch",
    "min": "minute", "mins": "minute", "hr": "hour", "hrs": "hour", "h": "hour",
    "%": "percent", "usd": "dollar", "eur": "euro", "gbp": "pound", "°": "degree", "km/h": "kph",
    "°c": "degree", "oz": "ounce", "p": "penny", "pence": "penny", "yr": "year", "yrs": "year",
    "sec": "second", "secs": "second", "mi": "mile",
}  # fmt: skip
MONEY = word_set("dollar cent euro pound penny yen rupee")
MEASURES = {
    **dict.fromkeys(("old", "age", "aged"), "age"),
    **dict.fromkeys(("weigh", "weight", "heavy"), "weight"),
    **dict.fromkeys(("cost", "price", "priced"), "price"),
    **dict.fromkeys(("worth", "value", "valued"), "value"),
    **dict.fromkeys(("tall", "high", "height"), "height"),
    **dict.fromkeys(("long", "length", "last", "duration"), "length"),
    **dict.fromkeys(("wide", "width"), "width"),
    **dict.fromkeys(("deep", "depth"), "depth"),
}
"""Wordings of one measure."""
COMPARATIVES = {
    "older": (">", "old"), "younger": ("<", "old"), "heavier": (">", "heavy"),
    "lighter": ("<", "heavy"), "taller": (">", "tall"), "longer": (">", "long"),
    "wider": (">", "wide"), "deeper": (">", "deep"), "cheaper": ("<", "cost"),
    "shorter": ("<", "short"), "more": (">", ""), "greater": (">", ""), "higher": (">", ""),
    "larger": (">", ""), "bigger": (">", ""), "faster": (">", ""), "later": (">", ""),
    "warmer": (">", ""), "hotter": (">", ""), "less": ("<", ""), "fewer": ("<", ""),
    "lower": ("<", ""), "smaller": ("<", ""), "slower": ("<", ""), "earlier": ("<", ""),
    "colder": ("<", ""),
}  # fmt: skip


def is_doer(noun: str) -> bool:
    """Whether a noun may well name a person by what they do."""
    return noun in PEOPLE or noun.endswith(("er", "or", "our", "ist", "ian", "ant", "ent", "man"))
