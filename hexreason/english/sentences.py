"""Running text to sentences."""

import re
from collections.abc import Iterable, Iterator

from hexreason.logic.parser import looks_like_formula

TITLES = frozenset(
    {"mr", "mrs", "ms", "mx", "dr", "prof", "st", "mt", "rev", "capt", "sgt", "lt", "col", "gen"}
    | {"sen", "gov", "fr", "hon"}
)
"""Abbreviations that stand before a name."""

_NEVER_FINAL = frozenset({"e.g", "i.e", "vs", "cf", "approx", "incl", "excl", "viz"})
_BEFORE_NUMBER = frozenset({"no", "nos", "art", "sec", "fig", "vol", "p", "pp", "para", "ch"})
_BEFORE_NUMBER |= {
    "jan",
    "feb",
    "mar",
    "apr",
    "jun",
    "jul",
    "aug",
    "sep",
    "sept",
    "oct",
    "nov",
    "dec",
}
_MAYBE_FINAL = frozenset({"etc", "inc", "ltd", "co", "corp", "jr", "sr", "bros", "dept", "ave"})
_OPENERS = re.compile(
    r"(?:A|An|The|All|Every\w*|Each|Any\w*|Some\w*|No|None|Nobody|Nothing|Not|If|When\w*|Unless"
    r"|Only|Either|Neither|He|She|It|They|We|You|There|This|That|These|Those|Whoever|People)\b"
    r"|[A-Z]\w* (?:is|are|was|has|does|can|must|may|will)(?:n['’]t)?\b"
)
_BULLET = re.compile(
    r"(?:> ?)*+(?:[-*+–—] |[•◦▪‣·] ?|\(?\d{1,5}[.)] |\(?[a-z]\) |(?:Rule|Premise|Fact) \d+: )"
    r"(?:\[[ xX]\] )?"
)
_INLINE_MARK = re.compile(r"(?<=[.:;]) (?=(?:[-*•]|#{1,6}|\(?[a-z1-9]\)) \w)")
_STOP = re.compile(r"""(?<![.!?])[.!?]++["'”’)\]]*+ ?(?=\S)""")
_LAST_WORD = re.compile(r"[\w.]*$")
_DANGLING = re.compile(
    r"(?:,|\b(?:a|an|the|of|and|or|nor|if|is|are|to|that|who|than|then|by|with|not|every))$"
)
_LABELLED = re.compile(r"\b(?!(?:if|and|or|then|that|unless|when)\b)[a-z]+ (?:[A-Z]\w+ )?[A-Z]$")
_LABELS = frozenset({"facts", "premises", "rules", "given", "know", "assume", "notes"})
_WRAPPED_WIDTH = 60
_LONGEST_QUOTING = 1000


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, without list marks.

    A formula or a heading stays one piece. So does a lead-in that ends in a colon, together with
    its marked items, since neither means much without the other.
    """
    blocks = [*_blocks(text)]
    sentences: list[str] = []
    items: list[str] = []
    for index, (block, listed) in enumerate(blocks):
        follows = index + 1 < len(blocks) and blocks[index + 1][1]
        if items:
            items += (piece.rstrip(".,;") for piece in _split(block))
        else:
            sentences += [block] if block[0] == "#" else _split(block)
            items = (
                [sentences.pop()]
                if follows and (block[-1] == ":" or not listed) and _leads(block)
                else []
            )
        if items and not follows:
            sentences.append(f"{items[0].rstrip(':')}: {'; '.join(items[1:])}.")
            items = []
    return sentences


def split_premises(texts: Iterable[str]) -> list[str]:
    return [sentence for text in listed_together(texts) for sentence in split_sentences(text)]


def listed_together(texts: Iterable[str]) -> list[str]:
    """The premises, with each lead-in and the marked items after it as one."""
    groups: list[list[str]] = []
    for text in texts:
        in_list = groups and groups[-1][0].rstrip().endswith(":") and _BULLET.match(text.lstrip())
        groups += [] if in_list else [[]]
        groups[-1].append(text)
    return ["\n".join(group) for group in groups]


def _leads(block: str) -> bool:
    last = block.rstrip(":").rpartition(" ")[2].lower()
    label = last in _LABELS and block.count(" ") < 4
    return not (block[-1] in ".!?" or block[0] == "#" or label or _is_formula(block))


def _blocks(text: str) -> Iterator[tuple[str, bool]]:
    """Lines, with wrapped ones put together again, and whether each had a list mark."""
    held: list[str] = []
    listed = False
    tidied = (" ".join(line.split()) for line in text.lstrip("\ufeff").splitlines())
    lines = [piece for line in tidied for piece in _INLINE_MARK.split(line)]
    for line in lines:
        bullet = _BULLET.match(line)
        if bullet and not (line[0] == "-" and _is_formula(line) and len(lines) == 1):
            line = line[bullet.end() :]
        if held and (bullet or not line or not _continues(held[-1], line)):
            yield " ".join(held), listed
            held = []
        if line and line.strip("-=*_`"):
            listed = listed if held else bool(bullet)
            held.append(line)
    if held:
        yield " ".join(held), listed


def _continues(before: str, line: str) -> bool:
    if _is_formula(before) or _is_formula(line) or "#" in (before[0], line[0]):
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
        if stop.end() - start <= _LONGEST_QUOTING and _is_quoting(block[start : stop.end()]):
            continue
        if _ends_sentence(before, stop.group(), block[after : after + 40]):
            yield block[start:after].strip()
            start = after
    yield block[start:].strip()


def _is_quoting(text: str) -> bool:
    """Whether a short quotation, such as a title, is still open at the end of the text."""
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
