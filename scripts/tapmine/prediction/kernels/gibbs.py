"""One sweep of a Gibbs sampler over the partitions of the proteins into modules."""

import math
from typing import NamedTuple

from tapmine.prediction.kernels.modules import Evidence, Scratch, log_likelihood
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step

DRAWS_PER_PROTEIN = 6  # random numbers
CLASS, KEEP, CHOICE, MERGE, PARTNER, ACCEPT = range(DRAWS_PER_PROTEIN)


class Partition(NamedTuple):
    """A protein that is in no complex is a module by itself."""

    modules: Array  # by protein
    classes: Array  # by protein: of its detectability
    members: Array  # by module
    sizes: Array
    likelihoods: Array
    unused: Array  # a stack of empty modules, with its height last


class Moves(NamedTuple):
    neighbours: Array  # by protein: those whose modules it may join, then -1
    is_tried: Array  # beside those: whether it may do so alone, in this sweep
    size_prior: Array  # the logarithm of a module's prior weight, by its size
    power: float  # of the likelihood
    merges: bool
    options: Array  # scratch: the modules that a protein may join
    scores: Array  # scratch: their likelihoods with it, and their chances


@step
def _leave(state: Partition, protein: int) -> int:
    """Take the protein out, and return its module."""
    module = state.modules[protein]
    state.sizes[module] -= 1
    for index in range(state.sizes[module]):
        if state.members[module, index] == protein:
            state.members[module, index] = state.members[module, state.sizes[module]]
    return module


@step
def _list_options(state: Partition, moves: Moves, protein: int, home: int) -> int:
    """The module that it left, an empty one, and its neighbours'. Returns their number."""
    options, count = moves.options, 1
    options[0] = home
    if state.sizes[home]:
        options[1], count = state.unused[state.unused[-1] - 1], 2
    for place in range(moves.neighbours.shape[1]):
        if moves.is_tried[protein, place]:
            module = state.modules[moves.neighbours[protein, place]]
            is_new = state.sizes[module] + 1 < len(moves.size_prior)
            for index in range(count):
                is_new &= options[index] != module
            options[count] = module
            count += is_new
    return count


@step
def _choose(chances: Array, count: int, draw: float) -> int:
    """Turn the first `count` logarithms into probabilities, and draw one."""
    highest, total, chosen = -math.inf, 0.0, 0
    for index in range(count):
        highest = max(highest, chances[index])
    for index in range(count):
        chances[index] = math.exp(chances[index] - highest)
        total += chances[index]
    for index in range(count):
        chances[index] /= total
        chosen = index if draw >= 0 else chosen
        draw -= chances[index]
    return chosen


@step
def _redraw_class(
    evidence: Evidence, scratch: Scratch, state: Partition, power: float, protein: int, draws: Array
) -> None:
    module, old = state.modules[protein], state.classes[protein]
    state.classes[protein] = int(draws[CLASS] * len(evidence.misses))
    if state.classes[protein] != old:
        new = log_likelihood(
            evidence, scratch, state.members[module], state.sizes[module], state.classes, False
        )
        if math.log(draws[KEEP]) < power * (new - state.likelihoods[module]):
            state.likelihoods[module] = new
        else:
            state.classes[protein] = old


@step
def _redraw_module(
    evidence: Evidence,
    scratch: Scratch,
    state: Partition,
    moves: Moves,
    protein: int,
    draw: float,
    together: Array,
) -> None:
    """Adds to `together` the protein's chance of being with each neighbour."""
    home, likelihoods, chances = _leave(state, protein), moves.scores[0], moves.scores[1]
    count = _list_options(state, moves, protein, home)
    for index in range(count):
        module = moves.options[index]
        size = state.sizes[module]
        state.members[module, size] = protein
        # Of its home the likelihood with it is known, and of the others that without it.
        found = log_likelihood(
            evidence, scratch, state.members[module], size + (index > 0), state.classes, False
        )
        likelihoods[index] = found if index else state.likelihoods[module]
        if not index:
            state.likelihoods[module] = found
        chances[index] = moves.power * (likelihoods[index] - state.likelihoods[module])
        chances[index] += moves.size_prior[size + 1] - moves.size_prior[size]
    chosen = _choose(chances, count, draw)
    for place in range(moves.neighbours.shape[1]):
        for index in range(count * (moves.neighbours[protein, place] >= 0)):
            together[place] += chances[index] * (
                moves.options[index] == state.modules[moves.neighbours[protein, place]]
            )

    module = moves.options[chosen]
    if module != home and not state.sizes[home]:
        _release(state, home)
    elif module != home and not state.sizes[module]:
        state.unused[-1] -= 1
    state.sizes[module] += 1
    state.modules[protein], state.likelihoods[module] = module, likelihoods[chosen]


@step
def _release(state: Partition, module: int) -> None:
    state.sizes[module], state.likelihoods[module] = 0, 0
    state.unused[state.unused[-1]] = module
    state.unused[-1] += 1


@step
def _try_merging(
    evidence: Evidence, scratch: Scratch, state: Partition, moves: Moves, first: int, second: int, draw: float
) -> None:
    """Single moves would take long to join two halves of a complex."""
    own, other = state.sizes[first], state.sizes[second]
    if first == second or min(own, other) < 2 or own + other >= len(moves.size_prior):
        return
    for index in range(other):
        state.members[first, own + index] = state.members[second, index]
    joined = log_likelihood(evidence, scratch, state.members[first], own + other, state.classes, False)
    gain = moves.power * (joined - state.likelihoods[first] - state.likelihoods[second])
    if (
        math.log(draw)
        < gain + moves.size_prior[own + other] - moves.size_prior[own] - moves.size_prior[other]
    ):
        for index in range(other):
            state.modules[state.members[second, index]] = first
        state.sizes[first], state.likelihoods[first] = own + other, joined
        _release(state, second)


@kernel
def sweep(
    evidence: Evidence,
    scratch: Scratch,
    state: Partition,
    moves: Moves,
    order: Array,
    draws: Array,
    together: Array,
) -> None:
    """Weigh the modules anew, with tallies, and then redraw the proteins in this order."""
    for module in range(len(state.sizes)):
        state.likelihoods[module] = log_likelihood(
            evidence, scratch, state.members[module], state.sizes[module], state.classes, True
        )
    for protein in order:
        own = draws[protein]
        _redraw_class(evidence, scratch, state, moves.power, protein, own)
        _redraw_module(evidence, scratch, state, moves, protein, own[CHOICE], together[protein])
        module, partner = (
            state.modules[protein],
            moves.neighbours[protein, int(own[PARTNER] * together.shape[1])],
        )
        if moves.merges and partner >= 0 and own[MERGE] * state.sizes[module] < 2:
            _try_merging(evidence, scratch, state, moves, module, state.modules[partner], own[ACCEPT])
