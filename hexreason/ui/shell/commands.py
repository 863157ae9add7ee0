"""The shell's commands. Each is a method, and its docstring is its line of help."""

import os
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from hexreason.english.sentences import split_sentences
from hexreason.errors import InputError
from hexreason.explain.explain import explain, explain_position
from hexreason.files.writing import write_text
from hexreason.graph.amendments import corrected
from hexreason.graph.trace import Trace
from hexreason.logic.parser import looks_like_formula, parse
from hexreason.logic.tokens import FormulaError
from hexreason.options import REASONING
from hexreason.ui.commands.trace import saved_trace
from hexreason.ui.plurals import counted
from hexreason.ui.reasoners import one_answer
from hexreason.ui.shell.stepping import Stepping, first_word, position_named
from hexreason.ui.terminal import answer
from hexreason.ui.terminal.agents import draw_so_far
from hexreason.ui.terminal.inputs import premises_in
from hexreason.ui.terminal.outputs import write_page
from hexreason.ui.terminal.route import draw_calls
from hexreason.ui.terminal.sentences import draw_sentences, label

SETTINGS = tuple(name.replace("_", "-") for name in REASONING if name != "without")
_MOST_ECHOED = 20


class Commands(Stepping):
    finished = False

    @cached_property
    def table(self) -> dict[str, Callable[[str], None]]:
        return {
            name.removeprefix("do_"): getattr(self, name)
            for name in (*vars(Stepping), *vars(Commands))
            if name.startswith("do_")
        }

    @property
    def parts(self) -> dict[str, str]:
        return self.session.settings.method.parts(self.session.config.translator)

    def run(self, line: str) -> None:
        """A command, or else a sentence: a question is asked, and anything else is added."""
        name, rest = first_word(line)
        if name.startswith("#"):
            return
        if not name and self._paused:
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

    def do_load(self, text: str) -> None:
        """FILE | RUN INDEX: add a text file's premises, or open a saved answer in their place"""
        path, index = _path(text, "load"), None
        name, _, last = text.rpartition(" ")
        if name and re.fullmatch("[0-9]{1,9}", last) and not path.exists():
            path, index = _path(name.strip(), "load"), int(last)
        if index is None and not path.is_dir() and path.suffix.lower() not in (".json", ".jsonl"):
            self._add(premises_in(str(path)))
            return
        departures = self.session.open(one_answer(saved_trace(str(path), index)))
        self._sheet.line(f"Loaded {counted(len(self.session.premises), 'premise')}. {departures}")
        self._draw_hexagon(self._conclude(self.session.answered()))

    def _add(self, sentences: list[str]) -> None:
        first = self.session.ruled + len(self.session.premises) + 1
        self.session.add(sentences)
        self._paused = None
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
        self._paused = None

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

    def do_accept(self, number: str) -> None:
        """[N]: make the last answer's guesses, or its assumption N, your own"""
        self.session.rule_on(self._guesses(number), accept=True)
        self._amend("accepting that")

    def do_refuse(self, number: str) -> None:
        """[N]: rule out the last answer's guesses, or its assumption N"""
        self.session.rule_on(self._guesses(number), accept=False)
        self._amend("refusing that")

    def _guesses(self, number: str) -> list[str]:
        trace = self._last()
        numbered = enumerate(trace.assumptions, 1)
        chosen = [a.text for n, a in numbered if a in trace.guesses and number in ("", str(n))]
        if not chosen:
            raise InputError(f"the last answer has no guess {number}".strip())
        return chosen

    def do_why(self, letter: str) -> None:
        """[POSITION]: explain the last answer, or one position; while stepping, the work so far"""
        position = position_named(letter) if letter else None
        if self._paused:
            draw_so_far(self._sheet, self._paused, position)
        elif position:
            trace = self._last()
            answer.draw_position(self._sheet, trace, position, explain_position(trace, position))
        else:
            answer.draw_why(self._sheet, self._last(), explain(self._last()))

    def do_correct(self, text: str) -> None:
        """N|? [FORMULA]: give premise N or the statement your own formula, or take it back"""
        session, (which, formula) = self.session, first_word(text)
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
            self._sheet.line(f"{sentence}  now stands for  ", (shown, "cyan"))
        elif sentence not in session.own.corrections:
            raise InputError("that sentence has no correction to take back: give a formula")
        session.own = corrected(session.own, sentence, formula)
        self._amend("the correction" if formula else "taking the correction back")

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
        self._ask_again(f"switching {part} {'off' if off else 'on'}")

    def do_set(self, text: str) -> None:
        """[NAME VALUE]: change a setting and compare, or list the settings"""
        name, value = first_word(text)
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
        self._ask_again(f"setting {name} to {value}")

    def do_calls(self, _: str) -> None:
        """: show the prompts and replies of the last answer, or of the steps so far"""
        draw_calls(self._sheet, self._paused.so_far if self._paused else self._last())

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
        if self._paused:
            raise InputError("this question has no answer yet: 'continue', or 'stop' stepping")
        return self.session.answered().so_far


def _path(name: str, command: str) -> Path:
    name = name.strip("\"'")
    if name in ("", "-") or "\0" in name:
        raise InputError(f"{command} needs a file's name")
    return Path(os.path.expanduser(name))
