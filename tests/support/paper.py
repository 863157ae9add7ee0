"""Questions, and a model that is right except where told, for tests of the paper's method."""

import re

from hexreason import Reasoner
from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.llm.scripted import scripted_chat
from hexreason.logic.parser import parse
from hexreason.logic.printer import show
from hexreason.records.config import Config
from hexreason.records.question import Given, Question
from tests.support.oracle import Oracle
from tests.support.settings import settings_for

FORMULAS = {
    "Every heron wades.": "∀x (Heron(x) → Wades(x))",
    "Whatever wades is wet.": "∀x (Wades(x) → Wet(x))",
    "Pip is a heron.": "Heron(pip)",
    "All herons are wet.": "∀x (Heron(x) → Wet(x))",
    "Some but not all herons are wet.": "∃x (Heron(x) ∧ Wet(x)) ∧ ∃x (Heron(x) ∧ ¬Wet(x))",
    "Pip is wet.": "Wet(pip)",
    "Pip is not wet.": "¬Wet(pip)",
    "Pip sings.": "Sings(pip)",
}
PREMISES = tuple(FORMULAS)[:3]
WORDS = {"T": "True", "F": "False", "?": "Unknown"}
SINGULAR = {
    "The negation of this does not": "IE",
    "The negation of this holds": "EI",
    "Either this": "UU",
    "Both this": "YY",
}
"""How the further claims about an individual start, and their positions for anchors A and O."""
BABBLE = "Herons are graceful birds."


def about(statement, premises=PREMISES, **fields):
    given = Given(premises=[FORMULAS[p] for p in premises], statement=FORMULAS[statement])
    return Question(premises=premises, statement=statement, translations=(given,), **fields)


INDIVIDUAL, QUANTIFIED = about("Pip is wet."), about("All herons are wet.")
SYLLOGISM = about("Pip is wet.", two_valued=True)


def model(question, solver="", quick="", deep="", **replies):
    """The oracle, but for the verdicts dictated, as in `solver="A=F O=-"`. A `-` is babble.

    Any other keyword is the fixed reply of that agent.
    """
    oracle = Oracle([question])
    dictated = {"solver": solver, "reflector.quick": quick, "reflector.deep": deep}

    def script(request):
        if request.agent in replies:
            return replies[request.agent]
        if verdicts := dict(pair.split("=") for pair in dictated.get(request.agent, "").split()):
            letter = verdicts.get(_position(request.user, question), verdicts.get("*"))
            if letter == "-":
                return BABBLE
            if letter:
                return {"steps": [{"premises": [1], "text": "A slip."}], "verdict": WORDS[letter]}
        return oracle(request)

    return script


def _position(user, question):
    claim = user.rpartition("Claim: ")[2]
    hexagon = hexagon_of(parse(FORMULAS[question.statement]))
    if worded := re.match(r"Position (\w)", claim):
        return worded[1]
    for start, positions in SINGULAR.items():
        if claim.startswith(start):
            return positions[hexagon.anchor == "O"]
    if claim.startswith((question.statement, "It is not")):
        return hexagon.distinct[claim.startswith("It is not")]
    formula = claim.removeprefix("Formula: ")
    return next(p for p in Position if show(hexagon.formula(p)) == formula)


def run(question, script=None, **settings):
    config = Config.of(**{"method": "paper", "translator": "given"} | settings)
    return Reasoner(settings_for(config, scripted_chat(script or model(question)))).pipeline.run(
        question
    )


def route(trace):
    """The nodes visited after solving, or after translation if nothing was solved."""
    early = ("structure", "translate", "plan", "solve")
    return " ".join(step.node.split("_")[0] for step in trace.steps if step.node not in early)
