"""Mending a translation without asking the Translator."""

import time
from functools import cached_property
from typing import TYPE_CHECKING

from hexreason.agents.checked import bridges, classes, exclusions, fidelity, swaps, twins
from hexreason.agents.checked.vocabulary import Link, Vocabulary
from hexreason.assumptions.examine import examine
from hexreason.logic.verdict import Status
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.finding import Finding
from hexreason.records.question import Question
from hexreason.records.translation import Translation

if TYPE_CHECKING:
    from hexreason.agents.checked.predicate_graph import PredicateGraph

MOST_SYMBOLS = 400
"""Names are compared in pairs, so a larger vocabulary is left as it is."""
_MOST_RETRIES = 3


class Mender:
    """The mends that the English beside one translation suggests. Each is an assumption."""

    def __init__(self, question: Question, translation: Translation, config: Config) -> None:
        self._config = config
        self.vocabulary = Vocabulary(question, translation)
        symbols = len(self.vocabulary.uses) + len(self.vocabulary.constants)
        self.has_evidence = symbols <= MOST_SYMBOLS and bool(self.vocabulary.english)

    @cached_property
    def graph(self) -> "PredicateGraph":
        from hexreason.agents.checked.predicate_graph import PredicateGraph

        return PredicateGraph(self.vocabulary)

    @cached_property
    def links(self) -> list[Link]:
        if not self.has_evidence:
            return []
        vocabulary, uses = self.vocabulary, self._config.uses
        return [
            *(twins.twin_links(vocabulary) if uses(twins.KIND) else ()),
            *(bridges.bridge_links(vocabulary) if uses(bridges.KIND) else ()),
            *(classes.class_links(vocabulary, self.graph) if uses(classes.KIND) else ()),
            *(exclusions.exclusion_links(vocabulary) if uses(exclusions.KIND) else ()),
        ]

    def corrected(self) -> Translation | None:
        """The translation with its negations put right, if any was misplaced."""
        if not self.has_evidence or not self._config.uses(fidelity.KIND):
            return None
        return fidelity.without_stray_negations(self.vocabulary)

    def mended(self, seconds: float) -> Finding | None:
        """A proof from the mends that the English supports."""
        return self._proof([link for link in self.links if link.safe], seconds)

    def guessed(self, seconds: float) -> Finding | None:
        """A derivation that also needs hunches. It is no proof."""
        if all(link.safe for link in self.links):
            return None
        found = self._proof(sorted(self.links, key=lambda link: not link.safe), seconds)
        return found if found and found.used else None

    def _proof(self, links: list[Link], seconds: float) -> Finding | None:
        deadline = time.monotonic() + seconds
        turns = self.has_evidence and self._config.uses(swaps.KIND)
        turned = swaps.unswapped(self.vocabulary) if turns else None
        assumed: list[Assumption] = list(dict.fromkeys(link.assumption for link in links))
        for _ in range(_MOST_RETRIES if assumed or turned else 0):
            translation = turned or self.vocabulary.translation
            finding = examine(translation, self._config, assumed, deadline - time.monotonic())
            if finding.status is Status.PROVED:
                return finding
            culprits = [guess for guess in finding.assumptions if guess in assumed]
            if finding.status is not Status.INCONSISTENT or not culprits:
                break
            assumed.remove(culprits[-1])
        return None
