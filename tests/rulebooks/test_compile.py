import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexreason.agents.translators.model_reply import reply_of
from hexreason.errors import InputError, ServerError
from hexreason.llm.chat import Chat
from hexreason.llm.scripted import ScriptedModel
from hexreason.llm.settings import ModelSettings
from hexreason.logic.formula import Atom
from hexreason.logic.printer import show
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Sentence
from hexreason.rulebooks.compiler import compile_file, compile_policy
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook
from hexreason.rulebooks.storage import dumps, load, loads
from tests.support.rulebooks import answer, pipeline_of

CATS, PETS, DOGS = "Every cat is a pet.", "Every pet is furry.", "Every dog is a pet."
MODEL = Config(translator="model")


def compiled(*sentences, previous=None):
    return dumps(compile_policy("\n".join(sentences), Config(), None, previous and loads(previous)))


def formulas(text):
    return [sentence.formula and show(sentence.formula) for sentence in loads(text).sentences]


def chat_with(*replies):
    model = ScriptedModel(list(replies))
    return Chat(ModelSettings(model="scripted"), model), model


def test_each_sentence_stands_beside_its_formula_and_headings_are_skipped():
    text = compiled("# Animals", CATS, "", "## Pets", f"- {PETS}")
    assert f'sentence = "{CATS}"\nformula = "∀x (Cat(x) → Pet(x))"\n' in text
    assert formulas(text) == ["∀x (Cat(x) → Pet(x))", "∀x (Pet(x) → Furry(x))"]


def test_compiling_again_changes_nothing_and_a_new_sentence_only_adds_lines():
    first = compiled(CATS, PETS)
    assert compiled(CATS, PETS, previous=first) == first
    assert set(first.splitlines()) < set(compiled(DOGS, CATS, PETS, previous=first).splitlines())


def test_a_correction_survives_every_recompile_and_decides_answers():
    text = compiled(CATS, PETS).replace("∀x (Pet(x) → Furry(x))", "all x. (Pet(x) -> -Furry(x))")
    for _ in range(2):
        text = compiled(DOGS, PETS, CATS, previous=text)
    assert formulas(text)[1] == "∀x (Pet(x) → ¬Furry(x))"
    assert [rule.corrected for rule in loads(text).rules] == [False, True, False]
    assert answer(loads(text), "Tom is furry.", "Tom is a cat.").verdict == "False"


def test_a_correction_outlives_its_sentence_unused_and_returns_with_it():
    edited = compiled(CATS, PETS).replace("→ Furry(x)", "→ ¬Furry(x)")
    without = compiled(CATS, previous=compiled(CATS, previous=edited))
    assert [rule.sentence.text for rule in loads(without).retired] == [PETS]
    assert answer(loads(without), "Furry(tom)", "Cat(tom)").status == "open"
    assert compiled(CATS, PETS, previous=without) == edited


def test_an_unread_sentence_is_kept_and_can_be_given_a_formula():
    odd = "Of of the the."
    text = compiled(CATS, odd)
    trace = answer(loads(text), "Furry(tom)", "Cat(tom)")
    assert (trace.status, trace.unread) == ("incomplete", (odd,))
    text = compiled(CATS, odd, previous=text.replace('formula = ""', 'formula = "Furry(tom)"'))
    assert "problem" not in text
    assert answer(loads(text), "Furry(tom)").used == (odd,)


def test_comments_declarations_and_added_rules_survive():
    text = compiled(CATS, PETS)
    text = text.replace("distinct_names = false", "# see the wiki\ndistinct_names = true")
    text = text.replace("false_unless_stated = []", 'false_unless_stated = ["Cat"]')
    text = text.replace(f'[[rule]]\nsentence = "{PETS}"', f'# above\n[[rule]]\nsentence = "{PETS}"')
    text = text.replace('Pet(x))"', 'Pet(x))"  # beside')
    text += '\n[[rule]]\nsentence = "Ours # not a comment"\nformula = "Cat(tom)"\n'
    book = loads(compiled(DOGS, CATS, PETS, previous=text))
    assert (book.distinct_names, book.false_unless_stated) == (True, ("Cat",))
    assert book.comments == ("# see the wiki",)
    assert [rule.comments for rule in book.rules] == [(), ("# beside",), ("# above",), ()]
    assert book.sentences[-1].text == "Ours # not a comment"


