"""A rulebook as a TOML file that is pleasant to review, and that loses no edit or comment."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, ValidationError

from hexreason.errors import InputError
from hexreason.files.text import read_text
from hexreason.files.writing import write_text
from hexreason.limits import MAX_PREMISES, MAX_SENTENCE_CHARS
from hexreason.logic.parser import parse
from hexreason.logic.printer import show
from hexreason.logic.tokens import FormulaError
from hexreason.records.record import Record
from hexreason.records.translation import Sentence
from hexreason.rulebooks.rulebook import Rule, Rulebook

RULEBOOK_VERSION = 1
SUFFIX = ".rules.toml"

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


_Template = Annotated[str, AfterValidator(_template)]


class _StoredBook(_Stored):
    format: int
    distinct_names: bool = False
    false_unless_stated: tuple[str, ...] = ()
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
    comments = _comments(text)

    def rules(table: str, entries: tuple[_StoredRule, ...]) -> Iterator[Rule]:
        for place, entry in enumerate(entries):
            try:
                yield _rule(entry, tuple(comments.get((table, place), ())))
            except FormulaError as error:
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
        glossary=stored.predicates,
        names=stored.names,
        retired=tuple(rules("retired", stored.retired)),
        comments=tuple(line for line in comments.get(None, ()) if line not in _PREFACE),
    )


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


def _rule(entry: _StoredRule, comments: tuple[str, ...]) -> Rule:
    if entry.formula.strip():
        sentence = Sentence(text=entry.sentence, formula=parse(entry.formula), notes=entry.notes)
    else:
        problem = entry.problem or "the rulebook has no formula for it"
        sentence = Sentence(text=entry.sentence, problem=problem, hint=entry.hint)
    if entry.compiled is None:
        return Rule(sentence, comments=comments)
    by, _, checksum = entry.compiled.partition(" ")
    rule = Rule(sentence, by, checksum, comments)
    if sentence.notes and rule.corrected:
        return Rule(sentence.model_copy(update={"notes": ()}), by, checksum, comments)
    return rule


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
    }
    lines = [*_PREFACE, *book.comments, *_entries(head)]
    for table, rules in (("rule", book.rules), ("retired", book.retired)):
        for rule in rules:
            lines += ["", *rule.comments, f"[[{table}]]", *_entries(_fields(rule))]
    for table, wordings in (("predicates", book.glossary), ("names", book.names)):
        if wordings:
            lines += ["", f"[{table}]", *_entries(dict(sorted(wordings.items())))]
    return "\n".join([*lines, ""])


def _fields(rule: Rule) -> dict[str, Any]:
    sentence = rule.sentence
    formula = "" if sentence.formula is None else show(sentence.formula)
    rest = {
        "problem": sentence.problem,
        "hint": sentence.hint,
        "notes": sentence.notes,
        "compiled": rule.by is not None and f"{rule.by} {rule.checksum}",
    }
    return {"sentence": sentence.text, "formula": formula} | {k: v for k, v in rest.items() if v}


def _entries(table: dict[str, Any]) -> Iterator[str]:
    """One at a time, since tomlkit's time grows with the square of a table's size."""
    import tomlkit

    for key, value in table.items():
        line = f"{tomlkit.key(key).as_string()} = {tomlkit.item(value).as_string()}"
        yield line if line.isprintable() else "".join(map(_visible, line))


def _visible(character: str) -> str:
    """An invisible character as an escape, so that a reviewer sees all of a rule."""
    code = 0xFFFD if 0xD800 <= ord(character) <= 0xDFFF else ord(character)
    if character.isprintable():
        return character
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
