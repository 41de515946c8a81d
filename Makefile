PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet

.PHONY: run test lint starters synonyms benchmark

run: $(VENV)/installed
	$(BIN)/mootcourt serve

test: $(VENV)/installed-dev
	$(BIN)/pytest

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# ECHR is the official ZIP, a tar archive of it, or the unpacked folder.
starters: $(VENV)/installed
	$(BIN)/mootcourt train "$(or $(ECHR),$(error Give the corpus as ECHR=PATH))" --corpus echr \
		--output core/assets/models/echr --replace --encoder minilm-l3 \
		--epochs 2 --learning-rate 7e-4 --max-chunks 8 --tuned-chunks 2

# VECTORS is a local counter-fitted-vectors.txt.zip; without it, the file is downloaded.
synonyms: $(VENV)/installed
	$(BIN)/mootcourt data synonyms core/assets/synonyms.npz $(if $(VECTORS),--vectors "$(VECTORS)")

benchmark: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.workbench "$(or $(ECHR),$(error Give the corpus as ECHR=PATH))"

$(VENV)/installed: requirements.txt pyproject.toml
	@echo "Installing into $(VENV). The first time takes a few minutes."
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) torch==2.13.0 --editable .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(INSTALL) torch==2.13.0 --editable ".[dev]"
	touch $@
