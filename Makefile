# Each target sets up .venv first, with nothing but Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test lint docs bench

demo: $(READY)
	@$(BIN)/kayo demo

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

docs: $(READY)
	$(BIN)/python docs/house_rules.py

bench: $(READY)
	$(BIN)/python bench/startup.py
	$(BIN)/python bench/long_campaign.py
	$(BIN)/python bench/designer.py
	$(BIN)/python bench/mush.py
	$(BIN)/python bench/web.py
	$(BIN)/python bench/simulator.py

$(READY): pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "kayo needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-build-isolation --no-deps -e .
	@$(BIN)/python -m compileall -q src
	@touch $@
