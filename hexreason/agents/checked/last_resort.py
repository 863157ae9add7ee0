"""A model's own judgement, where no translation gives a derivation."""

from collections.abc import Iterable, Iterator

from hexreason.agents.case import Case, Opinion, Outcome, Progress
from hexreason.agents.checked.weighing import standing
from hexreason.agents.method import Setup
from hexreason.agents.paper.judge import Judge, recorded_opinions
from hexreason.agents.translators.abilities import all_typed
from hexreason.hexagon.positions import ALL, NONE, kinds
from hexreason.hexagon.states import vector
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.finding import Finding

OPEN_OUTWEIGHS_JUDGEMENT = 5
"""When this many translations each leave the statement open, no model is asked to judge it."""


def last_resort(case: Case, finding: Finding, setup: Setup, unproved: Progress) -> Progress:
    """The judgements' verdict, if it is decisive and none of them dissents, or else `unproved`."""
    config, question = setup.config, case.question
    if config.strict or config.translator == "english" or not setup.uses("last-resort"):
        return unproved
    still_open = sum(other.status is Status.OPEN for other in standing(case))
    # A judge of the English would overrule what the user has corrected or refused.
    overruled = question.corrections or question.refused
    if still_open >= OPEN_OUTWEIGHS_JUDGEMENT or overruled or all_typed(question):
        return unproved
    expected = finding.translation.expected
    opinions = tuple(_judgements(case, setup, 1 if expected else config.samples))
    given = [opinion for opinion in opinions if opinion.verdict]
    verdicts = {opinion.verdict for opinion in given}
    verdict = verdicts.pop() if len(verdicts) == 1 else None
    if not verdict or not verdict.decisive or expected is verdict.opposite:
        return unproved.model_copy(update={"opinions": opinions})
    anchor, collapsed = case.stance(finding.translation)
    worlds = (ALL, NONE) if collapsed else kinds(existential_import=True)
    paired = len(finding.translation.premises) == len(question.premises)
    cited = {place for reason in given[0].reasons for place in reason.cites if paired}
    count = "a model's judgement" if len(given) == 1 else f"{len(given)} judgements by a model"
    outcome = Outcome(
        verdict=verdict,
        status=Status.JUDGED,
        translation=finding.translation,
        used=tuple(sorted(cited)),
        verdicts=dict(vector([k for k in worlds if k.holds(anchor) == (verdict is Verdict.TRUE)])),
        agreeing=0,
        notes=(f"Not proved: no translation gave a proof, so this is {count}.",),
    )
    return Progress(note="no proof, so the model judges", opinions=opinions, next=outcome)


def _judgements(case: Case, setup: Setup, most: int) -> Iterator[Opinion]:
    """Live or recorded. None is drawn once they cannot be unanimous."""
    question, anchor, verdicts = case.question, case.stance()[0], set()
    drawn: Iterable[Opinion] = recorded_opinions(question, anchor, most)
    if live := setup.config.translator == "model":
        drawn = (Judge(setup).judge(question, sample, anchor) for sample in range(most))
    for opinion in drawn:
        yield opinion
        verdicts.add(opinion.verdict)
        if Verdict.UNKNOWN in verdicts or (live and None in verdicts) or len(verdicts - {None}) > 1:
            return
