import numpy as np

import tapmine
from tapmine.scoring.matches import with_matches
from tapmine.scoring.scores import Judge


def test_a_match_names_the_new_members_and_a_weak_overlap_is_none():
    groups = [[f"C{group}P{member}" for member in range(4 + 4 * (group == 1))] for group in range(12)]
    data = tapmine.Purifications.from_lists([bait, *group] for group in groups for bait in group)
    known = tapmine.Itemsets.from_lists(
        [[*groups[0][:3], "C5P0", "ELSEWHERE"], groups[1][:2]], name=["first", "weak"]
    )
    complexes = with_matches(tapmine.predict_complexes(data), {"mine": Judge(known, data)})
    rows = complexes.to_frame().set_index("members")[
        ["match", "reference", "overlap", "new_members", "missing_members"]
    ]
    assert rows.loc[";".join(groups[0])].tolist() == ["first", "mine", np.round(9 / 16, 3), "C0P3", "C5P0"]
    assert (rows["match"] != "").sum() == 1
    status = complexes.members_frame().set_index("protein")["status"]
    assert status[["C0P0", "C0P3", "C1P0"]].tolist() == ["known", "new", ""]
