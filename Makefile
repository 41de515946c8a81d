PYTHON ?= python3
# FULL=1 adds TextAttack and TensorFlow, in an environment of their own: they need older libraries.
FULL_EXTRAS := textattack,use
ifeq ($(FULL),1)
VENV := .venv-full
PROJECT := .[$(FULL_EXTRAS)]
DEV_PROJECT := .[dev,$(FULL_EXTRAS)]
else
VENV := .venv
PROJECT := .
DEV_PROJECT := .[dev]
endif
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet torch==2.13.0 --editable

.PHONY: run test lint starters synonyms benchmark versus

run: $(VENV)/installed
	$(BIN)/mootcourt serve

test: $(VENV)/installed-dev
	$(BIN)/pytest $(TESTS)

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
	$(BIN)/mootcourt report "$(ECHR)" --corpus echr --models echr --cases 100 --black-box-cases 0 \
		--output build/starters
	cp build/starters/report.json core/assets/robustness.json

# VECTORS is a local counter-fitted-vectors.txt.zip; without it, the file is downloaded.
synonyms: $(VENV)/installed
	$(BIN)/mootcourt data synonyms core/assets/synonyms.npz $(if $(VECTORS),--vectors "$(VECTORS)")

benchmark: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.workbench "$(or $(ECHR),$(error Give the corpus as ECHR=PATH))"

# CASES is a table of labelled cases.
versus:
	@$(MAKE) --no-print-directory FULL=1 .venv-full/installed >&2
	@.venv-full/bin/python -m benchmarks.versus "$(or $(CASES),$(error Give a table as CASES=FILE))" $(FLAGS)

$(VENV)/installed: requirements.txt pyproject.toml
	@echo "Installing into $(VENV). The first time takes a few minutes."
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "$(PROJECT)"
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(INSTALL) "$(DEV_PROJECT)"
	touch $@
