"""A rulebook as a TOML file that is pleasant to review, and that loses no edit or comment."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, ValidationError

from hexreason.errors import InputError
from hexreason.files.text import read_text
from hexreason.files.writing import write_text
from hexreason.limits import MAX_PREMISES, MAX_SENTENCE_CHARS
from hexreason.logic.formula import Formula
from hexreason.logic.parser import parse
from hexreason.logic.printer import show
from hexreason.logic.tokens import FormulaError
from hexreason.records.assumption import Assumption
from hexreason.records.record import Record, input_error
from hexreason.records.translation import Sentence
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook
from hexreason.rulebooks.typecheck import Mistyped, TypeChecker
from hexreason.rulebooks.vocabulary import TermType, TypedTerm

RULEBOOK_VERSION = 2
SUFFIX = ".rules.toml"

_SAME = "same"
_PREFACE = (
    "# A hexreason rulebook. To correct a rule, edit its formula and leave `compiled` as it is.",
    "# Corrections, declarations and comments are kept when the policy is compiled again.",
)
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^\\]|\\.)*?"{3,5}|' + r"'''.*?'{3,5}|" + r'"(?:[^"\\\n]|\\.)*"|' + r"'[^'\n]*'|"
    r"(?P<above>^(?:[ \t]*+#[^\n]*+\n?)++)|(?P<beside>#[^\n]*)|"
    r"^[ \t]*\[\[[ \t]*(?P<table>rule|retired)[ \t]*\]\]",
    re.M | re.S,
)
_NEXT_IS_A_RULE = re.compile(r"\s*+\[\[")


def _template(text: str) -> str:
    if re.search("[{}]", re.sub(r"\{\d+\}", "", text)):
        raise ValueError("braces may hold only the number of an argument")
    return text


class _Stored(Record):
    model_config = ConfigDict(extra="forbid")


class _StoredRule(_Stored):
    sentence: str = Field(min_length=1, max_length=MAX_SENTENCE_CHARS)
    formula: str = ""
    compiled: str | None = None
    problem: str | None = None
    hint: str | None = None
    notes: tuple[str, ...] = ()
    under: tuple[str, ...] = ()
    includes: tuple[str, ...] = ()
    duty: str = ""
    assumes: tuple[str, ...] = ()
    readings: tuple[str, ...] = ()
    aside: str = ""
    second: str = ""
    second_duty: str = ""


class _StoredTerm(_Stored):
    type: TermType
    means: str = ""
    values: tuple[str, ...] = ()
    exception: bool = False
    note: str = ""


_Template = Annotated[str, AfterValidator(_template)]


class _StoredBook(_Stored):
    format: int
    distinct_names: bool = False
    false_unless_stated: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    vocabulary: dict[str, _StoredTerm] = Field(default_factory=dict)
    rule: tuple[_StoredRule, ...] = Field(default=(), max_length=MAX_PREMISES)
    retired: tuple[_StoredRule, ...] = ()
    predicates: dict[str, tuple[_Template, _Template]] = Field(default_factory=dict)
    names: dict[str, str] = Field(default_factory=dict)


def load(path: str | Path) -> Rulebook:
    return loads(read_text(path), str(path))


def save(book: Rulebook, path: str | Path) -> None:
    write_text(path, dumps(book))


def loads(text: str, name: str = "the rulebook") -> Rulebook:
    stored = _validated(_table(text, name), name)
    comments, terms = _comments(text), _terms(stored, name)
    types = TypeChecker(terms)

    def rules(table: str, entries: tuple[_StoredRule, ...]) -> Iterator[PolicyRule]:
        for place, entry in enumerate(entries):
            try:
                rule = _rule(entry, tuple(comments.get((table, place), ())))
                yield _typed(rule, types) if terms and table == "rule" else rule
            except (FormulaError, Mistyped) as error:
                where = f"{name}: the formula of {table} {place + 1} ({entry.sentence[:60]})"
                raise InputError(f"{where}: {error}") from None

    for key, wordings in stored.predicates.items():
        slots = {int(slot) for slot in re.findall(r"\{(\d+)\}", "".join(wordings))}
        arity = key.rpartition("/")[2]
        if not arity.isdecimal() or max(slots, default=-1) >= int(arity):
            raise InputError(f"{name}: the wording of {key} does not fit its number of arguments")
    return Rulebook(
        rules=tuple(rules("rule", stored.rule)),
        distinct_names=stored.distinct_names,
        false_unless_stated=stored.false_unless_stated,
        titles=stored.titles,
        terms=terms,
        glossary=stored.predicates,
        names=stored.names,
        retired=tuple(rules("retired", stored.retired)),
        comments=tuple(line for line in comments.get(None, ()) if line not in _PREFACE),
        first_format=stored.format == 1,
    )


def _terms(stored: _StoredBook, name: str) -> tuple[TypedTerm, ...]:
    terms: dict[str, TypedTerm] = {}
    for signature, entry in stored.vocabulary.items():
        try:
            term = TypedTerm(term=signature, **entry.model_dump())
        except ValidationError as error:
            raise InputError(f"{name}: vocabulary: {input_error(error)}") from None
        if terms.setdefault(term.name, term) is not term:
            raise InputError(f"{name}: vocabulary: {term.name} is declared twice")
    return tuple(terms.values())


def _table(text: str, name: str) -> dict[str, Any]:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if re.search(r"^(format *=|\[\[rule\]\])", text, re.M):
            raise InputError(f"{name} is not valid TOML: {error}") from None
        table = {}
    if type(version := table.get("format")) is not int:
        raise InputError(f"{name} is not a rulebook; `hexreason compile` makes one from a policy")
    if version > RULEBOOK_VERSION:
        raise InputError(f"{name} has format {version}; upgrade hexreason to open it")
    return table


def _validated(table: dict[str, Any], name: str) -> _StoredBook:
    try:
        return _StoredBook.model_validate(table)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(str(p + 1) if isinstance(p, int) else p for p in fault["loc"])
        cause = {"extra_forbidden": "there is no such key here", "tuple_type": "should be a list"}
        reason = cause.get(fault["type"], fault["msg"].removeprefix("Value error, ").lower())
        raise InputError(f"{name}: {place}: {reason}") from None


def _rule(entry: _StoredRule, comments: tuple[str, ...]) -> PolicyRule:
    if entry.formula.strip():
        sentence = Sentence(
            text=entry.sentence,
            formula=parse(entry.formula),
            notes=entry.notes,
            assumptions=tuple(Assumption(kind="overstated", text=text) for text in entry.assumes),
            readings=tuple(map(parse, entry.readings)),
        )
    else:
        problem = entry.problem or "the rulebook has no formula for it"
        sentence = Sentence(text=entry.sentence, problem=problem, hint=entry.hint)
    by, _, checksum = (entry.compiled or "").partition(" ")
    duty, second = _optional(entry.duty), None
    if sentence.formula is not None and entry.second:
        other = parse(entry.second) if entry.second != _SAME else sentence.formula
        second = (other, duty if entry.second_duty == _SAME else _optional(entry.second_duty))
    rule = PolicyRule(
        sentence,
        None if entry.compiled is None else by,
        checksum,
        comments,
        entry.under,
        entry.includes,
        duty,
        entry.aside,
        second,
    )
    if not rule.corrected:
        return rule
    # What was said of the compiled formula is not so of the user's.
    return replace(rule, sentence=sentence.model_copy(update={"notes": ()}), aside="", second=None)


def _typed(rule: PolicyRule, types: TypeChecker) -> PolicyRule:
    """An edit is held to the vocabulary, since a misspelt value would differ from every other."""
    if rule.sentence.formula is None or not (rule.corrected or rule.by is None):
        return rule
    sentence = rule.sentence.model_copy(update={"formula": types.formula(rule.sentence.formula)})
    return replace(rule, sentence=sentence, duty=rule.duty and types.formula(rule.duty))


def _optional(formula: str) -> Formula | None:
    return parse(formula) if formula.strip() else None


def _comments(text: str) -> dict[tuple[str, int] | None, list[str]]:
    """The comments above or within each rule, and under None those at the head of the file."""
    found: dict[tuple[str, int] | None, list[str]] = {}
    counts = {"rule": 0, "retired": 0}
    current: tuple[str, int] | None = None
    above: list[str] = []
    for match in _STRING_OR_COMMENT.finditer(text):
        if table := match["table"]:
            current = (table, counts[table])
            counts[table] += 1
            found[current], above = above, []
        elif comments := match["above"] or match["beside"]:
            heads_a_rule = match["above"] and _NEXT_IS_A_RULE.match(text, match.end())
            lines = (line.lstrip() for line in comments.split("\n") if line)
            (above if heads_a_rule else found.setdefault(current, [])).extend(lines)
    return found


def dumps(book: Rulebook) -> str:
    head = {
        "format": RULEBOOK_VERSION,
        "distinct_names": book.distinct_names,
        "false_unless_stated": book.false_unless_stated,
    } | ({"titles": book.titles} if book.titles else {})
    lines = [*_PREFACE, *book.comments, *_entries(head)]
    if book.terms:
        terms = {t.term: t.model_dump(exclude={"term"}, exclude_defaults=True) for t in book.terms}
        lines += ["", "[vocabulary]", *_entries(terms)]
    for table, rules in (("rule", book.rules), ("retired", book.retired)):
        for rule in rules:
            lines += ["", *rule.comments, f"[[{table}]]", *_entries(_fields(rule))]
    for table, wordings in (("predicates", book.glossary), ("names", book.names)):
        if wordings:
            lines += ["", f"[{table}]", *_entries(dict(sorted(wordings.items())))]
    return "\n".join([*lines, ""])


def _fields(rule: PolicyRule) -> dict[str, Any]:
    sentence = rule.sentence
    second, second_duty = rule.second or (None, None)
    fields = {
        "sentence": sentence.text,
        "under": rule.under,
        "includes": rule.includes,
        "formula": _shown(sentence.formula),
        "duty": _shown(rule.duty),
        "assumes": [guess.text for guess in sentence.assumptions],
        "readings": [*map(show, sentence.readings)],
        "aside": rule.aside,
        "problem": sentence.problem,
        "hint": sentence.hint,
        "notes": sentence.notes,
        "second": _shown(second, sentence.formula),
        "second_duty": _shown(second_duty, rule.duty),
        "compiled": rule.by is not None and f"{rule.by} {rule.checksum}",
    }
    return {key: value for key, value in fields.items() if value or key == "formula"}


def _shown(formula: Formula | None, first: Formula | None = None) -> str:
    return "" if formula is None else _SAME if formula == first else show(formula)


def _entries(table: dict[str, Any]) -> Iterator[str]:
    """One at a time, since tomlkit's time grows with the square of a table's size."""
    import tomlkit

    for key, value in table.items():
        if isinstance(value, dict):
            yield f"{tomlkit.key(key).as_string()} = {{ {', '.join(_entries(value))} }}"
        else:
            line = f"{tomlkit.key(key).as_string()} = {tomlkit.item(value).as_string()}"
            yield line if line.isprintable() else "".join(map(_visible, line))


def _visible(character: str) -> str:
    """An invisible character as an escape, so that a reviewer sees all of a rule."""
    code = 0xFFFD if 0xD800 <= ord(character) <= 0xDFFF else ord(character)
    if character.isprintable():
        return character
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
