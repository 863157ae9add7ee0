"""Verdicts that are not proofs: a derivation from a hunch, or a model's own judgement."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexreason.agents.case import Case, Opinion, Outcome, Progress, Reason
from hexreason.hexagon.positions import ALL, NONE, kinds
from hexreason.hexagon.states import vector
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.config import Config
from hexreason.records.finding import Finding

if TYPE_CHECKING:
    from hexreason.agents.paper.judge import Judge


def from_hunch(case: Case, finding: Finding, agreeing: int) -> Progress:
    guesses = "; ".join(assumption.text for assumption in finding.assumptions)
    opinion = Opinion(
        position=case.stance(finding.translation)[0],
        verdict=finding.verdict,
        reasons=(Reason(text=f"It follows on a guess: {guesses}.", cites=finding.used),),
        by="reflector",
    )
    note = "Not proved: it rests on a guess that the premises do not state."
    outcome = Outcome.of(finding, note, agreeing=agreeing)
    return Progress(
        note=f"no proof, but it follows on a guess: {guesses}",
        opinions=(opinion,),
        next=outcome.model_copy(update={"status": Status.JUDGED}),
    )


def from_lone_proof(case: Case, proof: Finding, config: Config) -> Progress | None:
    """A proof that no other translation repeats counts as a judgement, if most judgements agree."""
    opinions = tuple(judgements(case, config, None))
    verdicts = [opinion.verdict for opinion in opinions if opinion.verdict]
    if 2 * verdicts.count(proof.verdict) < len(verdicts):
        return None
    note = "Not called proved: only one translation gives a proof, though most judgements agree."
    outcome = Outcome.of(proof, note, agreeing=1).model_copy(update={"status": Status.JUDGED})
    return Progress(note="a lone proof, which the judgements back", opinions=opinions, next=outcome)


def from_judgement(case: Case, finding: Finding, opinions: tuple[Opinion, ...]) -> Outcome | None:
    """The judgements' verdict, if it is decisive and none of them dissents."""
    given = [opinion for opinion in opinions if opinion.verdict]
    verdict = given[0].verdict if given else None
    if not verdict or not verdict.decisive or any(o.verdict is not verdict for o in given):
        return None
    anchor, collapsed = case.stance(finding.translation)
    worlds = (ALL, NONE) if collapsed else kinds(existential_import=True)
    paired = len(finding.translation.premises) == len(case.question.premises)
    cited = {place for reason in given[0].reasons for place in reason.cites if paired}
    count = "a model's judgement" if len(given) == 1 else f"{len(given)} judgements by a model"
    return Outcome(
        verdict=verdict,
        status=Status.JUDGED,
        translation=finding.translation,
        used=tuple(sorted(cited)),
        verdicts=dict(vector([k for k in worlds if k.holds(anchor) == (verdict is Verdict.TRUE)])),
        agreeing=0,
        notes=(f"Not proved: no translation gave a proof, so this is {count}.",),
    )


def judgements(case: Case, config: Config, judge: "Judge | None") -> Iterator[Opinion]:
    """Up to `samples` of them, recorded or live. None is drawn once they cannot be unanimous."""
    anchor = case.stance()[0]
    if judge is None:
        for verdict in case.question.judgements[: config.samples]:
            yield Opinion(position=anchor, verdict=verdict, by="solver.recorded")
        return
    verdicts = set()
    for sample in range(config.samples):
        opinion = judge.judge(case.question, sample, anchor)
        yield opinion
        verdicts.add(opinion.verdict)
        if verdicts not in ({Verdict.TRUE}, {Verdict.FALSE}):
            return
