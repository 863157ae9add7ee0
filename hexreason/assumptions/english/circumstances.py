"""What follows from a relation when its time or place is left out, or it is put with "has"."""

from collections.abc import Iterator
from itertools import combinations

from hexreason.assumptions.english.evidence import VARIABLES, Evidence, Link, closed
from hexreason.assumptions.english.wordings import KEPT
from hexreason.english import lexicon
from hexreason.english.meaning.scene import camel_case
from hexreason.logic.formula import And, Apply, Atom, Const, Formula, Implies, Term, Var
from hexreason.logic.walk import terms

Words = tuple[str, ...]
X, Y = map(Var, VARIABLES[:2])
_CIRCUMSTANCES = frozenset({"in", "on", "at", "during"})
_MAX_PHRASES = 4


def _phrases(template: str) -> list[Words]:
    """The words of a template, cut before each preposition."""
    phrases: list[Words] = [()]
    for word in template.split():
        if word in lexicon.PREPOSITIONS:
            phrases.append(())
        phrases[-1] += (word,)
    return phrases


def _shape(phrases: list[Words]) -> Words:
    return tuple("…" if word[0] == "{" else word for phrase in phrases for word in phrase)


def _templates(evidence: Evidence) -> dict[str, str]:
    return {
        key: templates[0]
        for sense in evidence.senses
        for key, templates in sense.glossary.items()
        if templates[1] and templates[0].startswith("{0} ")
    }


def omissions(evidence: Evidence) -> Iterator[Link]:
    """Whoever founded a firm in 1931 founded it."""
    templates = _templates(evidence)
    keys = {_shape(_phrases(template)): key for key, template in templates.items()}
    for key, template in templates.items():
        name, _, arity = key.rpartition("/")
        first, *rest = _phrases(template)
        guarded = not KEPT.isdisjoint(template.split()) or first[1] in lexicon.MODALS
        if guarded or len(rest) > _MAX_PHRASES or not 2 <= int(arity) <= len(VARIABLES):
            continue
        variables = {f"{{{place}}}": Var(v) for place, v in enumerate(VARIABLES[: int(arity)])}
        optional = [phrase for phrase in rest if phrase[0] in _CIRCUMSTANCES and phrase[1:]]
        for left_out in (*combinations(optional, 1), *combinations(optional, 2)):
            kept = [first, *(phrase for phrase in rest if phrase not in left_out)]
            other = keys.get(_shape(kept), "")
            args = tuple(variables[w] for phrase in kept for w in phrase if w in variables)
            # "Is good at chess" does not say "is good".
            whole = first[1] != "is" or len(args) > 1
            if whole and other.endswith(f"/{len(args)}"):
                long, short = (" ".join(_shape(p)[1:]) for p in ([first, *rest], kept))
                rule = Implies(
                    Atom(name, tuple(variables.values())), Atom(other.rpartition("/")[0], args)
                )
                text = f"“{long}” is taken to imply “{short}”"
                yield Link("wording", text, closed(rule, int(arity)))


def possessions(evidence: Evidence) -> Iterator[Link]:
    """A club has its treasurer."""
    templates = _templates(evidence)
    if "Has/2" not in templates:
        return
    for key, template in templates.items():
        words = template.split()
        role = words[1:2] == ["is"] and words[2] in ("a", "an") and words[-2:] == ["of", "{1}"]
        if role and key.endswith("/2") and KEPT.isdisjoint(words):
            rule = Implies(Atom(key[:-2], (X, Y)), Atom("Has", (Y, X)))
            text = f"“{' '.join(words[1:-1])}” something is taken to imply that the latter has it"
            yield Link("relation", text, closed(rule, 2))
    for part, sense in zip(evidence.parts, evidence.senses, strict=True):
        formula = None if part.statement else sense.line.formula
        for term in terms(formula) if formula else ():
            if isinstance(term, Apply) and _is_owned(evidence, term):
                role_name = term.name.replace("_", " ")
                text = f"the {role_name} of something is taken to be one that it has"
                had: Formula = Atom("Has", (term.args[0], term))
                if f"{camel_case([role_name])}/1" in templates:
                    had = And((had, Atom(camel_case([role_name]), (term,))))
                yield Link("relation", text, had)


def _is_owned(evidence: Evidence, term: Apply) -> bool:
    owners: tuple[Term, ...] = term.args
    words = term.name.split("_")
    named = len(owners) == 1 and isinstance(owners[0], Const)
    return named and ("function", " ".join(words)) in evidence.facts and KEPT.isdisjoint(words)
