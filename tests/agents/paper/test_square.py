import pytest

from tests.support.paper import INDIVIDUAL, QUANTIFIED, SYLLOGISM, WORDS, model, route, run

DRY = {"english": "Pip is dry.", "formula": "Dry(pip)"}


def squared(solver, contrary="", quick="", named=DRY, **settings):
    """`contrary` holds the verdicts on the contrary and on its negation."""
    others = model(INDIVIDUAL, solver, quick, **{"structurer.contrary": named})

    def script(request):
        if request.agent != "solver.contrary":
            return others(request)
        return f"Answer: {WORDS[contrary['¬Dry(pip)' in request.user]]}"

    return run(INDIVIDUAL, script, method="square", **settings)


@pytest.mark.parametrize(
    ("solver", "contrary", "quick", "without", "way", "after", "answer"),
    [
        ("", "", "", [], "direct", "", "True judged"),
        ("A=-", "", "", [], "direct", "", "True judged"),
        ("A=?", "", "", [], "direct quick", "quick", "True judged"),
        ("A=?", "", "A=F", [], "direct quick", "quick", "False judged"),
        ("A=?", "", "A=-", [], "direct quick", "quick", "Unknown undecided"),
        ("A=?", "", "", ["quick-reflection"], "direct", "", "Unknown judged"),
        ("O=T", "T", "", [], "direct deep", "contrary", "False judged"),
        ("O=T", "?F", "", [], "direct deep", "contrary contrary", "False judged"),
        ("O=T", "FT", "", [], "direct deep", "contrary contrary quick", "True judged"),
        ("A=F", "T", "", [], "direct deep", "contrary", "False judged"),
        ("A=F", "?F", "", [], "direct deep", "contrary quick", "True judged"),
        ("O=T", "TF", "", ["contraries"], "direct deep", "quick", "True judged"),
        ("O=T", "?F", "", ["subalternation"], "direct deep", "contrary quick", "True judged"),
        ("A=F", "?", "", ["quick-reflection"], "direct deep", "contrary", "False judged"),
        ("A=F", "", "", ["deep-reflection"], "direct", "", "False judged"),
        ("A=F", "", "", ["contradictory"], "direct", "", "False judged"),
    ],
)
def test_verdicts_take_logicagents_route(solver, contrary, quick, without, way, after, answer):
    trace = squared(solver, contrary, quick, without=without)
    later = " ".join(o.by.partition(".")[2] for o in trace.opinions if o.by != "solver")
    assert (route(trace), later, f"{trace.verdict} {trace.status}") == (way, after, answer)


@pytest.mark.parametrize("named", [{"english": " ", "formula": ""}, "No idea."])
def test_with_no_contrary_the_review_decides(named):
    trace = squared("O=T", named=named)
    assert (trace.opinions[2].by, trace.verdict) == ("reflector.quick", "True")


def test_the_contrary_is_shown_as_the_statement_is():
    trace = squared("*=T", "T", without=["english"])
    assert trace.calls[-1].prompt.endswith("Claim: Formula: Dry(pip)")
    assert trace.opinions[-1].reasons[-1].text == "A contrary is judged True: Dry(pip)"


@pytest.mark.parametrize("question", [QUANTIFIED, SYLLOGISM])
def test_only_the_statement_and_its_negation_are_solved_and_never_by_the_prover(question):
    trace = run(question, method="square", all_positions=True)
    assert ([o.position for o in trace.opinions], trace.status) == (["A", "O"], "judged")
