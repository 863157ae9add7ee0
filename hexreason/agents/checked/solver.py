"""Z3 as the Solver."""

from hexreason.agents.case import Case, Progress
from hexreason.agents.checked.allowance import Allowance
from hexreason.assumptions.examine import examine
from hexreason.hexagon.states import spell
from hexreason.records.config import Config


class ProverSolver:
    def __init__(self, config: Config, allowance: Allowance) -> None:
        self._config, self._allowance = config, allowance

    def solve(self, case: Case) -> Progress:
        assert case.translation is not None
        finding = examine(case.translation, self._config, seconds=self._allowance.share(case))
        note = f"Z3 gives {spell(finding.verdicts)}: {finding.status}"
        return Progress(note=note, verdicts=finding.verdicts, findings=(finding,))
