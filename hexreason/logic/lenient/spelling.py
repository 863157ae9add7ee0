"""Signs from other notations, and names that the strict parser would split."""

import json
import re
import unicodedata
from collections.abc import Callable

from hexreason.logic.formula import Arithmetic, Date, Duration
from hexreason.logic.parser import parse_term
from hexreason.logic.tokens import KEYWORDS, LOOKS_LIKE_VARIABLE, SIGNS, FormulaError

_LATEX = {
    "∀": "forall",
    "∃": "exists",
    "¬": "neg lnot sim",
    "∧": "land wedge",
    "∨": "lor vee",
    "⊕": "oplus veebar",
    "→": "rightarrow Rightarrow longrightarrow to implies",
    "↔": "leftrightarrow Leftrightarrow iff",
    "≠": "neq ne",
    "≤": "leq le",
    "≥": "geq ge",
    "∈": "in",
    "∉": "notin",
    "*": "times cdot",
    "/": "div",
    "": "left right quad",
}
_COMMANDS = {command: sign for sign, commands in _LATEX.items() for command in commands.split()}
_LOOKALIKES = {
    **dict(zip("⋀⋁⊃➔≡⨁∼（），{}“”≦≧−–", '∧∨→→↔⊕¬(),()""≤≥--', strict=True)),
    "∄": "¬∃",
    "\u200b": "",
    "\ufeff": "",
}
_VARIABLE = LOOKS_LIKE_VARIABLE.pattern
_QUANTIFIER = r"(?:[∀∃]|\b(?:all|forall|exists?|some)\s)\s*"
_QUOTED = r'"(?:[^"\\]|\\.)*+"?'

_DIGITS = r"\d++(?:\.\d++)?"

_Change = str | Callable[[re.Match[str]], str]
_NOTATIONS: tuple[tuple[str, str, _Change], ...] = (
    ("dropped a comment", r"(?<!\s)\s*(?::::|\s#\s|\s//\s).*", ""),
    ("dropped the markup around it", r"^\s*(`{1,4}|\${1,2}|\*\*)(.+?)\1\s*$", r"\2"),
    ("dropped a list number", r"^\s*\d+[.)]\s+(?=\S)", ""),
    ("dropped the closing punctuation", r"(?<=\))\s*[;,]\s*$", ""),
    ("read LaTeX", r"\\mathbb\{([NZ])\}", lambda m: "ℕ" if m[1] == "N" else "ℤ"),
    ("read LaTeX", r"\\(?:text|math|operatorname)[a-z]*\{([^{}]*)\}", r"\1"),
    ("read LaTeX", rf"\\({'|'.join(_COMMANDS)})(?![A-Za-z])", lambda m: _COMMANDS[m[1]]),
    ("read LaTeX", r"\\[,;! ]|\\(?=[_{}])", ""),
    (
        "read look-alike signs",
        rf"(?:[∈∉]|\bin)\s*+\{{[^{{}}]*+\}}|[{''.join(_LOOKALIKES)}]",
        lambda m: _LOOKALIKES.get(m[0], m[0]),
    ),
    (
        "read a capitalised keyword",
        rf"\b(?i:for\s?all|all|exists?|there\sexists)(?=\s+{_VARIABLE}\b)",
        lambda m: "all" if m[0].lower().endswith("all") else "exists",
    ),
    ("read v as ∨", r"(?<=\))\s+[vV]\s+(?=[¬~(\w-])", " ∨ "),
    ("read a capitalised keyword", r"\b(?:AND|OR|NOT|XOR|IMPLIES|IFF)\b", lambda m: m[0].lower()),
    ("read 'If … →' as a conditional", r"^\s*[Ii]f\s++(?=[^→]*→|.*->)", ""),
    ("read 'if … then' as a conditional", r"^\s*[Ii]f\s++(.+?\)),?\s+then\s+(.+)", r"(\1) → (\2)"),
    ("read ∀(x) as ∀x", rf"([∀∃])\s*\(\s*({_VARIABLE}(?:\s*,\s*{_VARIABLE})*)\s*\)", r"\1\2 "),
    ("read (∀x) as ∀x", rf"\(\s*([∀∃]\s*{_VARIABLE})\s*\)", r"\1 "),
    ("read ∈ as a class", r"\b(\w+)\s*∈\s*([A-Z]\w*)\b(?!\s*\()(?=\s*(?:[∧∨→↔&|)]|$))", r"\2(\1)"),
    (
        "read 'is' as a class",
        r"(^|[∧∨→&|>(]\s*)(\w+) is (?:an? )?([A-Z]\w*)\b(?=\s*(?:[∧∨→&|)]|->|$))",
        r"\1\3(\2)",
    ),
    ("read ForAll([x], …)", rf"\b(ForAll|Exists)\(\[({_VARIABLE})\]", r"\1(\2"),
    (
        "read a percentage as hundredths",
        rf"([*×]\s*+)({_DIGITS})%|(?<![\w.])({_DIGITS})%(?=\s*+[*×])",
        lambda m: f"{m[1] or ''}({m[2] or m[3]} / 100)",
    ),
    (
        "read an amount as a number",
        rf"(?<![\w$€£])(?:[$€£](\d+(?:,\d{{3}})*(?:\.\d+)?)|({_DIGITS})[$€£%])(?![\w.])",
        lambda m: m[0] if _is_share(m) else (m[1] or m[2]).replace(",", ""),
    ),
)

