"""The shell's commands. Each is a method, and its docstring is its line of help."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from hexreason.english.sentences import split_sentences
from hexreason.errors import InputError
from hexreason.explain.explain import explain, explain_position
from hexreason.files.labels import verdict_named
from hexreason.files.writing import write_text
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import Position
from hexreason.hexagon.states import spell
from hexreason.logic.parser import looks_like_formula, parse
from hexreason.logic.tokens import FormulaError
from hexreason.options import REASONING
from hexreason.records.question import Question
from hexreason.ui.shell.session import Session
from hexreason.ui.shell.stepper import Stepper
from hexreason.ui.terminal import answer
from hexreason.ui.terminal.hexagon import draw_hexagon
from hexreason.ui.terminal.inputs import premises_in
from hexreason.ui.terminal.outputs import write_page
from hexreason.ui.terminal.route import draw_calls, draw_step, follow
from hexreason.ui.terminal.sentences import draw_sentences, label
from hexreason.ui.terminal.sheet import Sheet

SETTINGS = tuple(name.replace("_", "-") for name in REASONING if name != "without")
_MOST_ECHOED = 20


class Commands:
    def __init__(self, session: Session, sheet: Sheet, *, slow: bool = False) -> None:
        self.session, self._sheet, self._slow = session, sheet, slow
        self._stepper: Stepper | None = None
        self.finished = False
        self.table: dict[str, Callable[[str], None]] = {
            name.removeprefix("do_"): getattr(self, name)
            for name in vars(Commands)
            if name.startswith("do_")
        }

    @property
    def stepping(self) -> bool:
        return self._stepper is not None

    @property
    def prompt(self) -> str:
        return f"before {self._stepper.upcoming}> " if self._stepper else "hexreason> "

    @property
    def parts(self) -> dict[str, str]:
        return self.session.settings.method.parts(self.session.config.translator)

    def run(self, line: str) -> None:
        """A command, or else a sentence: a question is asked, and anything else is added."""
        name, rest = _first_word(line)
        if name.startswith("#"):
            return
        if not name and self._stepper:
            self.do_next("")
        elif name in self.table or name == "exit":
            self.table.get(name, self.do_quit)(rest)
        elif name == "?":
            self.do_help("")
        elif line.rstrip().endswith("?"):
            self.do_ask(line.strip())
        elif line.rstrip().endswith(".") or looks_like_formula(line):
            self.do_add(line)
        elif name:
            raise InputError(
                f"there is no command {name[:30]!r}: type 'help', or end a premise with a full stop"
            )

    def do_add(self, text: str) -> None:
        """SENTENCES: add premises, in English or as formulas"""
        if not (sentences := split_sentences(text)):
            raise InputError("add needs a sentence")
        self._add(sentences)

    def do_load(self, name: str) -> None:
        """FILE: add the premises in a text file"""
        self._add(premises_in(str(_path(name, "load"))))

    def _add(self, sentences: list[str]) -> None:
        first = self.session.ruled + len(self.session.premises) + 1
        self.session.add(sentences)
        self._stepper = None
        for number, sentence in enumerate(sentences[:_MOST_ECHOED], first):
            self._sheet.line(sentence, lead=(label(number, 1), "bold"))
        if len(sentences) > _MOST_ECHOED:
            self._sheet.line(f"... and {len(sentences) - _MOST_ECHOED} more.", lead="  ")

    def do_drop(self, which: str) -> None:
        """N... | all: remove premises, such as 2, or 1 4-6"""
        session, numbers = self.session, set[int]()
        if which == "all":
            numbers = set(range(session.ruled + 1, session.ruled + len(session.premises) + 1))
        elif not re.fullmatch(r"(?:\d{1,6}(?:-\d{1,6})?(?:[,\s]+|$))+", which, re.ASCII):
            raise InputError("drop takes numbers, such as 'drop 2' or 'drop 1 4-6', or 'all'")
        for low, high in re.findall(r"(\d+)(?:-(\d+))?", which):
            ends = sorted([int(low), int(high or low)])
            numbers.update(range(ends[0], ends[1] + 1))
        for text in session.drop(numbers):
            self._sheet.line(text, lead="Dropped: ")
        self._stepper = None

    def do_list(self, _: str) -> None:
        """: show the premises, and how each is read"""
        session = self.session
        if not session.premises:
            self._sheet.line("There are no premises yet.")
        elif session.pipeline.setup.translator is None:
            for number, text in enumerate(session.premises, session.ruled + 1):
                self._sheet.line(text, lead=(label(number, 1), "bold"))
        else:
            translation = session.translation()
            places = range(session.ruled, len(translation.premises) + bool(session.statement))
            draw_sentences(self._sheet, translation, places, paraphrased=True)

    def do_ask(self, statement: str) -> None:
        """[STATEMENT]: answer it, or else the last one again"""
        self._draw_hexagon(self._answer(self.session.question(statement)))

    def _answer(self, question: Question) -> Trace:
        self._stepper, self.session.statement = None, question.statement
        trace = follow(self._sheet, self.session.pipeline, question, slow=self._slow)
        self._conclude(trace)
        return trace

    def _conclude(self, trace: Trace) -> None:
        self.session.trace = trace
        answer.draw_statement(self._sheet, trace)
        answer.draw_verdict(self._sheet, trace)
        answer.draw_cautions(self._sheet, trace, accepting="type 'accept'")

    def _draw_hexagon(self, trace: Trace) -> None:
        if answer.has_hexagon(trace):
            draw_hexagon(self._sheet, trace)

    def do_accept(self, number: str) -> None:
        """[N]: make the last answer's guesses, or its assumption N, your own"""
        trace = self._last()
        numbered = enumerate(trace.assumptions, 1)
        chosen = [a.text for n, a in numbered if a in trace.guesses and number in ("", str(n))]
        if not chosen:
            raise InputError(f"the last answer has no guess {number}".strip())
        self.session.accepted += chosen
        self._compare("accepting that")

    def do_why(self, letter: str) -> None:
        """[POSITION]: explain the last answer, or one position of it"""
        trace = self._last()
        if letter:
            position = _position(letter)
            answer.draw_position(self._sheet, trace, position, explain_position(trace, position))
        else:
            answer.draw_why(self._sheet, trace, explain(trace))

    def do_correct(self, text: str) -> None:
        """N|? [FORMULA]: give premise N or the statement your own formula, or take it back"""
        session, (which, formula) = self.session, _first_word(text)
        if which in ("?", "statement"):
            sentence = session.question().statement
        elif re.fullmatch(r"[0-9]{1,6}", which):
            sentence = session.premise(int(which))
        else:
            raise InputError("correct takes a premise's number, or ?, and then a formula")
        if formula:
            try:
                shown = self._sheet.formula(parse(formula))
            except FormulaError as error:
                self._sheet.pointer(formula, error.at, 2)
                raise
            session.corrections[sentence] = formula
            self._sheet.line(f"{sentence}  now stands for  ", (shown, "cyan"))
        elif session.corrections.pop(sentence, None) is None:
            raise InputError("that sentence has no correction to take back: give a formula")
        self._compare("the correction" if formula else "taking the correction back")

    def do_off(self, part: str) -> None:
        """[PART]: switch an agent or part off and compare, or list the parts"""
        self._switch(part, off=True)

    def do_on(self, part: str) -> None:
        """PART: switch it on again, and compare"""
        self._switch(part, off=False)

    def _switch(self, part: str, *, off: bool) -> None:
        without = set(self.session.config.without)
        if not part:
            for name, meaning in self.parts.items():
                state = "off" if name in without else "on"
                self._sheet.line(meaning, lead=(f"  {name:<18} {state:<4}", "bold"))
            return
        part = re.sub(r"[\s_]+", "-", part)
        if not off and part not in without:
            raise InputError(f"{part[:30]!r} is not switched off")
        self.session.configure(without=without | {part} if off else without - {part})
        self._sheet.line(f"{part} is {'off' if off else 'on'}.")
        self._compare(f"switching {part} {'off' if off else 'on'}")

    def do_set(self, text: str) -> None:
        """[NAME VALUE]: change a setting and compare, or list the settings"""
        name, value = _first_word(text)
        if not name:
            for setting in SETTINGS:
                current = getattr(self.session.config, setting.replace("-", "_"))
                current = ",".join(current) or "none" if isinstance(current, tuple) else current
                self._sheet.line(str(current).lower(), lead=(f"  {setting:<20}", "bold"))
            return
        if name not in SETTINGS or not value:
            raise InputError(f"set takes a value for one of: {', '.join(SETTINGS)}")
        self.session.configure(**{name.replace("-", "_"): value})
        self._sheet.line(f"{name} is {value}.")
        self._compare(f"setting {name} to {value}")

    def _compare(self, change: str) -> None:
        """Ask the last question again, and set the answer beside the one before."""
        self._stepper, before = None, self.session.trace
        if before is None:
            return
        after = self._answer(self.session.question())
        same = (before.verdict, before.status) == (after.verdict, after.status)
        remark = f"{change} {'leaves the answer as it was' if same else 'changes the answer'}"
        asked = [(trace.question.premises, trace.question.statement) for trace in (before, after)]
        self._sheet.heading(
            "Compared", remark if asked[0] == asked[1] else "the question changed too"
        )
        for when, trace in (("before", before), ("after", after)):
            calls = f", {len(trace.calls)} model calls" if before.calls or after.calls else ""
            node = trace.decided_by.replace("_", " ")
            result = f"{trace.verdict or 'No answer'} ({trace.status}) by {node}"
            self._sheet.line(f"{result}, {spell(trace.hexagon)}{calls}", lead=f"  {when:<8}")

    def do_step(self, statement: str) -> None:
        """[STATEMENT]: answer it one node at a time"""
        if statement or not self._stepper:
            question = self.session.question(statement)
            self.session.statement = question.statement
            self._stepper = Stepper(self.session.pipeline, question)
            self._sheet.line(("Enter runs the next node. Also: override, continue, stop.", "dim"))
        self.do_next("")

    def do_next(self, _: str) -> None:
        """: while stepping, run one node, as an empty line does"""
        stepper = self._stepping()
        step = stepper.advance()
        draw_step(self._sheet, step)
        if trace := stepper.trace:
            self._stepper = None
            self._conclude(trace)
            self._draw_hexagon(trace)
        elif step.verdicts:
            self._draw_verdicts(stepper)

    def do_override(self, text: str) -> None:
        """POSITION VERDICT: while stepping, replace a verdict, such as: A false"""
        stepper, (letter, word) = self._stepping(), _first_word(text)
        verdict = verdict_named(word)
        if verdict is None and word.lower() != "none":
            raise InputError("override takes a position, and then true, false, unknown or none")
        stepper.override({_position(letter): verdict})
        self._draw_verdicts(stepper)

    def _draw_verdicts(self, stepper: Stepper) -> None:
        assert stepper.work is not None
        case = stepper.work.case
        anchor, _ = case.stance()
        names = {place: str(place) for place in Position} | {anchor: f"[{anchor}]"}
        cells = [f"{name} {case.verdicts.get(place) or 'none'}" for place, name in names.items()]
        self._sheet.line(", ".join(cells), lead="  ")

    def do_continue(self, _: str) -> None:
        """: while stepping, run to the end"""
        self._stepping()
        while self._stepper:
            self.do_next("")

    def do_stop(self, _: str) -> None:
        """: stop stepping"""
        self._stepping()
        self._stepper = None

    def do_calls(self, _: str) -> None:
        """: show the last answer's prompts and replies"""
        draw_calls(self._sheet, self._last())

    def do_save(self, name: str) -> None:
        """FILE: write a new file: the last answer (.json, .html), or else the premises"""
        path = _path(name, "save")
        if path.exists():
            raise InputError(f"{path} is already there: choose another name")
        if path.suffix.lower() in (".html", ".htm"):
            write_page(path, self._last(), None)
        elif path.suffix.lower() == ".json":
            write_text(path, self._last().model_dump_json() + "\n")
        else:
            write_text(path, "\n\n".join(self.session.premises) + "\n")
        self._sheet.line(f"Wrote {path}.")

    def do_help(self, _: str) -> None:
        """: show this list"""
        for name, command in self.table.items():
            usage, _, meaning = (command.__doc__ or "").partition(": ")
            self._sheet.line(meaning, lead=(f"  {f'{name} {usage}':<27}", "bold"))
        self._sheet.line(
            "A line that ends with a full stop is added. One that ends with ? is asked."
        )

    def do_quit(self, _: str) -> None:
        """: leave, as Ctrl-D does"""
        self.finished = True

    def _last(self) -> Trace:
        if self.session.trace is None:
            raise InputError("nothing has been answered yet: try 'ask STATEMENT'")
        return self.session.trace

    def _stepping(self) -> Stepper:
        if self._stepper is None:
            raise InputError("no question is being stepped through: try 'step STATEMENT'")
        return self._stepper


def _first_word(text: str) -> tuple[str, str]:
    first, rest, *_ = (*text.split(maxsplit=1), "", "")
    return first, rest.strip()


def _position(letter: str) -> Position:
    try:
        return Position(letter.upper())
    except ValueError:
        raise InputError(f"{letter[:30]!r} is not a position: choose A, E, I, O, U or Y") from None


def _path(name: str, command: str) -> Path:
    name = name.strip("\"'")
    if name in ("", "-") or "\0" in name:
        raise InputError(f"{command} needs a file's name")
    return Path(os.path.expanduser(name))
