"""Multiple choice under any method: each option is asked as a statement of its own."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from hexreason.agents.translators.together import together
from hexreason.graph.trace import Step, Trace
from hexreason.llm.gather import gather
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.question import Question

if TYPE_CHECKING:
    from hexreason.graph.pipeline import Pipeline

NO_CHOICE = "no choice"
_FINDINGS = (Status.PROVED, Status.OPEN, Status.JUDGED)
"""With any other status, Unknown is a default and establishes nothing."""
_GRAVEST_FIRST = (Status.ERROR, Status.INCONSISTENT, Status.INCOMPLETE, Status.UNDECIDED)


class Choices(NamedTuple):
    options: dict[str, str]
    """Each option's statement, by its letter."""
    wanted: frozenset[Verdict]
    """The verdicts that make an option the answer: for "could be true", True and Unknown."""


class ChoiceTrace(Trace):
    """The chosen option's trace, or with no choice an Unknown. It has every option's steps."""

    choice: str | None
    instruction: str
    established: tuple[str, ...] = ()
    options: dict[str, Trace]
    """Their model calls are left out, so that each call is stored once."""

    @property
    def summary(self) -> str:
        """The choice in one line: "B (proved)", "B, if … (judged)", or why there is none."""
        if self.choice:
            return self.choice + self.headline.removeprefix(str(self.verdict))
        return f"No choice: {_why_not(self.established)}"

    def opened(self) -> "ChoiceTrace":
        """For display. With no choice, it has the answer of the option that best shows why."""
        if self.choice:
            return self
        telling = (key for key, option in self.options.items() if option.status is self.status)
        option = self.options[next(chain(self.established, telling, self.options))]
        return self.model_copy(update=dict(option) | {"steps": self.steps})


def load_trace(stored: Mapping[str, Any]) -> Trace:
    """A row's trace, as it is to be shown."""
    return ChoiceTrace.load(stored).opened() if "options" in stored else Trace.load(stored)


def answer_line(trace: Trace) -> str:
    return trace.summary if isinstance(trace, ChoiceTrace) else trace.headline


def choose(pipeline: "Pipeline", question: Question, choices: Choices) -> ChoiceTrace:
    """`question.statement` is the instruction, which no agent sees."""
    statements = list(choices.options.values())
    asked = (question.model_copy(update={"statement": statement}) for statement in statements)
    with together(statements):
        # One that waits for a batch does not hold back the calls of the others.
        answers = gather([partial(pipeline.run, option) for option in asked], threads=1)
    traces = dict(zip(choices.options, answers, strict=True))
    established = _established(traces, choices.wanted)
    choice = established[0] if len(established) == 1 else None
    if choice is None:
        shown = _without_choice(question, traces, established)
    elif Verdict.UNKNOWN in choices.wanted:
        shown = _by_elimination(choice, traces)
    else:
        shown = traces[choice]
    steps = [
        _marked(step, letter, keep_verdicts=letter == choice)
        for letter, trace in traces.items()
        for step in trace.steps
    ]
    return ChoiceTrace(
        **dict(shown) | {"steps": tuple(steps)},
        choice=choice,
        instruction=question.statement,
        established=tuple(established),
        options={letter: _without_calls(trace) for letter, trace in traces.items()},
    )


def _established(traces: Mapping[str, Trace], wanted: frozenset[Verdict]) -> list[str]:
    """An option that must be true by a proof outranks one that is only judged to be."""
    if any(trace.status is Status.ERROR for trace in traces.values()):
        return []
    found = [key for key, t in traces.items() if t.verdict in wanted and t.status in _FINDINGS]
    proved = [letter for letter in found if traces[letter].status is Status.PROVED]
    return proved if proved and Verdict.UNKNOWN not in wanted else found


def _by_elimination(choice: str, traces: Mapping[str, Trace]) -> Trace:
    """Where a rival is ruled out by a guess or a judgement alone, the choice rests on that too."""
    chosen = traces[choice]
    doubtful = {key: t for key, t in traces.items() if key != choice and t.status is Status.JUDGED}
    if not doubtful:
        return chosen
    notes = chosen.notes
    if chosen.status is not Status.JUDGED:
        notes += (f"Nothing proved rules out {' or '.join(doubtful)}.",)
    guesses = (guess for trace in doubtful.values() for guess in trace.guesses)
    assumptions = tuple(dict.fromkeys((*chosen.assumptions, *guesses)))
    changes = {"status": Status.JUDGED, "assumptions": assumptions, "notes": notes}
    return chosen.model_copy(update=changes)


def _without_choice(
    question: Question, traces: Mapping[str, Trace], established: list[str]
) -> Trace:
    for status in _GRAVEST_FIRST:
        if grave := next((trace for trace in traces.values() if trace.status is status), None):
            break
    else:
        status = Status.OPEN if all(t.by_prover for t in traces.values()) else Status.JUDGED
    if grave and status is Status.ERROR:
        return Trace.failed(question, grave.config, "; ".join(grave.notes))
    status = Status.UNDECIDED if established else status
    last = [*traces.values()][-1]
    bare = Trace.failed(question, last.config, f"No choice: {_why_not(established)}.")
    unread = tuple(dict.fromkeys(text for trace in traces.values() for text in trace.unread))
    changes = {"verdict": Verdict.UNKNOWN, "status": status, "decided_by": last.decided_by}
    return bare.model_copy(update=changes | {"unread": unread})


def _why_not(established: Sequence[str]) -> str:
    return f"{' and '.join(established)} each fit" if established else "no option is established"


def _marked(step: Step, letter: str, *, keep_verdicts: bool) -> Step:
    verdicts = step.verdicts if keep_verdicts else None
    return step.model_copy(update={"note": f"{letter}: {step.note}", "verdicts": verdicts})


def _without_calls(trace: Trace) -> Trace:
    steps = tuple(step.model_copy(update={"calls": ()}) for step in trace.steps)
    return trace.model_copy(update={"steps": steps})
