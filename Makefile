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
INSTALL := $(BIN)/python -m pip install --quiet --editable

.PHONY: run test lint starters echr-starters scotus-starter summary-starters synonyms benchmark versus

run: $(VENV)/installed
	$(BIN)/mootcourt serve

test: $(VENV)/installed-dev
	$(BIN)/pytest $(TESTS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Each corpus is its official archive, or the unpacked folder.
need = "$(or $($1),$(error Give the corpus as $1=PATH))"
MODELS := core/assets/models
ECHR_DATA = $(call need,ECHR) --corpus echr
IN_ABS_DATA = $(call need,IN_ABS) --corpus in-abs --held-out 200

starters: echr-starters scotus-starter summary-starters

echr-starters: $(VENV)/installed
	$(BIN)/mootcourt train classifier $(ECHR_DATA) --output $(MODELS)/echr --replace \
		--encoder minilm-l3 --epochs 2 --learning-rate 7e-4 --max-chunks 8 --tuned-chunks 2 --no-combine
	$(BIN)/mootcourt train classifier $(ECHR_DATA) --output build/echr-synonyms --replace \
		--method adversarial --start-from echr --natural-epochs 0 --epochs 1 --swaps 20 \
		--learning-rate 7e-4 --max-chunks 5 --tuned-chunks 2 --changes unguarded --no-combine
	$(BIN)/mootcourt train classifier $(ECHR_DATA) --output $(MODELS)/echr-robust --replace \
		--method adversarial --start-from build/echr-synonyms --natural-epochs 0 --epochs 1 --swaps 20 \
		--max-chunks 4 --tuned-chunks 2 --consistency 5 --changes wording --max-cases 2000 --no-combine
	cp -R $(MODELS)/echr/linear $(MODELS)/echr-robust  # This baseline has learned from every case.
	$(BIN)/mootcourt train classifier $(call need,ECHR) --corpus echr-articles \
		--output $(MODELS)/echr-articles --replace --architecture linear
	$(BIN)/mootcourt train classifier $(call need,ECHR) --corpus echr-articles \
		--output $(MODELS)/echr-articles-robust --replace --architecture linear \
		--method adversarial --consistency 0.1
	for level in wording immaterial; do $(BIN)/mootcourt train classifier $(ECHR_DATA) --replace \
		--output build/linear-against-$$level --architecture linear --method adversarial \
		--changes $$level || exit; done
	$(BIN)/mootcourt report robustness $(ECHR_DATA) --cases 50 --black-box-cases 5 --update-cards \
		--models echr,echr-robust,build/linear-against-wording,build/linear-against-immaterial \
		--output build/starters
	$(BIN)/mootcourt sensitivity $(ECHR_DATA) --split test --model echr,echr-linear --examples 0 \
		--output build/sensitivity
	$(BIN)/mootcourt attack core/assets/samples/detention-on-remand.txt --json >core/assets/reports/flip.json
	cp build/starters/report.json build/sensitivity/sensitivity.json core/assets/reports

scotus-starter: $(VENV)/installed
	$(BIN)/mootcourt train classifier $(call need,SCOTUS) --corpus scotus --output $(MODELS)/scotus \
		--replace --architecture flat --keep first --epochs 4 --learning-rate 1e-3 --head-learning-rate 3e-3

summary-starters: $(VENV)/installed
	$(BIN)/mootcourt train summarizer $(IN_ABS_DATA) --output $(MODELS)/summary-sl --replace
	$(BIN)/mootcourt train summarizer $(IN_ABS_DATA) --output $(MODELS)/summary-rl --replace \
		--method ppo --start-from summary-sl --epochs 3
	$(BIN)/mootcourt report summaries $(IN_ABS_DATA) --models summary-sl,summary-rl \
		--output build/summaries
	cp build/summaries/summaries.json core/assets/reports

# VECTORS is a local counter-fitted-vectors.txt.zip; without it, the file is downloaded.
synonyms: $(VENV)/installed
	$(BIN)/mootcourt data synonyms core/assets/synonyms.npz $(if $(VECTORS),--vectors "$(VECTORS)")

benchmark: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.speed $(call need,ECHR) $(FLAGS)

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
