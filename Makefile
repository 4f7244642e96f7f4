# Needs only Python 3.11+ and make. The first run sets up .venv.
VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := $(VENV)/Scripts
else
PYTHON ?= python3
BIN := $(VENV)/bin
endif
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
INSTALL := $(PIP) -c constraints.txt

.PHONY: run app test test-oldest test-newest test-windows lint benchmark always

run: $(VENV)/run
	$(BIN)/muster open $(ARGS)

# The program that needs no Python, for this system: dist/Muster/ and its zip.
app:
	$(PYTHON) tools/app/build.py $(VENV)-app

# The browser tests use a Chromium on PATH, or else Playwright's; with neither, they say they skipped.
SETUP := test
test: $(VENV)/$(SETUP)
	$(BIN)/python tests/chromium.py
	$(BIN)/python -m pytest -n auto $(ARGS)

# The two ends of what pyproject.toml allows, each in an environment of its own.
OLDEST ?= python3.11
NEWEST ?= python3.15
test-oldest:
	$(MAKE) test PYTHON=$(OLDEST) VENV=$(VENV)-oldest SETUP=lowest

test-newest:
	$(MAKE) test PYTHON=$(NEWEST) VENV=$(VENV)-newest

# Under Wine: the tests that need no browser, and the Windows program, in dist/windows/.
WINDOWS ?= $(VENV)-windows
test-windows:
	$(PYTHON) tools/wine.py $(WINDOWS) $(ARGS)

lint: $(VENV)/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/test
	$(BIN)/python -m benchmarks $(ARGS)

# Looked at every time, but changed only when it must be made again.
$(VENV)/pyvenv.cfg: always
	@$(PYTHON) tools/make_venv.py $(VENV)

$(VENV)/run: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) -e .
	@echo ready > $@

$(VENV)/test $(VENV)/lint: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) -e ".[$(@F)]"
	@echo ready > $@

$(VENV)/lowest: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/python tools/lowest.py > $@.txt
	$(PIP) -c $@.txt -e ".[test]"
	@echo ready > $@
