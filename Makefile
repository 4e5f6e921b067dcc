PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv-lowest
SHARE := $(or $(XDG_DATA_HOME),$(HOME)/.local/share)
PACKAGES := PYTHON=$(PYTHON) sh scripts/system-packages.sh
# One process for each core. One that runs out of tests takes some from another.
PYTEST := pytest -q --numprocesses auto --maxprocesses 8 --dist worksteal

.PHONY: run desktop test test-lowest test-korean lint screenshots translations python
.NOTPARALLEL:

run: packages-for-window .venv/installed
	$(BIN)/gradient-explorer $(MODEL)

desktop: packages-for-window .venv/installed
	install -D -m 644 resources/gradient_resources/icon.svg "$(SHARE)/icons/hicolor/scalable/apps/gradient-explorer.svg"
	mkdir -p "$(SHARE)/applications"
	sed 's|^Exec=\([^ ]*\)|Exec="$(CURDIR)/$(BIN)/\1"|' scripts/gradient-explorer.desktop > "$(SHARE)/applications/gradient-explorer.desktop"

test: packages-for-offscreen .venv/installed
	$(BIN)/python -m $(PYTEST)

# The same tests, with each dependency at the lowest version that pyproject.toml allows.
test-lowest: packages-for-offscreen .venv/installed
	$(PYTHON) -m venv --clear --without-pip $(LOWEST)
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --editable '.[test]'
	$(LOWEST)/bin/python -m $(PYTEST)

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

python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Install it, or name it: make PYTHON=python3.11" >&2; exit 1; }

# All in one go, so that whoever has to ask an administrator asks once.
packages-for-%: python
	@$(PACKAGES) venv $*

.venv/installed: pyproject.toml | python
	@$(PACKAGES) venv
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[test,lint]'
	$(BIN)/python -m compileall -q core explorer
	@touch $@
