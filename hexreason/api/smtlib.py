"""An answer as an SMT-LIB script."""

from hexreason.errors import InputError
from hexreason.explain.explain import problem_of
from hexreason.graph.trace import Trace
from hexreason.hexagon.anchor import hexagon_of
from hexreason.logic.export import Captioned, script
from hexreason.logic.formula import negate
from hexreason.logic.verdict import Status, Verdict

_EXPECTED = {
    Status.PROVED: "The answer unsat confirms the proof.",
    Status.JUDGED: "The answer unsat confirms the derivation. The guesses themselves are unproved.",
    Status.INCONSISTENT: "The answer unsat confirms that these premises contradict each other.",
    Status.OPEN: "The answer sat, twice, confirms that there is a world each way. (For cvc5, give"
    " --incremental --finite-model-find.)",
}
_NO_CLAIM = (
    "Nothing was proved, so nothing is claimed. The first check is unsat if the statement follows"
    " from the sentences that were read, and the second if its negation does."
)


def smtlib_of(trace: Trace) -> str:
    """A derivation or a conflict gives one check, from the premises used. Others give two."""
    translation = trace.translation
    if translation is None or (statement := translation.statement.formula) is None:
        raise InputError("there is nothing to export as SMT-LIB: the statement has no formula")
    settled = problem_of(trace) is not None
    premises = [
        Captioned(f"Premise {place + 1}: {translation.premises[place].text}", formula)
        for place in (trace.used_places if settled else range(len(translation.premises)))
        if (formula := translation.premises[place].formula) is not None
    ]
    assumed = {
        a.formula: f"{'Guessed' if a in trace.guesses else 'Assumed'}: {a.text}"
        for a in trace.assumptions
        if a.formula is not None
    }
    if trace.imported and not settled:
        inhabited = hexagon_of(statement).triple.inhabited
        assumed.setdefault(inhabited, "Assumed: the statement's subject class is not empty")
    premises += [Captioned(caption, formula) for formula, caption in assumed.items()]

    text = translation.statement.text
    affirmed = Captioned(f"The statement: {text}", statement)
    denied = Captioned(f"The negation of the statement: {text}", negate(statement))
    goals = [affirmed, denied]
    if trace.status is Status.INCONSISTENT:
        goals = []
    elif settled:
        goals = [affirmed if trace.verdict is Verdict.TRUE else denied]
    follows = settled if settled or trace.status is Status.OPEN else None
    expected = _NO_CLAIM if follows is None else _EXPECTED[trace.status]
    heading = f"hexreason answered {trace.headline}. {expected}"
    return script(heading, premises, goals, follows, trace.config.logic)
