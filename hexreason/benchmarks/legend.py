"""What the user says a file's own columns and labels mean."""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from hexreason.benchmarks.fields import PARTS, Columns
from hexreason.errors import InputError
from hexreason.files.labels import DOES_NOT_FOLLOW, label_named

_ALIASES = {"answer": "label", "story_id": "story"}


class Legend(NamedTuple):
    columns: Columns = ()
    labels: tuple[tuple[str, str], ...] = ()
    """Each label as it is written, with its meaning, or with "" for no label."""

    @classmethod
    def of(
        cls, columns: Mapping[str, str | Sequence[str]] = {}, labels: Mapping[Any, Any] = {}
    ) -> Self:
        named: list[tuple[str, str]] = []
        for given, names in columns.items():
            if (part := _ALIASES.get(given.lower(), given.lower())) not in PARTS:
                raise InputError(f"a column can hold the {', '.join(PARTS)}; not the {given!r}")
            names = [names] if isinstance(names, str | int) else names
            named += [(part, str(name)) for name in names]
        meanings = {_key(label): _meaning(meaning) for label, meaning in labels.items()}
        named.sort(key=lambda pair: pair[0])
        return cls(tuple(named), tuple(sorted(meanings.items())))

    @classmethod
    def from_flags(cls, columns: Iterable[str], labels: Iterable[str]) -> Self:
        named: dict[str, list[str]] = {}
        for part, name in _pairs(columns, "--column takes PART=NAME, as in statement=question"):
            named.setdefault(part, []).append(name)
        return cls.of(named, dict(_pairs(labels, "--label takes VALUE=MEANING, as in 0=True")))

    def meant(self, label: object) -> object:
        return dict(self.labels).get(_key(label), label)

    def __str__(self) -> str:
        flags = (("--column", self.columns), ("--label", self.labels))
        return shlex.join(w for flag, pairs in flags for a, b in pairs for w in (flag, f"{a}={b}"))


USUAL = Legend()


def _pairs(texts: Iterable[str], usage: str) -> Iterable[tuple[str, str]]:
    for pair in (pair for text in texts for pair in re.split(r",(?=[^,=]+=)", text)):
        left, equals, right = (side.strip() for side in pair.partition("="))
        if not (left and equals):
            raise InputError(f"{usage}; not {pair!r}")
        yield left, right


def _key(label: object) -> str:
    """A column of whole numbers with a gap in it is often saved as 0.0, 1.0 and 2.0."""
    return re.sub(r"(?<=\d)\.0+$", "", str(label).strip().lower())


def _meaning(given: object) -> str:
    text = "" if given is None else str(given).strip()
    if re.fullmatch("[A-Za-z]?", text):
        return text.upper()
    if not (label := label_named(text)):
        raise InputError(
            f"a label can mean True, False, Unknown, {DOES_NOT_FOLLOW!r} or an option's letter; "
            f"not {text!r}"
        )
    return str(label)
