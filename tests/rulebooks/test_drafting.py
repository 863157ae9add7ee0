"""How a model's replies become a rulebook, and what is sent again when the policy changes."""

import pytest

from hexreason.errors import InputError, ServerError
from hexreason.llm.scripted import scripted_chat
from hexreason.logic.printer import show
from hexreason.records.config import Config
from hexreason.rulebooks.compiler import NeedsModel, compile_policy
from hexreason.rulebooks.lint import lint
from hexreason.rulebooks.policy import read_policy
from hexreason.rulebooks.storage import dumps, loads
from tests.support.bikes import DAMAGE, DUE, POLICY, PRICE, REFUND, TERMS, asked, compiled
from tests.support.rulebooks import answer

DEARER = POLICY.replace("€25", "€30")
NO_EXCEPTION = {REFUND: {"formula": "∀x (Refunded(x))"}}
ALWAYS_DAMAGED = {DAMAGE: {"formula": "∀x ¬Refunded(x)"}}


@pytest.fixture(scope="module")
def first():
    return compiled()[0]


def rule(text, sentence):
    return next(rule for rule in loads(text).rules if rule.sentence.text == sentence)


def sent(requests, agent="translator.section"):
    return {text for r in requests if r.agent == agent for text in asked(r).values()}


def test_a_vocabulary_comes_first_and_every_section_is_translated_twice_with_it():
    text, (vocabulary, *sections) = compiled()
    assert "[under: Bike hire › Prices]\n2. Bike: city; A day: €10." in vocabulary.user
    assert sorted(request.sample for request in sections) == [0, 1]
    assert all("bike(x) [one of 'city', 'cargo']" in request.user for request in sections)
    book = loads(text)
    assert (dumps(book), lint(book), book.rules[0].aside) == (text, [], "a greeting")
    assert (rule(text, REFUND).under, rule(text, REFUND).includes) == (
        ("Bike hire", "Returns"),
        (DAMAGE,),
    )


def test_an_unchanged_policy_needs_no_call_and_a_changed_one_needs_a_model(first):
    assert compiled(POLICY, first) == (first, [])
    same, changed = (read_policy(text, markdown=True) for text in (POLICY, DEARER))
    assert dumps(compile_policy(same, Config(), None, loads(first))) == first
    with pytest.raises(NeedsModel, match="changed at line 10"):
        compile_policy(changed, Config(), None, loads(first))


def test_only_a_changed_section_is_sent_again(first):
    text, requests = compiled(DEARER, first)
    assert sent(requests) == {"Bike: city; A day: €10.", "Bike: cargo; A day: €30.", PRICE}
    assert answer(loads(text), "rate(h)", "bike(h) = 'cargo'").value == 30


def test_a_rule_is_sent_again_when_the_exception_in_it_is_gone(first):
    shorter = POLICY.partition("## Damage")[0]
    text, requests = compiled(shorter, first, first=NO_EXCEPTION, second=NO_EXCEPTION)
    assert sent(requests) == {DUE, REFUND} and "Damaged" not in text


def test_a_section_is_sent_again_under_a_new_heading(first):
    _, requests = compiled(POLICY.replace("## Damage", "## Cargo bikes"), first)
    assert DAMAGE in sent(requests) and PRICE not in sent(requests)


@pytest.mark.parametrize("again", [False, True])
def test_corrections_and_comments_survive_a_change_to_their_section(first, again):
    edited = first.replace("rate(x) * days(x)", "rate(x) * days(x) + 2")
    edited = edited.replace(
        '[[rule]]\nsentence = "Bike: city', '# ok\n[[rule]]\nsentence = "Bike: city'
    )
    text, requests = compiled(DEARER, edited, again=again)
    assert PRICE not in sent(requests) and rule(text, PRICE).corrected
    assert loads(text).rules[1].comments == ("# ok",)
    assert answer(loads(text), "price(h)", "bike(h) = 'cargo'", "days(h) = 2").value == 62


def test_a_correction_is_held_to_the_vocabulary(first):
    book = loads(first.replace("bike(x) = 'city'", "bike(x) ≠ 'Cargo'"))
    assert answer(book, "rate(h)", "bike(h) = 'cargo'").value == 25
    with pytest.raises(InputError, match=r"rule 2 .*never 'crago'"):
        loads(first.replace("bike(x) = 'city'", "bike(x) ≠ 'crago'"))


def test_an_edit_to_a_duty_or_to_the_vocabulary_survives_too(first):
    edited = first.replace('duty = "∀x (back_on(x) ≤', 'duty = "∀x (back_on(x) <', 1)
    edited = edited.replace("the price of x", "what x costs")
    text, _ = compiled(POLICY.replace("refunded.\n", "refunded. Enjoy the ride.\n"), edited)
    assert "<" in show(rule(text, DUE).duty) and "what x costs" in text


@pytest.mark.parametrize(
    ("formula", "complaint"),
    [
        ("∀x (price(x) = ", "expected"),
        ("∀x (cost(x) = 1)", "cost is not in the vocabulary"),
        ("∀x (bike(x) = 'tandem')", "never 'tandem'"),
        ("∀x (price(x) = out_on(x))", "compares a date with a number"),
        ("∀x (bike(x) < 2)", "orders listed values"),
        ("∀x (price(x))", "price is misused"),
        ("", "gave no formula"),
    ],
)
def test_a_faulty_formula_goes_back_once_and_is_then_unread(first, formula, complaint):
    faulty = {PRICE: {"formula": formula}}
    text, requests = compiled(first=faulty)
    assert text == first and complaint in requests[-1].user
    assert complaint in rule(compiled(first=faulty, repair=faulty)[0], PRICE).sentence.problem


def test_rules_that_clash_go_back_with_the_provers_finding(first):
    text, requests = compiled(first=NO_EXCEPTION | ALWAYS_DAMAGED)
    assert sent(requests, "translator.repair") == {REFUND, DAMAGE} and text == first


def test_a_contradiction_that_is_not_mended_is_unread_and_spoils_no_other_answer():
    clash = NO_EXCEPTION | ALWAYS_DAMAGED
    book = loads(compiled(first=clash, repair=clash)[0])
    assert [book.sentences[place].text for place in book.unread] == [REFUND, DAMAGE]
    assert answer(book, "rate(h) = 10", "bike(h) = 'city'").status == "proved"


def test_a_rule_that_overstates_its_sentence_proves_nothing():
    hedged = {DAMAGE: {"formula": "∀x (Damaged(x) → ¬Refunded(x))", "assumes": "nobody relents"}}
    trace = answer(loads(compiled(first=hedged)[0]), "Refunded(h)", "Damaged(h)")
    assert (trace.verdict, trace.status) == ("False", "judged")


def test_a_model_that_answers_no_section_compiles_nothing():
    chat = scripted_chat({"translator.vocabulary": {"terms": TERMS}, "translator": "Sorry."})
    with pytest.raises(ServerError, match="did not translate the policy"):
        compile_policy(POLICY, Config(translator="model"), chat)
