"""Faults in a rulebook that no single question would bring to light."""

from collections.abc import Iterator

from hexreason.errors import InputError
from hexreason.logic.formula import Atom
from hexreason.logic.prover import DEFAULT_TIMEOUT
from hexreason.logic.verdict import Logic
from hexreason.rulebooks.faults import Fault
from hexreason.rulebooks.probes import Prober
from hexreason.rulebooks.rulebook import Rulebook


def lint(
    book: Rulebook, logic: Logic = "classical", timeout: float = DEFAULT_TIMEOUT
) -> list[Fault]:
    """Every fault found. `timeout` is for each check, and one that runs out is reported."""
    return [*_loose_ends(book), *Prober(book, logic, timeout).faults(), *_twins(book)]


def _loose_ends(book: Rulebook) -> Iterator[Fault]:
    for place in book.unread:
        problem = book.sentences[place].problem
        yield Fault("unread", f"rule {place + 1} has no formula: {problem}", (place,))
    for term, places in book.symbols.users.items():
        whole = book.formulas[places[0]] == Atom(term.name)
        if whole and len(places) == 1 and book.rules[places[0]].by == "english":
            message = f"rule {places[0] + 1} is one proposition, so it bears on no other sentence"
            yield Fault("unread", message, (places[0],))
    try:
        _ = book.closed
    except InputError as error:
        yield Fault("declaration", str(error))
    for rule in book.retired:
        yield Fault("retired", f"an edit is kept for a sentence that is gone: {rule.sentence.text}")


def _twins(book: Rulebook) -> Iterator[Fault]:
    users = book.symbols.users
    order = {term: place for place, term in enumerate(users)}
    for term in users:
        for twin in book.symbols.twins(term):
            if order[twin] < order[term]:
                a, b = (f"{t.name}/{t.arity}" if t.arity else t.name for t in (term, twin))
                rules = tuple(dict.fromkeys((users[term][0], users[twin][0])))
                yield Fault("near-twins", f"{a} and {b} look alike, but are unrelated", rules)
