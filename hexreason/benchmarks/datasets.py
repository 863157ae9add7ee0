"""The paper's five data sets, and finding the file that a name or a path stands for."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from hexreason.benchmarks.runs import DataInfo
from hexreason.errors import InputError
from hexreason.files.text import name_of, on_disk
from hexreason.records.assumption import CONVENTIONS

COMMIT = "9e60358dafbc6b29183420be169c693bf10d3460"
SOURCE = f"https://raw.githubusercontent.com/AI4SS/Logic-Agent/{COMMIT}"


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
    """A file of questions that is ready to be read."""

    path: Path
    info: DataInfo
    declares: Mapping[str, object] = field(default_factory=dict)
    """What a named data set declares. A plain file declares nothing."""

    @classmethod
    def of(cls, path: Path, dataset: DataSet | None = None, shown: str | None = None) -> "DataFile":
        digest, shown = sha256_of(path), shown or str(path)
        if dataset is None:
            return cls(
                path, DataInfo(name=_storable(path.stem), path=_storable(shown), sha256=digest)
            )
        info = DataInfo(
            name=dataset.name,
            path=_storable(shown),
            sha256=digest,
            dataset=dataset.name,
            original=digest == dataset.sha256,
        )
        return cls(path, info, dataset.declares)


@contextmanager
def open_data(source: str | Path, data_dir: Path | None = None) -> Iterator[list[DataFile]]:
    """The file of a path, "-" or a data set's name, or the five of "all".

    A file of that name comes first. With `data_dir`, nothing is downloaded.
    """
    name = str(source).lower()
    if (name == "all" or name in DATASETS) and not os.path.isfile(source):
        chosen = list(DATASETS.values()) if name == "all" else [DATASETS[name]]
        yield [DataFile.of(_located(dataset, data_dir), dataset) for dataset in chosen]
        return
    if name.isalnum() and not os.path.lexists(source):
        close = get_close_matches(name, DATASETS, n=1)
        hint = f"did you mean {close[0]}?" if close else f"they are {', '.join(DATASETS)} and all"
        raise InputError(f"{source} is neither a file nor a data set; {hint}")
    with on_disk(source) as path:
        yield [DataFile.of(path, shown=name_of(source))]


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
