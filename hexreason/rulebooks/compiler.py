"""From a policy's text to a rulebook, keeping whatever was settled in the last one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from hexreason.agents.case import Case, Request
from hexreason.agents.translators.choose import choose_translator
from hexreason.errors import InputError, ServerError
from hexreason.files.text import read_text
from hexreason.llm.failures import FailedCall, Unavailable
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.printer import show
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.record import input_error
from hexreason.records.translation import Sentence
from hexreason.rulebooks.policy import Passage, Policy, is_markdown, read_policy
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook
from hexreason.rulebooks.scope import narrowed, scopes
from hexreason.rulebooks.storage import SUFFIX, dumps, load, save

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

_STORED = ("formula", "notes", "problem", "hint")
_BREAK = "## Section"
"""Tells the reader that a list or a section has ended, and limits nothing."""
_HINT = "Say it in one sentence, or compile with a model. If that is a mere title, give --title."


class NeedsModel(InputError):
    """A policy that a model compiled has changed."""


@dataclass(frozen=True)
class Compiled:
    book: Rulebook
    path: Path
    previous: Rulebook | None

    @property
    def changed(self) -> bool:
        return self.previous is None or dumps(self.previous) != dumps(self.book)

    @property
    def exposed(self) -> list[PolicyRule]:
        """Corrections that were kept, though the rules beside them were compiled again."""
        before = {replace(rule, comments=()) for rule in (self.previous or self.book).rules}
        fresh = [r for r in self.book.rules if replace(r, comments=()) not in before]
        sections = {rule.under for rule in fresh if rule.by == "model"}
        return [rule for rule in self.book.rules if rule.corrected and rule.under in sections]

    def save(self) -> None:
        """A rulebook that says the same is left as its owner laid it out."""
        if self.changed:
            save(self.book, self.path)


def rulebook_path(policy: Path, out: Path | None) -> Path:
    if out is None and str(policy) == "-":
        raise InputError("a policy on standard input needs --out")
    return out or policy.with_name(policy.stem + SUFFIX)


def compile_file(
    policy: Path,
    out: Path | None,
    config: Config,
    chat: "Chat | None" = None,
    *,
    again: bool = False,
    checking: bool = False,
    distinct_names: bool | None = None,
    false_unless_stated: Sequence[str] = (),
    titles: Sequence[str] = (),
) -> Compiled:
    """Compile a file against the rulebook that is at `out`, and add to its declarations.

    If only `checking`, a model is not asked about a rulebook that it wrote.
    """
    path, text = rulebook_path(policy, out), read_text(policy)
    if policy.name.endswith(SUFFIX) or re.search(r"^\[\[rule\]\]$", text, re.M):
        raise InputError(f"{policy} is a rulebook; compile the policy's text instead")
    previous = load(path) if path.is_file() and path.stat().st_size else None
    start = previous or Rulebook()
    start = replace(start, titles=tuple(dict.fromkeys((*start.titles, *titles))))
    if checking and start.terms:
        chat = None
    parsed = read_policy(text, markdown=is_markdown(policy))
    book = compile_policy(parsed, config, chat, start, again=again)
    if checking and start.first_format and _outline(book) == _outline(start):
        book = start  # That today's reader spells a formula otherwise makes no policy newer.
    closed = tuple(dict.fromkeys((*book.false_unless_stated, *false_unless_stated)))
    distinct = book.distinct_names if distinct_names is None else distinct_names
    book = replace(book, distinct_names=distinct, false_unless_stated=closed)
    _ = book.closed  # refuses a name that no rule uses
    return Compiled(book, path, previous)


def _outline(book: Rulebook) -> list[tuple[str, tuple[str, ...], bool]]:
    return [(rule.sentence.text, rule.under, bool(rule.sentence.formula)) for rule in book.rules]


def compile_policy(
    policy: Policy | str,
    config: Config,
    chat: "Chat | None" = None,
    previous: Rulebook | None = None,
    *,
    again: bool = False,
) -> Rulebook:
    """A model's rules are kept for the sections that have not changed, unless `again`.

    The reader always reads the whole policy, since it costs nothing.
    """
    policy = read_policy(policy) if isinstance(policy, str) else policy
    previous, passages = previous or Rulebook(), policy.passages
    old = matched(passages, previous)
    reused = set(map(id, old.values()))
    own = [rule for rule in previous.rules if rule.by is None and id(rule) not in reused]
    kept = {
        place: rule
        for place, rule in old.items()
        if rule.corrected
        or (rule.sentence.formula and (rule.by is None or (rule.by == "model" and not again)))
    }
    changed = _changed(passages, previous, own) if previous.terms else set()
    # What is settled already, and then what is added to it.
    terms = () if again else previous.terms
    book = replace(previous, rules=tuple(own), terms=terms, first_format=False)
    if config.translator == "model" and chat is not None:
        from hexreason.rulebooks.drafting import Drafter

        try:
            book = Drafter(chat, config, passages, book, kept).book(changed)
        except (FailedCall, Unavailable) as failure:
            raise ServerError(f"the model did not translate the policy: {failure}") from None
    elif not book.terms:
        book = _read(policy, config, book, kept)
    elif changed:
        first = passages[min(changed - old.keys() or changed)]
        raise NeedsModel(
            f"the policy has changed at line {first.lines[0]}, and a model"
            " compiled it: give --model, or --again to have the reader replace its rules"
        )
    else:
        return previous
    rules = [
        replace(rule, comments=old[place].comments) if place in old else rule
        for place, rule in enumerate(book.rules)
    ]
    gone = [rule for rule in (*previous.retired, *previous.rules) if id(rule) not in reused]
    retired = [r for r in gone if r not in own and (not r.by or r.corrected or r.comments)]
    return _pruned(replace(book, rules=tuple(rules), retired=tuple(retired)), previous)


def matched(passages: Sequence[Passage], book: Rulebook) -> dict[int, PolicyRule]:
    """For each passage, its rule: one under the same headings, or else one with the same text."""
    waiting: dict[str, list[PolicyRule]] = {}
    for rule in (*book.rules, *book.retired):
        waiting.setdefault(rule.sentence.text, []).append(rule)
    found: dict[int, PolicyRule] = {}
    for anywhere in (False, True):
        for place, passage in enumerate(passages):
            rules = () if place in found else waiting.get(passage.text, ())
            for index, rule in enumerate(rules):
                if anywhere or (rule.under and set(rule.under) <= set(passage.under)):
                    found[place] = waiting[passage.text].pop(index)
                    break
    return found


def _changed(passages: Sequence[Passage], book: Rulebook, own: Sequence[PolicyRule]) -> set[int]:
    """The passages that are new, that stood beside one that is gone, or that included either."""
    rules = [rule for rule in book.rules if rule not in own]
    before = [(rule.under, rule.sentence.text) for rule in rules]
    now = [(passage.under, passage.text) for passage in passages]
    changed: set[int] = set()
    gone: set[str] = set()
    stayed: dict[int, PolicyRule] = {}
    for kind, first, last, start, end in SequenceMatcher(None, before, now, False).get_opcodes():
        if kind == "equal":
            stayed.update(zip(range(start, end), rules[first:last], strict=True))
            continue
        changed.update(range(start, end))
        gone.update(text for _, text in before[first:last])
        beside = [place for place in (start - 1, end) if 0 <= place < len(passages)]
        sections = {under for under, _ in before[first:last]}
        within = [place for place in beside if passages[place].under in sections]
        changed.update(within or (beside[:1] if start == end else ()))
    return changed | {place for place, rule in stayed.items() if gone.intersection(rule.includes)}


def _read(
    policy: Policy, config: Config, book: Rulebook, kept: Mapping[int, PolicyRule]
) -> Rulebook:
    """The book with a rule for each passage in front, from the reader or as a typed formula."""
    passages, scoped = policy.passages, scopes(policy, book.titles)
    texts: list[str] = []
    places = []
    for place, (passage, scope) in enumerate(zip(passages, scoped, strict=True)):
        earlier = passages[max(place - 1, 0)].under
        texts += [_BREAK] * (passage.under != earlier and config.translator == "english")
        places.append(len(texts))
        texts.append(narrowed(passage.text, scope.under))
    # The reader takes its vocabulary from other formulas, but still reads what it compiled.
    settled = {
        texts[places[place]]: show(rule.sentence.formula)
        for place, rule in kept.items()
        if rule.by != "english" and rule.sentence.formula
    }
    try:
        question = Question(premises=tuple(texts), statement="⊤", corrections=settled)
    except ValidationError as error:
        raise InputError(str(input_error(error)).replace("premise", "sentence")) from None
    translator = choose_translator(config, None)
    translation = translator.translate(Case(question=question), Request())
    assert translation is not None
    duties = translator.duties(question) if hasattr(translator, "duties") else {}
    rules = []
    for place, (passage, scope) in enumerate(zip(passages, scoped, strict=True)):
        read = translation.premises[places[place]]
        sentence = Sentence(text=passage.text, **{name: getattr(read, name) for name in _STORED})
        if scope.problem and (sentence.formula or passage.form != "sentence"):
            sentence = Sentence(text=passage.text, problem=scope.problem, hint=_HINT)
        by = "given" if looks_like_formula(passage.text) else translation.source
        duty = duties.get(places[place]) if sentence.formula else None
        rule = PolicyRule(sentence, by, under=scope.under, duty=duty)
        rules.append(kept.get(place) or rule.sealed())
    book = replace(book, glossary=translation.glossary, names=translation.names)
    return replace(book, rules=(*rules, *book.rules))


def _pruned(book: Rulebook, previous: Rulebook) -> Rulebook:
    """With the terms and wordings that its rules use. The user's wordings come first."""
    symbols = book.symbols.users
    used = {f"{s.name}/{s.arity}" for s in symbols} | {s.name for s in symbols if s.kind == "name"}
    glossary, names = {**book.glossary, **previous.glossary}, {**book.names, **previous.names}
    seconds = Rulebook(tuple(_second(rule) for rule in book.rules)).symbols.users
    return replace(
        book,
        terms=tuple(t for t in book.terms if t.symbol in symbols or t.symbol in seconds),
        glossary={key: wording for key, wording in glossary.items() if key in used},
        names={key: wording for key, wording in names.items() if key in used},
    )


def _second(rule: PolicyRule) -> PolicyRule:
    formula, duty = rule.second or (None, None)
    return PolicyRule(Sentence(text="", formula=formula), duty=duty)
