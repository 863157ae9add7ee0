"""What a tab can ask for. Each `do_` method returns the job that the tab is then to show."""

import json
from collections.abc import Sequence
from typing import TypeVar

from hexreason.api.multiple_choice import load_trace
from hexreason.api.reasoner import Reasoner
from hexreason.benchmarks.reports.account import brief
from hexreason.errors import InputError
from hexreason.files.labels import verdict_named
from hexreason.files.text import tidy
from hexreason.graph.amendments import corrected, extended, ruled_on
from hexreason.graph.branch import Branch
from hexreason.graph.trace import Trace
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.ui.html.view import view_of
from hexreason.ui.reasoners import Reasoners, one_answer
from hexreason.ui.shell.stepping import position_named
from hexreason.ui.workbench.draft import Order
from hexreason.ui.workbench.examples import RECORDED, offered, replaying
from hexreason.ui.workbench.jobs import Job, Jobs
from hexreason.ui.workbench.runs import ServedRuns

T = TypeVar("T")
GONE = "That answer is no longer held. Your text is safe: ask again."


class Actions:
    def __init__(self, reasoner: Reasoner, runs: ServedRuns) -> None:
        self.reasoners, self.runs, self.jobs = Reasoners(reasoner), runs, Jobs()

    def shown(self, order: Order) -> Job:
        if job := self.jobs.get(order.shown):
            return job
        raise InputError(GONE)

    def do_show(self, order: Order) -> Job:
        return self.shown(order)

    def do_poll(self, order: Order) -> Job:
        (job := self.shown(order)).explain()
        return job

    def do_ask(self, order: Order, *, once: bool = False) -> Job:
        if order.draft is None:
            raise InputError("there is no question to ask")
        return self._ask(order, order.draft.question(), order.draft.config, once=once)

    def do_step(self, order: Order) -> Job:
        return self.do_ask(order, once=True)

    def do_example(self, order: Order) -> Job:
        if not (example := offered().get(order.name)):
            raise InputError(f"there is no example {order.name!r}")
        usual = self.reasoners.first.pipeline.config
        config = Config.of(method=RECORDED) if example.recorded else usual
        return self._ask(order, example.question, config, once=False)

    def _ask(self, order: Order, question: Question, config: Config, *, once: bool) -> Job:
        choose = self.reasoners.chosen
        recorded = config.method == RECORDED
        reasoner = replaying(question, config) if recorded else choose(config, question)
        branch, before = Branch(reasoner.pipeline, question), self.jobs.get(order.shown)
        if before:
            before.leave()
        if before and before.now.branch.question.statement == question.statement:
            change = _change(before.now.branch, branch)
            job = Job(
                branch,
                change or "Asked again",
                before.id * bool(change),
                before.label_for(question),
            )
        else:
            job = Job(branch, brief(question.statement, 60))
        return self._running(job, once=once)

    def _running(self, job: Job, *, once: bool) -> Job:
        self.jobs.check_room()
        (self.jobs.get(job.id) or self.jobs.add(job)).run(once=once)
        return job

    def do_next(self, order: Order) -> Job:
        return self._running(self.shown(order), once=True)

    def do_run(self, order: Order) -> Job:
        return self._running(self.shown(order), once=False)

    def do_catch_up(self, order: Order) -> Job:
        """Run the branch that this one is compared with."""
        job = self.shown(order)
        self._running(self.shown(Order(shown=job.origin)), once=False)
        return job

    def do_pause(self, order: Order) -> Job:
        (job := self.shown(order)).pause()
        return job

    def do_cancel(self, order: Order) -> Job:
        (job := self.shown(order)).cancel()
        return job

    def do_back(self, order: Order) -> Job:
        job = self.shown(order)
        branch = job.now.branch.back(order.place)
        return self.jobs.add(_fork(job, branch, f"From step {order.place}"))

    def do_override(self, order: Order) -> Job:
        job, changes = self.shown(order), {position_named(order.name): verdict_named(order.value)}
        branch = job.now.branch.overridden(changes)
        set_by_hand = ", ".join(branch.so_far.overrides)
        return self.jobs.add(_fork(job, branch, f"{set_by_hand or 'Nothing'} overridden"))

    def do_correct(self, order: Order) -> Job:
        job = self.shown(order)
        record, formula = job.now.branch.so_far, tidy(order.value).strip()
        sentences = record.translation.sentences if record.translation else ()
        question = corrected(job.now.branch.question, _at(sentences, order.place).text, formula)
        which = "Statement" if order.place == len(sentences) - 1 else f"Premise {order.place + 1}"
        return self._amend(job, question, f"{which} {'corrected' if formula else 'as it was read'}")

    def do_accept(self, order: Order, *, accept: bool = True) -> Job:
        job = self.shown(order)
        guess = _at(job.now.branch.so_far.assumptions, order.place).text
        question = ruled_on(job.now.branch.question, [guess], accept=accept)
        return self._amend(job, question, f"Guess {'accepted' if accept else 'refused'}")

    def do_refuse(self, order: Order) -> Job:
        return self.do_accept(order, accept=False)

    def do_settle(self, order: Order) -> Job:
        job = self.shown(order)
        explanation = job.now.view.answer.explanation if job.now.view else None
        facts = _at(explanation.settlers if explanation else (), order.place).add
        return self._amend(job, extended(job.now.branch.question, facts), "Fact added")

    def _amend(self, job: Job, question: Question, title: str) -> Job:
        branch = self.reasoners.amended(job.now.branch, question)
        return self._running(_fork(job, branch, title), once=not job.now.branch.trace)

    def do_take(self, order: Order) -> Job:
        """A question of a run."""
        name, row = self.runs.row(order.run, order.place)
        label = verdict_named(row.label) or ""
        return self._open(row.trace, order.name, f"Question {row.index} of {name}", label)

    def do_open(self, order: Order) -> Job:
        """A saved trace."""
        try:
            stored = json.loads(order.file)
        except (ValueError, RecursionError) as error:
            raise InputError(f"this is not one saved answer: {error}") from None
        return self._open(load_trace(stored if isinstance(stored, dict) else {}), "", "Opened", "")

    def _open(self, whole: Trace, option: str, title: str, label: str) -> Job:
        trace = one_answer(whole, option)
        view_of(trace)  # refuses a damaged one before it is held
        job = Job(self.reasoners.reopened(trace), title, label=label if trace is whole else "")
        job.remark = f"This is a saved answer. {self.reasoners.departures(trace)}"
        return self.jobs.add(job)


def _fork(job: Job, branch: Branch, title: str) -> Job:
    """A fork of an unfinished fork is still compared with the branch that both came from."""
    job.leave()
    origin = job.id if job.now.branch.trace else job.origin or job.id
    return Job(branch, title, origin, job.label_for(branch.question))


def _change(before: Branch, after: Branch) -> str:
    was, now = before.pipeline.config, after.pipeline.config
    changes = [f"{name} {value}" for name, value in now if value != getattr(was, name)]
    if now.without != was.without:
        changes = [f"without {', '.join(now.without)}" if now.without else "every part on"]
    if now.method != was.method:
        changes = [f"method {now.method}"]
    if before.question != after.question:
        changes.insert(0, "question edited")
    return ", ".join(changes).replace("_", " ").capitalize()


def _at(items: Sequence[T], place: int) -> T:
    if place >= len(items):
        raise InputError("that is no longer part of this answer")
    return items[place]
