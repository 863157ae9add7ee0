from collections import Counter

import pytest

from hexreason.benchmarks.simulation import (
    SETUPS,
    individual,
    main,
    quantified,
    simulate,
    simulated,
)
from hexreason.errors import InputError
from hexreason.records.config import Config
from tests.support.settings import settings_for


@pytest.mark.parametrize("kind", [quantified, individual])
def test_a_solver_is_right_with_no_errors_and_wrong_with_nothing_else(kind):
    scores = simulate(list(kind(6, seed=1)), errors=[0, 1])
    assert [scores[0, name].accuracy for name in SETUPS] == [1] * len(SETUPS)
    assert scores[1, "no reflection"].accuracy == 0


def test_more_of_the_hexagon_mends_more_even_with_no_help_from_a_second_look():
    scores = simulate(list(quantified(42, seed=0)), errors=[0.1], stubborn=True)
    alone, _, hexagon, with_z3 = (scores[0.1, name].accuracy for name in SETUPS)
    assert alone < hexagon <= with_z3


def test_statements_about_individuals_are_balanced():
    assert set(Counter(answer for _, answer in individual(12, seed=0)).values()) == {4}


def test_a_seed_fixes_the_table(capsys):
    def table(seed):
        main(["--questions", "6", "--errors", "0.4", "--seed", seed])
        return capsys.readouterr().out

    assert table("1") == table("1") != table("2")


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
