"""Fits the predictor's `Sharpening` to catalogued data, and scores each screen with a fit that left it out."""

import itertools
from functools import cache

import numpy as np
from scipy.stats import gmean

from tapmine.prediction.complexes import MAX_FDR, find_complexes
from tapmine.prediction.constants import Sharpening
from tests.benchmarks import print_table
from tests.benchmarks.judging import REFERENCES, Case, catalogued_studies, large_screens

BY_SCREENS = {
    "faint_bait": (0.1, 0.03),
    "pair_odds": (3.5, 7.0, 14.0),
    "least_merit": (0.1, 0.15, 0.2),
}
# Four small studies are too noisy to steer more than the constants that only quantities feel.
BY_STUDIES = {"strong_share": (0.52, 0.6, 0.68, 0.76), "stray_share": (0.04, 0.08, 0.16, 0.32)}
SEEDS = (0, 1, 2)


def search(constants, grid, objective):
    points = (dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values()))
    return max((constants._replace(**point) for point in points), key=objective)


def main():
    screens, studies = large_screens(), [Case(*study) for study in catalogued_studies().values()]

    @cache
    def matching_f1(name, constants):
        cases = [screens[name, known] for known in REFERENCES[name]]
        lists = [find_complexes(cases[0].model, constants, 0.5, None, seed) for seed in SEEDS]
        print(".", end="", flush=True)
        return tuple(np.mean([case.judge(each)["matching_f1"] for each in lists]) for case in cases)

    @cache
    def bait_matching_f1(constants):
        return np.mean(
            [
                case.bait_matching_f1(find_complexes(case.model, constants, MAX_FDR, None, seed))
                for case in studies
                for seed in SEEDS
            ]
        )

    def mean_over(names):
        return lambda constants: gmean([f1 for name in names for f1 in matching_f1(name, constants)])

    shipped = Sharpening()
    for grid, objective in ((BY_SCREENS, mean_over(REFERENCES)), (BY_STUDIES, bait_matching_f1)):
        best = search(shipped, grid, objective)
        print(f"\n{best} beats the package's constants by {objective(best) / objective(shipped) - 1:.1%}.")
    rows = []
    for name, references in REFERENCES.items():
        without = search(shipped, BY_SCREENS, mean_over([other for other in REFERENCES if other != name]))
        scores = zip(references, matching_f1(name, shipped), matching_f1(name, without), strict=True)
        rows += [
            {"Data": f"{name}, {known}", "In the fit": one, "Left out": other} for known, one, other in scores
        ]
    print()
    print_table(rows)


if __name__ == "__main__":
    main()
