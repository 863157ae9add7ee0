"""The server as any client meets it, with no browser."""

import socket
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

import hexreason
from hexreason.ui.main import main
from hexreason.ui.workbench import app, jobs
from tests.support.workbench import ENDLESS, serving


def draft(statement="P(a)", premises="P(a)", own=None, **config):
    return {"draft": {"statement": statement, "premises": premises, "own": own, "config": config}}


@pytest.fixture
def client(serve):
    with httpx2.Client(base_url=serve(), trust_env=False, timeout=30) as client:
        yield client


def test_serve_prints_its_address_answers_there_and_stops_on_ctrl_c():
    with serving() as address:
        assert address.startswith("http://127.0.0.1:")
        reply = httpx2.get(address, trust_env=False, timeout=60)
    assert reply.headers["content-security-policy"] == "frame-ancestors 'none'"
    assert "default-src 'none'" in reply.text and "unsafe-" not in reply.text


def test_a_bad_start_is_refused_before_any_address_is_printed(capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, complaint in [
            ([f"--port={taken.getsockname()[1]}"], "try --port 0"),
            (["--port=70000"], "from 0 to 65535"),
            ([str(tmp_path)], "is not a run"),
            (["--without=nothing"], "not a part"),
        ]:
            assert main(["serve", "--no-browser", *arguments]) == 2
            out, err = capsys.readouterr()
            assert complaint in err and not out


def test_other_sites_and_host_names_are_refused(client):
    own = str(client.base_url).rstrip("/")
    for headers, status in [
        ({"Origin": own, "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ]:
        replies = (
            client.get("/", headers=headers),
            client.post("/do/ask", json=draft(), headers=headers),
        )
        assert [reply.status_code for reply in replies] == [status] * 2, headers
    as_a_form = client.post("/do/ask", json=draft(), headers={"Content-Type": "text/plain"})
    assert as_a_form.status_code == 403


def test_no_request_names_code_a_path_a_server_or_a_key(client, tmp_path):
    code = tmp_path / "mine.py"
    code.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert "no method" in client.post("/do/ask", json=draft(method=f"{code}:METHOD")).text
    for name in ("rulebook", "config", "cache", "prompts", "model", "base_url", "api_key"):
        for order in (draft(**{name: "x"}), draft() | {name: "x"}):
            assert "not permitted" in client.post("/do/ask", json=order).text
    trace = hexreason.ask("P(a)", "P(a)").trace
    config = trace.config.model_copy(update={"method": f"{code}:METHOD"})
    file = trace.model_copy(update={"config": config}).model_dump_json()
    assert (
        client.post("/do/open", json={"file": file}).json()["draft"]["config"]["method"]
        == "checked"
    )
    assert not (tmp_path / "ran").exists()


def test_bad_input_is_told_its_cause(serve, monkeypatch):
    monkeypatch.setattr(app, "MAX_TEXT_BYTES", 300_000)
    with httpx2.Client(base_url=serve(), trust_env=False, timeout=30) as client:
        shown = {"shown": client.post("/do/step", json=draft()).json()["shown"]}
        long = {"statement": "P", "corrections": {"P": "Q" * 5001}}
        for action, order, complaint in [
            ("ask", draft(premises="x" * 5001), "premise 1 has 5,001 characters"),
            ("read", draft(premises="\n" * 140_000 + "x" * 5001), "5,001 characters"),
            ("ask", draft(own=long), "over the limit"),
            ("ask", draft(premises="x" * 300_001), "Too Large"),
            ("ask", draft(method="paper"), "needs a model"),
            ("ask", draft(method="paper-recorded"), "another question"),
            ("ask", draft(without=["planner"]), "not a part"),
            ("ask", draft(samples=0), "samples"),
            ("ask", {}, "no question"),
            ("run", {"shown": "0"}, "no longer held"),
            ("back", shown | {"place": 9}, "no step 9"),
            ("override", shown | {"name": "A", "value": "True"}, "no verdicts yet"),
            ("settle", shown, "no longer part"),
            ("save", shown | {"name": "page"}, "no answer to save"),
            ("take", {}, "no question 0"),
            ("open", {"file": "[]"}, "not a hexreason trace"),
        ]:
            reply = client.post(f"/do/{action}", json=order)
            assert reply.is_client_error and complaint in reply.text, (action, reply.text[:200])


def test_twenty_tabs_at_once_each_get_their_own_answer(client):
    def answered(number):
        order = draft(f"P{number}(a)", f"{'¬' * (number % 2)}P{number}(a)")
        reply = client.post("/do/ask", json=order).json()
        while reply["busy"]:
            reply = client.post("/do/poll", json={"shown": reply["shown"]}).json()
        verdict = ("True", "False")[number % 2]
        return (
            f'data-news="{verdict} (proved)"' in reply["stage"]
            and f"P{number}(a)" in reply["stage"]
        )

    with ThreadPoolExecutor(20) as pool:
        assert all(pool.map(answered, range(20)))


@pytest.mark.parametrize(("limit", "most"), [("MOST_JOBS", 2), ("MOST_CHARACTERS", 2_000)])
def test_the_branches_that_were_looked_at_longest_ago_are_let_go(client, monkeypatch, limit, most):
    monkeypatch.setattr(jobs, limit, most)
    held = [client.post("/do/step", json=draft()).json()["shown"] for _ in range(5)]
    statuses = [client.post("/do/show", json={"shown": name}).status_code for name in held]
    assert statuses == [400, 400, 400, 200, 200]


def test_only_so_many_questions_run_at_once(client, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_AT_WORK", 1)
    slow = client.post("/do/ask", json=draft("Red(a)", "\n".join(ENDLESS), timeout=3600)).json()
    assert "cancel one" in client.post("/do/ask", json=draft()).text
    assert client.post("/do/ask", json=draft() | {"shown": slow["shown"]}).is_success
