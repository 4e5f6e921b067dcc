PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-korean lint screenshots translations

run: .venv/installed
	@sh scripts/system-packages.sh window
	$(BIN)/gradient-explorer $(MODEL)

test: .venv/installed
	@sh scripts/system-packages.sh offscreen
	$(BIN)/python -m pytest -q

test-korean: .venv/installed
	sh scripts/korean-input.sh

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

screenshots: .venv/installed
	$(BIN)/python scripts/screenshots.py

translations: .venv/installed
	$(BIN)/python scripts/translations.py

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/system-packages.sh venv
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[test,lint]'
	$(BIN)/python -m compileall -q core explorer
	@touch $@

