from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from hexreason.ui.html.layers import GridPlace, lay_out


@st.composite
def graphs(draw):
    names = [f"n{number}" for number in range(draw(st.integers(1, 12)))]
    return {
        name: draw(st.lists(st.sampled_from(names[:place]), unique=True)) if place else []
        for place, name in enumerate(names)
    }


@given(graphs())
def test_edges_lead_down_and_nothing_overlaps(grounds):
    layout = lay_out(grounds, 100, 10, 400)
    assert all(layout.rows[s] < layout.rows[node] for node in grounds for s in grounds[node])
    half = {slot: 50 * (slot.row == layout.rows[slot.node]) for slot in layout.centres}
    for (a, x), (b, y) in combinations(layout.centres.items(), 2):
        assert a.row != b.row or abs(x - y) > half[a] + half[b] + 9.99
    assert all(
        half[s] - 0.01 < x < layout.width - half[s] + 0.01 for s, x in layout.centres.items()
    )


def test_a_long_chain_with_a_premise_at_each_step_does_not_drift_out_of_its_room():
    grounds = {"s0": []}
    for n in range(1, 20):
        grounds |= {f"p{n}": [], f"s{n}": [f"p{n}", f"s{n - 1}"]}
    assert lay_out(grounds, 100, 10, 400).width < 400.01


def test_two_branches_do_not_cross():
    grounds = {"a": [], "b": [], "from b": ["b"], "from a": ["a"], "end": ["from a", "from b"]}
    x = lay_out(grounds, 100, 10, 400).centres
    assert (
        x[GridPlace("a", 0)]
        == x[GridPlace("from a", 1)]
        != x[GridPlace("from b", 1)]
        == x[GridPlace("b", 0)]
    )
