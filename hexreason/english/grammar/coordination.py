"""Lists with "and", "or" and "nor", which work alike for every kind of phrase."""

from typing import Any

from hexreason.english.chart import Form, same
from hexreason.english.phrases import Joined, Negated, Parts

Ending = tuple[str, str]
"""What follows the alternatives: the connective that it makes them, and their style."""


def listed(first: Any, rest: Parts | None = None) -> Parts:
    return (first, *(rest or ()))


def together(first: Any, rest: Parts | None) -> Any:
    return Joined("and", (first, *rest)) if rest else first


def loosely(first: Any, rest: Parts | None) -> Any:
    return Joined("and", (first, *rest), "loose") if rest else first


def alternatives(first: Any, rest: Parts, ending: Ending | None = None, style: str = "") -> Joined:
    connective, own_style = ending or ("or", style)
    return Joined(connective, (first, *rest), own_style)


def aside(words: Parts) -> Ending:
    """A closing remark on whether both alternatives can hold. Any other remark is not read."""
    said = {word.lemma for word in words}
    if said.isdisjoint(("both", "necessarily", "exclusive")):
        return ("unread", "")
    if "exclusive" in said and said.isdisjoint(("not", "necessarily", "never")):
        return ("xor", "")
    return ("or", "both" if "possible" in said and "not" not in said else "either")


def _single(kind: str) -> str:
    name, underscore, form = kind.partition("_")
    return f"{name}1{underscore}{form}"


def coordination(kind: str, frame: str, items: str, cost: int = 1) -> list[Form]:
    """Rules that make `kind` a list of `kind1`.

    The examples put the three `items`, which are separated by "/", into `frame`.
    """
    one, rest_and, rest_or = _single(kind), f"{kind}And", f"{kind}Or"
    a, b, c = items.split("/")

    def rule(text: str, action: Any, example: str, extra: int = 0) -> Form:
        return Form(text, action, frame.format(example), extra)

    return [
        rule(f"{kind} -> {one}", same, a),
        rule(f"{kind} -> {one} {rest_and}", together, f"{a} and {b}", cost),
        rule(
            f"{kind} -> {one} {rest_and}? {rest_or} Ending?",
            lambda first, more, rest, end: alternatives(loosely(first, more), rest, end),
            f"{a} or {b}",
            cost,
        ),
        rule(
            f"{kind} -> {one} {rest_or} Ending? , and/but {kind}",
            lambda first, rest, end, last: Joined("and", (alternatives(first, rest, end), last)),
            f"{a} or {b}, and {c}",
            cost - 1,
        ),
        rule(
            f"{one} -> either {one} {rest_and}? {rest_or} Ending?",
            lambda one, more, rest, end: alternatives(together(one, more), rest, end, "either"),
            f"either {a} or {b}",
            cost - 1,
        ),
        rule(
            f"{one} -> neither {one} {rest_and}? {kind}Nor",
            lambda first, more, rest: Joined("nor", (together(first, more), *rest)),
            f"neither {a} nor {b}",
        ),
        rule(f"{one} -> both {one} {rest_and}", together, f"both {a} and {b}"),
        rule(
            f"{one} -> not only {one} ,? but {one}",
            lambda *parts: Joined("and", parts),
            f"not only {a} but {b}",
        ),
        *list_ends(kind, frame, items),
    ]


def list_ends(kind: str, frame: str, items: str) -> list[Form]:
    """Rules for what follows the first item of a list: `kindAnd`, `kindOr` and `kindNor`."""
    one, rest_and, rest_or = _single(kind), f"{kind}And", f"{kind}Or"
    a, b, c = items.split("/")
    # Between subjects, "but" makes an exception.
    also = "and" if kind == "Group" else "and/but/yet"

    def rule(text: str, action: Any, example: str, extra: int = 0) -> Form:
        return Form(text, action, frame.format(example), extra)

    return [
        rule(
            f"{rest_and} -> {also} {one} {rest_and}? | ,? as well as {one} {rest_and}?",
            listed,
            f"{a} and {b}",
        ),
        rule(f"{rest_and} -> , {also} {one} {rest_and}?", listed, f"{a}, and {b}", 1),
        rule(f"{rest_and} -> , {one} {rest_and}", listed, f"{a}, {b} and {c}", 1),
        rule(f"{rest_or} -> , {one} {rest_or}", listed, f"{a}, {b} or {c}", 1),
        rule(
            f"{rest_or} -> ,? or else/,? {one} {rest_and}? {rest_or}?",
            lambda first, more, rest: listed(loosely(first, more), rest),
            f"{a} or {b}",
        ),
        rule(
            f"{kind}Nor -> ,? nor {one} {rest_and}? {kind}Nor?",
            lambda first, more, rest: listed(together(first, more), rest),
            f"neither {a} nor {b}",
        ),
        rule(f"{kind}Nor -> , {one} {kind}Nor", listed, f"neither {a}, {b} nor {c}"),
    ]


def but_not(kind: str, example: str) -> Form:
    text = f"{kind}And -> ,? but/and not {_single(kind)} | , not {_single(kind)}"
    return Form(text, lambda one: (Negated(one),), example, 1)


RULES = [
    Form(
        "Ending -> ,? but/and? not/never both AtOnce? ,? | ,? but not both of them ,?"
        " | ,? but HE_s? MODAL not be/do/have both AtOnce? ,?"
        " | ,? but HE_p MODAL not be/do/have both AtOnce? ,?"
        " | ,? but not all NUMBER ,? | ,? but HE_{n} BE_{n} not both AtOnce? ,?",
        lambda *_: ("xor", ""),
        "Tom is tall or short, but not both.",
        -1,
    ),
    Form(
        "Ending -> ,? or/and possibly/perhaps/maybe? both ,? | ,? but/and possibly both ,?",
        lambda: ("or", "both"),
        "Tom is tall or thin (or both).",
        -1,
    ),
    Form(
        "Ending -> ,? but/though/although NotNecessarilyBoth ,?",
        lambda _: ("or", "either"),
        "Tom is tall or thin, but not necessarily both.",
        -1,
    ),
    Form(
        "NotNecessarilyBoth -> not necessarily both AtOnce? | both are not necessary/required"
        " | it is/'s not necessary to do/be/have both | it is/'s not necessarily both"
        " | HE_s? DO_s not necessarily do/have both | HE_p DO_p not necessarily do/have both",
        lambda *_: None,
        "Tom is tall or thin, but not necessarily both.",
    ),
    Form(
        "Ending -> ,? but/and Both are mutually exclusive ,?",
        lambda _: ("xor", ""),
        "Tom is tall or thin, and the two are mutually exclusive.",
    ),
    Form(
        "Ending -> ,? but/and? Both are not necessarily? mutually exclusive ,?"
        " | ,? but/and? not necessarily? mutually exclusive ,?",
        lambda *_: ("or", "both"),
        "Tom is tall or thin, but these are not mutually exclusive.",
    ),
    Form(
        "Ending -> , but/though/although Aside",
        aside,
        "Tom is tall or thin, but both is not a must.",
        6,
    ),
    Form("Aside -> ANY Aside", listed, "Tom is tall or thin, but both is not a must."),
    Form("Aside -> LAST", listed, "Tom is tall or thin, but both is not a must."),
    Form(
        "Both -> they | both | these/the two? NOUN_p?",
        lambda *_: None,
        "Tom is tall or thin, but these are not mutually exclusive.",
    ),
    Form(
        "AtOnce -> at the same time | at once | simultaneously",
        lambda: None,
        "Tom sings or dances, but not both at once.",
    ),
]
