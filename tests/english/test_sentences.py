# ruff: noqa: E501

import pytest

from hexreason.english.sentences import split_sentences

WRAPPED = "Every employee who has worked here for at least five years and\nlives in Paris is paid."


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Tom is tall. Ann is not!  Is Bob?", ["Tom is tall.", "Ann is not!", "Is Bob?"]),
        ("Tom is tall.Ann is not.", ["Tom is tall.", "Ann is not."]),
        ("Dr. J. R. Lee paid $3.50. He left.", ["Dr. J. R. Lee paid $3.50.", "He left."]),
        ("Tom is in the U.S. Ann is not.", ["Tom is in the U.S.", "Ann is not."]),
        ("The U.S. Army is big.", ["The U.S. Army is big."]),
        ("Pets, e.g. Rex, eat. No. 5 is red.", ["Pets, e.g. Rex, eat.", "No. 5 is red."]),
        ("Tom got grade A. Ann is glad.", ["Tom got grade A.", "Ann is glad."]),
        ('"Go! Go!" is a song. It is old.', ['"Go! Go!" is a song.', "It is old."]),
        ("- Tom is tall\n* Ann is not\n1. Bob is\n(b) Cy is", ["Tom is tall", "Ann is not", "Bob is", "Cy is"]),
        ("• Tom is tall.\n\n---\n- [x] Ann is not.", ["Tom is tall.", "Ann is not."]),
        ("Tom is tall\nAnn is not", ["Tom is tall", "Ann is not"]),
        (WRAPPED, [WRAPPED.replace("\n", " ")]),
        ("all x. (P(x) -> Q(x))\nP(a)", ["all x. (P(x) -> Q(x))", "P(a)"]),
        ("-P(a)", ["-P(a)"]),
        ("Tom is a cat. Furry(tom)", ["Tom is a cat.", "Furry(tom)"]),
        ("## Members\nshipping is free.", ["## Members", "shipping is free."]),
        ("Al pays if:\n- Bo sings.\n- Cy hums.\n\nBo sings.", ["Al pays if: Bo sings; Cy hums.", "Bo sings."]),
        ("Facts:\n- Bo sings.\n- Cy hums.", ["Facts:", "Bo sings.", "Cy hums."]),
        ("\n" * 300_000 + "Bo sings.", ["Bo sings."]),
        (" \n", []),
    ],
    ids=lambda value: str(value)[:30],
)  # fmt: skip
def test_text_is_split_into_sentences(text, sentences):
    assert split_sentences(text) == sentences
