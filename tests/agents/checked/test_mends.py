import pytest

from tests.support.recorded import answer, recorded

MENDED = [
    (
        "twin-names",
        "Whoever rows is fit. | Ana rows. | Ana is fit.",
        "∀x (Rows(x) → Fit(x)) | Row(ana) | Fit(ana)",
        "True",
    ),
    (
        "twin-names",
        "All pilots are licensed. | Ana is a pilot. | Ana is licensed.",
        "∀x (IsPilot(x) → licensed(x)) | Pilot(Ana) | Licensed(ana)",
        "True",
    ),
    (
        "twin-names",
        "Ana Ruiz sails. | Ana Ruiz does not sail.",
        "Sails(anaRuiz) | ¬Sails(ana)",
        "False",
    ),
    (
        "twin-names",
        "Guests are not billed. | Ana is a guest. | Ana is billed.",
        "∀x (Guest(x) → NotBilled(x)) | Guest(ana) | Billed(ana)",
        "False",
    ),
    (
        "arity-bridges",
        "Whoever wears boots stays dry. | Ana wears boots. | Ana stays dry.",
        "∀x (Wears(x, boots) → Dry(x)) | WearsBoots(ana) | Dry(ana)",
        "True",
    ),
    (
        "arity-bridges",
        "The Marlin is a boat. | Ana owns the Marlin. | Ana owns a boat.",
        "Boat(marlin) | Owns(ana, marlin) | Owns(ana, boat)",
        "True",
    ),
    (
        "arity-bridges",
        "Boats float. | The Marlin is a boat. | The Marlin floats.",
        "Floats(boat) | Boat(marlin) | Floats(marlin)",
        "True",
    ),
    (
        "class-conditions",
        "People who row are fit. | Ana rows. | Ana is fit.",
        "∀x (Person(x) ∧ Rows(x) → Fit(x)) | Rows(ana) | Fit(ana)",
        "True",
    ),
    (
        "class-conditions",
        "Pilots who rest may fly. | Ana, a pilot, rests. | Ana may fly.",
        "∀x (Pilot(x) ∧ Rests(x) → MayFly(x)) | Rests(ana) | MayFly(ana)",
        "True",
    ),
    ("stray-negations", "Ana does not row. | Ana rows.", "¬Rows(ana) | ¬Rows(ana)", "False"),
    (
        "stray-negations",
        "No pilots are late. | Ana is a pilot. | Ana is late.",
        "¬∀x (Pilot(x) → Late(x)) | Pilot(ana) | Late(ana)",
        "False",
    ),
    (
        "exclusive-or",
        "Ana either rows or swims, but not both. | Ana rows. | Ana swims.",
        "Rows(ana) ∨ Swims(ana) | Rows(ana) | Swims(ana)",
        "False",
    ),
]


@pytest.mark.parametrize(("part", "english", "formulas", "verdict"), MENDED)
def test_a_mend_that_the_english_supports_is_a_guess_that_the_user_can_accept(
    part, english, formulas, verdict
):
    trace = answer(recorded(english, formulas))
    assert (trace.verdict, trace.status) == (verdict, "judged")
    assert trace.headline.startswith(f"{verdict}, if {trace.guesses[0].text}")
    accepted = trace.question.model_copy(update={"accepted": [a.text for a in trace.guesses]})
    assert answer(accepted).headline == f"{verdict} (proved)"
    refused = trace.question.model_copy(update={"refused": [a.text for a in trace.guesses]})
    assert answer(refused).verdict != verdict
    assert trace.decided_by == "quick_reflection"
    assert {assumption.kind for assumption in trace.assumptions} == {part}


@pytest.mark.parametrize(("part", "english", "formulas", "verdict"), MENDED)
def test_no_mend_is_made_when_strict_or_switched_off(part, english, formulas, verdict):
    question = recorded(english, formulas)
    assert answer(question, strict=True).verdict == "Unknown"
    for switch in (part, "quick-reflection"):
        trace = answer(question, without=(switch,))
        assert trace.verdict != verdict and not trace.assumptions


@pytest.mark.parametrize(("part", "english", "formulas", "verdict"), MENDED)
def test_formulas_with_no_english_are_taken_as_they_stand(part, english, formulas, verdict):
    trace = answer(recorded(formulas))
    assert trace.verdict != verdict and not trace.assumptions


