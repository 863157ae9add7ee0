"""What a pronoun stands for: the best fit in its own sentence, or else in those before it."""

from hexreason.english.lexicon import PRONOUNS
from hexreason.english.meaning.scene import Place, Referent, Revisit, Scene, is_ground
from hexreason.english.phrases import Pronoun
from hexreason.logic.formula import Const, Term, Var

SPEAKERS = ("I", "we", "you")
_POOR, _NEVER = 3, 9
_FIT = {
    "he": {"he": 0, "person": 0, "name": 0, "": 1, "she": _POOR, "thing": _NEVER},
    "she": {"she": 0, "person": 0, "name": 0, "": 1, "he": _POOR, "thing": _NEVER},
    "it": {"thing": 0, "": 0, "name": 0, "person": 2, "he": _POOR, "she": _POOR},
    "they": {"thing": 2, "": 2, "name": 1, "person": 1, "he": 2, "she": 2},
}


def _fit(pronoun: str, referent: Referent) -> int:
    general = isinstance(referent.term, Var) and referent.subject
    if pronoun == "they" and (referent.plural or general):
        return 0 if referent.subject or referent.term else 1
    if referent.plural and not general:
        return _NEVER
    if referent.is_kind and pronoun != "it":
        return _NEVER
    if pronoun in ("he", "she") and not referent.kind and not referent.subject:
        return 1 if is_ground(referent.term) else _POOR + 1
    return _FIT[pronoun][referent.kind]


def antecedent(pronoun: Pronoun, scene: Scene, place: Place) -> Referent | None:
    text = pronoun.word.lemma
    person = PRONOUNS.get(text)
    if person is None:
        other = scene.bound.get(text)
        return Referent(other, pronoun, "", "", False, False) if other else None
    subject = place.subject
    if text.endswith(("self", "selves")) and subject is not None:
        return Referent(subject, pronoun, "", "", False, True)
    if person in SPEAKERS:
        term = scene.bound.get(person) or scene.constant([person], person)
        return Referent(term, pronoun, person, "person", False, True)
    is_object = pronoun.word.tag == "HIM"
    possessive = pronoun.word.tag == "HIS"

    def rank(numbered: tuple[int, Referent]) -> tuple[int, bool, bool, bool, int]:
        order, referent = numbered
        variable = isinstance(referent.term, Var)
        own = possessive and referent.term == subject
        fit = _fit(person, referent)
        own = own or (referent.subject and isinstance(referent.phrase, Pronoun))
        return fit, not own, not referent.subject, not variable, order if variable else -order

    def best(referents: list[Referent] | tuple[Referent, ...]) -> tuple[int, Referent | None]:
        open_to = [r for r in referents if not (is_object and subject and r.term == subject)]
        found = min(enumerate(open_to), key=rank, default=None)
        return (_fit(person, found[1]), found[1]) if found else (_NEVER, None)

    fit, chosen = best(scene.referents)
    if fit >= _POOR:
        earlier = [best(referents) for referents in scene.recall().referents]
        # "She" beside a man's name is more likely a slip than someone from an earlier sentence.
        usable = [pair for pair in earlier if pair[0] < _POOR and pair[1]]
        if fit < _NEVER:
            usable = [pair for pair in usable[:1] if pair[1] and pair[1].kind == person]
            usable = [] if pronoun.word.tag != "HIM" else usable
        if usable:
            return _remembered(pronoun, min(usable, key=lambda pair: pair[0])[1], scene)
    if chosen is None or fit == _NEVER:
        return None
    if chosen.term is None and not chosen.is_kind:
        raise Revisit(chosen.phrase)
    if isinstance(chosen.term, Const) and (fit >= _POOR or _has_rival(person, chosen, scene)):
        scene.note(f"“{text}” is taken to be {_english(chosen.term, chosen)}")
    return chosen


def continues(pronoun: Pronoun, scene: Scene) -> bool:
    """Whether a pronoun fits the subject of the sentence before."""
    person = PRONOUNS[pronoun.word.lemma]
    last = next(iter(scene.recall().referents), ())
    return any(each.subject and _fit(person, each) == 0 for each in last)


def _has_rival(person: str, chosen: Referent, scene: Scene) -> bool:
    others = (r for r in scene.referents if r.term != chosen.term and is_ground(r.term))
    return any(_fit(person, other) == 0 for other in others)


def _remembered(pronoun: Pronoun, referent: Referent | None, scene: Scene) -> Referent | None:
    if referent is not None and referent.term is None and not referent.plural:
        scene.tell("term", referent.head)
        term = scene.constant([referent.head], f"the {referent.head}")
        referent = referent._replace(term=term)
    if referent is not None:
        scene.note(f"“{pronoun.word.lemma}” is taken to be {_english(referent.term, referent)}")
    return referent


def _english(term: Term | None, referent: Referent) -> str:
    if isinstance(term, Const):
        name = term.name.replace("_", " ")
        return name.title() if referent.head == "" else f"the {name}"
    return f"the {referent.head} spoken of before"
