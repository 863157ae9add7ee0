"""A policy's text as passages, each with the headings and lead-ins that it stands under."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from hexreason.english.qualifiers import says_nothing
from hexreason.english.sentences import split_sentences
from hexreason.errors import InputError
from hexreason.files.text import check_length
from hexreason.limits import MAX_NESTING, MAX_PREMISES, MAX_SENTENCE_CHARS
from hexreason.logic.parser import looks_like_formula
from hexreason.rulebooks.dialects import commonmark

_MARKDOWN = (".md", ".markdown", ".mdx")
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_HASHED = re.compile(r"^[ \t]*(#{1,6})#*[ \t]*", re.M)
_RUN_IN = re.compile(r"(?:\*\*|__)([^*_]{1,60}?)(?:[.:](?:\*\*|__)|(?:\*\*|__)[.:])\s|")
_LABEL = re.compile(r"((?:[^\W\d][\w/-]* ){0,3}[^\W\d][\w/-]*): |")
_JOINER = re.compile(r"[;,]? (and|or); ")
_WRAP = re.compile(r"(?<![.:;])\n(?![•◦▪‣·|]|\(?\w{1,3}\) )")
_CELL = re.compile(r"(?:\\.|[^|\\])+")
_POINTS_ON = re.compile(r"(?i)\b(?:below(?! [\W\d]*\d)|the following|as follows|these)\b")
_LISTS = ("bullet_list", "ordered_list")
_MINOR = 7
"""The level of a bold line or a comment, which ends no section."""
_FOLDED = 8
_LONGEST_JOINED = 600


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence, a formula or a table's row: what one rule is compiled from."""

    text: str
    headings: tuple[str, ...]
    leads: tuple[str, ...]
    """The lead-ins, parent items and labels above it."""
    lines: tuple[int, int]
    """Its first and last in the file, from 1."""
    form: Literal["sentence", "lead-in", "row", "code"] = "sentence"

    @property
    def under(self) -> tuple[str, ...]:
        return (*self.headings, *self.leads)


@dataclass(frozen=True)
class Policy:
    passages: tuple[Passage, ...]
    markdown: bool
    """If not, a line that starts with # may be a mere comment."""
    title: str | None
    """The one heading that the whole policy stands under."""


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in _MARKDOWN


def read_policy(text: str, *, markdown: bool = False) -> Policy:
    check_length(text, "the policy")
    # Indentation makes no code, as people indent rules freely.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).disable("code")
    parser.enable(["table", "strikethrough"])
    if markdown:
        text = commonmark(text)
    else:
        text = _HASHED.sub(r"\1 ", text)
        parser.disable(["lheading", "html_block", "reference"])
    tokens = parser.parse(text)
    if deep := [token.map for token in tokens if token.level >= MAX_NESTING - 1 and token.map]:
        raise InputError(f"line {deep[0][0] + 1} of the policy is nested too deeply")
    walker = _Walker(markdown, text.split("\n"))
    passages = tuple(walker.blocks(SyntaxTreeNode(tokens).children, ()))
    if not passages:
        raise InputError("the policy has no sentences")
    if len(passages) > MAX_PREMISES:
        raise InputError(f"the policy is over the limit of {MAX_PREMISES:,} sentences")
    for passage in passages:
        if len(passage.text) > MAX_SENTENCE_CHARS:
            where = f"the sentence at line {passage.lines[0]} of the policy"
            raise InputError(f"{where} is over the limit of {MAX_SENTENCE_CHARS:,} characters")
    firsts = {passage.headings[:1] for passage in passages}
    title = passages[0].headings[0] if len(firsts) == 1 and walker.titled else None
    return Policy(passages, markdown, title)


