"""The duties in a problem that its other sentences break."""

from collections import Counter

from hexreason.english.duties import duties_of
from hexreason.english.reader import Reading
from hexreason.logic.formula import FALSE, TRUE, negate
from hexreason.logic.links import symbols
from hexreason.logic.prover import prover

_SECONDS = 1.0


def breaches(reading: Reading) -> list[int]:
    """The places of the premises whose duty is refuted, with no assumption."""
    if reading.statement.formula in (None, TRUE) or not (duties := duties_of(reading.workings)):
        return []
    premises = [line.formula or TRUE for line in reading.premises]
    users = Counter(symbol for formula in premises for symbol in symbols(formula))

    def is_spoken_of(place: int) -> bool:
        """Only what a duty is about can refute it, and most problems never say."""
        own = symbols(premises[place])
        about = {*symbols(duties[place])}.difference(own) or own
        return any(users[symbol] > (symbol in own) for symbol in about)

    denials = {place: negate(duty) for place, duty in duties.items() if is_spoken_of(place)}
    if not denials:
        return []
    goals = [FALSE, *denials.values()]
    with prover(premises, goals, timeout=_SECONDS) as session:
        inconsistent, *refuted = session.proves_each(goals, settled=lambda _: False)
    return [p for p, found in zip(denials, refuted, strict=True) if found and not inconsistent]
