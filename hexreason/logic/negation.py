"""Moving a negation inwards, by the laws of De Morgan and their like."""

from hexreason.logic.formula import And, Exists, ForAll, Formula, Iff, Implies, Not, Or, Xor, negate


def inward(formula: Formula) -> Formula:
    """The same claim with a leading negation moved one level in."""
    match formula:
        case Not(Not(body)):
            return inward(body)
        case Not(And(parts)):
            return Or(tuple(map(negate, parts)))
        case Not(Or(parts)):
            return And(tuple(map(negate, parts)))
        case Not(Implies(left, right)):
            return And((left, negate(right)))
        case Not(Iff(left, right)):
            return Xor(left, right)
        case Not(Xor(left, right)):
            return Iff(left, right)
        case Not(ForAll(var, body)):
            return Exists(var, inward(Not(body)))
        case Not(Exists(var, And((subject, *rest)))):
            trait = And(tuple(rest)) if len(rest) > 1 else rest[0]
            return ForAll(var, Implies(subject, negate(trait)))
        case Not(Exists(var, body)):
            return ForAll(var, inward(Not(body)))
    return formula