FAITHFUL = [
    ("Ana is an engineer. | Ana is an enginer.", "Engineer(ana) | Enginer(ana)"),
    ("Ana is employed. | Ana is unemployed.", "Employed(ana) | Unemployed(ana)"),
    ("Ana is an employer. | Ana is an employee.", "Employer(ana) | Employee(ana)"),
    ("Ana is a parent of Bo. | Bo is a parent of Ana.", "Parent(ana, bo) | Parent(bo, ana)"),
    ("Ana trains Bo. | Ana is trained by Bo.", "Trains(ana, bo) | Trains(bo, ana)"),
    ("Ana trains Bo. | Ana is trained by Bo.", "Trains(ana, bo) | TrainedBy(ana, bo)"),
    ("Ana trains. | Ana is trained.", "Trains(ana) | Trained(ana)"),
    ("Ana was married. | Ana is married.", "WasMarried(ana) | IsMarried(ana)"),
    ("Ana has a child. | Ana is a child.", "HasChild(ana) | Child(ana)"),
    ("Ana passed P1. | Ana passed P2.", "P1(ana) | P2(ana)"),
    ("Room 1.2 is free. | Room 12 is free.", "Free(room1_2) | Free(room12)"),
    ("Ana is a former pilot. | Ana is a pilot.", "FormerPilot(ana) | Pilot(ana)"),
    ("Ana is a pilot. | Ana is a test pilot.", "Pilot(ana) | TestPilot(ana)"),
    ("Ana is a pilot, and passed a test. | Ana is a test pilot.", "Pilot(ana) | TestPilot(ana)"),
    ("It is a boat house. | It is a house boat.", "BoatHouse(it) | HouseBoat(it)"),
    ("Johnson rows. | Johnsen rows.", "Rows(johnson) | Rows(johnsen)"),
    ("William rows. | Williams rows.", "Rows(william) | Rows(williams)"),
    ("Ana likes Turkey. | Ana likes turkey.", "Likes(ana, Turkey) | Likes(ana, turkey)"),
    ("Ana is a starter. | Ana is a starver.", "Starter(ana) | Starver(ana)"),
    ("Ana rows. | Bo swims.", "_(a) | __(_)"),
    ("Ana's bike is red. | Ana is red.", "Red(anaBike) | Red(ana)"),
    ("Ana wears boots. | Ana wears gloves.", "Wears(ana, boots) | WearsGloves(ana)"),
    (
        "Pilots who rest may fly. | Ana rests. | Ana may fly.",
        "∀x (Pilot(x) ∧ Rests(x) → MayFly(x)) | Rests(ana) | MayFly(ana)",
    ),
    (
        "Pilots may fly. | If Ana is a pilot, she rests. | Ana may fly.",
        "∀x (Pilot(x) → MayFly(x)) | Captain(ana) → Rests(ana) | MayFly(ana)",
    ),
    (
        "People who swim are fit. | Rex is a dog. | Rex swims. | Rex is fit.",
        "∀x (Person(x) ∧ Swims(x) → Fit(x)) | Dog(rex) | Swims(rex) | Fit(rex)",
    ),
    (
        "People who row are fit. | Ana rows. | Ana is a person.",
        "∀x (Person(x) ∧ Rows(x) → Fit(x)) | Rows(ana) | Person(ana)",
    ),
    (
        "All bakers wake early. | Baker is tall. | Baker wakes early.",
        "∀x (Baker(x) → Early(x)) | Tall(baker) | Early(baker)",
    ),
    (
        "Either Ana rows or she swims. | Ana rows. | Ana swims.",
        "Rows(ana) ∨ Swims(ana) | Rows(ana) | Swims(ana)",
    ),
]


@pytest.mark.parametrize(("english", "formulas"), FAITHFUL)
def test_a_faithful_translation_is_not_mended_into_a_proof(english, formulas):
    assert answer(recorded(english, formulas)).status == "open"
    assert answer(recorded(english, formulas, formulas)).status != "proved"


@pytest.mark.parametrize(
    ("english", "formula"),
    [
        ("Ana is unemployed.", "¬Employed(ana)"),
        ("Ana fails to be employed.", "¬Employed(ana)"),
        ("Ana is off duty.", "¬OnDuty(ana)"),
        ("Ana has given up smoking.", "¬Smokes(ana)"),
    ],
)
def test_a_negation_that_stands_for_a_word_is_kept(english, formula):
    trace = answer(recorded(f"{english} | {english}", f"{formula} | {formula}"))
    assert (trace.verdict, trace.assumptions) == ("True", ())


def test_only_the_mends_that_the_proof_needs_are_reported():
    english = "Ana rows. | Bo swims. | Whoever swims is wet. | Ana rows."
    trace = answer(recorded(english, "Rows(ana) | Swim(bo) | ∀x (Swims(x) → Wet(x)) | Row(ana)"))
    assert [assumption.text for assumption in trace.assumptions] == ["Rows means the same as Row"]


def test_a_mend_that_contradicts_the_premises_is_dropped():
    english = "Ana rows. | Bo swims. | Bo swims not. | Ana rows."
    trace = answer(recorded(english, "Rows(ana) | Swim(bo) | ¬Swims(bo) | Row(ana)"))
    assert (trace.verdict, len(trace.assumptions)) == ("True", 1)


@pytest.mark.parametrize(
    ("english", "formulas"),
    [
        ("Ana sails to Oslo. | Ana sails from Oslo.", "Sails(ana, oslo) | Sails(ana, oslo)"),
        ("Ana rows. | Ana swims.", "Rows(ana) | Swims(ana) | Swims(ana)"),
        ("Someone who met Ana rows. | Ana rows.", "∃x Rows(x) | ∃x Rows(x)"),
    ],
)
def test_a_proof_of_something_other_than_the_statement_is_set_aside(english, formulas):
    trace = answer(recorded(english, formulas))
    assert (trace.verdict, trace.status) == ("Unknown", "undecided")
    assert "set aside" in trace.notes[0]
