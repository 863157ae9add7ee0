import csv
import io
import json
import sys
import tracemalloc
import zipfile

import numpy
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexreason.errors import InputError
from hexreason.files import json_records, tables, workbooks
from hexreason.files.formats import read_records

ROWS = [{"a": "one, two", "b": "1"}, {"a": 'say "hi"; go', "b": "2"}, {"a": "Zoë", "b": "3"}]
LINES = [json.dumps(row) for row in ROWS]


def records(path):
    return read_records(path, lambda cells: {"a", "b"} <= set(cells), "a and b")


@pytest.fixture
def read(tmp_path):
    def read(text, name="file", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return list(records(tmp_path / name))

    return read


def table(delimiter=",", rows=ROWS):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("a", "b"), *(r.values() for r in rows)])
    return text.getvalue()


SAME = {
    "array": json.dumps(ROWS),
    "indented array": json.dumps(ROWS, indent=2, ensure_ascii=False),
    "array in an object": json.dumps({"version": [1], "questions": ROWS, "by": {"x": 1}}),
    "two arrays in an object": json.dumps({"dev": ROWS[:1], "test": ROWS[1:]}, indent=1),
    "lines": "\n".join(LINES),
    "lines with gaps and comments": "# made today\n" + "\r\n\r\n".join(LINES) + "\n// end\n",
    "files joined with no line end": "".join(LINES),
    "indented objects": "\n".join(json.dumps(row, indent=1) for row in ROWS),
    "trailing commas": "[" + "".join(f"{line[:-1]}, }},\n" for line in LINES) + "]",
    "comments inside": "\n".join(f"{{ // it's {{new\n{line[1:-1]} /* ok */}}" for line in LINES),
    "fenced": f"```json\n{json.dumps(ROWS)}\n```",
    "commas": table(),
    "tabs": table("\t"),
    "semicolons": "sep=;\r\n" + table(";"),
    "title and blank rows": 'My "best, list\n,\n\n' + table().replace("\r\n", "\n,\n"),
    "repeated header": table(rows=ROWS[:1]) + table(rows=ROWS[1:]),
    "markdown": "| a | b |\n|---|:-:|\n" + "".join(f"| {r['a']} | {r['b']} |\n" for r in ROWS),
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_records(read, form, encoding):
    assert [record.fields for record in read(SAME[form], encoding=encoding)] == ROWS


FIRST, LAST = LINES[0], LINES[2]
DAMAGED = {
    "cut line": (f'{FIRST}\n{{"a": [\n{LAST}\n', 2),
    "open string": (f'{FIRST}\n\n{{"a": "x\n{LAST}\n', 3),
    "cut after a comma": (f'{FIRST}\n{{"a": [1,], "b": \n{LAST}\n', 2),
    "unknown escape": (f'{FIRST}\n{{"b": [1,], "a": "\\lnot P"}}\n{LAST}\n', 2),
    "prose": (f"{FIRST}\n42 is no record\n{LAST}\n", 2),
    "list": (f"{FIRST}\n[1, 2]\n{LAST}\n", 2),
    "text after": (f"{FIRST}\n{LINES[1]} oops\n{LAST}\n", 2),
    "deep": (f"{FIRST}\n{'[' * 100_000}\n{LAST}\n", 2),
    "in an array": (f'[\n{FIRST},\n{{"a" 1}},\n{LAST}\n]', 3),
    "in an indented array": (json.dumps(ROWS, indent=2).replace('"2"', "two"), 6),
    "in a one-line array": (json.dumps(ROWS).replace('"2"', "two"), 1),
    "not an object": (f"[{FIRST}, null, {LAST}]", 1),
    "open quote": ('a,b\n"one, two",1\n"open,2\nZoë,3\n', 3),
    "too many cells": ('a,b\n"one, two",1\n\nx,y,2\nZoë,3\n', 4),
}


@pytest.mark.parametrize("fault", DAMAGED)
def test_a_bad_row_has_its_line_and_costs_no_other(read, fault):
    text, line = DAMAGED[fault]
    first, bad, last = read(text)
    assert (first.fields, last.fields) == (ROWS[0], ROWS[2])
    assert bad.error and bad.line == line


def test_a_bad_first_line_is_one_bad_row(read):
    found = read(f"{{oops\n{FIRST}\n{LAST}\n")
    assert [record.fields for record in found] == [{}, ROWS[0], ROWS[2]]


@pytest.mark.parametrize("ending", ["", ', {"a": "x'])
def test_an_array_that_is_cut_short_says_so(read, ending):
    good, bad = read(f"[{FIRST}{ending}")
    assert good.fields == ROWS[0]
    assert "cut short" in bad.error or "nothing after it" in bad.error


def test_lines_are_counted_through_cells_that_span_them(read):
    found = read('a,b\n"x\ny",1\nz,2\n')
    assert [(r.line, r.fields["a"]) for r in found] == [(2, "x\ny"), (4, "z")]


def test_a_long_record_may_have_trailing_commas_and_line_breaks(read):
    (record,) = read('{"a": "x\ny", "b": [' + "[1,], " * 60_000 + "],}")
    assert record.fields == {"a": "x\ny", "b": [[1]] * 60_000}


def test_a_cell_of_several_lines_survives_an_open_quote_above_it(read):
    bad, *good = read('a,b\n"open,1\nx,2\n"y\nz",3\n')
    assert bad.error and [(r.line, r.fields["a"]) for r in good] == [(3, "x"), (4, "y\nz")]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("a;c\n1;2\n", "; it has 'a', 'c'"),
        ("# made by Ann, Bob, Cy, Di\nTitle\na,c\n1,2\n", "; it has 'a', 'c'"),
        ("a;c\nIf it rains, pours, or hails, Ann stays.;2\n", "; it has 'a', 'c'"),
        ("a,c\n1,2\nx,y,z,w\n3,4\n", "; it has 'a', 'c'"),
        ("Owls fly.,Ada flies.\nCats purr.,Tom purrs.\n", ""),
        ("q1,Cat(tom),Furry(tom)\n", ""),
        ("rain,wet,True\nsun,dry,False\n", ""),
        ("# source, date\n", ""),
    ],
)
def test_a_refusal_quotes_only_headings(read, text, quoted):
    with pytest.raises(InputError, match=f"no header row that names a and b{quoted}$"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        f'{FIRST}\n{{"a": "{"x" * 900_000}"}}\n{LAST}',
        f'a,b\n"one, two",1\n{"x" * 900_000},2\nZoë,3',
    ],
    ids=["json", "csv"],
)
def test_a_row_over_the_limit_is_one_bad_row(read, monkeypatch, text):
    for module in (json_records, tables):
        monkeypatch.setattr(module, "MAX_RECORD_CHARS", 200_000)
    first, bad, last = read(text)
    assert (first.fields, last.fields) == (ROWS[0], ROWS[2])
    assert "over the limit" in bad.error


