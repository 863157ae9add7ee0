"""A critic between the Solver and direct resolution.

hexreason ablate questions.jsonl --method examples/critic/critic.py:CRITIC --model NAME --out runs
"""

from pathlib import Path

from pydantic import BaseModel

from hexreason import Verdict
from hexreason.api.agents import PAPER, Case, Node, Opinion, Progress, Reason, Setup


class Review(BaseModel):
    objection: str
    verdict: Verdict


def criticise(case: Case, setup: Setup) -> Progress:
    """Check the argument for the statement itself. Reflection then meets any changed verdict."""
    anchor, _ = case.stance()
    steps = [r.text for o in case.opinions if o.position is anchor for r in o.reasons]
    premises = [f"{n}. {text}" for n, text in enumerate(case.question.premises, 1)]
    claim = f"Claim: {case.question.statement}"
    verdict = f"Its verdict: {case.verdicts.get(anchor)}"
    task = "\n".join(["Premises:", *premises, claim, "The argument:", *steps, verdict])
    review = setup.model.ask("critic", setup.model.prompt("critic"), task, Review)
    opinion = Opinion(
        position=anchor,
        verdict=review.verdict,
        reasons=(Reason(text=review.objection),),
        by="critic",
    )
    return Progress(
        note=f"the critic says {review.verdict}",
        verdicts=case.verdicts | {anchor: review.verdict},
        opinions=(opinion,),
    )


NODE = Node(
    "critic", criticise, before="direct_resolution", prompt=Path(__file__).with_suffix(".md")
)
CRITIC = PAPER.with_node(NODE, name="paper-with-critic")
