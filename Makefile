PYTHON ?= python3
# Which benchmark: files, exact, thesis_miners, interactions, accuracy, calibration, fit or scale
NAME = files
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: run test test-bounds data lint benchmark reference lock

run: .venv/installed
	$(BIN)/tapmine run

# The tests of deployment mostly wait, so they start early and there is a worker to spare.
test: .venv/installed-test
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

# The kernels against their brute-force twins, with every index checked
test-bounds: .venv/installed-test
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest --numprocesses 2 --dist loadfile tests/miners tests/data tests/formats tests/error_model tests/prediction -k brute_force

# The public files that some tests need. They look for them in TAPMINE_DATA.
data: .venv/installed
	$(BIN)/tapmine fetch --to "$${TAPMINE_DATA:?Name a folder for the public data}" $$(tail -n +2 resources/catalogue.tsv | cut -f 1)

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

benchmark: .venv/installed-peers .venv/installed-test
	$(BIN)/python -m tests.benchmarks.$(NAME)

# docs/python.md and docs/commands.md, from the docstrings and the options
reference: .venv/installed
	$(BIN)/python -m tests.docs.reference

lock:
	uv pip compile pyproject.toml --quiet --universal --all-extras --upgrade --python-version 3.15 --no-header --no-annotate -o requirements.lock

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("tapmine needs Python 3.15 or later: set PYTHON.")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) '.[$*]'
	touch $@
