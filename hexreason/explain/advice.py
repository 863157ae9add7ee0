"""Wording a settling fact so that adding those very words settles the question."""

from collections.abc import Sequence
from functools import cached_property

from hexreason.agents.case import Case, Request
from hexreason.agents.translators.abilities import is_typed
from hexreason.agents.translators.english import EnglishTranslator, sentence_of
from hexreason.agents.translators.typed import typed_sentence
from hexreason.assumptions.examine import examine
from hexreason.english.paraphrase import as_sentence
from hexreason.english.reader import Rules
from hexreason.explain.explanation import Settler
from hexreason.explain.problem import Deadline
from hexreason.explain.wording import paraphraser
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import Position
from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.logic.formula import TRUE, Atom, Formula, conjoin
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.printer import show
from hexreason.logic.verdict import Verdict
from hexreason.records.translation import Translation

_MOST_RULES_READ = 2_000


class Advice:
    """English is offered only where the embedded reader reads the question, and is tried first."""

    def __init__(
        self, trace: Trace, translation: Translation, position: Position | None, deadline: Deadline
    ) -> None:
        self._trace, self._translation, self._position = trace, translation, position
        self._deadline, self._words = deadline, paraphraser(translation)
        own = len(trace.question.premises)
        self._rules = translation.premises[: max(len(translation.premises) - own, 0)]
        self._readable = translation.source == "english" and len(self._rules) <= _MOST_RULES_READ

    def settler(self, verdict: Verdict, facts: Sequence[Formula]) -> Settler | None:
        formula, clauses = conjoin(facts), [*map(self._words.clause, facts)]
        add, said = tuple(map(as_sentence, clauses)), ", and ".join(clauses)
        # People add the sentence as they see it, and programs add the list.
        wordings = dict.fromkeys([add, (as_sentence(said),)])
        if not (self._readable and all(self._settles(texts, verdict) for texts in wordings)):
            add, said = tuple(map(_typed, facts)), _typed(formula)
            if self._readable and not self._settles(add, verdict):
                return None
        text = f"{verdict} if {said.removesuffix('.')}."
        return Settler(verdict=verdict, text=text, formula=formula, add=add)

    def _settles(self, texts: Sequence[str], verdict: Verdict) -> bool:
        if any(len(text) > MAX_SENTENCE_CHARS for text in texts):
            return False
        trace = self._trace
        finding = examine(
            self._read(texts), trace.config, trace.assumptions, self._deadline.remaining
        )
        return (finding.verdicts[self._position] if self._position else finding.verdict) is verdict

    def _read(self, added: Sequence[str]) -> Translation:
        """The question with these further premises. A rulebook's own formulas stay as they are."""
        question = self._trace.question
        question = question.model_copy(update={"premises": (*question.premises, *added)})
        if not self._rules:
            translation = EnglishTranslator().translate(Case(question=question), Request())
            assert translation is not None
            return translation
        texts = (*question.premises, question.statement)
        typed = {
            text: typed_sentence(text, question.corrections.get(text, text))
            for text in texts
            if is_typed(question, text)
        }
        *premises, statement = (typed[t].formula or TRUE if t in typed else t for t in texts)
        reading = self._reader.read(premises, statement)
        lines = (*reading.premises[len(self._rules) :], reading.statement)
        *own, last = (
            typed.get(t) or sentence_of(t, line) for t, line in zip(texts, lines, strict=True)
        )
        return Translation(premises=(*self._rules, *own), statement=last, source="english")

    @cached_property
    def _reader(self) -> Rules:
        """As the rulebook's: it learns from each rule that it reads as the book has it."""
        lines = Rules([rule.text for rule in self._rules]).lines
        return Rules(
            [
                rule.text if line.formula == rule.formula else rule.formula or TRUE
                for rule, line in zip(self._rules, lines, strict=True)
            ]
        )


def _typed(formula: Formula) -> str:
    """As text that no translator takes for English, as it would the lone word `Rain`."""
    if looks_like_formula(text := show(formula)):
        return text
    return f"{text}()" if isinstance(formula, Atom) and text.isidentifier() else f"{text} ∧ ⊤"