@given(st.text(min_size=1), st.text(), st.text())
def test_any_text_is_stored_unchanged_and_visibly(sentence, name, note):
    rule = PolicyRule(Sentence(text=sentence, formula=Atom(name), notes=(note,)))
    text = dumps(Rulebook((rule,)))
    assert loads(text).rules == (rule,)
    assert text.replace("\n", "").isprintable()


RULE = '[[rule]]\nsentence = "Cats purr."\n'


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CATS, "book is not a rulebook"),
        ("", "book is not a rulebook"),
        ("format = 3", "book has format 3; upgrade"),
        ("format = 1\n<<<<<<< HEAD", r"not valid TOML.*line 2"),
        ("format = 1\ndistinct = true", "distinct: there is no such key"),
        ('format = 1\nfalse_unless_stated = "Cat"', "false_unless_stated: should be a list"),
        (f'format = 1\n{RULE}formula = "Cat("', r"rule 1 \(Cats purr.\): expected a name"),
        (f'format = 1\n{RULE}fromula = "P"', "rule 1 fromula: there is no such key"),
        ('format = 1\n[predicates]\n"P/1" = ["{0.__class__}", ""]', "braces may hold only"),
        ('format = 1\n[predicates]\n"P/1" = ["{1}", ""]', "does not fit its number"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(text, complaint):
    with pytest.raises(InputError, match=complaint):
        loads(text, "book")


def test_a_script_in_the_shape_of_a_questions_reply_still_compiles_each_sentence_once():
    chat, model = chat_with(
        reply_of("∀x (Feline(x) → Kept(x))", "∀x (Kept(x) → Hairy(x))"),
        reply_of("∀x (Canine(x) → Kept(x))", first=3),
    )
    first = loads(dumps(compile_policy(f"{CATS} {PETS}", MODEL, chat)))
    assert compile_policy(f"{CATS} {PETS}", MODEL, chat, first) == first
    second = compile_policy(f"{CATS} {PETS} {DOGS}", MODEL, chat, first)
    assert second.rules[:2] == first.rules
    _, request = model.requests
    assert "Kept(x)" in request.user and request.user.endswith("for: 3.")
    assert compile_policy(f"{CATS} {PETS} {DOGS}", Config(), None, second).rules == second.rules


def test_a_model_is_sent_only_the_question_and_the_vocabulary():
    chat, model = chat_with(reply_of("Cat(tom)", "Furry(tom)"))
    pipeline = pipeline_of(loads(compiled(CATS, PETS)), chat, translator="model")
    trace = pipeline.run(Question(premises=["Tom's a moggy."], statement="Tom has fur."))
    assert (trace.verdict, trace.used) == ("True", (CATS, PETS, "Tom's a moggy."))
    (request,) = model.requests
    assert "Furry(x)" in request.user and PETS not in request.user


def test_a_model_that_strays_from_the_vocabulary_is_asked_again_within_the_samples():
    stray = reply_of("Moggy(tom)", "Furry(tom)")
    chat, model = chat_with(stray, reply_of("Cat(tom)", "Furry(tom)"), stray, stray, stray)
    pipeline = pipeline_of(loads(compiled(CATS, PETS)), chat, translator="model", samples=3)
    question = Question(premises=["Tom's a moggy."], statement="Tom has fur.")
    assert pipeline.run(question).verdict == "True"
    trace = pipeline.run(question)
    assert (trace.status, trace.unknown_words, len(model.requests)) == ("open", ("moggy",), 5)


def test_a_model_that_gives_nothing_usable_compiles_nothing():
    with pytest.raises(ServerError, match="did not translate the policy"):
        compile_policy(CATS, MODEL, chat_with("no", "no", "no")[0])


def test_unknown_words_are_pointed_out_but_new_names_are_not():
    trace = answer(
        loads(compiled(CATS, "Every pet is friendly.")), "Tom is frendly.", "Tom is a cat."
    )
    assert (trace.status, trace.unknown_words) == ("open", ("frendly",))
    assert trace.notes == ('The rulebook does not know "frendly" (in Frendly); it has Friendly.',)


def test_a_question_may_correct_a_rule_for_itself_alone():
    pipeline = pipeline_of(loads(compiled(CATS, PETS)))
    question = Question(premises=["Dog(rex)"], statement="Furry(rex)")
    corrected = question.model_copy(update={"corrections": {CATS: "∀x (Dog(x) → Pet(x))"}})
    assert [pipeline.run(q).verdict for q in (corrected, question)] == ["True", "Unknown"]


def test_a_rulebook_refuses_a_method_that_would_ignore_its_declarations():
    with pytest.raises(InputError, match="needs method checked"):
        pipeline_of(loads(compiled(CATS)), method="paper")


FILLER = [f"Room {n} is booked." for n in range(130)]


@pytest.mark.parametrize("filler", [[], FILLER])
def test_a_questions_wording_is_linked_in_the_open_unless_strict(filler):
    book = loads(compiled(*filler, CATS))
    asked = ("Tom is a pet.", "Tom Smith is a cat.")
    trace = answer(book, *asked)
    assert (trace.verdict, [a.kind for a in trace.assumptions]) == ("True", ["name"])
    assert answer(book, *asked, strict=True).status == "open"


def test_nobody_is_assumed_to_be_covered_by_a_policy():
    book = loads(compiled("Employees who are tall are happy.", "Employees who are rich are calm."))
    trace = answer(book, "Dana is happy.", "Dana is tall.", "Dana is rich.", "Dana is green.")
    assert trace.status == "open"


def test_of_a_large_book_a_model_is_shown_the_nearest_rules():
    chat, model = chat_with(reply_of("Cat(tom)", "Pet(tom)"))
    book = loads(compiled(*(f"P{n}(room)" for n in range(200)), CATS))
    question = Question(premises=["Tom is a cat."], statement="Tom is a pet.")
    assert pipeline_of(book, chat, translator="model").run(question).verdict == "True"
    assert "Pet(x)" in model.requests[0].user and "P199" not in model.requests[0].user


FIRST_FORMAT = """format = 1
[[rule]]
sentence = "Employees who work at least 30 hours a week are full-time."
formula = "∀x (Employee(x) ∧ work_week_in_hours(x) ≥ 30 → FullTime(x))"
compiled = "english 207fc5bf"
"""


@pytest.mark.parametrize("hours", ["She works 35 hours a week.", "work_week_in_hours(dana) = 35"])
def test_a_rule_that_the_first_reader_spelt_otherwise_meets_english_and_formulas(hours):
    trace = answer(loads(FIRST_FORMAT), "Dana is full-time.", "Dana is an employee.", hours)
    assert (trace.verdict, trace.status) == ("True", "proved")


@pytest.mark.parametrize(
    ("above", "stale"), [("", False), (CATS, True), ("## Seasonal employees", True)]
)
def test_a_first_format_rulebook_is_stale_only_if_its_policy_says_more(above, stale, tmp_path):
    policy, book = tmp_path / "policy.txt", tmp_path / "policy.rules.toml"
    book.write_text(FIRST_FORMAT, encoding="utf-8")
    policy.write_text(f"{above}\n{load(book).sentences[0].text}")
    assert compile_file(policy, book, Config(), checking=True).changed == stale
