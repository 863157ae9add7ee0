"""Running text to sentences."""

import re
from collections.abc import Iterator

from hexreason.logic.parser import looks_like_formula

TITLES = frozenset(
    {"mr", "mrs", "ms", "mx", "dr", "prof", "st", "mt", "rev", "capt", "sgt", "lt", "col", "gen"}
    | {"sen", "gov", "fr", "hon"}
)
"""Abbreviations that stand before a name."""

_NEVER_FINAL = frozenset({"e.g", "i.e", "vs", "cf", "approx", "incl", "excl", "viz"})
_BEFORE_NUMBER = frozenset({"no", "nos", "art", "sec", "fig", "vol", "p", "pp", "para", "ch"})
_MAYBE_FINAL = frozenset({"etc", "inc", "ltd", "co", "corp", "jr", "sr", "bros", "dept", "ave"})
_OPENERS = re.compile(
    r"(?:A|An|The|All|Every\w*|Each|Any\w*|Some\w*|No|None|Nobody|Nothing|Not|If|When\w*|Unless"
    r"|Only|Either|Neither|He|She|It|They|We|You|There|This|That|These|Those|Whoever|People)\b"
    r"|[A-Z]\w* (?:is|are|was|has|does|can|must|may|will)(?:n['’]t)?\b"
)
_BULLET = re.compile(r"(?:>\s*)*(?:[-*+–—]\s+|[•◦▪‣·]\s*|\(?\d{1,5}[.)]\s+|\(?[a-z]\)\s+)")
_CHECKBOX = re.compile(r"\[[ xX]\]\s+")
_STOP = re.compile(r"""[.!?]+["'”’)\]]*(\s*)(?=\S)""")
_LAST_WORD = re.compile(r"[\w.]*$")
_DANGLING = re.compile(
    r"(?:,|\b(?:a|an|the|of|and|or|nor|if|is|are|to|that|who|than|then|by|with|not|every))$"
)
_LABELLED = re.compile(r"\b(?!(?:if|and|or|then|that|unless|when)\b)[a-z]+ (?:[A-Z]\w+ )?[A-Z]$")
_WRAPPED_WIDTH = 60


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, without list marks. A line that is a formula stays one piece."""
    return [sentence for block in _blocks(text) for sentence in _split(block)]


def _blocks(text: str) -> Iterator[str]:
    """Lines, with those that were wrapped in mid-sentence put together again."""
    held: list[str] = []
    lines = [" ".join(line.split()) for line in text.lstrip("\ufeff").splitlines()]
    for line in lines:
        bullet = _BULLET.match(line)
        if bullet and not (line[0] == "-" and _is_formula(line) and len(lines) == 1):
            line = line[bullet.end() :]
            line = line[box.end() :] if (box := _CHECKBOX.match(line)) else line
        if held and (bullet or not line or not _continues(held[-1], line)):
            yield " ".join(held)
            held = []
        if line and line.strip("-=*_`"):
            held.append(line)
    if held:
        yield " ".join(held)


def _continues(before: str, line: str) -> bool:
    if _is_formula(before) or _is_formula(line):
        return False
    if before[-1] in ".!?":
        return _last_word(before[:-1]).lower() in TITLES | _NEVER_FINAL
    if _DANGLING.search(before[-8:]):
        return True
    if line[0].islower():
        return len(before) >= _WRAPPED_WIDTH or bool(re.search(r"[.!?,]", line))
    return len(before) >= _WRAPPED_WIDTH and not _OPENERS.match(line)


def _is_formula(text: str) -> bool:
    return looks_like_formula(text[:2000])


def _last_word(text: str) -> str:
    found = _LAST_WORD.search(text[-24:])
    return found.group() if found else ""


def _split(block: str) -> Iterator[str]:
    start = 0
    mixed = _is_formula(block)
    for stop in _STOP.finditer(block):
        before, after = block[max(start, stop.start() - 40) : stop.start()], stop.end()
        if mixed and re.search(
            r"(?:\b(?:all|forall|exists?|some) |[∀∃] ?)\w+(?:,? \w\d*)*$", before
        ):
            continue
        if _is_quoting(block[start : stop.end()]):
            continue
        if _ends_sentence(before, stop.group(), block[after : after + 40]):
            yield block[start:after].strip()
            start = after
    yield block[start:].strip()


def _is_quoting(text: str) -> bool:
    """Whether a short quotation, such as a title, is still open at the end of the text."""
    if len(text) > 1000:
        return False
    opened = max(
        text.rfind('"') if text.count('"') % 2 else -1, text.rfind("“") - 1000 * ("”" in text)
    )
    return opened >= 0 and len(text) - opened < 60


def _ends_sentence(before: str, stop: str, after: str) -> bool:
    word = _last_word(before)
    low, spaced = word.lower(), stop[-1].isspace()
    if stop[0] != ".":
        return (spaced and not after[0].islower()) or after[0].isupper()
    if low in _NEVER_FINAL or (low in TITLES and word[0].isupper()):
        return False
    if low in _BEFORE_NUMBER and after[0].isdigit():
        return False
    if not spaced and not re.match(r"[A-Z](?:[a-z]|\s|['’])", after):
        return False
    if len(word) == 1 and word.isupper():
        # An initial, as in "J. Smith is", unless it labels something, as in "grade A. Tom is".
        opener = _OPENERS.match(after)
        return bool(opener and (" " not in opener.group() or _LABELLED.search(before)))
    if low in _MAYBE_FINAL or re.fullmatch(r"(?:\w{1,2}\.)+[^\W\d]", word):
        if len(before.split()) <= 2:
            return False
        return bool(_OPENERS.match(after) or (low == "ph.d" and after[0].isupper()))
    return True
