"""From a policy's text to a rulebook, keeping whatever was settled in the last one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from hexreason.agents.case import Case, Request
from hexreason.agents.translators.choose import choose_translator
from hexreason.english.qualifiers import without_idle_headings
from hexreason.english.sentences import split_sentences
from hexreason.errors import InputError, ServerError
from hexreason.files.text import check_length, read_text
from hexreason.llm.failures import FailedCall, Unavailable
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.printer import show
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.record import input_error
from hexreason.records.translation import Sentence, Translation
from hexreason.rulebooks.rulebook import Rule, Rulebook, checksum
from hexreason.rulebooks.storage import SUFFIX, dumps, load, save

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

_STORED = ("text", "formula", "notes", "problem", "hint")


@dataclass(frozen=True)
class Compiled:
    book: Rulebook
    path: Path
    previous: Rulebook | None

    @property
    def changed(self) -> bool:
        return self.previous is None or dumps(self.previous) != dumps(self.book)

    def save(self) -> None:
        """A rulebook that says the same is left as its owner laid it out."""
        if self.changed:
            save(self.book, self.path)


def compile_file(
    policy: Path,
    out: Path | None,
    config: Config,
    chat: "Chat | None" = None,
    *,
    again: bool = False,
    distinct_names: bool | None = None,
    false_unless_stated: Sequence[str] = (),
) -> Compiled:
    """Compile a file against the rulebook that is at `out`, and add to its declarations."""
    if out is None and str(policy) == "-":
        raise InputError("a policy on standard input needs --out")
    text = read_text(policy)
    if policy.name.endswith(SUFFIX) or re.search(r"^\[\[rule\]\]$", text, re.M):
        raise InputError(f"{policy} is a rulebook; compile the policy's text instead")
    path = out or policy.with_name(policy.stem + SUFFIX)
    previous = load(path) if path.is_file() and path.stat().st_size else None
    book = compile_policy(text, config, chat, previous, again=again)
    closed = tuple(dict.fromkeys((*book.false_unless_stated, *false_unless_stated)))
    distinct = book.distinct_names if distinct_names is None else distinct_names
    book = replace(book, distinct_names=distinct, false_unless_stated=closed)
    _ = book.closed  # refuses a name that no rule uses
    return Compiled(book, path, previous)


def compile_policy(
    text: str,
    config: Config,
    chat: "Chat | None" = None,
    previous: Rulebook | None = None,
    *,
    again: bool = False,
) -> Rulebook:
    """Lines that start with # are headings or comments, and are kept only if one limits a rule.

    A model's formulas are kept for the sentences that have not changed, unless `again`. The
    reader always reads the whole policy, since it costs nothing.
    """
    previous = previous or Rulebook()
    check_length(text, "the policy")
    texts = without_idle_headings(split_sentences(text))
    if not texts:
        raise InputError("the policy has no sentences")
    old = _earlier(texts, previous)
    kept = {
        place: rule
        for place, rule in old.items()
        if (rule.by is None and rule.sentence.formula is not None)
        or rule.corrected
        or (rule.by == "model" and rule.sentence.formula is not None and not again)
    }
    reused = set(map(id, old.values()))
    own = [rule for rule in previous.rules if rule.by is None and id(rule) not in reused]
    translation = _translate(texts, config, chat, [*kept.values(), *own], previous)

    rules = []
    for place, sentence in enumerate(translation.premises):
        by = "given" if looks_like_formula(sentence.text) else translation.source
        comments = old[place].comments if place in old else ()
        stored = Sentence(**{name: getattr(sentence, name) for name in _STORED})
        rules.append(kept.get(place) or Rule(stored, by, checksum(sentence.formula), comments))
    gone = [rule for rule in (*previous.retired, *previous.rules) if id(rule) not in reused]
    retired = [r for r in gone if r not in own and (not r.by or r.corrected or r.comments)]
    book = replace(previous, rules=(*rules, *own), retired=tuple(retired))
    terms = book.vocabulary.users
    used = {f"{t.name}/{t.arity}" for t in terms} | {t.name for t in terms if t.kind == "name"}
    glossary = {**translation.glossary, **previous.glossary}
    names = {**translation.names, **previous.names}
    return replace(
        book,
        glossary={key: wording for key, wording in glossary.items() if key in used},
        names={key: wording for key, wording in names.items() if key in used},
    )


def _earlier(texts: Sequence[str], previous: Rulebook) -> dict[int, Rule]:
    """For each sentence, its last rule. A sentence that stands twice has two."""
    waiting: dict[str, list[Rule]] = {}
    for rule in reversed((*previous.rules, *previous.retired)):
        waiting.setdefault(rule.sentence.text, []).append(rule)
    return {place: waiting[text].pop() for place, text in enumerate(texts) if waiting.get(text)}


def _translate(
    texts: Sequence[str],
    config: Config,
    chat: "Chat | None",
    kept: Sequence[Rule],
    previous: Rulebook,
) -> Translation:
    translator = choose_translator(config, chat)
    if config.translator == "model" and chat is not None:
        from hexreason.agents.translators.model import ModelTranslator

        translator = ModelTranslator(
            chat, config, [rule.sentence for rule in kept], previous.glossary
        )
    # The reader takes its vocabulary from a model's formulas, but still reads what it compiled.
    foreign = [rule.sentence for rule in kept if rule.by != "english"]
    settled = {s.text: show(s.formula) for s in foreign if s.formula is not None}
    try:
        question = Question(premises=tuple(texts), statement="⊤", corrections=settled)
        translation = translator.translate(Case(question=question), Request())
    except ValidationError as error:
        raise InputError(str(input_error(error)).replace("premise", "sentence")) from None
    except (FailedCall, Unavailable) as failure:
        raise ServerError(f"the model did not translate the policy: {failure}") from None
    assert translation is not None
    return translation
