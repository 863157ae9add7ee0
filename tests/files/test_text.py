import io
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexreason.errors import InputError
from hexreason.files import text
from hexreason.files.labels import read_label
from hexreason.files.text import on_disk, read_text
from hexreason.limits import MAX_FILE_BYTES

CLEAN = "Zoë is a cat.\nAll cats are furry.\n"


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32")),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\u00a0").encode("cp1252"),
        CLEAN.replace("cats", "ca\u00adts\u200b").encode(),
        CLEAN.replace("furry", "\x1b[1;32mfurry\x1b[0m").encode(),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.encode() + b"\x1a",
    ],
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "rules.txt").write_bytes(content)
    assert read_text(tmp_path / "rules.txt") == CLEAN


def test_a_windows_line_pasted_into_utf8_spoils_neither(tmp_path):
    (tmp_path / "mixed").write_bytes("∀x Cat(x)\n".encode() + "Zoë’s cat".encode("cp1252"))
    assert read_text(tmp_path / "mixed") == "∀x Cat(x)\nZoë’s cat"


@pytest.mark.parametrize("content", ["P → Q", "¬P\n¬Q\n", "BMW makes cars.", "OTTO isn’t tall."])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_text_is_not_taken_for_another_encoding(tmp_path, content, encoding):
    (tmp_path / "short").write_bytes(content.encode(encoding))
    assert read_text(tmp_path / "short") == content


@pytest.mark.parametrize("content", ["∀x Cat(x)\n", "“Tom” is a cat.", "• Tom is a cat.", "P → Q"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_text_with_no_mark_may_open_with_any_character(tmp_path, content, encoding):
    (tmp_path / "unmarked").write_bytes(content.encode(encoding))
    assert read_text(tmp_path / "unmarked") == content


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    assert read_text("-") == CLEAN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7 ...", "a PDF file"),
        (b"PK\x03\x04....", "Office document"),
        (bytes(range(256)), "not a text file"),
        (b"Tom is a cat.\0", "not a text file"),
        (b"Tom \x81\x8d", "save it as UTF-8"),
        (CLEAN.encode("utf-16")[:-1], "is damaged"),
    ],
)
def test_what_is_not_text_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "rules").write_bytes(content)
    with pytest.raises(InputError, match=f"rules is .*{cause}"):
        read_text(tmp_path / "rules")


@pytest.mark.parametrize(("name", "cause"), [("absent", "No such file"), (".", "is a folder")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / name)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="size limit of 32 MB"):
        read_text(tmp_path / "huge")
    with pytest.raises(InputError, match="size limit of 256 MB"), on_disk(tmp_path / "huge"):
        pass


def test_a_pipe_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(text, "MAX_FILE_BYTES", 10)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"x" * 50)))
    with pytest.raises(InputError, match="standard input is over the size limit"):
        read_text("-", limit=10)
    with pytest.raises(InputError, match="standard input is over the size limit"), on_disk("-"):
        pass


@given(st.binary(max_size=60))
def test_any_bytes_give_storable_text_or_a_refusal(tmp_path, content):
    (tmp_path / "any").write_bytes(content)
    try:
        found = read_text(tmp_path / "any")
    except InputError as error:
        assert "any is" in str(error)
    else:
        assert not set(found.encode()) & set(b"\0\r")


@pytest.mark.parametrize(
    ("verdict", "labels"),
    [
        ("True", [True, "TRUE", " yes ", "Entailment", "T", "WAHR", "true."]),
        ("False", [False, "no", "CONTRADICTION", "refutes"]),
        ("Unknown", ["Uncertain", "neutral", "NOT_ENOUGH_INFO", "can’t tell", "?"]),
        (None, [None, "", "\u00a0"]),
    ],
)
def test_labels_have_their_usual_synonyms(verdict, labels):
    assert [read_label(label) for label in labels] == [verdict] * len(labels)


@pytest.mark.parametrize(
    ("label", "cause"),
    [(0, "ambiguous"), ("1", "ambiguous"), ("n/a", "not a verdict"), ("not true", "not a verdict")],
)
def test_a_label_is_never_guessed(label, cause):
    with pytest.raises(InputError, match=cause):
        read_label(label)
