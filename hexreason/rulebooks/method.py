"""A method that answers from a rulebook. It proves or says Unknown; no model judges."""

from collections.abc import Sequence
from dataclasses import replace

from hexreason.agents.case import Case
from hexreason.agents.method import Method, Setup
from hexreason.agents.roles import Examiner, Translator
from hexreason.errors import InputError
from hexreason.records.assumption import Assumption
from hexreason.records.finding import Finding
from hexreason.records.translation import Translation
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.translator import RulebookTranslator


def with_rulebook(method: Method, book: Rulebook) -> Method:
    """The method's Translator then sees only the question's own sentences."""
    if not method.proving:
        raise InputError(f"a rulebook needs method checked, not {method.name}")
    if book.first_format:
        from hexreason.rulebooks.reading import with_todays_readings

        book = with_todays_readings(book)

    def translator(setup: Setup) -> Translator:
        made = method.translator(setup) if method.has_own_translator else None
        return RulebookTranslator(book, setup.config, setup.chat, made)

    def examiner(setup: Setup) -> Examiner:
        reader = setup.translator
        assert isinstance(reader, RulebookTranslator)

        def examine(
            case: Case, translation: Translation, assumed: Sequence[Assumption], seconds: float
        ) -> Finding:
            possible = reader.doubts(case) if book.closed else []
            found = reader.examiner.examine(translation, seconds, assumed, possible)
            remarks = reader.remarks(found.translation)
            return found.model_copy(update={"notes": (*found.notes, *remarks)})

        return examine

    return replace(
        method,
        translator=translator,
        examiner=examiner,
        lacks=(*method.lacks, "last-resort"),
        straight_to_prover=lambda case, setup: False,
    )
