"""A script for the test server that plays every agent, from the prompts alone, with Z3.

    with Server(Oracle()) as server:          # or scripted_chat(Oracle()), or answer_batch
        ...

It takes the formulas that a prompt shows. For English it uses the given translations of the
questions passed to it, and otherwise the embedded reader. It tests wiring, never accuracy.
"""

import re

from hexreason.agents.paper.wording import FORWARD, denial
from hexreason.english.reader import read
from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.hexagon.proof import survey
from hexreason.logic.formula import Atom, Var, negate
from hexreason.logic.parser import looks_like_formula, parse
from hexreason.logic.printer import show
from hexreason.logic.tokens import FormulaError
from hexreason.logic.walk import substitute
from hexreason.prompts.loader import load_prompts

_ITEM = re.compile(r"^(\d+)\. (?:\(statement\) )?(.*)(?:\n   (?!Or it |The formula )(.*))?", re.M)
_CLAIM = re.compile(r"^(?:Claim|Statement): (.*)(?:\n   (Formula: .*))?(?:\n   .*)*\Z", re.M)
_WORDED = re.compile(r"Position ([AEIOUY]) of: (.*)")


class Oracle:
    def __init__(self, questions=()):
        self._known = {}
        self._prompts = {text: name for name, text in load_prompts().items()}
        for question in questions:
            for given in question.translations[:1]:
                texts = given.sentences or question.premises
                pairs = [*zip(texts, given.premises, strict=False)]
                for text, formula in [*pairs, (question.statement, given.statement)]:
                    if formula:
                        self._known[" ".join(text.split())] = formula

    def __call__(self, request):
        role = self._prompts.get(request.system) or request.agent
        if role.startswith("translator"):
            return self.translate(request.user)
        if role == "structurer":
            return self.structure(request.user.removeprefix("Statement: "))
        if role == "contrary":
            return {"english": "", "formula": ""}
        if role == "planner":
            letters = re.findall(r"^Claim (\w):", request.user, re.M)
            plans = [{"position": p, "goal": f"Settle {p}.", "path": ["Chain."]} for p in letters]
            return {"plans": plans}
        verdict, used = self.decide(request.user)
        if role.endswith(("cot", "direct")):
            return "".join(f"By premise {n}.\n" for n in used) + f"Answer: {verdict}"
        return {"steps": [{"premises": used[:20], "text": "Z3 says so."}], "verdict": verdict}

    def translate(self, user):
        items = _ITEM.findall(user)
        formulas = self._formulas([text for _, text, _ in items])
        return {
            "vocabulary": [],
            "formulas": [
                {"sentence": int(number), "formula": show(formula)}
                for (number, _, _), formula in zip(items, formulas, strict=True)
            ],
        }

    def structure(self, statement):
        (formula,) = self._formulas([statement])
        hexagon = hexagon_of(formula)
        renaming = {Var(hexagon.triple.variable): Var("x")}
        subject = show(substitute(hexagon.triple.subject, renaming))
        trait = show(substitute(hexagon.triple.trait, renaming))
        worded = [{"position": p, "english": f"Position {p} of: {statement}"} for p in Position]
        return {
            "formula": show(formula),
            "subject": subject,
            "trait": trait,
            "subject_formula": subject,
            "trait_formula": trait,
            "anchor": hexagon.anchor,
            "positions": [] if hexagon.collapsed else worded,
        }

    def decide(self, user):
        """The verdict on the claim at the end of a prompt, and the numbers of the premises used."""
        shown = [item[1:] for item in _ITEM.findall(user.split("\n\n")[0])]
        shown.append(_CLAIM.search(user).groups())
        texts = [(below or text).removeprefix("Formula: ") for text, below in shown]
        position = None
        if worded := _WORDED.fullmatch(texts[-1]):
            position, texts[-1] = Position(worded[1]), worded[2]
        denied = texts[-1].startswith(denial(""))
        texts[-1] = texts[-1].removeprefix(denial(""))
        *premises, claim = self._formulas(texts)
        claim = hexagon_of(claim).formula(position) if position else claim
        decision = survey(
            premises,
            hexagon_of(negate(claim) if denied else claim),
            logic="forward" if FORWARD in user else "classical",
            existential_import="A class may be empty" not in user,
        ).decision
        return decision.verdict.value, [place + 1 for place in decision.support.premises]

    def _formulas(self, texts):
        """A sentence that cannot be read becomes a proposition that nothing else mentions."""
        items = [_formula(self._known.get(text, text)) for text in texts]
        if any(isinstance(item, str) for item in items):
            reading = read(items[:-1], items[-1])
            items = [line.formula for line in (*reading.premises, reading.statement)]
        return [item or Atom(text) for item, text in zip(items, texts, strict=True)]


def _formula(text):
    if not looks_like_formula(text) and " " in text:
        return text
    try:
        return parse(text)
    except FormulaError:
        return text
