"""Other people's files: which columns are taken, and what their labels mean."""

import json

import pytest

from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.items import item_of, read_items
from hexreason.benchmarks.legend import Legend
from hexreason.errors import InputError
from hexreason.files.raw_record import RawRecord
from hexreason.ui.main import main
from tests.support.bench import rows_in

RULE, FACT, CLAIM = "All cats purr.", "Tom is a cat.", "Tom purrs."
PLAIN = {"premises": [RULE, FACT], "conclusion": CLAIM}


def saved(tmp_path, *records, columns=(), labels=()):
    (tmp_path / "theirs.json").write_text(json.dumps(records))
    return DataFile.of(tmp_path / "theirs.json", legend=Legend.from_flags(columns, labels))


@pytest.mark.parametrize(
    ("record", "cause", "column"),
    [
        (PLAIN | {"conclusion": "Rex barks.", "question": CLAIM}, "both", "statement=question"),
        (PLAIN | {"conclusion": "True", "question": CLAIM}, "both", "statement=question"),
        (PLAIN | {"question": "Is it false that Tom purrs?"}, "both", "statement=conclusion"),
        (PLAIN | {"question": "Does Tom not purr?"}, "both", "statement=conclusion"),
        *(
            (PLAIN | {"rule": name}, "may be a name", "premises=premises")
            for name in (
                "modus ponens",
                "Modus Tollens.",
                "MP",
                "R1",
                "modus_ponens",
                "chain rule",
                "proof by cases",
                7,
            )
        ),
        ({"text": f"{RULE} {FACT}", "rule": "Barbara", "claim": CLAIM}, "name", "premises=text"),
        (
            {"rules": RULE, "story": FACT, "claim": CLAIM},
            "could hold premises",
            "premises=rules,premises=story",
        ),
    ],
)
def test_rivals_are_refused_until_the_user_chooses(tmp_path, record, cause, column):
    with pytest.raises(InputError, match=f"line 1: .*{cause}.*--column"):
        saved(tmp_path, record)
    question = item_of(*next(saved(tmp_path, record, columns=[column]).tasks())).question
    assert (question.premises, question.statement) == ((RULE, FACT), CLAIM)


@pytest.mark.parametrize(
    "record",
    [
        PLAIN | {"question": "Does the conclusion follow from the premises?"},
        PLAIN | {"question": "Does Tom purr?"},
        PLAIN | {"question": f"Is the following statement true, false, or uncertain? {CLAIM}"},
        PLAIN | {"question": "", "story": "pets", "text": "A long raw text, from the web."},
        {"context": [RULE, FACT], "question": CLAIM, "A": "cat", "B": "purr", "C": "Tom"},
        {"rule": RULE, "fact": FACT, "claim": CLAIM},
        {"premise1": RULE, "premise2": FACT, "claim": CLAIM},
    ],
)
def test_a_column_that_says_nothing_new_is_no_rival(tmp_path, record):
    question = item_of(*next(saved(tmp_path, record).tasks())).question
    assert (question.premises, question.statement) == ((RULE, FACT), CLAIM)


def test_one_doubtful_row_among_many_is_a_bad_row(tmp_path):
    data = saved(tmp_path, *[PLAIN] * 9, PLAIN | {"question": "Rex barks."})
    assert [bool(item_of(*task).error) for task in data.tasks()] == [False] * 9 + [True]


@pytest.mark.parametrize(
    ("fields", "labels", "label"),
    [
        ({"label": 0}, ["0=True,1=neutral,2=False"], "True"),
        ({"label": "1.0"}, ["0=True", "1=Unknown"], "Unknown"),
        ({"label": -1}, ["-1="], None),
        ({"label": False}, ["false=does-not-follow"], "does not follow"),
        ({"label": "not_entailment"}, [], "does not follow"),
        ({"label": "Invalid"}, [], "does not follow"),
        ({"label": "Unknown", "merged": "yes"}, [], "does not follow"),
        ({"label": "Unknown", "merged": "no"}, [], "Unknown"),
        ({"label": "True", "merged": True}, [], "True"),
        ({"label": 1, "options": ["Yes", "No"]}, ["0=A,1=B"], "False"),
    ],
)
def test_a_label_means_what_the_user_or_the_row_says(fields, labels, label):
    found = item_of(0, RawRecord(1, PLAIN | fields), Legend.from_flags([], labels))
    assert (found.error, found.label) == (None, label)


@pytest.mark.parametrize(
    "names",
    [
        ("A", "B", "C"),
        ("a", "b", "c"),
        ("option_a", "option_b", "option_c"),
        ("choice1", "choice2", "choice3"),
    ],
)
def test_each_option_may_have_its_own_column(names):
    options = dict(zip(names[::-1], ("", CLAIM, RULE), strict=True))
    record = {"context": FACT, "question": "Which is true?", **options, "answer": "B"}
    found = item_of(0, RawRecord(1, record))
    assert (found.choices.options, found.label) == ({"A": RULE, "B": CLAIM}, "B")


@pytest.mark.parametrize(
    ("columns", "labels", "cause"),
    [
        (["statement"], [], "PART=NAME"),
        (["premiss=x"], [], "a column can hold the premises"),
        (["label=gold"], [], "no column 'gold' for the label"),
        (["statement=q"], [], "no field holds the statement"),
        ([], ["0=perhaps"], "a label can mean"),
    ],
)
def test_a_wrong_mapping_is_refused(tmp_path, columns, labels, cause):
    with pytest.raises(InputError, match=cause):
        saved(tmp_path, PLAIN, columns=columns, labels=labels)


def test_a_mapped_table_is_scored_shown_and_resumed_only_as_mapped(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [
        "Known;Asked;y;note",
        "P(a);P(a);1;x",
        "P(a);¬P(a);0;x",
        "P(a);Q(a);0;x",
        "P(a);P(a);0;x",
    ]
    (tmp_path / "theirs.csv").write_text("\n".join(rows), encoding="utf-8")
    bench = "bench theirs.csv --out run --jobs 1 --column premises=known,statement=Asked,label=y"
    assert main(bench.split()) == 2
    assert "ambiguous" in (complaint := capsys.readouterr().err) and "--label" in complaint
    assert main([*bench.split(), "--label", "1=follows,0=does-not-follow"]) == 0
    assert "premises=Known, statement=Asked, label=y; not used: note" in capsys.readouterr().out
    assert [row["correct"] for row in rows_in(tmp_path / "run")] == [True, True, True, False]
    assert main(["report", "run", "--format", "markdown"]) == 0
    assert "| does not follow | 1 | 1 | 1 |" in capsys.readouterr().out
    assert main([*bench.split(), "--label", "1=True,0=False"]) == 2
    assert "its data was read with" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["med.jsonl", "neubaroco-deontic.jsonl"])
def test_merged_sets_have_two_labels(shared, name):
    labels = {item.label for item in read_items(shared / "data" / "tune" / name)}
    assert labels == {"True", "does not follow"}
