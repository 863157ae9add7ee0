"""The paper's five data sets, and finding the file that a name or a path stands for."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from hexreason.benchmarks.fields import Fields, matching
from hexreason.benchmarks.items import Task, item_of, question_records
from hexreason.benchmarks.legend import USUAL, Legend
from hexreason.benchmarks.rivals import rivalry
from hexreason.benchmarks.runs import UNUSED, DataInfo
from hexreason.errors import InputError
from hexreason.files.raw_record import RawRecord
from hexreason.files.text import name_of, on_disk
from hexreason.records.assumption import CONVENTIONS

COMMIT = "9e60358dafbc6b29183420be169c693bf10d3460"
SOURCE = f"https://raw.githubusercontent.com/AI4SS/Logic-Agent/{COMMIT}"
_TOP_ROWS = 1_000
"""A file that starts with so many bad ones is not a file of questions."""


@dataclass(frozen=True)
class DataSet:
    title: str
    sha256: str
    declares: Mapping[str, object] = field(default_factory=dict)
    """The logic and the conventions of its labels, which are the defaults for a run."""

    @property
    def name(self) -> str:
        return self.title.lower()

    @property
    def published_path(self) -> str:
        return f"data/{self.title}/dev.json"


DATASETS = {
    dataset.name: dataset
    for dataset in (
        DataSet("ProntoQA", "2d2e9d0adbef05cd66b51d11516b8fb3d3fb2cbc1664867d1123a000f7b11a5f"),
        DataSet(
            "ProofWriter",
            "e792b54981065c91d4aecc908be17ce9a730f2327548e6fa36717ef01e472240",
            {"logic": "forward"},
        ),
        DataSet(
            "ProverQA",
            "79428ef614d43729ce82e4d065055fdc6a39abad0f20cb226c5288fc315468e4",
            {"assume": CONVENTIONS},
        ),
        DataSet(
            "FOLIO",
            "f1752092c95adaf535da03552f8e633fa031ebd90b27a9f780c5427ca1d14ccb",
            {"assume": CONVENTIONS, "existential_import": False},
        ),
        DataSet("RepublicQA", "82c9121234da0e84f82a7079353b0306700f169432b455f332ec7d14d17c26cd"),
    )
}


@dataclass(frozen=True)
class DataFile:
    """A file that is known to hold questions."""

    path: Path
    info: DataInfo
    size: int
    """How many records it has."""
    legend: Legend
    declares: Mapping[str, object]
    """What a named data set declares. A plain file declares nothing."""

    @classmethod
    def of(
        cls,
        path: Path,
        dataset: DataSet | None = None,
        shown: str | None = None,
        legend: Legend = USUAL,
    ) -> "DataFile":
        digest, shown = sha256_of(path), _storable(shown or str(path))
        size, columns = _survey(question_records(path, shown, legend), shown, legend)
        info = DataInfo(
            name=dataset.name if dataset else _storable(path.stem),
            path=shown,
            sha256=digest,
            dataset=dataset.name if dataset else None,
            original=digest == dataset.sha256 if dataset else None,
            legend=_storable(str(legend)),
            columns=columns,
        )
        return cls(path, info, size, legend, dataset.declares if dataset else {})

    def tasks(self) -> Iterator[Task]:
        records = question_records(self.path, self.info.path, self.legend)
        return ((index, record, self.legend) for index, record in enumerate(records))


def _survey(
    records: Iterator[RawRecord], name: str, legend: Legend
) -> tuple[int, dict[str, list[str]]]:
    """The number of records, and the columns taken. What would be misread is refused."""
    count, readable, first_error, doubts = 0, False, None, []
    taken: dict[str, dict[str, None]] = {}
    for record in islice(records, _TOP_ROWS):
        count, fields = count + 1, Fields(record.fields, legend.columns)
        if doubt := rivalry(fields):
            doubts.append(f"{name}, line {record.line}: {doubt}")
        for part, keys in (fields.taken | {UNUSED: [*fields.others()]}).items():
            taken.setdefault(part, {}).update(dict.fromkeys(keys))
        if not readable:
            error = item_of(0, record, legend).error
            hint = "" if record.error else " (--column and --label map a file's own names)"
            readable, first_error = error is None, first_error or f"{error}{hint}"
    if not count:
        raise InputError(f"{name} holds no questions")
    # A few such rows are bad rows. With more, the rows that raised no doubt are no safer.
    if 5 * len(doubts) >= count:
        raise InputError(doubts[0])
    if not readable:
        raise InputError(f"no question in {name} could be read; {first_error}")
    for part, column in legend.columns:
        if column and not matching(column, [*taken.get(part, ())]):
            raise InputError(f"{name} has no column {column!r} for the {part}")
    shown = {part: [_storable(key[:40]) for key in keys][:12] for part, keys in taken.items()}
    return count + sum(1 for _ in records), {part: keys for part, keys in shown.items() if keys}


@contextmanager
def open_data(
    sources: Iterable[tuple[str | Path, Legend]], data_dir: Path | None = None
) -> Iterator[list[DataFile]]:
    """The files of paths, "-" and data sets' names. With `data_dir`, nothing is downloaded.

    "all" is the paper's five, and "hexagon" what `hexreason generate` prints. A file of such a
    name comes first.
    """
    with ExitStack() as stack:
        files: dict[str, DataFile] = {}
        for source, legend in sources:
            for data in _opened(source, legend, data_dir, stack):
                if files.setdefault(data.info.name, data).info.identity != data.info.identity:
                    raise InputError(f"two files are named {data.info.name}: rename one")
        yield list(files.values())


@contextmanager
def open_lines(lines: Iterable[bytes], name: str, legend: Legend = USUAL) -> Iterator[DataFile]:
    """JSON Lines that are in no file yet."""
    with TemporaryDirectory() as folder:
        with (path := Path(folder, f"{name}.jsonl")).open("wb") as file:
            file.writelines(lines)
        yield DataFile.of(path, shown=name, legend=legend)


def _opened(
    source: str | Path, legend: Legend, data_dir: Path | None, stack: ExitStack
) -> list[DataFile]:
    name = "" if os.path.isfile(source) else str(source).lower()
    if name == "all" or name in DATASETS:
        chosen = list(DATASETS.values()) if name == "all" else [DATASETS[name]]
        return [DataFile.of(_located(dataset, data_dir), dataset) for dataset in chosen]
    if name == "hexagon":
        from hexreason.benchmarks.generator import DEFAULT_COUNT, generate

        lines = (question.line() for question in generate(DEFAULT_COUNT))
        return [stack.enter_context(open_lines(lines, name))]
    if name.isalnum() and not os.path.lexists(source):
        close = get_close_matches(name, DATASETS, n=1)
        hint = f"did you mean {close[0]}?" if close else f"they are {', '.join(DATASETS)} and all"
        raise InputError(f"{source} is neither a file nor a data set; {hint}")
    path = stack.enter_context(on_disk(source))
    return [DataFile.of(path, shown=name_of(source), legend=legend)]


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _located(dataset: DataSet, data_dir: Path | None) -> Path:
    if data_dir is None and (folder := os.environ.get("HEXREASON_DATA_DIR")):
        data_dir = Path(folder)
    path = _in_folder(dataset, data_dir.expanduser()) if data_dir else _cached(dataset)
    with on_disk(path):  # refuses a file that is too large or cannot be read
        return path


def _in_folder(dataset: DataSet, folder: Path) -> Path:
    if not folder.is_dir():
        raise InputError(f"there is no data folder {folder}")
    places = [dataset.published_path, f"{dataset.title}/dev.json", f"{dataset.name}/dev.json"]
    places += [f"{dataset.name}.json", f"{dataset.title}.json", f"{dataset.name}.jsonl"]
    for place in places:
        if (folder / place).is_file():
            return folder / place
    raise InputError(
        f"{folder} does not hold {dataset.title}: "
        f"expected {dataset.published_path} or {dataset.name}.json in it"
    )


def _cached(dataset: DataSet) -> Path:
    from hexreason.benchmarks.download import download
    from hexreason.llm.settings import default_cache

    path = default_cache().parent / "datasets" / dataset.published_path
    if not path.is_file() or sha256_of(path) != dataset.sha256:
        source = (os.environ.get("HEXREASON_DATA_URL") or SOURCE).rstrip("/")
        download(f"{source}/{dataset.published_path}", path, dataset.sha256)
    return path


def _storable(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return name.encode(errors="backslashreplace").decode()
