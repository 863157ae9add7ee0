"""Markdown as wikis and editors save it, rewritten as CommonMark. No line changes its number."""

import re
from collections.abc import Callable

_REWRITES: dict[str, str | Callable[[re.Match[str]], str]] = {
    # Front matter, in YAML or TOML.
    r"\A(---|\+\+\+)\n[\w-]+ ?[:=].*\n(?:(?:[\w-]+ ?[:=]|[ \t#\[-]).*\n|\n)*?\1$": (
        lambda found: "\n" * found[0].count("\n")
    ),
    # Headings with no space, in HTML, or with an anchor.
    r"^(#{1,6})(?=[^\W\d])": r"\1 ",
    r"^<h([1-6])\b[^>\n]*>(.*)</h\1> *$": lambda found: f"{'#' * int(found[1])} {found[2]}",
    r"^(#.*)\{#[\w-]+\} *$": r"\1",
    # A bold line above its text, and the title of a folded part, are minor headings.
    r"(?:\A|(?<=\n\n))(\*\*[^*\n]*[^*\n.!:]\*\*) *(?=\n[A-Z])": r"###### \1",
    r"^(?:<details\b[^>\n]*>)? *<summary>(?:<\w+>)?([^<\n]+)(?:</\w+>)?</summary> *$": (
        lambda found: f"###### *{found[1].strip()}*"
    ),
    r"^<details\b[^>\n]*> *$": "",
    r"^</details> *$": "######",  # An empty heading ends the folded part.
    # CommonMark would take a short footnote for a link's address, and drop it.
    r"^\[\^": r"\\[^",
    # What says nothing: a call-out's kind, a tick box, an entry in the table of contents.
    r"^(> ?)\[!\w+\]": r"\1",
    r"^( *[-*+] )\[[ xX]\] ": r"\1",
    r"^ *(?:[-*+]|\d+\.) \[[^\]\n]*\]\(#[^)\n]*\) *$": "",
}


def commonmark(text: str) -> str:
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, text, flags=re.M)
    return text
