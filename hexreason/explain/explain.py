"""Explaining an answer from its trace. Nothing is worked out until someone asks."""

from collections.abc import Mapping

from hexreason.english.paraphrase import Paraphraser
from hexreason.errors import InputError
from hexreason.explain.advice import Advice
from hexreason.explain.derivation import derive
from hexreason.explain.explanation import Explanation
from hexreason.explain.problem import Deadline, Problem
from hexreason.explain.settlers import settlers
from hexreason.explain.wording import numbered, paraphraser
from hexreason.explain.worlds import scenario
from hexreason.graph.trace import Trace
from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.logic.forced import sought
from hexreason.logic.formula import FALSE, Formula, negate
from hexreason.logic.links import identifies, nearest_first
from hexreason.logic.prover import decide, entails
from hexreason.logic.quantities import nonzero_divisors
from hexreason.logic.verdict import Logic, Status, Verdict
from hexreason.records.translation import Translation

_NOTHING_TO_SHOW = {
    Status.JUDGED: "Not proved: this is a model's verdict.",
    Status.UNDECIDED: "It was neither proved nor shown to be open.",
    Status.ERROR: "The question could not be run.",
}
_UNREAD = "The statement could not be read."


def explain(trace: Trace, seconds: float | None = None) -> Explanation:
    """Why the answer is what it is, within `seconds`: by default, the trace's own time limit."""
    translation = trace.translation
    if trace.after_override:
        summary = "Not proved: this was reached from verdicts that were overridden by hand."
        return Explanation(kind="none", summary=summary)
    if trace.status is Status.UNDECIDED and not trace.by_prover:
        return Explanation(kind="none", summary="The model's verdicts did not settle it.")
    deadline = Deadline(trace.config.timeout if seconds is None else seconds)
    if translation and (problem := problem_of(trace)):
        words = paraphraser(translation)
        return _proof(problem, trace.verdict, words, deadline, len(trace.guesses))
    if trace.status in _NOTHING_TO_SHOW:
        return Explanation(kind="none", summary=_NOTHING_TO_SHOW[trace.status])
    if translation is None or translation.statement.formula is None:
        return Explanation(kind="none", summary=_UNREAD)
    return _unknown(trace, translation, translation.statement.formula, deadline)


def problem_of(trace: Trace) -> Problem | None:
    """What a derived answer or a conflict claims, and the premises and assumptions that it uses."""
    translation = trace.translation
    guessed = trace.guesses and trace.verdict in (Verdict.TRUE, Verdict.FALSE)
    if translation is None or not (guessed or trace.status in (Status.PROVED, Status.INCONSISTENT)):
        return None
    goal = FALSE if trace.status is Status.INCONSISTENT else translation.statement.formula
    read = _read(translation)
    if goal is None or not set(trace.used_places) <= set(read):
        raise InputError("this trace is damaged: its proof uses a sentence that has no formula")
    return Problem(
        {place: read[place] for place in trace.used_places},
        _assumed(trace),
        negate(goal) if trace.verdict is Verdict.FALSE else goal,
        trace.config.logic,
    )


def explain_position(trace: Trace, position: Position, seconds: float | None = None) -> Explanation:
    """What the prover makes of one position of the trace's hexagon.

    A step that needs a subject class which is not empty, where the answer itself does not, cites
    it as one more assumption after the trace's own.
    """
    translation = trace.translation
    if position is trace.anchor or trace.status in (Status.INCONSISTENT, Status.ERROR):
        return explain(trace, seconds)
    if translation is None or translation.statement.formula is None:
        return Explanation(kind="none", summary=_UNREAD)
    deadline = Deadline(trace.config.timeout if seconds is None else seconds)
    hexagon, words = hexagon_of(translation.statement.formula), paraphraser(translation)
    formula, read, assumed = hexagon.formula(position), _read(translation), _assumed(trace)
    extra, inhabited = len(trace.assumptions), hexagon.triple.inhabited
    if trace.imported and inhabited not in assumed.values():
        assumed[extra] = inhabited
    logic = trace.config.logic
    decision = decide(
        [*read.values(), *assumed.values()], formula, logic=logic, timeout=deadline.remaining / 2
    )
    if decision.status is Status.OPEN:
        return _unknown(trace, translation, formula, deadline, position)
    if decision.status is not Status.PROVED:
        return Explanation(kind="none", summary=_NOTHING_TO_SHOW[Status.UNDECIDED])
    used = set(decision.support.premises)
    problem = Problem(
        _among(read, used, 0),
        _among(assumed, used, len(read)),
        formula if decision.verdict is Verdict.TRUE else negate(formula),
        logic,
    )
    guesses = sum(g.formula in (None, *problem.assumptions.values()) for g in trace.guesses)
    explanation = _proof(problem, decision.verdict, words, deadline, guesses, "This position")
    if extra in problem.assumptions:
        note = f"Assumption {extra + 1} is existential import: {words.clause(inhabited)}."
        return explanation.model_copy(update={"notes": (*explanation.notes, note)})
    return explanation


