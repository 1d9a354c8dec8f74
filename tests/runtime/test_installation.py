import shutil

from tapmine.runtime import installation


def test_digests_follow_the_source(tmp_path, monkeypatch):
    package = shutil.copytree(
        installation.PACKAGE, tmp_path / "tapmine", ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.setattr(installation, "PACKAGE", package)

    def digests():
        return installation.package_digest(), installation.module_digest(
            "tapmine.miners.exact.kernels.enumeration"
        )

    def edit(file):
        before = digests()
        (package / file).write_text((package / file).read_text() + "\n")
        return [old != new for old, new in zip(before, digests(), strict=True)]

    assert edit("runtime/primitives.py") == [True, True]
    assert edit("figures/style.py") == [True, False]
    before = installation.module_digest("tapmine.miners.probabilistic.levels")
    edit("miners/probabilistic/kernels/joining.py")  # imported as a module
    assert installation.module_digest("tapmine.miners.probabilistic.levels") != before
