PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
WARM_UP := $(BIN)/python -c "from cassino import bots; bots.warm_up()"
PYTEST := $(BIN)/python -m pytest -n auto --dist loadfile --no-loadscope-reorder
# The pinned versions are tested up to Python 3.13. A later Python takes the newest that fit it.
PINS = $(shell $(BIN)/python -c 'import sys; print("--constraint constraints.txt" * (sys.version_info < (3, 14)))')

.PHONY: play site test quick-test lint benchmark-tools

play: .venv/for-play
	$(BIN)/cassino $(ARGS)

site: .venv/for-site
	$(BIN)/cassino site site $(ARGS)

test: .venv/for-tests
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory node_modules || true; fi
	$(WARM_UP)
	$(BIN)/cassino site .venv/test-site --relay ws://127.0.0.1:7447
	CASSINO_SITE=.venv/test-site $(PYTEST) $(ARGS)

quick-test: .venv/for-tests
	$(WARM_UP)
	$(PYTEST) -m "not browser" $(ARGS)

lint: .venv/for-tests node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

benchmark-tools: .venv/for-tests
	$(PIP) --editable ".[benchmarks]"

.venv/for-play: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Cassino into .venv (a minute, the first time)..."
	$(PIP) $(PINS) --editable .
	@touch $@

.venv/for-site: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Cassino and the site's builder into .venv..."
	$(PIP) $(PINS) --editable ".[site]"
	@touch $@ .venv/for-play

.venv/for-tests: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Cassino and its test tools into .venv..."
	$(PIP) $(PINS) --editable ".[dev]"
	@touch $@ .venv/for-play .venv/for-site

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Cassino needs Python 3.11 or later. Try: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

node_modules: package.json package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
