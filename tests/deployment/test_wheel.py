import os
import shutil
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tapmine.runtime.installation import BUNDLE
from tests.helpers import result_files


def test_the_wheel_runs_the_example_and_holds_nothing_downloaded(tmp_path, example_results):
    checkout = shutil.copytree(BUNDLE, tmp_path / "checkout", ignore=shutil.ignore_patterns(".*", "results"))
    (checkout / "results" / "public").mkdir(parents=True)
    (checkout / "results" / "public" / "downloaded.csv").write_text("A,B\n")
    (wheel,) = WheelBuilder(str(checkout)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if "downloaded" in name]
        archive.extractall(tmp_path / "site")

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        )

    assert python("-c", "from tapmine.runtime.installation import BUNDLE; print(BUNDLE)").stdout.startswith(
        str(tmp_path)
    )
    python("-m", "tapmine", "run", "--cores", "2")
    assert result_files(tmp_path) == example_results
