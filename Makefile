# Needs only Python 3.11+ and make. The first run sets up .venv.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint benchmark

run: .venv/run
	$(BIN)/muster demo --open $(ARGS)

# The browser tests use a Chromium on PATH, or else Playwright's; with neither, they say they skipped.
test: .venv/test
	$(BIN)/python tests/chromium.py
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/test
	$(BIN)/python -m benchmarks $(ARGS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/run: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) -e .
	@echo ready > $@

.venv/test .venv/lint: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) -e ".[$(@F)]"
	@echo ready > $@
