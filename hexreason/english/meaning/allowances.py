"""Amounts under a modal verb. A duty or a permission bounds the least and the most that will do.

"Must be at least 25" is `least_must_age(x) ≥ 25`. It says nothing of the age itself, so that a
fact can break the duty and contradict nothing.
"""

from decimal import Decimal
from typing import NamedTuple

from hexreason.english.meaning.frames import Span
from hexreason.english.meaning.occasions import Bounds, tell_figure
from hexreason.english.meaning.scene import Place, Scene

DUTIES, PERMISSIONS = ("must", "should"), ("may", "can")


class Side(NamedTuple):
    """One comparison, of the measure that has these words before its own."""

    words: tuple[str, ...]
    order: str
    value: Decimal


class Limit(NamedTuple):
    modal: str
    bounds: Bounds
    worded: str
    """The first bound as the grammar has it, such as "only" or "up to"."""
    key: str
    size: Decimal
    """Of its unit."""


def is_obeyed(modal: str, scene: Scene, place: Place) -> bool:
    """Whether this is a duty or a ban, and the reading asked for is the one in which it is kept."""
    binding = place.sign > 0 if modal == "must" else place.sign < 0 and modal == "may"
    return binding and place.role in ("fact", "result") and scene.rereads("obeyed")


def required(limit: Limit, scene: Scene) -> list[Side]:
    modal, key, found = limit.modal, limit.key, []
    for order, value in limit.bounds:
        if order in "≥>=":
            found.append(Side(("least", modal), order, value))
            _tell("floor", limit, scene)
            for other in PERMISSIONS if order == "≥" else ():
                if scene.knows("ceiling", other, key) and scene.rereads("floor"):
                    found.append(Side(("least", other), "≤", value))
        if order in "≤<=":
            found.append(Side(("most", modal), order, value))
            _tell("ceiling", limit, scene)
    return found


def _tell(end: str, limit: Limit, scene: Scene) -> None:
    for modal in PERMISSIONS if limit.modal != "should" else ():
        scene.tell(end, modal, limit.key)
        # A fact about the same measure may break this.
        scene.tell("compared", limit.key)


def permitted(limit: Limit, scene: Scene, place: Place) -> list[Side]:
    """Nothing, if the amount is no limit and the problem has none for it to be within."""
    (order, value), *others = limit.bounds
    modal, key = limit.modal, limit.key
    most, least = ("most", modal), ("least", modal)
    denied = place.sign < 0 and place.role != "condition"
    if others and (denied or [order for order, _ in limit.bounds] != ["≥", "≤"]):
        return []
    if order == "≤" and denied:
        return []
    if (order == "<" and denied) or (order == "≥" and not (denied or scene.statement)):
        _tell("floor", limit, scene)
    if order == "<":
        return [Side(least, order, value)] if denied else []
    if others or order == "≤" or (denied and order != "="):
        _tell("ceiling", limit, scene)
    elif not (scene.knows("ceiling", modal, key) or (order == "=" and _has_floor(limit, scene))):
        return []
    top = others[0][1] if others else value
    if not (denied or scene.statement) and (others or order in "≤="):
        # What another sentence allows as well is no contradiction of this.
        high = (top * limit.size, 0) if order != "=" else (Decimal("Infinity"), 0)
        tell_figure(f"limit {key}", Span(key, "", "", (top * limit.size, 0), high), (), scene)
    if not others and order != "≤":
        floored = order == "=" and _has_floor(limit, scene)
        reached = Side(most, ">" if order == ">" else "≥", value)
        return [reached, *[Side(least, "≤", value)] * floored]
    if limit.worded == "≤" and (scene.statement or place.role == "condition"):
        return [Side(most, "≤", top)]
    exact = is_ceiling(limit, scene) or scene.rereads("limit")
    lower = [Side(least, "=" if exact else "≤", value)] if others else []
    return [*lower, Side(most, "=" if exact else "≥", top)]


def _has_floor(limit: Limit, scene: Scene) -> bool:
    return scene.knows("floor", limit.modal, limit.key)


def is_ceiling(limit: Limit, scene: Scene) -> bool:
    """Whether the words forbid more. After "up to $200", another rule may well allow $500."""
    return limit.worded == "only" or (limit.worded == "≤" and is_sole(limit, scene))


def is_sole(limit: Limit, scene: Scene) -> bool:
    return not scene.knows("several", f"limit {limit.key}")


def binds(limit: Limit, scene: Scene, place: Place) -> bool:
    """Whether a permission limits the amount itself, in the reading in which duties are kept."""
    if place.role not in ("fact", "result") or not place.sign:
        return False
    if place.sign < 0:
        return scene.rereads("obeyed")
    limiting = limit.bounds[-1][0] in "≤<"
    return (
        limiting and scene.rereads("obeyed") and (limit.worded == "only" or is_sole(limit, scene))
    )
