"""True inequalities are proved, and their nearest false neighbours are not."""

from fractions import Fraction
from functools import cache

import cvc5
import pytest

from benchmarks.conditions import parse
from theory.numbers.balls import precision
from theory.proving import FALSE, Budget, Model, Proof, prove
from theory.proving.kernel.intervals import enclose
from theory.proving.tactics import samples, search
from theory.proving.terms import compare, substitute

POSITIVE = "a > 0 and b > 0 and c > 0"
COINS = "0 < p < 1 and 0 < q < 1"
KL = "p*log(p/q) + (1-p)*log((1-p)/(1-q))"

# The two sides of each of these meet.
TIGHT = {
    "hoeffding": ("0 <= p <= 1", "log(1 - p + p*exp(t)) - t*p <= t**2/8"),
    "hoeffding-range": ("a < 0 < b", "(b*exp(t*a) - a*exp(t*b))/(b-a) <= exp(t**2*(b-a)**2/8)"),
    "pinsker": (COINS, f"2*(p-q)**2 <= {KL}"),
    "bennett": ("u >= 0", "u**2/(2 + 2*u/3) <= (1+u)*log(1+u) - u"),
    "bernstein": ("-3 < t < 3", "exp(t) - 1 - t <= t**2/(2*(1 - abs(t)/3))"),
    "log-sum": (f"{POSITIVE} and d > 0", "(a+c)*log((a+c)/(b+d)) <= a*log(a/b) + c*log(c/d)"),
    "log": ("x >= -0.68", "x - x**2 <= log(1+x)"),
    "bernoulli": ("x >= -1 and r >= 1", "1 + r*x <= (1+x)**r"),
    "young": ("a >= 0 and b >= 0 and p > 1 and 1/p + 1/q == 1", "a*b <= a**p/p + b**q/q"),
    "cosh": ("0 <= 1", "cosh(x) <= exp(x**2/2)"),
    "chord": ("0 <= x <= 1", "exp(t*x) <= 1 + (exp(t) - 1)*x"),
    "tuned-rate": ("r > 0 and T > 0 and A > 0", "sqrt(T*A/2) <= r*T/8 + A/r"),
    "euler": ("n >= 1", "(1 - 1/n)**n <= 1/exp(1)"),
    "entropy": ("0 < p < 1", "-p*log(p) - (1-p)*log(1-p) <= log(2)"),
    "soft-maximum": ("0 <= 1", "log(exp(x) + exp(y)) <= max(x, y) + log(2)"),
    "jordan": ("0 <= x <= pi/2", "2*x/pi <= sin(x)"),
    "doubling": ("n >= 0", "n + 1 <= 2**n"),
    "ceiling": ("n >= 1 and m >= 1", "ceil(n/m)*m <= n + m - 1"),
    "schur": (
        POSITIVE,
        "a**4*(b+c) + b**4*(c+a) + c**4*(a+b) <= a**5 + b**5 + c**5 + a*b*c*(a*a + b*b + c*c)",
    ),
    "product-one": (f"{POSITIVE} and a*b*c == 1", "a*a + b*b + c*c <= a**5 + b**5 + c**5"),
    "roots": (POSITIVE, "sqrt(a/(a+b)) + sqrt(b/(b+c)) + sqrt(c/(c+a)) <= 3/sqrt(2)"),
}
OTHERS = {
    "adagrad": ("s >= 0 and 0 < x <= 1", "x/sqrt(s+x) <= 2*(sqrt(s+x) - sqrt(s))"),
    "hedge-step": ("0 < W <= N*exp(-r*L) and V <= W*(1 - r*x)", "V <= N*exp(-r*(L+x))"),
    "hedge-end": (
        "N >= 1 and r > 0 and exp(-r*B) <= W <= N*exp(r*r*T/8 - r*L)",
        "L <= B + log(N)/r + r*T/8",
    ),
    "crossing": ("s > z > 0 and v > 0 and w > 0 and v/s**r > w/z**r", "r < log(v/w)/log(s/z)"),
    "remainders": ("n >= 0", "(n**3 - n) % 6 == 0"),
    "cauchy": (
        "0 <= 1",
        "(a*x + b*y + c*z + d*w)**2 <= (a*a + b*b + c*c + d*d)*(x*x + y*y + z*z + w*w)",
    ),
    "jensen": (
        "p >= 0 and q >= 0 and r >= 0 and p + q + r == 1",
        "exp(p*x + q*y + r*z) <= p*exp(x) + q*exp(y) + r*exp(z)",
    ),
    "exp3": ("0 < g <= 1 and 0 <= x <= 1", "exp(g*x) <= 1 + g*x + (exp(1) - 2)*(g*x)**2"),
    "adaboost": ("0 < r < 1", "2*sqrt(r*(1-r)) <= (1-r)*exp(-a) + r*exp(a)"),
    "shares": (
        f"{POSITIVE} and d > 0",
        "2*(a/(a+b) - c/(c+d))**2 <= " + KL.replace("p", "(a/(a+b))").replace("q", "(c/(c+d))"),
    ),
    "long-maximum": (
        "0 <= 1",
        "log(exp(a) + exp(b) + exp(c) + exp(d)) <= max(a, b, c, d) + log(4)",
    ),
    "kantorovich": (
        "0 < a <= b <= c and x*x + y*y + z*z == 1",
        "(a*x*x + b*y*y + c*z*z)*(x*x/a + y*y/b + z*z/c) <= (a+c)**2/(4*a*c)",
    ),
    "scaled-up": (f"{POSITIVE} and a*b*c >= 1", "a**3 + b**3 + c**3 <= a**7 + b**7 + c**7"),
    "rewritten": (
        "T >= 2 and ceil(1/(1/T)) == T",
        "sqrt(6*T)*sqrt(log(ceil(1/(1/T)))/T) <= sqrt(6*log(T))",
    ),
    "strict": ("x != 0", "1 + x < exp(x)"),
    "nearly-touching": ("x <= 1.79", "exp(x) <= 1 + x + x**2"),
    "soft-o": ("n >= 2", "sqrt(n*log(n)/2) <= 1.3563*n**0.55"),
    "subadditive": ("a >= 0 and b >= 0 and 0 < p <= 1", "(a+b)**p <= a**p + b**p"),
}
THIN = {
    "hoeffding": ("0 <= p <= 1", "log(1 - p + p*exp(t)) - t*p <= t**2/8.00001"),
    "pinsker": (COINS, f"2.00001*(p-q)**2 <= {KL}"),
    "log": ("x >= -0.683803", "x - x**2 <= log(1+x)"),
    "soft-o": ("2 <= n <= 10**9", "sqrt(n*log(n)/2) <= 1.3562*n**0.55"),
    "tuned-rate": ("100 <= n and 1 <= a <= 50 and r > 0", "1.000001*sqrt(n*a/2) <= r*n/8 + a/r"),
    "euler": ("n >= 1", "(1 - 1/n)**n <= 0.367879"),
    "below-rounding": ("u >= 0", "u**2/(2 + 0.66666*u) <= (1+u)*log(1+u) - u"),
    "entropy": ("x > 0", "-0.367879 <= x*log(x)"),
}


