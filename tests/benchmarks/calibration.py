"""In simulations: how often a complex, a member or a pair is true, in each fifth of the stated probability."""

import numpy as np
import pandas as pd

import tapmine
from tapmine.runtime.arrays import owners_of, values_at
from tests.benchmarks import print_table

SCREENS = {
    "presence": {},
    "presence, 60% missed": {"miss_rate": 0.6},
    "presence, deep": {"depth": 100, "purification_count": 1200},
    "presence, 25% in complexes": {"in_complexes": 0.25},
    "presence, 85% in complexes": {"in_complexes": 0.85},
    "presence, in triplicate": {"purification_count": 900, "runs_per_bait": 3},
    "counts": {"quantity": "count", "purification_count": 900, "runs_per_bait": 3, "control_count": 9},
}


def outcomes(screen):
    """A complex is true if it holds a true pair, and a member if it is in the complex's best match."""
    complexes = tapmine.predict_complexes(screen.purifications, max_fdr=1)
    planted, pairs = screen.complexes.within(complexes.proteins).matrix(), complexes.pairs
    shared, owners = (complexes.matrix() @ planted.T).toarray(), owners_of(complexes.offsets)
    is_true = shared.max(axis=1) > 1
    matches = (shared**2 * (shared > 1) / np.maximum(planted.sum(axis=1), 1)).argmax(axis=1)
    belongs = (values_at(planted, matches[owners], complexes.members) > 0) & is_true[owners]
    found = {
        "complexes": (complexes.columns["probability"], is_true),
        "members": (complexes.member_columns["confidence"], belongs),
        "pairs": (
            pairs.columns["probability"],
            values_at(planted.T @ planted, pairs.first, pairs.second) > 0,
        ),
        "default list": (
            np.full(len(complexes), 0.9)[listed := complexes.columns["fdr"] <= 0.1],
            is_true[listed],
        ),
    }
    return pd.concat(
        pd.DataFrame({"Of": kind, "stated": p, "true": true}) for kind, (p, true) in found.items()
    )


def main():
    rows = []
    for name, settings in SCREENS.items():
        table = pd.concat(
            outcomes(tapmine.simulate_screen(seed=seed, **settings)) for seed in range(100, 112)
        )
        table["fifth"] = np.minimum(table["stated"] * 5, 4).astype(int)
        for kind, cells in table.groupby("Of", sort=False):
            fifths = {
                f"to {(fifth + 1) / 5}": f"{part['stated'].mean():.2f}: {part['true'].mean():.2f} ({len(part):,})"
                for fifth, part in cells.groupby("fifth")
            }
            means = cells.groupby("fifth")[["stated", "true"]].mean()
            rows.append(
                {"Simulated": name, "Of": kind}
                | fifths
                | {"Largest error": max(means["true"] - means["stated"], key=abs)}
            )
    print("Stated probability: true share (number)\n")
    print_table(pd.DataFrame(rows).fillna(""))


if __name__ == "__main__":
    main()
