"""Where terms are defined."""

from theory.proving.terms import (
    TRUE,
    Condition,
    Node,
    Term,
    all_of,
    compare,
    implies,
    walk,
)


def domain(node: Node) -> Condition:
    """What the outermost operation requires of its arguments."""
    args: tuple[Term, ...] = node.args
    match node.op, args:
        case "log", (x,):
            return x > 0
        case "pow", (x,) if node.data.denominator == 1:
            return TRUE if node.data > 0 else compare("!=", x, 0)
        case "pow", (x,):
            return x >= 0 if node.data > 0 else x > 0
        case "power", (x, y) if y.integer:
            return compare("!=", x, 0) | (y >= 0)
        case "power", (x, y):
            return (x > 0) | (x >= 0) & (y >= 0)
    return TRUE


def defined(node: Node) -> Condition:
    """Every operation that Python would reach has its arguments in its domain.

    As in Python, `and`, `or` and if-then-else guard what follows them.
    """
    needs: dict[Node, Condition] = {}
    for each in walk(node):
        inner = [needs[arg] for arg in each.args]
        if all(need is TRUE for need in inner):
            needs[each] = domain(each)
        elif each.op == "if":
            test = each.args[0]
            needs[each] = all_of(inner[0], implies(test, inner[1]), implies(~test, inner[2]))
        elif each.op in ("and", "or"):
            rest = TRUE
            for arg in reversed(each.args):
                rest = needs[arg] & implies(arg if each.op == "and" else ~arg, rest)
            needs[each] = rest
        else:
            needs[each] = all_of(*inner, domain(each))
    return needs[node]
