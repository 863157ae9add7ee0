import pytest

from hexreason import InputError, Reasoner

PREMISES = "Every cat is furry. Bob is a dog. No dog is a cat. Tom is a cat."


def verdicts(paragraph):
    return [f"{a.verdict} {a.status}" for a in Reasoner().claims(paragraph, PREMISES)]


def test_each_sentence_is_answered_and_the_summary_counts_them():
    claims = Reasoner().claims("Tom is furry. Bob is a cat. Bob is furry. Of the of.", PREMISES)
    assert [answer.verdict for answer in claims] == ["True", "False", "Unknown", "Unknown"]
    assert claims.summary == (
        "4 claims: 1 True, 1 False, 2 Unknown (1 with a sentence that was not read)."
    )
    assert not claims.follows


def test_a_claim_is_never_a_premise_for_the_next():
    assert verdicts("Ann is a cat. Ann is furry. She is furry.") == ["Unknown open"] * 3


def test_a_pronoun_means_whom_the_paragraph_last_named():
    assert verdicts("Bob is a dog. He is a cat.") == ["True proved", "False proved"]


def test_a_pronoun_after_an_unread_claim_is_not_guessed():
    assert verdicts("Bob of the of. He is a cat.") == ["Unknown incomplete"] * 2


def test_an_empty_paragraph_is_refused():
    with pytest.raises(InputError, match="no sentences"):
        Reasoner().claims(" \n")


@pytest.mark.parametrize(
    ("sentence", "left"),
    [
        ("Hi Dana, thanks for reaching out!", None),
        ("I’m so sorry to hear that.", None),
        ("Sure! I'd be glad to look into that for you.", None),
        ("Let me know if you have any other questions. Best regards", None),
        ("Sorry about that, but you cannot park.", "You cannot park."),
        ("Good news, you get a refund.", "You get a refund."),
        ("Thanks for waiting for your refund.", "Thanks for waiting for your refund."),
        ("Let me know if you want your refund.", "Let me know if you want your refund."),
        ("Dear customers get a discount.", "Dear customers get a discount."),
        ("Yes.", "Yes."),
    ],
)
def test_courtesies_are_passed_over_but_no_claim_in_them(sentence, left):
    claims = Reasoner().claims(sentence)
    assert [answer.statement for answer in claims] == ([left] if left else [])
    assert bool(claims.passed_over) == (left is None)


@pytest.mark.parametrize(
    "question", ["Hello! I am a guest. May I park?", "I’m a guest, so may I park?"]
)
@pytest.mark.parametrize(
    ("reply", "expected"),
    [("No.", ["True"]), ("Of course!", ["False"]), ("Yes, you may park.", ["False", "False"])],
)
def test_a_reply_is_read_against_the_customers_question(question, reply, expected):
    claims = Reasoner().claims(reply, "No guest may park.", question=question)
    assert [answer.verdict for answer in claims] == expected
    assert claims.refuted == ("False" in expected)


@pytest.mark.parametrize("question", ["I may park.", "I was told that I may park.", "May I park?"])
def test_what_the_customer_believes_or_asks_is_no_premise(question):
    (answer,) = Reasoner().claims("You may park.", question=question)
    assert answer.verdict == "Unknown"


@pytest.mark.parametrize("question", ["May I park? May I smoke?", "May I not park?"])
@pytest.mark.parametrize("reply", ["Yes.", "Sure!"])
def test_a_yes_to_no_one_plain_question_is_not_guessed(question, reply):
    (answer,) = Reasoner().claims(reply, "You may park.", question=question)
    assert answer.status == "incomplete"
