"""The answers that a model's verdicts can end in when Z3 has no say."""

from collections.abc import Sequence

from hexreason.agents.case import Case, Opinion, Outcome, Referral
from hexreason.hexagon.positions import ALL, NONE, Position
from hexreason.hexagon.relations import contradictory
from hexreason.hexagon.states import spell, vector
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.config import Config
from hexreason.records.finding import Verdicts


def stated(verdicts: Verdicts, anchor: Position) -> Verdict | None:
    """The verdict on the statement: the anchor's, or else the opposite of its contradictory's."""
    other = verdicts.get(contradictory(anchor))
    return verdicts.get(anchor) or (other.opposite if other else None)


def judged(case: Case, verdicts: Verdicts, config: Config, *notes: str) -> Outcome:
    anchor, collapsed = case.stance()
    verdict = stated(verdicts, anchor)
    assert verdict is not None
    if missing := ", ".join(position for position, v in verdicts.items() if v is None):
        notes = (*notes, f"There is no usable verdict on {missing}.")
    if collapsed and _formal(case):
        truths = (verdict is Verdict.TRUE,) if verdict.decisive else (True, False)
        verdicts = dict(vector([kind for kind in (ALL, NONE) if kind.holds(anchor) in truths]))
    return Outcome(
        verdict=verdict,
        status=Status.JUDGED,
        used=_cited(case, anchor, verdict),
        verdicts={**verdicts, anchor: verdict},
        imported=config.existential_import and not collapsed,
        notes=notes,
    )


def unreflected(case: Case, node: Referral, config: Config) -> Outcome:
    name = node.replace("_", " ").capitalize()
    note = f"{name} is off, so the verdict on the statement stands unchecked."
    return judged(case, case.verdicts, config, note)


def undecided(verdicts: Verdicts, reason: str) -> Outcome:
    note = f"Reflection left the verdicts ({spell(verdicts)}) tied, and {reason}."
    return Outcome(
        verdict=Verdict.UNKNOWN, status=Status.UNDECIDED, verdicts=verdicts, notes=(note,)
    )


def unanswered(case: Case) -> Outcome:
    """No verdict on the statement came back, or there was no statement to put to the model."""
    causes = [reason.text for o in case.opinions if o.verdict is None for reason in o.reasons]
    if not causes:
        return Outcome(verdict=Verdict.UNKNOWN, status=Status.INCOMPLETE)
    return Outcome(verdict=None, status=Status.ERROR, notes=(causes[0],))


def with_opinions(case: Case, opinions: Sequence[Opinion]) -> Case:
    return case.model_copy(update={"opinions": (*case.opinions, *opinions)})


def _formal(case: Case) -> bool:
    """Whether the statement's form is known, rather than taken for granted."""
    return bool(case.structure or (case.translation and case.translation.statement.formula))


def _cited(case: Case, anchor: Position, verdict: Verdict) -> tuple[int, ...]:
    """The premises of the latest argument that reached this decisive verdict."""
    for side in ((anchor, verdict), (contradictory(anchor), verdict.opposite)):
        for opinion in reversed(case.opinions):
            cites = {place for reason in opinion.reasons for place in reason.cites}
            if verdict.decisive and cites and (opinion.position, opinion.verdict) == side:
                return tuple(sorted(cites))
    return ()
