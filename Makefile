# Each target first installs what it needs in .venv, with nothing but Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
READY := .venv/ready
# Where `make wheel` puts the compiled wheel.
DIST ?= dist
# A commit to measure beside this checkout: make bench BESIDE=7c1dcba
BESIDE ?=

.PHONY: demo test lint docs wheel bench

demo: .venv/demo-ready
	@PYTHONPATH=src $(BIN)/python -m kayo demo

test: $(READY)
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

docs: $(READY)
	$(BIN)/python docs/house_rules.py

# It is built from a source archive in a scratch folder, so no compiled module lands in src.
wheel: $(READY)
	KAYO_COMPILE=1 $(BIN)/python -m build --no-isolation --outdir $(DIST)

bench: $(READY)
	$(BIN)/python bench/startup.py $(if $(BESIDE),--beside $(BESIDE))
	$(BIN)/python bench/long_campaign.py
	$(BIN)/python bench/odds.py
	$(BIN)/python bench/effects.py
	$(BIN)/python bench/own_rules.py
	$(BIN)/python bench/battle_map.py
	$(BIN)/python bench/designer.py
	$(BIN)/python bench/mush.py
	$(BIN)/python bench/web.py
	$(BIN)/python bench/simulator.py $(if $(BESIDE),--beside $(BESIDE))
	$(BIN)/python bench/tactics.py --encounters 20

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "kayo needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/demo-ready: requirements-dev.txt | .venv/pyvenv.cfg
	$(INSTALL) --constraint requirements-dev.txt charset-normalizer
	@touch $@

$(READY): pyproject.toml requirements-dev.txt | .venv/pyvenv.cfg
	$(INSTALL) -r requirements-dev.txt
	$(INSTALL) --no-build-isolation --no-deps -e .
	@$(BIN)/python -m compileall -q src
	@touch $@
