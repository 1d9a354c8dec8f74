import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd

from tapmine.runtime.installation import BUNDLE

KNOWN = {
    "INO80": {"ACTR5", "ACTR8", "INO80B", "INO80C", "INO80D", "INO80E", "NFRKB", "TFPT", "YY1", "RUVBL1"},
    "prefoldin-like": {"C19orf2", "UXT", "PDRG1", "PFDN2", "PFDN6", "RPAP3", "PIH1D1", "WDR92"},
    "SRCAP": {"SRCAP", "ACTR6", "VPS72", "DMAP1", "YEATS4"},
    "TIP60": {"KAT5", "EP400", "TRRAP", "BRD8", "EPC1", "EPC2", "ING3", "C20orf20"},
}


def test_the_tutorial_runs_as_written(tmp_path, public):
    public("formats/saint_input/inter.dat")
    commands = "".join(
        re.findall(r"```sh\n(.*?)```", (BUNDLE / "docs" / "tutorial.md").read_text("utf-8"), re.S)
    )
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["bash", "-ec", commands], cwd=tmp_path, env=environment, check=True)

    found = [set(label.split(";")) for label in pd.read_csv(tmp_path / "complexes.tsv", sep="\t")["members"]]
    assert len(found) == 5
    assert all(known <= members for known, members in zip(KNOWN.values(), found, strict=False))
    results = tmp_path / "results" / "tip49"
    assert (results / "complexes.tsv").read_bytes() == (tmp_path / "complexes.tsv").read_bytes()
    assert "NuA4/Tip60-HAT complex" in (results / "report.html").read_text("utf-8")
