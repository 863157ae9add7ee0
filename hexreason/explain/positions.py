"""The six positions of a trace in English, and the relations that its verdicts broke."""

from hexreason.english.paraphrase import Paraphraser, as_sentence
from hexreason.explain.wording import paraphraser
from hexreason.graph.trace import Trace
from hexreason.hexagon.anchor import Hexagon, hexagon_of
from hexreason.hexagon.positions import A, E, I, O, Position, U, Y
from hexreason.hexagon.relations import Edge, Relation, broken
from hexreason.records.record import Record, StoredFormula

_CANNOT = {
    Relation.CONTRADICTORY: "{} and {} are contradictories: exactly one is true",
    Relation.CONTRARY: "{} and {} are contraries: they cannot both be true",
    Relation.SUBCONTRARY: "{} and {} are subcontraries: they cannot both be false",
    Relation.SUBALTERN: "{} implies its subaltern {}",
}


class WordedPosition(Record):
    text: str
    formula: StoredFormula | None = None


def positions(trace: Trace) -> dict[Position, WordedPosition]:
    """From the statement's formula, or else the Structurer's words, or else the bare forms."""
    translation = trace.translation
    if translation and translation.statement.formula is not None:
        hexagon, words = hexagon_of(translation.statement.formula), paraphraser(translation)
        return {
            position: WordedPosition(
                text=_worded(hexagon, position, words), formula=hexagon.formula(position)
            )
            for position in Position
        }
    known = trace.structure.positions if trace.structure else {}
    return {
        position: WordedPosition(text=known[position].text, formula=known[position].formula)
        if position in known
        else WordedPosition(text=as_sentence(position.reads))
        for position in Position
    }


def _worded(hexagon: Hexagon, position: Position, words: Paraphraser) -> str:
    if position not in (U, Y):
        return words.sentence(hexagon.formula(position))
    if hexagon.collapsed:
        return "One or the other: always so." if position is U else "Both at once: never so."
    first, second = (
        words.clause(hexagon.formula(p)) for p in ((A, E) if position is U else (I, O))
    )
    return as_sentence(
        f"either {first}, or {second}" if position is U else f"{first}, and {second}"
    )


def broken_relations(trace: Trace) -> list[Edge]:
    """The relations that the verdicts broke at any step, or still break."""
    if trace.status == "inconsistent":
        return []
    # A model that argues the positions is told to assume import. Z3 assumes it only where it can.
    argued = any(opinion.position is not trace.anchor for opinion in trace.opinions)
    imported = trace.collapsed or (trace.config.existential_import if argued else trace.imported)
    vectors = [*(step.verdicts for step in trace.steps if step.verdicts), trace.hexagon]
    return list(dict.fromkeys(edge for vector in vectors for edge in broken(vector, imported)))


def describe_edge(edge: Edge) -> str:
    return _CANNOT[edge.relation].format(edge.first, edge.second)
