import csv
import io
import shutil
import subprocess
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from hexreason.benchmarks.reports.formats import comma_separated, markdown
from hexreason.benchmarks.reports.latex import latex
from hexreason.benchmarks.reports.table import Figure, Table

SCORES = Table(
    "scores",
    "Scores",
    ("run", "set", "questions", "gain"),
    [
        ("b", "x", 0, None),
        ("a", "x", 1200, Figure(-2.345, "+.1f", (-4.0, 0.5))),
        ("a", "y", 3, None),
    ],
    groups=1,
)


def holding(text):
    return Table("t", "T", ("name",), [(text,)])


def test_markdown_rounds_figures_and_shows_a_group_once():
    assert markdown([SCORES]).splitlines()[2:] == [
        "| run | set | questions | gain |",
        "|---|---|---:|---:|",
        "| b | x | 0 | – |",
        "| a | x | 1,200 | -2.3 (-4.0, +0.5) |",
        "|  | y | 3 | – |",
    ]


def test_csv_keeps_numbers_plain_and_every_row_whole():
    assert comma_separated(SCORES).splitlines() == [
        "run,set,questions,gain,gain low,gain high",
        "b,x,0,,,",
        "a,x,1200,-2.345,-4.0,0.5",
        "a,y,3,,,",
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", ' ="a,b"'])
def test_csv_text_never_starts_a_spreadsheet_formula(text):
    ((header,), (cell,)) = csv.reader(
        io.StringIO(comma_separated(Table("t", "T", (text,), [(text,)])))
    )
    assert (header, cell) == (f"'{text}", "'" + text.replace("\t", " ").replace("\r", " "))


@pytest.mark.parametrize(
    "text", ["a|b", "<b>x</b>", "[x](y)", "*x* _y_ `z`", "z3_tiebreak", "a\\|b &amp;", "![x](y)"]
)
def test_markdown_cells_render_as_the_same_text(text):
    tokens = MarkdownIt().enable("table").parse(markdown([holding(text)]))
    cell = [token for token in tokens if token.type == "inline"][-1]
    assert [(child.type, child.content) for child in cell.children] == [("text", text)]


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("50% a_b & #1 $", r"50\% a\_b \& \#1 \$"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("[1]\n^~", r"{[}1{]} \textasciicircum{}\textasciitilde{}"),
    ],
)
def test_latex_escapes_its_special_characters(text, escaped):
    assert f"    {escaped} \\\\\n" in latex([holding(text)])


def test_people_see_no_column_or_row_that_is_there_only_for_programs():
    rows = [("a", 1, 0, "x"), ("b", 0, 0, "y")]
    table = Table("t", "T", ("run", "won", "errors", "id"), rows, optional=["errors", "won"])
    table = replace(table, folded=[1, "id"])
    assert markdown([table]).splitlines()[2::2] == ["| run | won |", "| a | 1 |"]
    assert comma_separated(table).splitlines() == ["run,won,errors,id", "a,1,0,x", "b,0,0,y"]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with booktabs")
@pytest.mark.parametrize("main", ["tables", "paper"])
def test_latex_compiles_alone_or_as_an_input_whatever_it_holds(tmp_path, main):
    letters = "".join(map(chr, (*range(0x250), *range(0x2010, 0x2030), *range(0x2190, 0x22A8))))
    rows = [(letters[n : n + 9] + " 日本 ⟹ " * 6, n) for n in range(0, len(letters), 9)]
    long = Table("long", "50% of $x_1$", ("[text]", "n"), rows, [r"\end{table} ∀"], lead=["“a”"])
    empty = Table("empty", "Empty", ("a",), [])
    (tmp_path / "tables.tex").write_text(latex([long, empty, *[SCORES] * 70]), encoding="utf-8")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}"
        r"\begin{document}\input{tables}\typeout{The paper goes on}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", main]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-800:]
    assert ("The paper goes on" in done.stdout) == (main == "paper")
    assert main == "paper" or not ("Overfull" in done.stdout or "too large" in done.stdout)
