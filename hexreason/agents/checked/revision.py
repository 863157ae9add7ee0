"""Going back over a translation: correcting a slip, or asking the Translator about a sentence."""

from collections.abc import Sequence

from hexreason.agents.case import Case, Request
from hexreason.agents.checked.diagnosis import Doubt
from hexreason.agents.method import Setup
from hexreason.agents.translators.abilities import own_offers, revisable
from hexreason.assumptions.written.negations import without_stray_negations
from hexreason.records.finding import Finding
from hexreason.records.translation import Translation

MOST_REVISIONS = 2
"""For each question, whatever the number of samples."""
_MOST_DOUBTS = 5


class Reviser:
    def __init__(self, setup: Setup) -> None:
        assert setup.translator is not None
        self._translator, self._config = setup.translator, setup.config
        self._asks = setup.uses("revision")
        self.doubts_formulas = own_offers(setup.translator) is None
        """False for a Translator that answers for its own formulas, as the reader does."""

    def corrected(self, case: Case, finding: Finding) -> Translation | None:
        if self._config.strict or not self.doubts_formulas:
            return None
        return without_stray_negations(case.question, finding.translation, self._config)

    def can_ask(self, case: Case) -> bool:
        """Whether the latest translation may still get its one pointed question."""
        assert case.translation is not None
        earlier = [request.sample for request in case.requests if request.base]
        if not self._asks or len(earlier) >= MOST_REVISIONS or case.translation.sample in earlier:
            return False
        texts = (*case.question.premises, case.question.statement)
        return any(revisable(self._translator, case.question, text) for text in texts)

    def request(
        self, case: Case, doubts: Sequence[Doubt], instead: Request | None
    ) -> Request | None:
        """A question about the doubts that have not been raised before."""
        if not doubts or not self.can_ask(case):
            return None
        translation = case.findings[-1].translation
        texts = [sentence.text for sentence in translation.sentences]
        asked: dict[str, list[int]] = {}
        for doubt in doubts:
            own = [p for p in doubt.places if revisable(self._translator, case.question, texts[p])]
            raised = any(doubt.text in request.doubt for request in case.requests)
            if own and not raised and len(asked) < _MOST_DOUBTS:
                asked[doubt.text] = own
        if not asked:
            return None
        return Request(
            sample=translation.sample,
            base=translation,
            places=tuple(sorted({place for places in asked.values() for place in places})),
            doubt="\n".join(asked),
            instead=instead,
        )
