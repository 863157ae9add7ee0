"""Lists with "and" and "or": how they group, what their members share, and modals over them.

Where a list has two readings, it gets the one that makes its sentence claim less.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any

from hexreason.english import lexicon
from hexreason.english.meaning.frames import Mood
from hexreason.english.meaning.scene import Place, Scene, all_of
from hexreason.english.phrases import (
    Adverbial,
    Amount,
    Determined,
    Is,
    Joined,
    Modified,
    Name,
    Negated,
    Noun,
    Parts,
    Verb,
    Word,
    inside,
    words_in,
)
from hexreason.english.separable import MANNER
from hexreason.logic.formula import And, Formula, Not, Or, Xor, conjoin, disjoin, negate

_TIMING = lexicon.word_set("before after until during within since without")
_TRANSITIVE = lexicon.word_set(
    "read write speak buy sell own use like call email send make open produce direct"
)
_LOCATED = lexicon.word_set("live work stay study go come travel arrive move")


def connect(
    group: Joined, scene: Scene, place: Place, read: Callable[[Any, Place], Formula]
) -> Formula:
    """Read each part of a list, and join the formulas."""
    if group.connective == "unread":
        raise scene.unreadable(group, "the remark after “but” is not understood", "Leave it out.")
    for part, following in pairwise(
        group.parts if group.style != "either" and group.connective != "nor" else ()
    ):
        refuse_after_report(part, following, scene)
    if place.sign < 0:
        group = _tighter(group, scene)
    connective = group.connective
    if connective == "and":
        return all_of(*(read(part, place) for part in group.parts))
    if connective == "or" and group.style == "either":
        scene.note("“either … or” is read as allowing both")
    if (group.style == "either" or connective == "nand") and scene.rereads("exclusive"):
        connective = "xor"
    sign = {"or": place.sign, "nor": -place.sign}.get(connective, 0)
    place = place._replace(negative=place.negative or connective == "nor", sign=sign)

    def one(part: Any) -> Formula:
        return scene.scoped(place, lambda inner: read(part, inner))

    parts = [one(part) for part in group.parts]
    if connective == "or":
        return disjoin(parts)
    if connective == "nor":
        return conjoin(map(negate, parts))
    if connective == "xor" and len(parts) == 2:
        return Xor(*parts)
    clashes: list[Formula] = []
    for pair in combinations(parts, 2):
        scene.spend()
        clashes.append(Not(And(pair)))
    return conjoin([Or(tuple(parts)), *clashes] if connective == "xor" else clashes)


def refuse_after_report(first: Any, second: Any, scene: Scene) -> None:
    """In "Tom hopes that Ann wins and Bob loses", Bob's losing may be only hoped for."""
    words = words_in(first)
    if words and words[-1].tag == "WORD":
        timing = any(word.tag == "TEMPORAL" for word in words)
        if not (timing and scene.is_set_off(first, second)):
            problem = "this may or may not belong to the reported clause before it"
            raise scene.unreadable(second, problem, "Split the sentence.")


def _tighter(group: Joined, scene: Scene) -> Joined:
    """ "A and B or C" as "A and (B or C)"."""
    if group.connective != "or" or group.style or len(group.parts) != 2:
        return group
    first, second = group.parts
    loose = [isinstance(part, Joined) and part.style == "loose" for part in group.parts]
    if loose[0] == loose[1] or scene.is_set_off(first, second):
        return group
    scene.note("“and” is read as governing “or”: a comma before “or” would say otherwise")
    if loose[0]:
        return Joined("and", (*first.parts[:-1], Joined("or", (first.parts[-1], second), "both")))
    return Joined("and", (Joined("or", (first, second.parts[0]), "both"), *second.parts[1:]))


def is_hedged(parts: Parts) -> bool:
    """Whether there is an adverb that may say more than how, when or where."""
    return any(
        isinstance(part, Word) and part.tag in ("ADV", "HEDGE") and part.lemma not in MANNER
        for part in parts
    )


def may_govern_all(group: Joined, scene: Scene, place: Place) -> bool:
    """Whether the start of the first predicate may reach the second too.

    Who probably sings and dances, or hopes to sing and dance, may not dance.
    """
    first, second = group.parts[:2]
    if place.sign <= 0 or group.style == "either" or group.connective not in ("and", "or"):
        return False
    words, joints = words_in(first), scene.between(first, second)
    if not words or not joints or not joints <= {"and", "or", "a", "an"}:
        return False
    start = min((word.place for word in words if word.place >= 0), default=0)
    lead = scene.word_at(start - 1 - (scene.word_at(start - 1) in ("a", "an")))
    acts = [any(getattr(i, "word", None) for i in inside(p)) for p in (first, second)]
    if lead in ("never", "longer") or words[0].lemma in lexicon.HEDGES:
        return not isinstance(second, (Modified, Negated)) and (acts[0] or not acts[1])
    if place.asserted and isinstance(first, Adverbial) and is_hedged(first.parts):
        return isinstance(second, (Verb, Is))
    verb = second.word if isinstance(second, Verb) and not second.passive else None
    infinitive = isinstance(first, Verb) and any(isinstance(p, Verb) for p in first.parts[-1:])
    return infinitive and verb is not None and verb.text == verb.lemma and verb.tag.endswith("_p")