def read(texts):
    return [parse(text, ("n", "m")) for text in texts]


budgets = {}


@cache
def proof_of(name):
    given, goal = read((TIGHT | OTHERS)[name])
    return prove([given], goal, budgets.setdefault(name, Budget()))


@pytest.mark.parametrize("name", TIGHT | OTHERS)
def test_a_lemma_is_proved(name):
    assert isinstance(proof_of(name), Proof)
    assert proof_of(name).steps


@pytest.mark.parametrize("name", TIGHT)
def test_the_kernel_alone_stops_a_lemma_that_is_tightened(name, monkeypatch):
    """The tactics are blind to the change, so that they propose the steps of the true lemma."""
    assert isinstance(proof_of(name), Proof)
    monkeypatch.setattr(samples, "_ULP", 1e-8)
    monkeypatch.setattr(search, "falsifies", lambda *_: False)
    given, goal = read(TIGHT[name])
    left, right = goal.args
    tightened = compare(goal.op, left + Fraction(1, 10**9), right)
    assert not isinstance(prove([given], tightened, Budget(budgets[name].spent * 3 // 2)), Proof)


@pytest.mark.parametrize("name", THIN)
def test_a_constant_that_is_wrong_in_its_sixth_digit_is_found_out(name):
    given, goal = read(THIN[name])
    model = prove([given], goal)
    assert isinstance(model, Model)
    with precision(200):
        assert substitute(~given, model.values) is FALSE
        assert enclose(substitute(goal, model.values), {}) is False


def cvc5_says(script):
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("rlimit-per", "30000")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        answer = command.invoke(solver, parser.getSymbolManager())
    return answer.split()[0]


def test_cvc5_confirms_the_queries():
    queries = [query for name in TIGHT | OTHERS for query in proof_of(name).queries[:3]]
    answers = list(map(cvc5_says, queries))
    assert set(answers) <= {"unsat", "unknown"}
    assert answers.count("unsat") >= max(30, 0.7 * len(answers))


def test_an_answer_costs_the_same_work_each_time():
    given, goal = read(TIGHT["pinsker"])
    again = Budget()
    assert prove([given], goal, again).steps == proof_of("pinsker").steps
    assert again.spent == budgets["pinsker"].spent
