# `make` sets up .venv and writes every report to reports/latest/. `make help` lists the other targets.

PYTHON ?= python3
DEPTH ?= quick
SEED ?= 0
# A TOML variant names its game.
GAME ?= $(if $(VARIANT),$(or $(shell grep -as '^game *=' "$(VARIANT)" | grep -ao 'le-havre\|harbour'),le-havre))

BIN := .venv/bin
PORTSIM := $(BIN)/portsim
LATEST := reports/latest
ALL_GAMES := le-havre harbour

$(if $(filter-out quick full,$(DEPTH)),$(error DEPTH is quick or full, not '$(DEPTH)'))
$(if $(filter-out $(ALL_GAMES),$(GAME)),$(error GAME is le-havre or harbour, not '$(GAME)'))

# Reports cover every game and player count unless told otherwise. The other targets take one of each.
games := $(or $(GAME),$(ALL_GAMES))
game := $(firstword $(games))
players := $(or $(PLAYERS),4)
run_games := $(or $(GAMES),100000)

flag = $(if $(2),--$(1) "$(2)")
common = --seed $(SEED) $(call flag,variant,$(VARIANT)) $(addprefix --option ,$(OPTIONS)) \
	$(call flag,threads,$(THREADS)) $(call flag,scheduler,$(SCHEDULER))
study_flags = $(strip --depth $(DEPTH) $(call flag,players,$(PLAYERS)) $(call flag,deals,$(GAMES)) $(common))
# $(call study,NAME,GAME,FOLDER SUFFIX,FLAGS). Same settings resume; others replace what the folder holds.
study = $(PORTSIM) study $(1) $(2) $(study_flags) $(4) --replace --out $(LATEST)/$(2)-$(1)$(3)
high_tide := --option high_tide=true
index := $(BIN)/python -m analysis.report $(LATEST)

.PHONY: all help setup compile simulate buildings loans boats strategies tune what-if balance-check \
	publish calibrate test lint bench clean
# Each study already uses every core.
.NOTPARALLEL:

all: compile buildings $(if $(filter le-havre,$(games)),loans) $(if $(filter harbour,$(games)),boats) strategies ## every report, with an index

help: ## this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' Makefile
	@echo "Variables: GAME PLAYERS GAMES SEED VARIANT DEPTH=quick|full OPTIONS THREADS SCHEDULER (docs/runs.md)"

setup: .venv/core.stamp ## only make .venv

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "portsim needs Python 3.11 or later: set PYTHON.")'
	$(PYTHON) -m venv .venv

# One stamp per extra. pip would byte-compile on one core, and the libraries' own tests too.
.venv/%.stamp: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --no-compile --editable ".$(if $(filter core,$*),,[$*])"
	-@$(BIN)/python -m compileall -qq -j 0 -x /tests/ .venv/lib sim analysis
	@touch $@

# The compiler uses one core, so the games are compiled side by side.
compile: setup
	@echo "Compiling the games, unless that is done already. It takes up to a minute."
	@echo $(games) | xargs -n 1 -P 2 $(BIN)/python -c 'import sim, sys; sim.simulate(sys.argv[1], 2, 1)'

simulate: setup ## play GAMES games into runs/
	$(PORTSIM) run $(game) --players $(players) --games $(run_games) $(strip $(common)) --replace \
		--out runs/$(game)-$(players)p-$(run_games)-seed$(SEED)

buildings: setup ## what each building is worth
	$(if $(filter le-havre,$(games)),$(call study,buildings,le-havre))
	$(if $(filter harbour,$(games)),$(call study,buildings,harbour))
	$(if $(filter harbour,$(games)),$(call study,buildings,harbour,-high-tide,$(high_tide)))
	@$(index)

loans: setup ## what Le Havre's loans cost
	$(call study,loans,$(or $(GAME),le-havre))
	@$(index)

boats: setup ## whether High Tide's boats are balanced
	$(call study,boats,$(or $(GAME),harbour),,$(high_tide))
	@$(index)

strategies: setup ## which strategy is best at each player count
	$(if $(filter le-havre,$(games)),$(call study,strategies,le-havre))
	$(if $(filter harbour,$(games)),$(call study,strategies,harbour,,$(high_tide)))
	@$(index)

what-if: setup ## what VARIANT changes
	$(if $(VARIANT),,$(error Give the variant, as in: make what-if VARIANT=my-cards.toml))
	$(PORTSIM) what-if $(game) $(study_flags) --replace --out $(LATEST)/$(game)-what-if
	@$(index)

balance-check: setup ## fail if the game, or VARIANT, is outside the limits in LIMITS
	$(PORTSIM) balance-check $(game) $(study_flags) $(call flag,limits,$(LIMITS))

tune: setup ## tune a bot for GAME and PLAYERS into runs/
	$(PORTSIM) tune $(game) --players $(players) $(call flag,games,$(GAMES)) $(strip $(common)) \
		--out runs/$(game)-tuned.toml

publish: ## copy the Markdown reports and figures of reports/latest/ into reports/
	cp $(LATEST)/index.md reports/README.md
	for report in $(LATEST)/*/report.md; do \
		from=$$(dirname "$$report"); to=reports/$$(basename "$$from"); \
		rm -rf "$$to" && mkdir "$$to" && cp "$$report" "$$from/findings.csv" "$$to" || exit 1; \
		for part in figures replays; do [ ! -d "$$from/$$part" ] || cp -R "$$from/$$part" "$$to" || exit 1; done; \
	done

calibrate: setup ## check that the intervals and verdicts are as sure as they say
	$(BIN)/python -m analysis.calibration --depth $(DEPTH)

test: .venv/dev.stamp ## run the tests
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/dev.stamp ## ruff on all code, then mypy on the source
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy

bench: .venv/bench.stamp ## measure speed and memory; SECTIONS picks parts
	$(BIN)/python -m benchmark --depth $(DEPTH) $(SECTIONS)

clean: ## delete .venv and reports/latest/
	rm -rf .venv $(LATEST)
