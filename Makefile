# Needs Python 3.11+ and Node 20+. Every target sets up whatever else it needs.

PYTHON ?= python3
OUT ?= build/site
PORT ?= 8000
RULES ?=

BIN := .venv/bin
# Pinned for the app too, so that installing the tools replaces nothing under a running build.
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint tools/requirements.txt

# The tests start many Pythons, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve site test lint unit e2e wheel measure

serve: .venv/app-installed
	$(BIN)/parlour serve --port $(PORT) $(if $(RULES),--rules "$(RULES)")

site: .venv/app-installed
	$(BIN)/parlour build $(OUT) $(if $(RULES),--rules "$(RULES)")

# Two stages at a time, each with its output in one piece where this make can do that.
TOGETHER := --jobs 2 --no-print-directory $(if $(filter output-sync,$(.FEATURES)),--output-sync)

# The unit tests yield to the browsers, and so fill the time that those spend waiting.
test:
	@$(MAKE) $(TOGETHER) site lint e2e unit YIELD="nice -n 5"

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

unit: .venv/dev-installed
	$(YIELD) $(BIN)/pytest -n 2 --dist worksteal tests

e2e: .venv/dev-installed site
	PARLOUR_SITE=$(OUT) $(BIN)/pytest -n 2 --dist loadgroup e2e

wheel: .venv/app-installed
	$(BIN)/python -m pip wheel --no-deps --wheel-dir dist .

measure: .venv/dev-installed site
	$(BIN)/python -m tools.measure $(OUT)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Parlour needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml | $(BIN)/python
	$(PIP) --editable .
	@touch $@

# uv does not read pip's settings, so where only those lead to an index, pip does the work.
.venv/dev-installed: tools/requirements.txt | .venv/app-installed
	$(PIP) uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --requirement $< || $(PIP) --requirement $<
	@touch $@
