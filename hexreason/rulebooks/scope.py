"""With no model: which headings and lead-ins limit a sentence, and the few that can be applied.

In Markdown, a heading may limit a sentence unless the reader can tell that it does not. In plain
text a # line may be a comment, so it limits a sentence only where there is a sign that it does.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hexreason.assumptions.written.words import NEGATIONS, key, unmarked, words
from hexreason.english import lexicon
from hexreason.english.lexicon import word_set
from hexreason.english.qualifiers import SCOPING, says_nothing, withheld
from hexreason.logic.parser import looks_like_formula
from hexreason.rulebooks.policy import Passage, Policy

_EVERY = "*"
_CONDITIONAL = re.compile(
    r"(?i)^(?:if|when|while|unless|only|for|during|before|after|until|except|in|on|at|outside)\b"
    r"|\bonly\W*$"
)
_EVERYONE = word_set("employee staff worker member customer user person student client")
"""As a whole heading, these name all whom the policy is for."""
_GROUPS = lexicon.PEOPLE | word_set("""
    contractor intern trainee apprentice volunteer freelancer consultant temp director executive
    supervisor officer minor senior retiree subscriber supplier partner""")
_SUBJECT = re.compile(r"(?:(All|Every|Each|No|An?) )?([^\W\d_]+) (.+)")
_NUMBERING = re.compile(r"^(?:\d+(?:\.\d+)*\.?|[A-Z]\.) ")
_FORMS = {
    "row": "a table's row needs a model",
    "code": "this is code or HTML, which needs a model",
    "lead-in": "what follows may qualify this",
}


class Scoped(NamedTuple):
    under: tuple[str, ...]
    """What limits the passage, whether or not it can be applied."""
    problem: str | None = None


def scopes(policy: Policy, titles: Collection[str]) -> list[Scoped]:
    """One for each passage. `titles` are the headings and lead-ins that the user says are idle."""
    idle = {_bare(title) for title in titles}
    passages = [
        replace(p, headings=tuple(h for h in p.headings if idle.isdisjoint({_bare(h), _EVERY})))
        for p in policy.passages
    ]
    passages = [*_announced(passages)]
    parallel, overridden = _parallel(passages)
    return [
        Scoped((), "a section says it differently, and may override this")
        if passage in overridden
        else _scope(passage, policy, idle, parallel)
        for passage in passages
    ]


def narrowed(text: str, under: Iterable[str]) -> str:
    """ "Employees get …" under "Part-time employees" is "Part-time employees get …"."""
    for heading in under:
        text = _narrowed(text, heading) or text
    return text


def _announced(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A sentence such as "This section applies to …" leads in the rest of its section."""
    leads: list[Passage] = []
    for passage in passages:
        leads = [lead for lead in leads if lead.headings == passage.headings[: len(lead.headings)]]
        yield replace(passage, leads=(*passage.leads, *(lead.text for lead in leads)))
        if passage.form == "sentence" and SCOPING.search(passage.text.lower()):
            leads.append(passage)


def _scope(passage: Passage, policy: Policy, idle: set[str], parallel: set[str]) -> Scoped:
    text = passage.text
    if looks_like_formula(text):
        return Scoped(())
    under, problems = [], [_FORMS[passage.form]] if passage.form in _FORMS else []
    for heading in passage.headings:
        title = heading == policy.title
        if not title and (applied := _narrowed(text, heading)):
            under.append(heading)
            text = applied
        elif heading in parallel or _limits(heading, text, title, policy.markdown):
            under.append(heading)
            problems.append(f"the heading “{heading}” may limit this")
    for lead in passage.leads:
        if _bare(lead) not in idle and not says_nothing(f"{_bare(lead)}:"):
            under.append(lead)
            problems.append(f"this stands under “{lead[:60]}”, which may limit it")
    return Scoped(tuple(under), problems[0] if problems else None)


def _bare(heading: str) -> str:
    return heading.strip("#:. ").casefold()


def _limits(heading: str, text: str, title: bool, markdown: bool) -> bool:
    if not (markdown or _looks_limiting(_NUMBERING.sub("", heading), text)):
        return False
    marked = f"{'#' if title else '##'} {heading}"
    return withheld([marked, text], ()).get(1) not in (None, withheld([text], ()).get(0))


def _looks_limiting(heading: str, text: str) -> bool:
    """Whether it sets a condition, names a group of people, or qualifies a noun of the text."""
    *modifiers, last = words(heading) or ("",)
    noun = unmarked(last)
    if _CONDITIONAL.search(heading):
        return True
    if not modifiers:
        return noun in _GROUPS - _EVERYONE
    return noun in _GROUPS | _EVERYONE or (noun != last and noun in key(text))


def _narrowed(text: str, heading: str) -> str | None:
    """The sentence with a heading's adjectives before its subject, if the heading names that."""
    *modifiers, noun = _NUMBERING.sub("", heading).lower().split() or [""]
    found = _SUBJECT.fullmatch(text)
    if not (found and 0 < len(modifiers) <= 2 and unmarked(noun) != noun):
        return None
    determiner, subject, rest = found.groups()
    plain = all(re.fullmatch(r"[a-z-]+", w) and w not in lexicon.CLOSED for w in modifiers)
    if not plain or unmarked(subject.lower()) != unmarked(noun) or says_nothing(f"{modifiers[0]}:"):
        return None
    determiner = "Every" if determiner in ("A", "An") else determiner or "All"
    return " ".join([determiner, *modifiers, subject.lower(), rest])


def _parallel(passages: Sequence[Passage]) -> tuple[set[str], set[Passage]]:
    """Where one sentence stands twice, with different numbers or with and without "not".

    Whatever the headings look like, they must be what tells the cases apart. Those are given,
    and the passages that stand under none of them, and so are overridden.
    """
    versions: dict[tuple[str, ...], dict[tuple[str, ...], Passage]] = {}
    for passage in passages if any(passage.headings for passage in passages) else ():
        if not looks_like_formula(passage.text):
            said = key(passage.text.replace("cannot", "can not"))
            frame = tuple(w for w in said if w not in NEGATIONS and not _is_number(w))
            versions.setdefault(frame, {}).setdefault(said, passage)
    telling: set[str] = set()
    overridden: set[Passage] = set()
    for alike in versions.values():
        headings = [set(passage.headings) for passage in alike.values()]
        if differing := set.union(*headings) - set.intersection(*headings):
            telling |= differing
            overridden |= {each for each in alike.values() if differing.isdisjoint(each.headings)}
    return telling, overridden


def _is_number(word: str) -> bool:
    return word[0].isdigit() or word in lexicon.NUMBERS
