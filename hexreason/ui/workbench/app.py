"""The routes.

A tab polls while its question runs. A stream each would not do: a browser allows six connections
to a host, so the seventh tab would wait for the others.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from hexreason.errors import HexreasonError, InputError
from hexreason.files.text import MAX_TEXT_BYTES
from hexreason.records.record import input_error
from hexreason.ui.workbench.actions import Actions
from hexreason.ui.workbench.draft import MOST_BRANCHES, Draft, Order
from hexreason.ui.workbench.editor import workbench_page
from hexreason.ui.workbench.examples import RECORDED
from hexreason.ui.workbench.guard import Guard
from hexreason.ui.workbench.jobs import Job
from hexreason.ui.workbench.saving import saved
from hexreason.ui.workbench.stage import readings, stage

_WAIT_SECONDS = 0.15
"""A quick answer comes with the reply to its own request."""
_NEW_DRAFT = ("show", "example", "take", "open", "correct", "accept", "refuse", "settle")
"""After these, the editor takes the question of the branch that is shown."""

Reply = dict[str, Any]


def workbench(actions: Actions) -> Starlette:
    runs, page = actions.runs, workbench_page(actions.reasoners, has_runs=bool(actions.runs))

    def read(order: Order) -> Reply:
        if order.draft is None:
            raise InputError("there is nothing to read")
        return {"readings": readings(actions.reasoners, order.draft)}

    def question(request: Request) -> Response:
        return HTMLResponse(runs.question(**request.path_params))

    posts: dict[str, Callable[[Order], Reply]] = {
        "read": read,
        "save": lambda order: saved(actions.shown(order).now, order.name, order.value),
    }
    for name in (name.removeprefix("do_") for name in vars(Actions) if name.startswith("do_")):
        posts[name] = partial(_act, actions, name)
    routes = [Route("/", lambda _: HTMLResponse(page))]
    routes += [Route(f"/do/{n}", partial(_post, do), methods=["POST"]) for n, do in posts.items()]
    if runs:
        routes.append(Route("/runs", lambda _: HTMLResponse(runs.page())))
        routes.append(Route("/runs/progress", lambda _: PlainTextResponse(runs.progress())))
        routes.append(Route("/runs/{place:int}/{index:int}", question))
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard)],
        exception_handlers={HexreasonError: lambda _, error: PlainTextResponse(str(error), 400)},
        max_body_size=MAX_TEXT_BYTES,
    )


async def _post(do: Callable[[Order], Reply], request: Request) -> Response:
    def reply(body: bytes) -> Response:
        try:
            order = Order.model_validate_json(body)
        except ValidationError as error:
            raise input_error(error) from None
        return JSONResponse(do(order))

    return await run_in_threadpool(reply, await request.body())


def _act(actions: Actions, name: str, order: Order) -> Reply:
    before = actions.jobs.get(order.shown)
    was_busy = before is not None and before.now.busy
    job: Job = getattr(actions, f"do_{name}")(order)
    if job is not before or not was_busy:
        job.wait(_WAIT_SECONDS)
    held = actions.jobs.among((*order.held, job.id))
    if before and before is not job and job.origin == before.origin != "":
        # An unfinished fork gives way to its own fork, so that a few clicks make one branch.
        held = [other for other in held if other is not before or before.now.branch.trace]
    now, held, origin = job.now, held[-MOST_BRANCHES:], actions.jobs.get(job.origin)
    moments = [now, *(other.now for other in held if other is not job)]
    unexplained = now.state == "answered" and not now.view
    reply: Reply = {
        "shown": job.id,
        "held": [other.id for other in held],
        "seen": f"{job.id} {[moment.version for moment in moments]}",
        "busy": unexplained or any(moment.busy for moment in moments),
    }
    if reply["seen"] != order.seen:
        reply["stage"] = stage(job, now, held, origin)
    if name in _NEW_DRAFT:
        reply["draft"] = _draft(actions, job).model_dump(mode="json")
    return reply


def _draft(actions: Actions, job: Job) -> Draft:
    branch = job.now.branch
    config = branch.pipeline.config
    if config.method != RECORDED:
        config = actions.reasoners.chosen(config, branch.question).pipeline.config
    return Draft.of(branch.question, config)
