"""Brute-force twins, written straight from the definitions."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from itertools import combinations, permutations


def subsets(items, smallest=1):
    items = sorted(items)
    return [frozenset(each) for size in range(smallest, len(items) + 1) for each in combinations(items, size)]


def items_of(rows):
    return {item for row in rows for item in row}


def support(itemset, rows):
    return sum(itemset.issubset(row) for row in rows)


def outermost(sets):
    return {own: value for own, value in sets.items() if not any(own < other for other in sets)}


def of_size(sets, smallest, largest=None):
    return {own: value for own, value in sets.items() if smallest <= len(own) <= (largest or math.inf)}


def frequent(rows, min_support):
    return {own: count for own in subsets(items_of(rows)) if (count := support(own, rows)) >= min_support}


def closed(rows, min_support):
    """The intersections of rows."""
    found = set()
    for row in map(frozenset, rows):
        found |= {row, *(row & other for other in found)}
    return {own: count for own in found if own and (count := support(own, rows)) >= min_support}


def maximal(rows, min_support):
    return outermost(closed(rows, min_support))


def merged(rows, min_support, min_overlap):
    sets = list(of_size(maximal(rows, min_support), 2).items())
    while pair := next(((a, b) for a, b in combinations(sets, 2) if len(a[0] & b[0]) >= min_overlap), None):
        sets.remove(pair[0])
        sets.remove(pair[1])
        sets.append((pair[0][0] | pair[1][0], pair[0][1] + pair[1][1]))
    return outermost(dict(sets))


def probabilistic(rows, false_negative, false_positive, candidates, max_size, values=None):
    """Algorithm 8 in decimal arithmetic. `values` overrides observed cells, by (row, protein)."""
    absent, prey = Decimal(str(false_negative)), 1 - Decimal(str(false_positive))

    def cell(index, item):
        if item not in rows[index]:
            return absent
        return 1 if item == rows[index][0] else Decimal(str((values or {}).get((index, item), prey)))

    def expectation(own):
        with localcontext(prec=80):
            total = sum(math.prod(cell(index, item) for item in own) for index in range(len(rows)))
        return Context(10, ROUND_HALF_UP).create_decimal(total)

    singles = [frozenset([item]) for item in items_of(rows)]
    levels = {1: [own for own in singles if support(own, rows) >= 2 and expectation(own)]}
    for size in range(2, max_size + 1):
        unions = {
            a | b for part in range(1, size // 2 + 1) for a in levels[size - part] for b in levels[part]
        }
        ranked = sorted((-expectation(own), sorted(own)) for own in unions if len(own) == size)
        levels[size] = [frozenset(names) for value, names in ranked[:candidates] if value]
    return {own: expectation(own) for level in levels.values() for own in level}


def _qualifying(candidates, supporting_rows, min_support, item_support):
    found = {}
    for own in candidates:
        rows = supporting_rows(own)
        if len(rows) >= min_support and all(sum(item in row for row in rows) >= item_support for item in own):
            found[own] = len(rows)
    return found


def fault_tolerant(rows, min_support, tolerance, item_support, algorithm):
    def supporting_rows(own):
        return [row for row in rows if len(own.difference(row)) <= tolerance]

    if algorithm == "complete":
        return _qualifying(subsets(items_of(rows), tolerance + 1), supporting_rows, min_support, item_support)
    common = {item for item in items_of(rows) if support({item}, rows) >= item_support}
    if algorithm == "apriori":
        level = set(map(frozenset, combinations(common, tolerance + 1)))
    else:
        level = {
            own
            for own in map(frozenset, combinations(items_of(rows), tolerance))
            if support(own, rows) >= min_support
        }
    found = {}
    while level := _qualifying(level, supporting_rows, min_support, 0):
        found |= level
        level = {own | {item} for own in level for item in common - own}
    return of_size(found, tolerance + 1)


def error_tolerant(rows, min_support, error, item_support, weak):
    def supporting_rows(own):
        least = (1 - error) * len(own)
        best = sorted((len(own.intersection(row)) for row in rows), reverse=True)[:min_support]
        if weak and sum(best) >= least * min_support:
            least = min(least, best[-1])
        return [row for row in rows if len(own.intersection(row)) >= least]

    return _qualifying(subsets(items_of(rows)), supporting_rows, min_support, item_support)


def largest_square(table):
    rows = [set(row.nonzero()[0]) for row in table]
    return max((min(len(own), count) for own, count in closed(rows, 1).items()), default=0)


def pair_counts(sets, reference, universe):
    judged = universe & items_of(own for own in reference if len(own) > 1)
    predicted, true = (
        {pair for own in family for pair in combinations(sorted(own & judged), 2)}
        for family in (sets, reference)
    )
    return len(predicted & true), len(predicted), len(true)


def matching_weight(sets, references):
    def overlap(a, b):
        value = len(a & b) ** 2 / (len(a) * len(b))
        return value if value > 0.25 else 0

    few, many = sorted((list(sets), list(references)), key=len)
    return max(sum(map(overlap, few, order, strict=True)) for order in permutations(many, len(few)))


def socio_affinities(rows):
    """Gavin et al. 2006: A(i, j) = S(i, j | i is bait) + S(i, j | j is bait) + M(i, j). A row's bait comes first.

    A term whose count is zero is left out.
    """
    runs = [(bait, set(preys) - {bait}) for bait, *preys in rows]
    retrieved = [prey for _, preys in runs for prey in preys]
    prey_pairs = sum(math.comb(len(preys), 2) for _, preys in runs)

    def prey_share(protein):
        return retrieved.count(protein) / len(retrieved)

    def spoke(first, second):
        own = [preys for bait, preys in runs if bait == first]
        bait_share = len(own) / len(runs)
        expected = bait_share * len(runs) * prey_share(second) * sum(map(len, own))
        return sum(second in preys for preys in own), expected

    def matrix(first, second):
        together = sum({first, second} <= preys for _, preys in runs)
        return together, prey_share(first) * prey_share(second) * prey_pairs

    scores = {}
    for pair in combinations(sorted({name for row in rows for name in row}), 2):
        terms = spoke(*pair), spoke(*pair[::-1]), matrix(*pair)
        scores[pair] = sum(math.log(seen / expected) for seen, expected in terms if seen)
    return scores
