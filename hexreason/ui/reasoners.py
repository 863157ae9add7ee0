"""The reasoners that a session may move between. All share the model that it started with.

A method's name may load code, so one that comes from a request or a file is only looked up here.
"""

from functools import lru_cache
from itertools import chain, repeat

from hexreason.agents.method import Method
from hexreason.agents.methods import BUILT_IN, built_in
from hexreason.api.multiple_choice import ChoiceTrace
from hexreason.api.reasoner import Reasoner
from hexreason.benchmarks.runs import SIMULATION
from hexreason.errors import InputError
from hexreason.graph.branch import Branch
from hexreason.graph.state import Kept
from hexreason.graph.trace import Trace
from hexreason.records.config import Config
from hexreason.records.question import Question


class Reasoners:
    def __init__(self, first: Reasoner) -> None:
        self.first, own = first, first.settings.method
        self.methods = {name: built_in(name) for name in BUILT_IN} | {own.name: own}
        self._made = lru_cache(maxsize=16)(self._make)

    @property
    def usual_translator(self) -> str:
        """For English that comes with no formulas."""
        settings = self.first.settings
        return "model" if settings.chat and settings.config.translator != "english" else "english"

    def can_run(self, method: Method) -> bool:
        settings = self.first.settings
        usual = method.proving or (settings.chat is not None and settings.rulebook is None)
        return usual or method is settings.method

    def chosen(self, config: Config, question: Question) -> Reasoner:
        """Where `given` finds no formulas to go with the question, another translator reads it."""
        if config.method not in self.methods:
            known = ", ".join(self.methods)
            raise InputError(f"there is no method {config.method[:60]!r}; choose from {known}")
        if config.translator == "given" and not question.translations:
            config = self._fitted(config, translator=self.usual_translator)
        return self._made(config)

    def nearest(self, config: Config) -> Config:
        """A saved answer's settings, but for a method or a model that is not to be had here."""
        method = self.methods.get(config.method)
        name = (
            config.method if method and self.can_run(method) else self.first.pipeline.config.method
        )
        translator = (
            "english"
            if config.translator == "model" and not self.first.settings.chat
            else config.translator
        )
        return self._fitted(config, method=name, translator=translator)

    def reader(self, config: Config, question: Question) -> Reasoner:
        """One whose Translator calls no model."""
        given = config.translator == "given" and bool(question.translations)
        return self._made(Config.of(translator="given" if given else "english"))

    def reopened(self, trace: Trace) -> Branch:
        """A saved answer. With no model, its formulas can still be corrected and proved from."""
        config, question = self.nearest(trace.config), trace.question
        if (trace.config.translator, config.translator) == ("model", "english"):
            config = self._fitted(config, translator="given")
            question = question.model_copy(update={"translations": ()})
        return Branch.saved(self._made(config).pipeline, question, trace)

    def amended(self, branch: Branch, question: Question) -> Branch:
        """Where those formulas cannot be kept, the reader starts afresh."""
        amended, config = branch.amended(question), branch.pipeline.config
        kept = any(isinstance(work.next, Kept) for work in amended.checkpoints)
        borrowed = config.translator == "given" != self.first.pipeline.config.translator
        if kept or question.translations or not borrowed:
            return amended
        return Branch(self.chosen(config, question).pipeline, question)

    def departures(self, trace: Trace) -> str:
        """What is different here from when the trace was made, as a sentence, or else ""."""
        was, now = trace.config, self.nearest(trace.config)
        changes = [
            f"{name} {getattr(now, name)} instead of {getattr(was, name)[:60]}"
            for name in ("method", "translator")
            if getattr(now, name) != getattr(was, name)
        ]
        read = trace.translation and trace.translation.source != "given" and trace.translation
        if read and len(read.premises) > len(trace.question.premises) and not self.first.rulebook:
            changes.append("no rulebook")
        return f"Asking it again here uses {', and '.join(changes)}." if changes else ""

    def _fitted(self, config: Config, **changes: str) -> Config:
        """With these changes, and without the settings that they leave with no meaning."""
        config = config.model_copy(update=changes)
        parts = self.methods[config.method].parts(config.translator)
        without = tuple(part for part in config.without if part in parts)
        confirm = config.confirm and config.translator != "english"
        return config.model_copy(update={"without": without, "confirm": confirm})

    def _make(self, config: Config) -> Reasoner:
        if config == self.first.pipeline.config:
            return self.first
        changes = config.model_dump() | {"method": self.methods[config.method]}
        return Reasoner(self.first.settings.changed(**changes))


def one_answer(trace: Trace, option: str = "") -> Trace:
    """Of a multiple-choice question, one option's: by default the choice, or else the first."""
    if not isinstance(trace, ChoiceTrace):
        return trace
    letter = option or trace.choice or min(trace.options, default="")
    if letter not in trace.options:
        raise InputError(f"this question has no option {letter}")
    own = trace.options[letter]
    # The options' calls are stored once, with the steps of the whole.
    calls = chain((s.calls for s in trace.steps if s.note.startswith(f"{letter}: ")), repeat(()))
    steps = tuple(step.model_copy(update={"calls": next(calls)}) for step in own.steps)
    marks = (note for note in trace.notes if note.startswith(SIMULATION))
    return own.model_copy(update={"steps": steps, "notes": (*marks, *own.notes)})
