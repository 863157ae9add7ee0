"""Z3 as the Solver."""

from hexreason.agents.case import Case, Progress
from hexreason.agents.config import Config
from hexreason.agents.examine import examine
from hexreason.hexagon.states import spell


class ProverSolver:
    def __init__(self, config: Config) -> None:
        self._config = config

    def solve(self, case: Case) -> Progress:
        assert case.translation is not None
        seconds = self._config.timeout - case.proving_seconds
        finding = examine(case.translation, self._config, seconds=seconds)
        note = f"Z3 gives {spell(finding.verdicts)}: {finding.status}"
        return Progress(note=note, verdicts=finding.verdicts, findings=(finding,))