def test_an_array_is_read_without_holding_it(tmp_path):
    rows = [{"a": "x" * (number % 4000), "b": number} for number in range(4000)]
    (tmp_path / "big").write_text(json.dumps(rows, indent=1))
    tracemalloc.start()
    for number, record in enumerate(records(tmp_path / "big")):
        assert (record.line, record.fields) == (2 + 4 * number, rows[number])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert number == 3999
    assert peak < (tmp_path / "big").stat().st_size / 4


@given(st.text('[]{}",:\n ab1\\#;\t', max_size=40), st.sampled_from(["", "[{", "{", "a,b\n"]))
def test_any_text_gives_records_in_order_or_a_refusal(read, text, start):
    try:
        lines = [record.line for record in read(start + text)]
    except InputError as error:
        assert "no header" in str(error)
    else:
        assert lines == sorted(lines) and len(lines) <= len(start + text) + 1


def workbook(path, *sheets, merge=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if merge:
        sheet.merge_cells(merge)
    book.save(path)
    return path


def test_a_workbook_is_read_from_the_sheet_with_the_header(tmp_path):
    rows = [["Title"], [], [None, "a", "b"], [None, "x", 1.0], [], [None, "y", True]]
    found = list(records(workbook(tmp_path / "w.xlsx", [["Notes"]], rows)))
    assert [record[:2] for record in found] == [
        (4, {"a": "x", "b": "1"}),
        (6, {"a": "y", "b": "True"}),
    ]


def test_a_merged_cell_stands_in_each_of_its_rows(tmp_path):
    rows = [["a", "b"], ["x", 1], [None, 2], [None, 3]]
    found = records(workbook(tmp_path / "w.xlsx", rows, merge="A2:A3"))
    assert [record.fields["a"] for record in found] == ["x", "x", ""]


def test_two_sheets_to_read_are_ambiguous(tmp_path):
    with pytest.raises(InputError, match="2 sheets"):
        list(records(workbook(tmp_path / "w.xlsx", [["a", "b"]], [["b", "a"]])))


def test_another_archive_is_not_a_workbook(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "w.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("notes.txt", "x" * 10_000)
    with pytest.raises(InputError, match="not an xlsx workbook"):
        list(records(tmp_path / "w.xlsx"))
    monkeypatch.setattr(workbooks, "MAX_FILE_BYTES", 5_000)
    with pytest.raises(InputError, match="unpacks to over the size limit"):
        list(records(tmp_path / "w.xlsx"))


def parquet(path, columns):
    arrow, files = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    files.write_table(arrow.table(columns), path, row_group_size=100)
    return path


def test_parquet_keeps_lists_objects_and_gaps(tmp_path):
    columns = {"a": [["x", "y"], None] * 100, "b": [{"p": "1"}, {"q": "2"}] * 100}
    made = numpy.arange(200).astype("datetime64[ns]")
    found = list(records(parquet(tmp_path / "file", columns | {"made": made})))
    assert [record.line for record in found] == list(range(1, 201))
    assert {name: [record.fields[name] for record in found] for name in "ab"} == columns


def test_parquet_that_cannot_be_used_is_refused_with_the_cause(tmp_path, monkeypatch):
    path = parquet(tmp_path / "file", {"a": ["x"], "c": ["y"]})
    with pytest.raises(InputError, match="it has 'a', 'c'"):
        list(records(path))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="cannot be read as Parquet"):
        list(records(path))
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(InputError, match=r"pip install 'hexreason\[parquet]'"):
        list(records(path))
