import csv

import pytest

from hexreason.errors import InputError
from hexreason.files.writing import replacing, without_guard, write_csv, write_text

RISKY = ["=1+1", "+x", "-Cat(tom)", "@SUM(A1)", "\t=1", " =1"]


def test_cells_that_a_spreadsheet_would_run_stay_text(tmp_path):
    write_csv(tmp_path / "t.csv", [RISKY, [-1.5, 3, None, "Zoë, a cat"]])
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        guarded, plain = csv.reader(file)
    assert guarded == [f"'{cell}" for cell in RISKY]
    assert [without_guard(cell) for cell in guarded] == RISKY
    assert plain == ["-1.5", "3", "", "Zoë, a cat"]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    write_text(tmp_path / "new" / "file", "old")
    with pytest.raises(InputError, match="No space"), replacing(tmp_path / "new" / "file") as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert [path.read_text() for path in (tmp_path / "new").iterdir()] == ["old"]


def test_a_folder_is_not_written_over(tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        write_text(tmp_path, "text")
