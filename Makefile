PYTHON ?= python3
# Which benchmark: exact, thesis_miners, accuracy or scale
NAME = exact
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: run test lint benchmark lock

run: .venv/installed
	$(BIN)/tapmine run

test: .venv/installed-test
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

benchmark: .venv/installed-peers .venv/installed-test
	$(BIN)/python -m tests.benchmarks.$(NAME)

lock:
	uv pip compile pyproject.toml --quiet --universal --all-extras --python-version 3.11 --no-header --no-annotate -o requirements.lock

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("tapmine needs Python 3.11 or later: set PYTHON.")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) '.[$*]'
	touch $@
