"""Your own algorithm, with no breakpoint derived by hand.

dispersion pieces examples/data/orders.jsonl --algorithm examples/algorithm.py:penalised
dispersion regret examples/data/graphs.jsonl --algorithm examples/algorithm.py:independent_set
"""


def penalised(instance, rho):
    """Greedy knapsack by value − ρ · size."""
    items = zip(instance.values, instance.sizes, strict=True)
    room, worth = instance.capacity, 0
    for value, size in sorted(items, key=lambda item: item[0] - rho * item[1], reverse=True):
        if size <= room:
            room -= size
            worth += value
    return worth


def independent_set(graph, rho):
    """Takes the vertex with the best weight / (1 + degree)^ρ, drops its neighbours, and repeats."""
    near = {vertex: set() for vertex in range(len(graph.weights))}
    for a, b in graph.edges:
        near[a].add(b)
        near[b].add(a)
    worth = 0
    while near:
        best = max(near, key=lambda v: graph.weights[v] / (1 + len(near[v])) ** rho)
        worth += graph.weights[best]
        gone = near[best] | {best}
        near = {vertex: others - gone for vertex, others in near.items() if vertex not in gone}
    return worth
