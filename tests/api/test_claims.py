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
