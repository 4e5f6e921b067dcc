PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint benchmark screenshots

run: .venv/installed
	@sh scripts/system-packages.sh window
	$(BIN)/gradient-explorer $(MODEL)

test: .venv/installed
	@sh scripts/system-packages.sh offscreen
	$(BIN)/python -m pytest -q

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/system-packages.sh venv
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[test,lint]'
	@touch $@
