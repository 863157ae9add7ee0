"""The prover's verdicts on all six positions of a hexagon."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexreason.hexagon.anchor import Hexagon
from hexreason.hexagon.positions import ALL, NONE, Kind, Position, kinds
from hexreason.hexagon.relations import contradictory
from hexreason.hexagon.states import Vector, vector
from hexreason.logic.formula import Formula, Not, negate
from hexreason.logic.prover import (
    DEFAULT_TIMEOUT,
    Decision,
    Prover,
    Results,
    decide,
    prover,
    settle,
)
from hexreason.logic.verdict import Logic, Status, Verdict


@dataclass(frozen=True, slots=True)
class Survey:
    decision: Decision
    """On the statement itself."""
    verdicts: Vector
    imported: bool = False
    """Whether `verdicts` take the subject class to be inhabited."""
    needs_import: bool = False
    """Whether the decision would be lost without that."""


def survey(
    premises: Sequence[Formula],
    hexagon: Hexagon,
    *,
    logic: Logic = "classical",
    existential_import: bool = True,
    timeout: float = DEFAULT_TIMEOUT,
) -> Survey:
    """Decide every position. Import is assumed only where the premises are shown to allow it."""
    if hexagon.collapsed:
        decision = decide(premises, hexagon.statement, logic=logic, timeout=timeout)
        if decision.status is Status.INCONSISTENT:
            return Survey(decision, vector(()))
        possible = [kind for kind in (ALL, NONE) if _fits(kind, hexagon.anchor, decision.verdict)]
        return Survey(decision, vector(possible), imported=True)

    triple, statement = hexagon.triple, hexagon.statement
    probes: list[Formula]
    if logic == "classical":
        probes = [Not(triple.description(kind)) for kind in kinds(existential_import=False)]
    else:
        probes = [triple.formula(position) for position in Position]
    empty = Not(triple.inhabited)
    goals = [statement, negate(statement), empty, *probes]
    with_import = [*premises, triple.inhabited]
    with prover(with_import, goals, logic=logic, timeout=timeout, prune=True) as session:
        stated: Sequence[int] = range(len(premises))
        decision = settle(session, statement, stated)
        if decision.status is Status.INCONSISTENT:
            return Survey(decision, vector(()))
        imported, needs_import = False, False
        if existential_import:
            (denied,) = session.proves_each([empty], stated, settled=lambda _: _proved(decision))
            imported = denied is False
            if denied is None and decision.status is Status.OPEN:
                decision = replace(decision, status=Status.UNDECIDED)
        among = range(len(premises) + imported)
        if imported and not _proved(decision):
            decision = settle(session, statement, among)
            needs_import = len(premises) in decision.support.premises
            used = tuple(place for place in decision.support.premises if place in stated)
            decision = replace(decision, support=replace(decision.support, premises=used))
        verdicts = dict(_verdicts(session, probes, among, logic))
    verdicts[hexagon.anchor] = decision.verdict
    verdicts[contradictory(hexagon.anchor)] = decision.verdict.opposite
    return Survey(decision, verdicts, imported, needs_import)


def _proved(decision: Decision) -> bool:
    return decision.status is Status.PROVED


def _fits(kind: Kind, position: Position, verdict: Verdict) -> bool:
    return not verdict.decisive or kind.holds(position) == (verdict is Verdict.TRUE)


def _verdicts(session: Prover, probes: list[Formula], among: Sequence[int], logic: Logic) -> Vector:
    """Classically, one check for each kind of world. `forward` must try each position."""
    results: Results = session.proves_each(probes, among, settled=lambda _: True)
    if logic == "classical":
        worlds = kinds(existential_import=False)
        return vector(
            [kind for kind, ruled_out in zip(worlds, results, strict=True) if not ruled_out]
        )
    proved = {position for position, result in zip(Position, results, strict=True) if result}
    refuted = {contradictory(position): Verdict.FALSE for position in proved}
    return dict.fromkeys(Position, Verdict.UNKNOWN) | refuted | dict.fromkeys(proved, Verdict.TRUE)
