import pytest

from hexreason import Reasoner
from hexreason.benchmarks.simulation import simulated
from hexreason.errors import InputError
from hexreason.records.config import Config
from scripts.simulation import SETUPS, cell, individual, quantified
from tests.support.settings import settings_for


def accuracy(questions, config, error, **options):
    settings = settings_for(config).changed(translator="given")
    return float(cell(list(questions), simulated(settings, error, **options)).split()[0])


@pytest.mark.parametrize("kind", [quantified, individual])
def test_a_solver_is_right_with_no_errors_and_wrong_with_nothing_else(kind):
    assert {accuracy(kind(6, seed=1), config, 0) for config in SETUPS.values()} == {100}
    assert accuracy(kind(6, seed=1), SETUPS["Solver alone"], 1) == 0


@pytest.mark.parametrize("kind", [quantified, individual])
def test_six_positions_mend_errors_even_with_no_help_from_a_second_look(kind):
    alone, six = (
        accuracy(kind(42, seed=0), SETUPS[name], 0.15, stubborn=True)
        for name in ("Solver alone", "the same, all positions")
    )
    assert alone < six


def test_a_seed_fixes_the_errors_and_a_method_keeps_its_own_reflector():
    def opinions(seed):
        settings = settings_for(Config(method="square", translator="given"))
        pipeline = Reasoner(simulated(settings, 0.6, seed)).pipeline
        return [o for question, _ in individual(12, 0) for o in pipeline.run(question).opinions]

    assert opinions(1) == opinions(1) != opinions(2)
    assert "solver.contrary" in {opinion.by for opinion in opinions(1)}


@pytest.mark.parametrize(
    ("config", "error"),
    [
        (Config(method="cot"), 0.1),
        (Config(method="paper", without=("english",)), 0.1),
        (Config(method="paper"), 5),
    ],
)
def test_what_cannot_be_simulated_is_refused(config, error):
    with pytest.raises(InputError):
        simulated(settings_for(config), error)
