"""Signs that a derivation is of something other than the statement."""

from hexreason.agents.checked.diagnosis import Doubt
from hexreason.assumptions.written.negations import without_stray_negations
from hexreason.assumptions.written.symbols import Symbols, symbol_stems
from hexreason.assumptions.written.words import FUNCTION_WORDS, cased_words, key, stems
from hexreason.english.dictionary import lemmas
from hexreason.english.lexicon import word_set
from hexreason.logic.formula import Exists
from hexreason.logic.walk import constants
from hexreason.records.config import Config
from hexreason.records.finding import Finding
from hexreason.records.question import Question

_OPPOSITES = [
    set(pair.split("/"))
    for pair in word_set(
        "to/from before/after above/below over/under inside/outside with/without for/against"
    )
]


def doubts_about_proof(question: Question, finding: Finding, config: Config) -> list[Doubt]:
    symbols = Symbols(question, finding.translation)
    corrected = without_stray_negations(question, finding.translation, config)
    last, doubts = symbols.statement_place, []
    for place in (*finding.used, last):
        if corrected and corrected.sentences[place] != finding.translation.sentences[place]:
            text = f"The formula of sentence {place + 1} is negated where the English is not."
            doubts.append(Doubt(text, (place,)))
    if last not in symbols.english:
        return doubts
    for place in finding.used:
        if place in symbols.english and symbols.formulas[place] == symbols.formulas[last]:
            if _opposed(symbols.english[place], symbols.english[last]):
                text = f"The statement differs from sentence {place + 1}, but has the same formula."
                doubts.append(Doubt(text, (place, last)))
            elif _is_invented(symbols, place):
                text = f"Formula {place + 1} repeats the statement, and translates no premise."
                doubts.append(Doubt(text, (place,)))
    if name := _lost_subject(symbols):
        doubts.append(Doubt(f"The statement is about {name}, but its formula is not.", (last,)))
    return doubts


def _is_invented(symbols: Symbols, place: int) -> bool:
    """Whether there are more formulas than premises, and no premise has all this one's words."""
    premises = symbols.question.premises
    named = symbol_stems(symbols.formulas[place])
    surplus = symbols.statement_place > len(premises)
    return surplus and not any(named <= set(stems(text)) for text in premises)


def _lost_subject(symbols: Symbols) -> str | None:
    """The name that opens the statement, if its formula speaks only of something or other."""
    formula = symbols.formulas[symbols.statement_place]
    name, *_ = *cased_words(symbols.english[symbols.statement_place]), ""
    if not isinstance(formula, Exists) or constants(formula) or not name.istitle():
        return None
    inside = any(name in cased_words(text)[1:] for text in symbols.question.premises)
    is_name = inside and not lemmas(name.lower()) and name.lower() not in FUNCTION_WORDS
    return name if is_name and not set(stems(name)) & symbol_stems(formula) else None


def _opposed(first: str, second: str) -> bool:
    """Whether two sentences are the same but for a denial, or a pair of opposite prepositions."""
    differing = set(key(first)) ^ set(key(second))
    return bool(first and second) and (differing == {"not"} or differing in _OPPOSITES)
