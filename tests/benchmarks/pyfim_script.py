"""What a user of pyfim would write: ALGORITHM INPUT SUPPORT OUTPUT. Its sets and their members are not sorted."""

import sys

import fim

algorithm, source, support, target = sys.argv[1:]
with open(source) as lines, open(target, "w") as output:  # noqa: PTH123 (pathlib takes time to import)
    rows = [line.strip().split("," if source.endswith(".csv") else None) for line in lines]
    sets = getattr(fim, algorithm)([*rows, []], target="c", supp=-int(support), zmin=1, report="a")
    output.writelines(f"{';'.join(members)}\t{len(members)}\t{count}\n" for members, count in sets)
