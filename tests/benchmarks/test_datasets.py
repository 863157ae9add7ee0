import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from hexreason.benchmarks import datasets
from hexreason.benchmarks.datasets import DATASETS, open_data, sha256_of
from hexreason.benchmarks.legend import USUAL
from hexreason.errors import InputError
from tests.support.bench import write_questions
from tests.support.server import absent_server


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    """A loopback stand-in for the source, whose FOLIO has the expected sum. Yields its requests."""
    published = write_questions(tmp_path / "site/data/FOLIO/dev.json", 3)
    monkeypatch.setitem(DATASETS, "folio", replace(DATASETS["folio"], sha256=sha256_of(published)))
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *arguments):
            requests.append(self.path)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "site")) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        monkeypatch.setattr(datasets, "SOURCE", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HEXREASON_CACHE_DIR", str(tmp_path / "cache"))
        yield requests
        server.shutdown()
        thread.join()


def opened(source, data_dir=None):
    with open_data([(source, USUAL)], data_dir) as files:
        return files[0]


def test_a_set_is_downloaded_once(mirror):
    first, second = opened("FOLIO"), opened("folio")
    assert mirror == ["/data/FOLIO/dev.json"]
    assert first == second and first.info.original and first.info.dataset == "folio"


def test_a_damaged_copy_in_the_cache_is_fetched_again(mirror):
    opened("folio").path.write_text("[]")
    assert opened("folio").info.original
    assert len(mirror) == 2


def test_a_download_with_another_sum_is_not_kept(tmp_path):
    write_questions(tmp_path / "site/data/FOLIO/dev.json", 4)
    with pytest.raises(InputError, match="its SHA-256 is"):
        opened("folio")
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def test_a_failed_download_names_the_cause_and_the_way_round(monkeypatch):
    with pytest.raises(InputError, match=r"answered 404.*--data-dir"):
        opened("prontoqa")
    with absent_server() as url:
        monkeypatch.setenv("HEXREASON_DATA_URL", url.replace("//", "//me:secret@"))
        with pytest.raises(InputError, match=rf"cannot download {url}.*--data-dir"):
            opened("folio")


@pytest.mark.parametrize("place", ["data/FOLIO/dev.json", "FOLIO/dev.json", "folio.json"])
def test_a_data_folder_needs_no_network(tmp_path, mirror, place):
    write_questions(tmp_path / "copy" / place, 3)
    assert opened("folio", tmp_path / "copy").info.original
    with pytest.raises(InputError, match="does not hold ProverQA"):
        opened("proverqa", tmp_path / "copy")
    assert mirror == []


def test_only_a_named_set_declares_its_logic(tmp_path):
    path = write_questions(tmp_path / "proofwriter.json", 2)
    named = opened("proofwriter", tmp_path)
    assert (named.declares, named.info.original) == ({"logic": "forward"}, False)
    assert (opened(path).declares, opened(path).info.dataset) == ({}, None)


def test_a_mistyped_name_gets_a_hint():
    with pytest.raises(InputError, match="did you mean proofwriter"):
        opened("proofwritter")
