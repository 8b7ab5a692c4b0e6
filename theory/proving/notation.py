"""Terms and conditions as readable mathematics."""

from fractions import Fraction

from flint import fmpq

from theory.proving.terms import ONE, Node, Term, factors, power, split_coefficient, term, walk

MAX_LENGTH = 2000  # shared subterms can make the full text exponentially long

_OR, _AND, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(7)
_RELATIONS = {"<=": "≤", "<": "<", "==": "=", "!=": "≠"}
_REVERSED = {"<=": "≥", "<": ">", "==": "=", "!=": "≠"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def show(node: Node) -> str:
    """The text of a term or a condition; the middle of a very long one is left out."""
    writer = _Writer()
    for each in walk(node):  # from the leaves up, so that no recursion goes deep
        writer.text(each)
    return writer.text(node)


class _Writer:
    def __init__(self) -> None:
        self.written: dict[Node, tuple[str, int]] = {}

    def text(self, node: Node, least: int = _OR) -> str:
        """The node's text, in brackets if it binds less tightly than `least`."""
        if node not in self.written:
            text, binding = self._write(node)
            if len(text) > MAX_LENGTH:
                text = f"{text[: MAX_LENGTH // 2]} … {text[-MAX_LENGTH // 4 :]}"
            self.written[node] = text, binding
        text, binding = self.written[node]
        return text if binding >= least else f"({text})"

    def _write(self, node: Node) -> tuple[str, int]:
        if isinstance(node, Term):
            return self._term(node)
        if node.op in _RELATIONS:
            left, right = map(self.text, node.args)
            if node.args[0].op == "constant":
                return f"{right} {_REVERSED[node.op]} {left}", _RELATION
            return f"{left} {_RELATIONS[node.op]} {right}", _RELATION
        if not node.args:
            return "true" if node.op == "and" else "false", _ATOM
        parts = (self.text(arg, _RELATION) for arg in node.args)
        return f" {node.op} ".join(parts), _AND if node.op == "and" else _OR

    def _term(self, node: Term) -> tuple[str, int]:
        match node.op, node.args:
            case "variable", _:
                return node.name, _ATOM
            case "pi", _:
                return "π", _ATOM
            case "constant", _:
                text = str(fmpq(*node.data.as_integer_ratio())).replace("-", "−")
                return text, _SUM if node.data < 0 else _ATOM if node.integer else _PRODUCT
            case "add", _:
                parts = sorted(map(self.text, node.args), key=lambda text: text[0] == "−")
                return " + ".join(parts).replace("+ −", "− "), _SUM
            case "mul", _:
                return self._quotient(node)
            case "pow", (base,):
                return self._quotient(node) if node.data < 0 else self._power(base, node.data)
            case "power", (base, exponent):
                return f"{self.text(base, _ATOM)}^{self.text(exponent, _ATOM)}", _POWER
            case "exp", (x,) if x is ONE:
                return "e", _ATOM
            case "abs", (x,):
                return f"|{self.text(x)}|", _ATOM
            case "floor", (x,):
                return f"⌊{self.text(x)}⌋", _ATOM
            case "if", _:
                return "(if {} then {} else {})".format(*map(self.text, node.args)), _ATOM
        name = "ln" if node.op == "log" else node.op
        return f"{name}({', '.join(map(self.text, node.args))})", _ATOM

    def _power(self, base: Term, k: Fraction) -> tuple[str, int]:
        text = self.text(base, _ATOM)
        if k.denominator == 1:
            return text + str(k).translate(_RAISED), _POWER
        return f"√{text}" if 2 * k == 1 else f"{text}^({k})", _POWER

    def _quotient(self, node: Term) -> tuple[str, int]:
        weight, rest = split_coefficient(node)
        above, below = [term(abs(weight.numerator))], [term(weight.denominator)]
        for each in factors(rest):
            if each.op == "pow" and each.data < 0:
                below.append(power(each.args[0], -each.data))
            else:
                above.append(each)
        top, bottom = ([self.text(x, _POWER) for x in xs if x is not ONE] for xs in (above, below))
        text = "·".join(top) or "1"
        if bottom:
            text += f"/{bottom[0]}" if len(bottom) == 1 else f"/({'·'.join(bottom)})"
        return (f"−{text}", _SUM) if weight < 0 else (text, _PRODUCT)
