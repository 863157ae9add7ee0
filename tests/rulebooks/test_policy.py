"""Markdown as people write it, and what becomes of its scope with no model."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexreason import InputError, Reasoner
from hexreason.benchmarks.expectations import read_expectations
from hexreason.records.config import Config
from hexreason.rulebooks.compiler import compile_policy
from hexreason.rulebooks.lint import lint
from hexreason.rulebooks.policy import read_policy
from hexreason.rulebooks.rulebook import Rulebook
from tests.support.rulebooks import answer

PUBLISHED = Path(__file__).parents[3] / "shared" / "data" / "policies"
RULE = "Employees get 5 vacation days."


def passages(text):
    return [" › ".join((*p.under, p.text)) for p in read_policy(text, markdown=True).passages]


def compiled(text, **declared):
    return compile_policy(read_policy(text, markdown=True), Config(), None, Rulebook(**declared))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# A\n## B\nOne is.\n## C\nTwo is.", ["A › B › One is.", "A › C › Two is."]),
        ("#A\n\n##B {#b}\nOne is.", ["A › B › One is."]),
        ("A\n===\n\nB\n---\nOne is.", ["A › B › One is."]),
        ("<h2 id='a'>A</h2>\n\nOne is.", ["A › One is."]),
        ("**A**\n\nOne is.\n\n**B**\nTwo is.", ["A › One is.", "B › Two is."]),
        (
            "**A**\n\n<details>\n<summary><b>B</b></summary>\n\nOne is.\n\n</details>\n\nTwo is.",
            ["A › B › One is.", "A › Two is."],
        ),
        ("**Fees.** One is. Two is.", ["Fees › One is.", "Fees › Two is."]),
        ("---\ntitle: x\n\ntags:\n- a\n---\nOne is.", ["One is."]),
        ("+++\ntitle = 'x'\n+++\nOne is.", ["One is."]),
        ("- [Pay](#pay)\n\n## Pay\n\nSee [the form](https://a.example).", ["Pay › See the form."]),
        ("Bills are paid\nby Senior\nManagers only.", ["Bills are paid by Senior Managers only."]),
        ("Cats purr\nDogs bark", ["Cats purr", "Dogs bark"]),
        ("Pay ~~20~~ **25** euros. <!-- was 20 -->", ["Pay 25 euros."]),
        ("R&amp;D pays 2*3*4 euros.", ["R&D pays 2*3*4 euros."]),
        ("∀x (f(x) = a*b*c)\n`P(a_b_c)`", ["∀x (f(x) = a*b*c)", "P(a_b_c)"]),
        ("- [ ] One is.\n\n> [!NOTE]\n> Two is.", ["One is.", "Two is."]),
        ("One is[^1].\n\n[^1]: Unpaid", ["One is[^1].", "[^1]: Unpaid"]),
        ("Park if:\n- it rains; or\n- it snows.", ["Park if: it rains; or it snows."]),
        ("Park if:\n• it rains\n• it snows", ["Park if: it rains; it snows."]),
        (
            "Park if:\n- the day is:\n  - wet\n  - cold\n- you pay",
            ["Park if:", "Park if: › the day is: wet; cold.", "Park if: › you pay"],
        ),
        (
            "Fees by zone:\n| Zone | Fee |\n|:-|-:|\n| A<br>B | 5 \\| 6 |\n| C | |",
            [
                "Fees by zone:",
                "Fees by zone: › Zone: A B; Fee: 5 | 6.",
                "Fees by zone: › Zone: C; Fee: –.",
            ],
        ),
    ],
)
def test_each_passage_keeps_what_it_stands_under(text, expected):
    assert passages(text) == expected


def test_each_passage_knows_its_lines():
    text = "---\na: b\n---\n# A\n\nCats that are\nfed purr. Dogs bark.\n\n| a |\n|-|\n| 1 |"
    found = read_policy(text, markdown=True).passages
    assert [passage.lines for passage in found] == [(6, 7), (7, 7), (11, 11)]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("# Only a title\n<!-- and a remark -->", "has no sentences"),
        ("| a | b |\n|-|-|\n| 1 | 2 | on weekdays |", "line 3 of the policy has more cells"),
        ("One is.\n\n" + ">" * 500 + " Two is.", "line 3 of the policy is nested too deeply"),
        ("One is.\n\n" + "word " * 5000, "line 3 of the policy is over the limit"),
    ],
    ids=["empty", "cells", "deep", "long"],
)
def test_a_policy_that_cannot_be_read_whole_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        passages(text)


PIECES = [*"#*_-|>:.`\n\n ", "- ", "1. ", "\n\n", "|-|\n", "---", "Cats purr", "P(a)", "<b>"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.booleans())
def test_any_markup_gives_passages_within_the_text_or_a_message(text, markdown):
    text = f"Dogs bark.\n\n{text}"
    try:
        found = read_policy(text, markdown=markdown).passages
    except InputError as error:
        assert "more cells" in str(error)
    else:
        assert all(p.text and 1 <= p.lines[0] <= p.lines[1] <= text.count("\n") + 1 for p in found)


@pytest.mark.parametrize(
    "text",
    [
        f"## Interns\n\n{RULE}",
        f"## During probation\n\n### Leave\n\n{RULE}",
        f"## Part-time employees\n\n{RULE}",
        f"**In Spain**\n{RULE}",
        f"<h2>In Spain</h2>\n\n{RULE}",
        f"<details><summary>In Spain</summary>\n\n{RULE}\n\n</details>",
        f"In Spain:\n\n- {RULE}\n- Cats purr.",
        f"In Spain:\n\n{RULE}",
        f"In Spain:\n\n> {RULE}",
        f"In Spain:\n\n(a) Cats purr.\n\n(b) {RULE}",
        f"The rules below apply to interns.\n\n- Cats purr.\n- {RULE}",
        f"The rules below are for interns.\n\nCats purr.\n\n### Leave\n\n{RULE}",
        f"## Leave\n\nThis section applies to interns.\n\nCats purr.\n\n{RULE}",
        f"1. In Spain\n   1. Cats purr.\n   2. {RULE}",
        f"- Spain: Cats purr. {RULE}",
        f"{RULE}\n\n## Spain\n\nEmployees get 9 vacation days.",
        f"{RULE}\n\n> **Note:** This does not apply to interns.",
        f"{RULE}[^1]\n\n[^1]: Except interns.",
        f"{RULE}*\n\n*Except interns.",
        "Employees get 5 vacation days\nin Spain.",
        f"~~{RULE}~~ Cats purr.",
        f"Do not write this:\n\n```\n{RULE}\n```",
    ],
)
def test_with_no_model_a_limited_rule_proves_nothing_of_everyone(text):
    asked = ("Dana gets 5 vacation days.", "Dana is an employee.")
    assert answer(compiled(f"# Handbook\n\n{RULE}"), *asked).status == "proved"
    assert answer(compiled(f"# Handbook\n\n{text}"), *asked).verdict == "Unknown"


def test_headings_that_name_the_subject_keep_two_allowances_apart():
    book = compiled(
        f"## Part-time employees\n{RULE}\n## Full-time employees\nEmployees get 9 vacation days."
    )
    traces = [
        answer(book, "Dana gets 9 vacation days.", f"Dana is a {kind}-time employee.")
        for kind in ("part", "full")
    ]
    assert [(t.verdict, t.status) == ("True", "proved") for t in traces] == [False, True]
    assert not lint(book)


@pytest.mark.parametrize("title", ["Sunshine scheme", "*"])
def test_a_heading_that_is_declared_a_title_limits_nothing(title):
    text = f"# Handbook\n## Sunshine scheme\n{RULE}"
    assert (compiled(text).unread, compiled(text, titles=(title,)).unread) == ((0,), ())


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="needs ../shared")
@pytest.mark.parametrize("name", ["retail", "airline"])
def test_with_no_model_a_published_policy_is_consistent_and_gives_no_wrong_verdict(name, tmp_path):
    path = Reasoner().compile(PUBLISHED / f"{name}.md", tmp_path / "book.toml")
    reasoner = Reasoner(rulebook=path)
    kinds = {fault.kind for fault in lint(reasoner.rulebook)}
    assert "unread" in kinds and "contradiction" not in kinds
    for case in read_expectations(PUBLISHED / f"{name}.jsonl"):
        trace = reasoner.pipeline.run(case.question)
        assert trace.verdict in (case.label, "Unknown") and trace.status != "inconsistent"
