"""Show how each sentence is understood."""

import argparse
from typing import TYPE_CHECKING

from hexreason.english.sentences import split_sentences
from hexreason.errors import InputError, ServerError
from hexreason.ui.options import add_options, settings_from
from hexreason.ui.terminal.inputs import (
    add_premise_options,
    premises_from,
    question_of,
    shield_negations,
    typed,
)
from hexreason.ui.terminal.outputs import print_json

if TYPE_CHECKING:
    from hexreason.api.reasoner import Reasoner
    from hexreason.records.question import Question
    from hexreason.records.translation import Translation

TRANSLATION_VERSION = 1
_NO_STATEMENT = "⊤"

prepare = shield_negations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sentences", metavar="SENTENCE", nargs="*", help="English or a formula")
    add_premise_options(parser)
    parser.add_argument("--json", action="store_true", help="print the readings as one object")
    add_options(parser, rulebook=True)


def run(args: argparse.Namespace) -> int:
    texts = premises_from(args)
    texts += [sentence for word in args.sentences for sentence in split_sentences(typed(word))]
    if not texts:
        raise InputError("there is nothing to translate: give sentences, or -f FILE")
    asks = texts[-1].endswith("?")
    question = question_of(texts[:-1], texts[-1]) if asks else question_of(texts, _NO_STATEMENT)
    reasoner = _reasoner(args)
    translation = _translation(reasoner, question)

    from hexreason.explain.wording import paraphraser

    # A rulebook's own rules come first, and are not the user's to see again.
    first = len(translation.premises) - len(question.premises) if reasoner.rulebook else 0
    sentences = translation.sentences[first : None if asks else -1]
    words = paraphraser(translation)
    if args.json:
        rows = [
            sentence.model_dump(mode="json")
            | {"paraphrase": sentence.formula and words.sentence(sentence.formula)}
            for sentence in sentences
        ]
        print_json(
            {"version": TRANSLATION_VERSION, "source": translation.source, "sentences": rows}
        )
        return 0

    from hexreason.ui.terminal.sentences import draw_sentence, label
    from hexreason.ui.terminal.sheet import Sheet

    sheet = Sheet()
    for number, sentence in enumerate(sentences, 1):
        lead = label(number, len(str(len(sentences))))
        draw_sentence(sheet, sentence, words, lead, paraphrased=True)
        sheet.gap()
    for repair in translation.repairs:
        sheet.line(repair.text, lead=("Repaired: ", "bold"))
    if translation.unknown_words:
        sheet.line(", ".join(translation.unknown_words), lead=("Not in the rulebook: ", "bold"))
    read = sum(sentence.formula is not None for sentence in sentences)
    noun = "sentence" if len(sentences) == 1 else "sentences"
    sheet.line(f"{read} of {len(sentences)} {noun} read ({translation.source}).")
    return 0


def _reasoner(args: argparse.Namespace) -> "Reasoner":
    """One whose Translator is the settings' or the user's own, and raises when its call fails."""
    from hexreason.api.reasoner import Reasoner

    settings = settings_from(args)
    if not settings.method.has_own_translator:
        kept = [part for part in settings.config.without if part == "lenient-parsing"]
        settings = settings.changed(method="prove", without=kept)
    return Reasoner(settings)


def _translation(reasoner: "Reasoner", question: "Question") -> "Translation":
    from hexreason.agents.case import Case, Request
    from hexreason.llm.failures import FailedCall, Unavailable

    try:
        translator = reasoner.pipeline.setup.translator
        assert translator is not None
        translation = translator.translate(Case(question=question), Request())
    except (FailedCall, Unavailable) as failure:
        raise ServerError(str(failure)) from None
    if translation is None:
        raise InputError(f"translator {reasoner.settings.config.translator} gave no translation")
    return translation
