"""The reasoners that a session may move between. All share the model that it started with.

A method's name may load code, so one that comes from a request or a file is only looked up here.
"""

from functools import lru_cache

from hexreason.agents.method import Method
from hexreason.agents.methods import BUILT_IN, built_in
from hexreason.api.reasoner import Reasoner
from hexreason.errors import InputError
from hexreason.graph.branch import Branch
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
        return "model" if self.first.settings.chat else "english"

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
        translator = self.usual_translator if config.translator == "model" else config.translator
        return self._fitted(config, method=name, translator=translator)

    def reader(self, config: Config, question: Question) -> Reasoner:
        """One whose Translator calls no model."""
        given = config.translator == "given" and bool(question.translations)
        return self._made(Config.of(translator="given" if given else "english"))

    def reopened(self, trace: Trace) -> Branch:
        """A saved answer. With no model, its formulas can still be corrected and proved from."""
        config = self.nearest(trace.config)
        if (trace.config.translator, config.translator) == ("model", "english"):
            config = self._fitted(config, translator="given")
        return Branch.saved(self._made(config).pipeline, trace)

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
