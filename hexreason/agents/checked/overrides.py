"""Verdicts that are not the prover's, as when a user changes one to watch reflection work."""

from hexreason.agents.case import DEEP, QUICK, TIEBREAK, Case, Progress
from hexreason.agents.triage import triage
from hexreason.hexagon.relations import broken
from hexreason.hexagon.states import nearest, spell
from hexreason.records.config import Config


def is_overridden(case: Case) -> bool:
    return not case.findings or case.verdicts != case.findings[-1].verdicts


def refer(case: Case, config: Config) -> Progress:
    note = f"{spell(case.verdicts)} is not what the prover gave"
    referral = triage(case.verdicts, case.stance()[0])
    if referral == QUICK and config.uses("quick-reflection"):
        return Progress(note=note, next=QUICK)
    deep = config.uses("deep-reflection")
    return Progress(note=note, next=DEEP if deep else TIEBREAK)


def look_quickly() -> Progress:
    note = "a verdict and its contradictory do not match, and only the prover can confirm one"
    return Progress(note=note, next=TIEBREAK)


def look_deeply(case: Case) -> Progress:
    edges = ", ".join(f"{edge.first}–{edge.second}" for edge in broken(case.verdicts))
    closest = " or ".join(map(spell, nearest(case.verdicts)))
    found = f"{edges} broken, and nearest to {closest}" if edges else "no relation is broken"
    return Progress(note=f"{found}; only the prover can settle it", next=TIEBREAK)
