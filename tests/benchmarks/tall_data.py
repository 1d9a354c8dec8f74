"""Simulations in the shape of two classic tall datasets."""

import numpy as np

from tapmine import Purifications


def connect_four(rows=67_557, moves=8, seed=0):
    """Dense, like UCI's Connect-4: distinct positions of the game, as 42 cells in three states and a random class."""
    random = np.random.default_rng(seed)
    games = random.integers(7, size=(12 * rows, moves))
    boards, heights = np.zeros((len(games), 7, moves), np.int8), np.zeros((len(games), 7), int)
    every = np.arange(len(games))
    for move, columns in enumerate(games.T):
        boards[every, columns, heights[every, columns]] = 1 + move % 2
        heights[every, columns] += 1
    boards = boards[heights.max(axis=1) <= 6, :, :6].reshape(-1, 42)
    boards = np.unique(boards.view("V42")).view(np.int8).reshape(-1, 42)
    boards = boards[np.sort(random.choice(len(boards), rows, replace=False))]
    table = np.column_stack([boards, random.choice(3, rows, p=[0.66, 0.24, 0.1])])
    return Purifications.from_lists((table + 3 * np.arange(43)).astype(str).tolist(), baits=False)


def baskets(rows=100_000, items=1000, patterns=2000, seed=0):
    """Sparse, like T10I4D100K: baskets of about ten items, filled with overlapping patterns of about four."""
    random = np.random.default_rng(seed)
    popularity, pool = random.dirichlet(np.ones(items)), [[]]
    for length in 1 + random.poisson(3, patterns):
        shared = random.permutation(pool[-1])[: round(length * min(1, random.exponential(0.5)))].tolist()
        pool.append(sorted({*shared, *random.choice(items, length - len(shared), p=popularity).tolist()}))
    picks = random.choice(patterns, 10 * rows, p=random.dirichlet(np.ones(patterns)))
    losses = random.geometric(1 - random.normal(0.5, 0.3, patterns).clip(0, 0.95)[picks]) - 1
    draws = (
        random.permutation(pool[pick + 1])[lost:].tolist() for pick, lost in zip(picks, losses, strict=True)
    )
    lists = [set() for _ in range(rows)]
    for basket, size in zip(lists, random.poisson(8.5, rows), strict=True):
        while len(basket) < max(size, 1):
            basket.update(map(str, next(draws)))
    return Purifications.from_lists(lists, baits=False)
