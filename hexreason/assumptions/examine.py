"""Putting one translation before the prover."""

import time
from collections.abc import Sequence

from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.hexagon.proof import Survey, survey
from hexreason.logic.printer import show
from hexreason.logic.prover import Decision
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.assumption import IMPORT, Assumption
from hexreason.records.config import Config
from hexreason.records.finding import Finding
from hexreason.records.translation import Translation


def examine(
    translation: Translation,
    config: Config,
    assumptions: Sequence[Assumption] = (),
    seconds: float | None = None,
) -> Finding:
    """Prove what can be proved from the sentences that were read, plus any assumptions.

    `seconds` replaces the configured time limit, for a question that has used some of it.
    """
    started = time.monotonic()
    if translation.statement.formula is None:
        return Finding.unknown(translation, Status.INCOMPLETE)
    read = {i: s.formula for i, s in enumerate(translation.premises) if s.formula is not None}
    added = [(a, a.formula) for a in assumptions if a.formula is not None]
    hexagon = hexagon_of(translation.statement.formula)
    result = survey(
        [*read.values(), *(formula for _, formula in added)],
        hexagon,
        logic=config.logic,
        existential_import=config.existential_import,
        timeout=config.timeout if seconds is None else seconds,
    )
    decision, places = result.decision, list(read)
    if not decision.consistent and any(i >= len(read) for i in decision.support.premises):
        # Assumptions that contradict the premises would prove anything.
        decision = Decision(Verdict.UNKNOWN, Status.UNDECIDED)
        result = Survey(decision, dict.fromkeys(Position, Verdict.UNKNOWN))
    support = decision.support.premises
    used = tuple(places[i] for i in support if i < len(places))
    needed = []
    if decision.verdict.decisive:
        relied_on = [*(translation.premises[place] for place in used), translation.statement]
        needed += [guess for sentence in relied_on for guess in sentence.assumptions]
    needed += [added[i - len(places)][0] for i in support if i >= len(places)]
    if result.needs_import:
        inhabited = hexagon.triple.inhabited
        text = f"the statement's subject class is not empty: {show(inhabited)}"
        needed.append(Assumption(kind=IMPORT, text=text, formula=inhabited))

    status, notes = decision.status, []
    if status is Status.PROVED and not all(assumption.grade.proves for assumption in needed):
        status = Status.JUDGED
    if status is Status.UNDECIDED:
        notes.append(
            f"The prover found neither a proof nor a world each way in {config.timeout:g} s."
        )
    if not decision.consistent:
        notes.append("The premises could not be shown to be consistent in the time allowed.")
    if not decision.support.minimal:
        notes.append("Time ran out before every premise listed was shown to be needed.")
    if status in (Status.OPEN, Status.UNDECIDED) and len(read) < len(translation.premises):
        status = Status.INCOMPLETE
    return Finding(
        translation=translation,
        verdict=decision.verdict,
        status=status,
        verdicts=dict(result.verdicts),
        used=used,
        assumptions=tuple(dict.fromkeys(needed)),
        imported=result.imported and not hexagon.collapsed,
        notes=tuple(notes),
        seconds=time.monotonic() - started,
    )