class _Walker:
    def __init__(self, markdown: bool, lines: Sequence[str]) -> None:
        self._markdown, self._lines = markdown, lines
        self._open: list[tuple[int, str]] = []

    @property
    def titled(self) -> bool:
        return bool(self._open) and self._open[0][0] == 1

    def blocks(
        self, nodes: Sequence[SyntaxTreeNode], leads: tuple[str, ...], *, in_item: bool = False
    ) -> Iterator[Passage]:
        lead: Passage | None = None
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            if node.type in (*_LISTS, "table"):
                yield from self._introduced(lead, node, leads)
                lead = None
            elif node.type == "blockquote":
                yield from self.blocks(node.children, leads)
            elif (level := self._level(node, following)) is not None:
                words = " ".join(_plain(node.children[0]).split())
                if words or level == _FOLDED:
                    self._open = [each for each in self._open if each[0] < level]
                self._open += [(level, words)] if words else []
            elif node.type != "hr":
                found = self._sentences(node, leads)
                introduces = following is not None and following.type in (*_LISTS, "table")
                if found and introduces and _may_lead(found[-1].text, in_item):
                    lead = found.pop()
                yield from found

    def _level(self, node: SyntaxTreeNode, following: SyntaxTreeNode | None) -> int | None:
        """How deep a heading is. A line that is all bold counts as one."""
        if node.type not in ("heading", "paragraph"):
            return None
        words = _plain(node.children[0]).strip()
        stopped = words.endswith((".", "!"))
        parts = [part.type for part in node.children[0].children if _plain(part).strip()]
        if node.type == "paragraph":
            leads = words.endswith(":") and following is not None and following.type in _LISTS
            return _MINOR if parts == ["strong"] and not (stopped or leads) else None
        if not node.markup.startswith("#"):  # a sentence above a ruled line is still a sentence
            return None if stopped else int(node.tag[1])
        remark = not self._markdown and node.tag == "h1" and (stopped or words[:1].islower())
        if node.tag == "h6" and parts in ([], ["em"], ["strong"]):  # as `commonmark` writes them
            return _MINOR if parts == ["strong"] else _FOLDED
        return _MINOR if remark else int(node.tag[1])

    def _sentences(self, node: SyntaxTreeNode, leads: tuple[str, ...]) -> list[Passage]:
        assert node.map is not None
        inline = node.children[0] if node.children else None
        source = inline.content if inline else _COMMENT.sub("", node.content)
        text = flowing = _plain(inline) if inline else source
        if any(looks_like_formula(line[:2000]) for line in text.split("\n")):
            text = flowing = source.replace("`", "")  # a formula's * and _ are no emphasis
        elif self._markdown and inline and re.search(r"[.!?:](?:\s|$)", text):
            flowing = _WRAP.sub(" ", text)  # With no stop at all, each line is a rule.
        found = []
        headings = tuple(words for _, words in self._open)
        for sentence, lines in _located(flowing, text, node.map[0] + 1 + (node.type == "fence")):
            coded = self._markdown and inline is None and not looks_like_formula(sentence)
            found.append(Passage(sentence, headings, leads, lines, "code" if coded else "sentence"))
        if self._markdown and found and (label := _label(source, found[0].text)):
            first = found[:1] if found[0].text.rstrip(".:") != label else []
            later = [replace(passage, leads=(*leads, label)) for passage in found[1:]]
            return first + later if later else found
        return found

    def _introduced(
        self, lead: Passage | None, node: SyntaxTreeNode, leads: tuple[str, ...]
    ) -> Iterator[Passage]:
        """A short list is one passage with its lead-in, since neither means much alone."""
        idle = lead is None or says_nothing(f"{lead.text.rstrip(':')}:")
        leads = leads if lead is None else lead.leads if idle else (*lead.leads, lead.text)
        if node.type == "table":
            items = [*self._rows(node, leads)]
        else:
            each = (self.blocks(item.children, leads, in_item=True) for item in node.children)
            items = [passage for passages in each for passage in passages]
        if lead is None or idle:
            yield from items
            return
        parts = _JOINER.sub(r"; \1 ", "; ".join(item.text.rstrip(".,;") for item in items))
        simple = all(
            (item.form, item.under) == ("sentence", (*lead.under, lead.text))
            and not looks_like_formula(item.text)
            for item in items
        )
        short = len(items) == len(node.children) and len(lead.text + parts) <= _LONGEST_JOINED
        # Run together, an inner list would swallow the items after it.
        nested = any(part.type in _LISTS for item in node.children[:-1] for part in item.children)
        if simple and short and not nested and not lead.text.endswith("."):
            lines = (lead.lines[0], items[-1].lines[1])
            yield replace(lead, text=f"{lead.text.rstrip(':')}: {parts}.", lines=lines)
        else:
            yield replace(lead, form="lead-in")
            yield from items

    def _rows(self, table: SyntaxTreeNode, leads: tuple[str, ...]) -> Iterator[Passage]:
        """Each row with its columns' names: "Plan: basic; Seats: 3."."""
        head, *rows = (row for part in table.children for row in part.children)
        names = [_plain(cell).strip() for cell in head.children]
        for row in rows:
            cells = [" ".join(_plain(cell).split()) for cell in row.children]
            pairs = (f"{n}{n and ': '}{cell or '–'}" for n, cell in zip(names, cells, strict=False))
            assert row.map is not None
            text, line = f"{'; '.join(pairs).rstrip('.')}.", row.map[0] + 1
            # Markdown drops the cells that have no column, and with them maybe a condition.
            written = _CELL.findall(self._lines[line - 1].lstrip("> \t"))
            if len([cell for cell in written if cell.strip()]) > len(names):
                raise InputError(f"line {line} of the policy has more cells than its table's head")
            if any(cells):
                yield Passage(text, tuple(w for _, w in self._open), leads, (line, line), "row")


def _may_lead(text: str, in_item: bool) -> bool:
    """Whether what follows belongs to it. Whatever is nested in an item does."""
    points = in_item or not text.endswith((".", "!", "?")) or _POINTS_ON.search(text)
    return bool(points) and not looks_like_formula(text)


def _label(source: str, first: str) -> str | None:
    """The run-in heading of a paragraph, as in "Deposits: …" or "**Deposits.** …"."""
    bold, plain = _RUN_IN.match(source), _LABEL.match(first)
    assert bold and plain
    return bold[1] or plain[1]


def _plain(node: SyntaxTreeNode) -> str:
    """Inline text without its markup, and without what is struck out."""
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type in ("s", "image"):
        return ""
    if node.type == "html_inline":
        return re.sub(r"<br */?>", " ", _COMMENT.sub("", node.content))
    if node.type in ("text", "code_inline"):
        return node.content
    inner, before = "".join(map(_plain, node.children)), node.previous_sibling
    if node.type == "em" and before and before.type == "text" and before.content[-1:].isalnum():
        return f"*{inner}*"  # as in 2*3*4
    return inner


def _located(flowing: str, text: str, first: int) -> Iterator[tuple[str, tuple[int, int]]]:
    """The sentences of a block that starts on line `first`, each with its lines in `text`."""
    lines = ["".join(line.split()) for line in text.split("\n")]
    ends, packed, start = [*accumulate(map(len, lines))], "".join(lines), 0
    for sentence in split_sentences(flowing):
        own = "".join(sentence.split())
        start = max(packed.find(own[:8], start, start + 200), start)
        places = (start, min(start + len(own), len(packed)) - 1)
        top, bottom = (first + min(bisect_right(ends, place), len(lines) - 1) for place in places)
        yield sentence, (top, max(top, bottom))
        start += len(own) - 2
