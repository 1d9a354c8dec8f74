"""Simulated quantitative screens with the faults of real ones. They share no code with the package's simulator."""

from typing import NamedTuple

import numpy as np
import pandas as pd


class Design(NamedTuple):
    quantity: str = "count"
    baits: int = 20
    replicates: int = 3
    controls: int = 6
    proteins: int = 2000
    noise: float = 0.3  # between replicates, in natural logarithms
    preparation: float = 0.3  # shared by a bait's replicates
    heavy_tails: bool = False  # of the noise between replicates
    odd_preparations: bool = False  # heavy tails of the noise that they share
    batches: int = 1
    carry_over: float = 0.0  # share of a run that turns up in the next
    strays: float = 0.0  # chance that a protein falls into a run in bulk, as keratin does
    control_depth: float = 1.0
    least_count: int = 1  # lower ones were filtered away
    imputed: bool = False
    logarithms: bool = False
    background: float = -2.5  # the natural logarithm of a typical protein's spectra in a run
    related: bool = False  # the baits come from a few complexes


DESIGNS = {
    "counts": Design(),
    "intensities": Design("intensity"),
    "one bait": Design(baits=1, controls=3),
    "two baits, intensities": Design("intensity", baits=2, controls=3),
    "one control": Design(baits=3, controls=1),
    "single runs": Design(replicates=1),
    "no controls": Design(controls=0),
    "no controls, single runs": Design("intensity", controls=0, replicates=1),
    "related baits": Design(related=True),
    "heavy tails": Design(heavy_tails=True),
    "heavy tails, intensities": Design("intensity", heavy_tails=True),
    "odd preparations": Design(odd_preparations=True),
    "odd preparations, intensities": Design("intensity", odd_preparations=True),
    "odd preparations, single runs": Design(odd_preparations=True, replicates=1),
    "odd preparations, no controls": Design(odd_preparations=True, controls=0),
    "no controls, intensities": Design("intensity", controls=0),
    "unlike preparations": Design("intensity", preparation=0.7),
    "batches": Design("intensity", batches=3),
    "carry-over": Design(carry_over=0.01),
    "stray contaminants": Design(strays=0.005),
    "shallow controls": Design(control_depth=0.25),
    "hardly any background": Design(background=-8, baits=60),
    "filtered": Design(least_count=3),
    "imputed logarithms": Design("intensity", imputed=True, logarithms=True),
    "presence": Design("presence"),
    "presence, one bait": Design("presence", baits=1, controls=3),
}


def rough_screen(design, seed=0):
    """A long table, and the complexes planted in it."""
    random, width = np.random.default_rng(seed), design.proteins
    ends = np.cumsum(random.integers(3, 16, width))
    complexes = np.split(random.permutation(width)[: width // 2], ends[ends < width // 2 - 2])
    pool = np.concatenate(complexes[: 2 + design.baits // 4] if design.related else complexes)
    baits = random.choice(pool, design.baits, replace=False)
    background, detectability = random.lognormal(design.background, 2, width), random.lognormal(0, 0.6, width)
    batches = random.lognormal(0, 0.8 * (design.batches > 1), (design.batches, width))

    def scatter(spread, heavy_tails):
        draws = random.standard_t(3, width) if heavy_tails else random.normal(size=width)
        return np.exp(np.clip(spread * draws, -6, 6))

    tables, previous = [], np.zeros(width)
    for number, bait in enumerate([*baits, *[-1] * design.controls]):
        level = (
            background
            * batches[number % design.batches]
            * scatter(design.preparation, design.odd_preparations)
        )
        if bait >= 0:
            members = next(each for each in complexes if bait in each)
            shares = np.where(members == bait, 1, random.lognormal(-1.5, 1, len(members)))
            level[members] += random.lognormal(4.3, 0.7) * shares * detectability[members]
        for replicate in range(design.replicates if bait >= 0 else 1):
            strays = (random.random(width) < design.strays) * random.lognormal(1.5, 1, width)
            depth = random.lognormal(0, 0.3) * (design.control_depth if bait < 0 else 1)
            previous = amounts = (
                depth * (level * scatter(design.noise, design.heavy_tails) + strays)
                + design.carry_over * previous
            )
            values = _measure(amounts, design, random)
            seen = np.flatnonzero(values)
            run = {
                "run": f"R{number}_{replicate}",
                "bait": f"P{bait}" if bait >= 0 else "",
                "control": bait < 0,
            }
            tables.append(
                pd.DataFrame(run | {"protein": [f"P{code}" for code in seen], design.quantity: values[seen]})
            )
    table = pd.concat(tables, ignore_index=True).drop(columns="presence", errors="ignore")
    return table, [{f"P{code}" for code in members} for members in complexes]


def _measure(amounts, design, random):
    counts = random.poisson(amounts)
    if design.quantity != "intensity":
        return counts * (counts >= design.least_count)
    logs, seen = np.log2(amounts * 1e6), counts > 0
    if design.imputed:  # as Perseus does
        fill = random.normal(logs[seen].mean() - 1.8 * logs[seen].std(), 0.3 * logs[seen].std(), len(logs))
        logs, seen = np.where(seen, logs, fill), True
    return (logs if design.logarithms else 2**logs) * seen


def are_partners(first, second, complexes):
    """For two columns of names: whether one complex holds both."""
    homes = {}
    for number, members in enumerate(complexes):
        for name in members:
            homes.setdefault(name.upper(), set()).add(number)
    pairs = zip(first.str.upper(), second.str.upper(), strict=True)
    return np.array(
        [not homes.get(one, set()).isdisjoint(homes.get(other, ())) for one, other in pairs], bool
    )
