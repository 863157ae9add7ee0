"""Sentences beside their formulas."""

from collections.abc import Iterable, Sequence

from hexreason.english.paraphrase import Paraphraser
from hexreason.explain.wording import paraphraser
from hexreason.logic.parser import looks_like_formula
from hexreason.records.translation import Sentence, Translation
from hexreason.ui.terminal.sheet import Sheet

STATEMENT = "?"
"""What stands beside the statement where a premise has its number."""


def label(mark: object, width: int) -> str:
    return f"  {mark!s:>{width}}  "


def draw_sentences(
    sheet: Sheet, translation: Translation, places: Iterable[int], *, paraphrased: bool = False
) -> None:
    """The sentences at these places in `translation.sentences`, where the statement is last."""
    count = len(translation.premises)
    marks = {place: STATEMENT if place == count else str(place + 1) for place in places}
    width, words = max(map(len, marks.values()), default=1), paraphraser(translation)
    sentences = translation.sentences
    for place, mark in marks.items():
        draw_sentence(sheet, sentences[place], words, label(mark, width), paraphrased=paraphrased)


def draw_sentence(
    sheet: Sheet, sentence: Sentence, words: Paraphraser, lead: str, *, paraphrased: bool = False
) -> None:
    indent = " " * len(lead)
    if sentence.formula is None:
        _draw_unread(sheet, sentence, lead)
        return
    formula, typed = sheet.formula(sentence.formula), looks_like_formula(sentence.text)
    if typed and not paraphrased:
        sheet.line(words.sentence(sentence.formula), lead=(lead, "bold"))
    else:
        sheet.line(sentence.text, lead=(lead, "bold"))
    if not (paraphrased and sheet.safe(sentence.text) == formula):
        sheet.line((formula, "cyan"), lead=indent)
    remarks = [("reads as: ", words.sentence(sentence.formula))] if paraphrased else []
    if sentence.written and sentence.written != sentence.text:
        remarks.append(("written as: ", sentence.written))
    remarks += [("note: ", note) for note in sentence.notes]
    if paraphrased:
        remarks += [("assumes: ", assumption.text) for assumption in sentence.assumptions]
    _draw_remarks(sheet, remarks, indent)


def _draw_unread(sheet: Sheet, sentence: Sentence, lead: str) -> None:
    source, indent = sentence.written or sentence.text, " " * len(lead)
    fits = sheet.text(lead, sentence.text).cell_len < sheet.width
    sheet.line(sentence.text, lead=(lead, "bold"))
    if sentence.at is not None and sentence.written is None and fits:
        column = sheet.text(lead, source[: sentence.at]).cell_len
        sheet.line(("^", "bold red"), lead=" " * column, hang="")
    elif sentence.at is not None:
        sheet.pointer(source, sentence.at, len(lead))
    elif sentence.written:
        sheet.line(sentence.written, lead=indent)
    sheet.line(sentence.problem or "no formula was given", lead=(f"{indent}not read: ", "red"))
    _draw_remarks(sheet, [("hint: ", sentence.hint)] if sentence.hint else [], indent)


def _draw_remarks(sheet: Sheet, remarks: Sequence[tuple[str, str]], indent: str) -> None:
    for name, remark in remarks:
        sheet.line(remark, lead=(indent + name, "dim"))