def _among(formulas: Mapping[int, Formula], used: set[int], start: int) -> dict[int, Formula]:
    return dict(item for index, item in enumerate(formulas.items(), start) if index in used)


def _read(translation: Translation) -> dict[int, Formula]:
    return {i: s.formula for i, s in enumerate(translation.premises) if s.formula is not None}


def _assumed(trace: Trace) -> dict[int, Formula]:
    return {i: a.formula for i, a in enumerate(trace.assumptions) if a.formula is not None}


def _proof(
    problem: Problem,
    verdict: Verdict | None,
    words: Paraphraser,
    deadline: Deadline,
    guesses: int,
    subject: str = "The statement",
) -> Explanation:
    steps = derive(problem, words, deadline)
    notes = () if steps else ("The prover did not confirm a derivation in the time allowed.",)
    places = sorted(problem.premises)
    sources = numbered("premise", [place + 1 for place in places]) if places else "logic alone"
    if len(places) > 3 and places[-1] - places[0] == len(places) - 1:
        sources = f"premises {places[0] + 1} to {places[-1] + 1}"
    elif len(places) > 12:
        sources = f"{len(places)} premises"
    if problem.goal == FALSE and not (verdict and verdict.decisive):
        fault = {1: "cannot be true", 2: "cannot both be true"}.get(
            len(places), "cannot all be true"
        )
        summary = f"{sources.capitalize()} {fault}, so nothing is concluded."
        return Explanation(
            kind="conflict", summary=summary, derivation=steps, conflict=tuple(places), notes=notes
        )
    if (count := len(problem.assumptions)) and not (guesses and places):
        assumed = "an assumption" if count == 1 else f"{count} assumptions"
        sources = f"{sources}, with {assumed}" if places else assumed
    subject += "" if verdict is Verdict.TRUE else "'s negation"
    summary = f"{subject} follows from {sources}."
    if guesses:
        condition = "the guess holds" if guesses == 1 else f"the {guesses} guesses hold"
        summary = f"Not proved: {subject.lower()} follows from {sources}, if {condition}."
    return Explanation(kind="proof", summary=summary, derivation=steps, notes=notes)


def _unknown(
    trace: Trace,
    translation: Translation,
    statement: Formula,
    deadline: Deadline,
    position: Position | None = None,
) -> Explanation:
    whose = "The sentences that were read" if translation.unread else "The premises"
    if sought(translation.statement.formula):
        return Explanation(kind="unknown", summary=f"{whose} force no one value.")
    words, logic = paraphraser(translation), trace.config.logic
    premises = [*_read(translation).values(), *_assumed(trace).values()]
    if trace.imported and translation.statement.formula is not None:
        premises.append(hexagon_of(translation.statement.formula).triple.inhabited)
    relevant = premises
    if not any(map(identifies, (*premises, statement))):
        relevant = [premises[place] for place in nearest_first(premises, [statement])]
    found = (
        scenario(relevant, statement, holds, words, deadline.share(share))
        for holds, share in ((True, 0.25), (False, 0.33))
    )
    worlds = tuple(world for world in found if world)
    summary, notes = f"{whose} leave it open: it can be true, and it can be false.", []
    if len(worlds) < 2 or (logic == "forward" and not _classically_consistent(premises, deadline)):
        summary, worlds = "No proof was found either way.", ()
        notes.append(_why_no_worlds(premises, statement, logic, deadline.share(0.3)))
    advice = Advice(trace, translation, position, deadline)
    facts, settling = settlers(relevant, statement, logic, advice.settler, deadline)
    return Explanation(
        kind="unknown",
        summary=summary,
        worlds=worlds,
        settlers=tuple(facts),
        settling=settling,
        notes=tuple(notes),
    )


def _classically_consistent(premises: list[Formula], deadline: Deadline) -> bool:
    return entails(premises, FALSE, timeout=deadline.remaining / 3) is False


def _why_no_worlds(
    premises: list[Formula], statement: Formula, logic: Logic, deadline: Deadline
) -> str:
    if logic == "forward":
        decision = decide(premises, statement, timeout=deadline.remaining)
        if decision.status is Status.PROVED:
            return (
                "Forward logic fires rules only from condition to consequence. "
                f"Classical logic would answer {decision.verdict}."
            )
        if decision.status is Status.INCONSISTENT:
            return "Classical logic would find that these premises contradict each other."
    if any(map(nonzero_divisors, (*premises, statement))):
        return "No world each way was found without dividing by zero, which proves nothing."
    return "No world each way could be listed: time ran out, or a number is irrational."
