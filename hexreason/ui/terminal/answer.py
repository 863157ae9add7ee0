"""A whole answer: the verdict, all that qualifies it, the reasons and the hexagon."""

import shlex

from hexreason.english.paraphrase import Paraphraser
from hexreason.explain.explanation import Explanation
from hexreason.explain.positions import positions
from hexreason.explain.wording import paraphraser
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import Position
from hexreason.logic.verdict import Status
from hexreason.records.assumption import IMPORT, Assumption
from hexreason.ui.terminal.hexagon import draw_hexagon
from hexreason.ui.terminal.reasons import draw_explanation
from hexreason.ui.terminal.sentences import draw_sentence, draw_sentences, label
from hexreason.ui.terminal.sheet import PIPE_WIDTH, Sheet, verdict_style

_MOST_UNREAD = 20


def explanation_text(trace: Trace, explanation: Explanation, width: int = PIPE_WIDTH) -> str:
    """The reasons alone, as plain text."""
    sheet = Sheet.in_memory(width)
    draw_why(sheet, trace, explanation)
    return sheet.written()


def draw_why(sheet: Sheet, trace: Trace, explanation: Explanation) -> None:
    sheet.line(explanation.summary)
    draw_assumptions(sheet, trace)
    draw_explanation(sheet, trace, explanation)
    _draw_notes(sheet, explanation.notes)


def draw_answer(sheet: Sheet, trace: Trace, explanation: Explanation, accepting: str = "") -> None:
    draw_statement(sheet, trace)
    draw_verdict(sheet, trace, explanation.summary)
    draw_cautions(sheet, trace, explanation.notes, accepting)
    draw_explanation(sheet, trace, explanation)
    if has_hexagon(trace):
        draw_hexagon(sheet, trace)


def has_hexagon(trace: Trace) -> bool:
    """Not if the premises conflict, the statement is unread, or the method does without one."""
    unread = trace.translation is not None and trace.translation.statement.formula is None
    if trace.status is Status.INCONSISTENT or (unread and trace.structure is None):
        return False
    return any(trace.hexagon.values()) and bool(trace.translation or trace.structure)


def draw_statement(sheet: Sheet, trace: Trace) -> None:
    sheet.gap()
    translation = trace.translation
    if translation and translation.statement.formula is not None:
        draw_sentence(sheet, translation.statement, paraphraser(translation), "Statement  ")
    else:
        sheet.line(trace.question.statement, lead=("Statement  ", "bold"))


def draw_verdict(sheet: Sheet, trace: Trace, summary: str = "") -> None:
    verdict = (str(trace.verdict or "No answer"), f"bold {verdict_style(trace.verdict)}")
    rest = trace.headline.removeprefix(verdict[0])
    sheet.line(verdict, f"{rest}. ", summary, lead=("Verdict    ", "bold"))
    details = []
    sampled = trace.drawn > 1 or (trace.drawn == 1 and trace.config.translator == "model")
    if trace.agreeing is not None and sampled:
        noun = "translation" if trace.drawn == 1 else "translations"
        details.append(f"{trace.agreeing} of {trace.drawn} {noun} gave this verdict.")
    if trace.config.logic == "forward":
        details.append("Forward logic: rules fire only from condition to consequence.")
    for detail in details:
        sheet.line(detail, lead=" " * 11)


def draw_cautions(
    sheet: Sheet, trace: Trace, notes: tuple[str, ...] = (), accepting: str = ""
) -> None:
    """All that a reader must know before trusting the verdict. `accepting` replaces the flags."""
    draw_assumptions(sheet, trace)
    if trace.guesses:
        flags = " ".join(f"--accept {shlex.quote(guess.text)}" for guess in trace.guesses)
        sheet.line(f"If you vouch for it, it is proved: {accepting or flags}", lead="  ")
    if trace.translation and trace.unread:
        sentences = enumerate(trace.translation.sentences)
        unread = [place for place, sentence in sentences if sentence.formula is None]
        sheet.heading("Not read", "the prover did not see these")
        faults = {(s.problem, s.at, s.written) for s in trace.translation.sentences}
        if len(unread) > 1 and len(faults) == 1 and trace.translation.statement.at is None:
            sheet.line(f"Every sentence: {trace.translation.statement.problem}", lead="  ")
        else:
            draw_sentences(sheet, trace.translation, unread[:_MOST_UNREAD])
            if (more := len(unread) - _MOST_UNREAD) > 0:
                sheet.line(f"({more} more: 'hexreason translate' shows them all.)", lead="  ")
    repairs = [repair.text for repair in trace.translation.repairs] if trace.translation else []
    warnings = [warning for call in trace.calls for warning in call.warnings]
    _draw_notes(sheet, (*trace.notes, *notes, *repairs, *warnings))


def draw_assumptions(sheet: Sheet, trace: Trace) -> None:
    if trace.assumptions:
        sheet.heading("Assumptions", "no premise says this")
    words = paraphraser(trace.translation) if trace.translation else Paraphraser()
    for number, assumption in enumerate(trace.assumptions, 1):
        lead = label(number, len(str(len(trace.assumptions))))
        sheet.line((_assumed(assumption, words), "yellow"), lead=(lead, "bold"))
        if assumption.formula is not None:
            sheet.line((sheet.formula(assumption.formula), "cyan"), lead=" " * len(lead))


def _assumed(assumption: Assumption, words: Paraphraser) -> str:
    if assumption.kind == IMPORT and assumption.formula is not None:
        claim = words.sentence(assumption.formula)
        return f"{claim} (Existential import: the statement's subject class is not empty.)"
    return f"{assumption.text} ({assumption.grade}: {assumption.kind})"


def draw_position(sheet: Sheet, trace: Trace, position: Position, explanation: Explanation) -> None:
    """Why one position of the hexagon has its verdict."""
    verdict = trace.hexagon.get(position)
    sheet.gap()
    sheet.line(positions(trace)[position].text, lead=(f"Position {position} ", "bold"))
    shown = (str(verdict or "None"), f"bold {verdict_style(verdict)}")
    by = (
        "That is unproved. The prover's own finding follows. "
        if not trace.by_prover and explanation.kind != "none"
        else ""
    )
    if position in trace.overrides:
        by = f"It was overridden by hand, to {trace.overrides[position] or 'none'}. {by}"
    sheet.line(shown, f". {by}", explanation.summary, lead=("Verdict    ", "bold"))
    draw_assumptions(sheet, trace)
    _draw_notes(sheet, explanation.notes)
    draw_explanation(sheet, trace, explanation, position)


def _draw_notes(sheet: Sheet, notes: tuple[str, ...]) -> None:
    if notes:
        sheet.heading("Notes")
    for note in dict.fromkeys(notes):
        sheet.line(note, lead="  - ")