def distributed(group: Joined, mood: Mood, scene: Scene, place: Place) -> Joined | None:
    """The list that holds when the modals and adverbs go with each member, if there is one."""
    connective, modals = group.connective, set(mood.modals) - {"will", "would"}
    adverbs = [part for part in mood.adverbials if isinstance(part, Word)]
    if is_hedged(mood.adverbials) or "not" in modals:
        return None
    if connective not in ("and", "nor") and any(word.lemma == "always" for word in adverbs):
        return None
    if not modals or connective == "unread":
        return group
    if not modals <= {"can", "could", "may", "might"}:
        return group if connective == "and" else None
    if connective == "and":
        # Who may drink and may drive still may not drink and drive.
        together = ("allowed together", *(word.lemma for word in words_in(group)))
        if "may" in modals and scene.statement and not scene.knows(*together):
            return None
        if not scene.statement:
            scene.tell(*together)
        return None if mood.denied else group
    if connective not in ("or", "xor") or place.sign < 0:
        return group
    offered = connective == "or" and (group.style != "either" or place.role == "fact")
    offered = offered and not any(isinstance(part, Is) for part in group.parts)
    if modals & {"may", "might"} or (offered and scene.rereads("choice")):
        scene.note("a choice that is allowed is read as allowing each alternative")
        return replace(group, connective="and", style="")
    if connective == "xor":
        group = replace(group, connective="or", style="either")
    return None if scene.statement else group


def is_one_activity(group: Joined) -> bool:
    """As "drinking and driving" may be."""
    words = [words_in(part) for part in group.parts]
    doings = (len(each) == 1 and each[0].text.endswith("ing") for each in words)
    return group.connective == "and" and all(doings)


def sharing_nouns(group: Joined) -> Joined:
    """ "Old men and women" as "old men and old women", and likewise for what follows the last."""
    nouns: list[Any] = [p.noun if isinstance(p, Determined) else p for p in group.parts]
    if not all(isinstance(noun, Noun) for noun in nouns):
        return group
    parts = []
    for part, noun in zip(group.parts, nouns, strict=True):
        bare = part is noun or part.determiner == "bare"
        before = noun.before or (nouns[0].before if bare else ())
        after = noun.after or (() if noun.of else nouns[-1].after)
        shared = replace(noun, before=before, after=after)
        unchanged = (before, after) == (noun.before, noun.after)
        parts.append(part if unchanged else shared if part is noun else replace(part, noun=shared))
    return replace(group, parts=tuple(parts))


def sharing_objects(group: Joined) -> Joined:
    """ "Reads or writes French", but not "smokes or drinks beer"."""
    *earlier, last = group.parts
    if not (isinstance(last, Verb) and last.word and last.parts) or isinstance(last.parts[0], Word):
        return group
    if not all(isinstance(v, Verb) and v.word and v.word.lemma in _TRANSITIVE for v in earlier):
        return group
    return replace(group, parts=(*(replace(v, parts=v.parts or last.parts) for v in earlier), last))


def refuse_stray_names(group: Joined, scene: Scene) -> None:
    """ "Is angry with Ann and the mayor" need not be the mayor. Nor are "Ann and Bob" one."""
    for first, second in pairwise(group.parts):
        what = second.what if isinstance(second, Is) else None
        if isinstance(what, Name) or getattr(what, "determiner", "") == "the":
            named = group.connective == "and" and isinstance(getattr(first, "what", None), Name)
            ends = isinstance(first, Verb) and first.parts and not isinstance(first.parts[-1], Word)
            if named or ends or any(getattr(item, "of", None) for item in inside(first)):
                problem = "it is unclear what this is listed with"
                raise scene.unreadable(second, problem, "Split the sentence.")


def sharing_adjuncts(group: Joined, scene: Scene) -> Joined:
    """ "Resigns or is dismissed before payday" as "resigns before payday or …"."""
    *earlier, last = group.parts
    bare = all(isinstance(part, Verb) and part.word and not part.parts for part in earlier)
    ending = _ending(last, bare)
    if scene.is_set_off(group.parts[-2], last):
        return group

    def shared(part: Any) -> Any:
        if isinstance(part, Negated):
            return Negated(shared(part.body))
        acts = any(isinstance(item, Verb) and item.word for item in inside(part))
        return Adverbial(ending, part) if ending and acts and not _ending(part, True) else part

    return replace(group, parts=(*map(shared, earlier), last))


def _ending(predicate: Any, bare: bool) -> Parts:
    """What ends a predicate and says when. After `bare` verbs, where counts as well."""
    while hasattr(predicate, "body"):
        predicate = predicate.body
    if not isinstance(predicate, Verb) or predicate.word is None:
        return ()
    placed = bare and predicate.word.lemma not in _LOCATED
    for index, part in enumerate(predicate.parts):
        rest = predicate.parts[index:]
        if isinstance(part, Amount) and part.bounds and part.bounds[0][0] in _TIMING:
            return rest
        if isinstance(part, Word) and part.tag in ("PREP", "TEMPORAL", "WHICH"):
            timed = any(
                isinstance(item, Word) and item.text.lower().removesuffix("s") in lexicon.TIMES
                for item in inside(rest[1:2])
            )
            located = placed and not index and part.lemma in ("in", "on", "at")
            if timed or located or part.lemma in _TIMING:
                return rest
    return ()
