"""The shell's commands that run a question, whole or one node at a time."""

import re

from hexreason.errors import InputError
from hexreason.files.labels import verdict_named
from hexreason.graph.branch import Branch
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import Position
from hexreason.hexagon.states import spell
from hexreason.ui.plurals import counted
from hexreason.ui.shell.session import Session
from hexreason.ui.terminal import answer
from hexreason.ui.terminal.agents import draw_said
from hexreason.ui.terminal.hexagon import draw_hexagon
from hexreason.ui.terminal.route import draw_step, working
from hexreason.ui.terminal.sheet import Sheet


class Stepping:
    def __init__(self, session: Session, sheet: Sheet, *, slow: bool = False) -> None:
        self.session, self._sheet, self._slow = session, sheet, slow
        self._paused: Branch | None = None
        self._left: Trace | None = None
        """The answer that `back` left, to compare the next one with."""

    @property
    def stepping(self) -> bool:
        return self._paused is not None

    @property
    def prompt(self) -> str:
        return f"before {self._paused.upcoming}> " if self._paused else "hexreason> "

    def do_ask(self, statement: str) -> None:
        """[STATEMENT]: answer it, or else the last one again"""
        self._draw_hexagon(self._answer(self.session.begin(statement)))

    def do_step(self, statement: str) -> None:
        """[STATEMENT]: answer it one node at a time"""
        if statement or not self._paused:
            self._paused, self._left = self.session.begin(statement), None
            hint = "Enter runs the next node. Also: back, correct, override, why, continue, stop."
            self._sheet.line((hint, "dim"))
        self.do_next("")

    def do_next(self, _: str) -> None:
        """: while stepping, run one node, as an empty line does"""
        branch = self._stepping()
        with working(self._sheet, slow=self._slow):
            step = branch.advance()
        draw_step(self._sheet, step)
        draw_said(self._sheet, branch.contribution(len(branch.checkpoints) - 1), step)
        if branch.trace:
            self._draw_hexagon(self._conclude(branch))
            if self._left:
                self._draw_both(self._left, branch.trace, "going back")
        elif step.verdicts:
            self._draw_verdicts(branch)

    def do_back(self, count: str) -> None:
        """[N]: go back one step, or N, from a pause or from the last answer"""
        if not re.fullmatch(r"[0-9]{0,4}", count):
            raise InputError("back takes a number of steps")
        branch = self._paused or self.session.answered()
        done, steps = len(branch.checkpoints), max(int(count or 1), 1)
        if done < steps and not (branch.trace and not done):
            raise InputError(f"there is no going back that far: only {counted(done, 'step')} ran")
        earlier = branch.back(done - steps)
        self.session.check_current(earlier)
        self._paused, self._left = earlier, branch.trace or self._left
        for step in self._paused.so_far.steps[-1:]:
            draw_step(self._sheet, step)
        self._draw_verdicts(self._paused)

    def do_override(self, text: str) -> None:
        """POSITION VERDICT: while stepping, replace a verdict, such as: A false"""
        branch, (letter, word) = self._stepping(), first_word(text)
        verdict = verdict_named(word)
        if verdict is None and word.lower() != "none":
            raise InputError("override takes a position, and then true, false, unknown or none")
        self._paused = branch.overridden({position_named(letter): verdict})
        self._draw_verdicts(self._paused)

    def do_continue(self, _: str) -> None:
        """: while stepping, run to the end"""
        self._stepping()
        while self._paused:
            self.do_next("")

    def do_stop(self, _: str) -> None:
        """: stop stepping"""
        self._stepping()
        self._paused = None

    def _stepping(self) -> Branch:
        if self._paused is None:
            raise InputError("no question is being stepped through: try 'step STATEMENT'")
        return self._paused

    def _answer(self, branch: Branch) -> Trace:
        self._paused = None
        with working(self._sheet, slow=self._slow):
            while not branch.trace:
                draw_step(self._sheet, branch.advance())
        return self._conclude(branch)

    def _conclude(self, branch: Branch) -> Trace:
        self._paused, self.session.branch, trace = None, branch, branch.so_far
        answer.draw_statement(self._sheet, trace)
        answer.draw_verdict(self._sheet, trace)
        answer.draw_cautions(self._sheet, trace, accepting="type 'accept'")
        return trace

    def _amend(self, change: str) -> None:
        """After a change to the question: go back to `translate`, or answer again and compare."""
        if self._paused:
            self._paused = self.session.amended(self._paused)
        elif before := self.session.branch:
            self._draw_both(before.so_far, self._answer(self.session.amended(before)), change)

    def _ask_again(self, change: str) -> None:
        self._paused = None
        if before := self.session.branch:
            self._draw_both(before.so_far, self._answer(self.session.begin()), change)

    def _draw_both(self, before: Trace, after: Trace, change: str) -> None:
        same = (before.verdict, before.status) == (after.verdict, after.status)
        remark = f"{change} {'leaves the answer as it was' if same else 'changes the answer'}"
        asked = [(trace.question.premises, trace.question.statement) for trace in (before, after)]
        self._sheet.heading(
            "Compared", remark if asked[0] == asked[1] else "the question changed too"
        )
        for when, trace in (("before", before), ("after", after)):
            calls = f", {len(trace.calls)} model calls" if before.calls or after.calls else ""
            result = f"{trace.headline} by {trace.decided_by.replace('_', ' ')}"
            self._sheet.line(f"{result}, {spell(trace.hexagon)}{calls}", lead=f"  {when:<8}")

    def _draw_hexagon(self, trace: Trace) -> None:
        if answer.has_hexagon(trace):
            draw_hexagon(self._sheet, trace)

    def _draw_verdicts(self, branch: Branch) -> None:
        record = branch.so_far
        yours = record.overrides.items()
        cells = [
            f"{f'[{position}]' if position is record.anchor else position} {verdict or 'none'}"
            + " (yours)" * ((position, verdict) in yours)
            for position, verdict in record.hexagon.items()
        ]
        if any(step.verdicts for step in record.steps):
            self._sheet.line(", ".join(cells), lead="  ")


def first_word(text: str) -> tuple[str, str]:
    first, rest, *_ = (*text.split(maxsplit=1), "", "")
    return first, rest.strip()


def position_named(letter: str) -> Position:
    try:
        return Position(letter.upper())
    except ValueError:
        raise InputError(f"{letter[:30]!r} is not a position: choose A, E, I, O, U or Y") from None