_ARGUMENT = re.compile(r"""(?<=[(,=≠≤≥])\s*+((?:[\w'’.$€£%°#/:+@ -]|"[^"]*")+)(?=[,)]|$)""")
_JOINED = r"\w++(?:[-'’./]\w++)*+"
_PREDICATE = re.compile(rf"{_QUOTED}|{_QUANTIFIER}\w+\.?|({_JOINED})(?=\()|{_JOINED}")
_BINDER = re.compile(rf"{_QUANTIFIER}(\w+)")


def _is_share(amount: re.Match[str]) -> bool:
    """In `price + 10%` or `1 - 10%`, the percentage is not the number 10."""
    text, (start, end) = amount.string, amount.span()
    before, after = text[max(start - 8, 0) : start], text[end : end + 8]
    beside = re.search(r"[\w)]\s*[-+/]\s*$", before) or re.match(r"\s*[-+/](?![->])", after)
    return amount[0].endswith("%") and bool(beside)


def plain_notation(text: str) -> tuple[str, list[str]]:
    """The text in the parser's own notation, and what was done to it."""
    changes = []
    if (composed := unicodedata.normalize("NFC", text)) != text:
        text = composed
        changes.append("joined accents to their letters")
    for change, pattern, replacement in _NOTATIONS:
        if (changed := re.sub(pattern, replacement, text, flags=re.S)) != text:
            text = changed
            changes.append(change)
    if (changed := _commas_as_conjunction(text)) != text:
        text = changed
        changes.append("read a comma as ∧")
    return text, list(dict.fromkeys(changes))


def _commas_as_conjunction(text: str) -> str:
    """A comma between two atoms, outside any predicate's brackets, as in Prolog."""
    inside = _among_arguments(text)
    return re.sub(
        r"(?<=\))\s*+,(?=\s*+[¬~-]?\w+\()",
        lambda comma: comma[0] if inside[comma.end() - 1] else " ∧",
        text,
    )


def whole_names(text: str) -> tuple[str, list[str]]:
    """The text with each name that holds a dot, hyphen, apostrophe or space in quotes."""
    bound, names = set(_BINDER.findall(text)), []
    inside = _among_arguments(text)

    def quoted(match: re.Match[str]) -> str:
        name = (match[1] or "").strip()
        if not _is_one_name(name, bound):
            return match[0]
        names.append(name)
        return json.dumps(name.replace('"', "").strip("'"), ensure_ascii=False)

    def argument(match: re.Match[str]) -> str:
        before = match.start() - 1
        compared = text[before] in "=≠≤≥"
        named = (compared or inside[before]) and not _is_amount(match[1].strip(), compared)
        return quoted(match) if named else match[0]

    joined = _PREDICATE.sub(quoted, _ARGUMENT.sub(argument, text))
    return joined, [f"read {name} as one name" for name in dict.fromkeys(names)]


def _is_amount(text: str, compared: bool) -> bool:
    """Unspaced, `jean-luc`, `3-1` and `12/25/2020` are names. So is `1/2`, unless compared."""
    try:
        term = parse_term(text)
    except FormulaError:
        return False
    if not isinstance(term, Arithmetic) or any(isinstance(t, (Date, Duration)) for t in term.args):
        return True
    return compared and not re.search(r"\w-\w|/[^/]*/|[^\W\d]/[^\W\d]", text)


def _is_one_name(text: str, bound: set[str]) -> bool:
    """Whether the parser would split it, though it holds no variable, keyword or arithmetic."""
    if not re.search(r"\w", text) or re.fullmatch(rf"\w+|-?\d+(?:\.\d+)?|{_QUOTED}", text):
        return False
    if text[0] == "-" or ".." in text or re.search(r"\s[-+/]\s", text):
        return False
    if any(word in KEYWORDS or word in SIGNS for word in text.split()):
        return False
    if re.match(r"[u-z]-[^\W\d]{3}", text):
        return True
    words = re.findall(r"[\w'’]+", text)
    return not any(word in bound or LOOKS_LIKE_VARIABLE.fullmatch(word) for word in words)


def _among_arguments(text: str) -> list[bool]:
    """For each character, whether the last bracket still open holds a predicate's arguments."""
    opened, inside = [False], []
    for place, character in enumerate(text):
        if character == "(":
            head = text[max(place - 40, 0) : place]
            named = re.match(r'[\w"]', head[-1:]) and not re.search(rf"{_QUANTIFIER}\w+$", head)
            opened.append(bool(named))
        elif character == ")" and len(opened) > 1:
            opened.pop()
        inside.append(opened[-1])
    return inside
