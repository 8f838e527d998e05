# `make` sets up .venv and writes every report to reports/latest/. `make help` lists the other targets.

PYTHON ?= python3
DEPTH ?= quick
SEED ?= 0

# Or glibc keeps what a finished study has freed for that study's thread alone.
export MALLOC_ARENA_MAX ?= 2

BIN := .venv/bin
PORTSIM := $(BIN)/portsim
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
LATEST := reports/latest
ALL_GAMES := le-havre harbour

$(if $(filter-out quick full,$(DEPTH)),$(error DEPTH is quick or full, not '$(DEPTH)'))
$(if $(filter-out yes no,$(RECORD)),$(error RECORD is yes or no, not '$(RECORD)'))
$(if $(filter-out $(ALL_GAMES),$(GAME)),$(error GAME is le-havre or harbour, not '$(GAME)'))

# Reports cover every game and player count unless told otherwise. The other targets take one of each.
# These two are worked out only in a recipe, when .venv is there. A bad VARIANT is left for portsim to refuse.
named_game = $(shell $(BIN)/python -c 'import sys, pathlib, analysis.cli.reports as reports; \
	print(*reports.default_games([pathlib.Path(sys.argv[1])]))' "$(VARIANT)" 2>/dev/null)
games = $(or $(GAME),$(if $(VARIANT),$(or $(named_game),le-havre),$(ALL_GAMES)))
game = $(firstword $(games))
players := $(or $(PLAYERS),4)
run_games := $(or $(GAMES),100000)

flag = $(if $(2),--$(1) "$(2)")
common = $(strip --seed $(SEED) $(addprefix --option ,$(OPTIONS)) $(call flag,threads,$(THREADS)) \
	$(call flag,scheduler,$(SCHEDULER))) $(call flag,variant,$(VARIANT))
study_flags = $(strip --depth $(DEPTH) $(call flag,players,$(PLAYERS)) $(call flag,deals,$(GAMES))) $(common)
# The same settings resume. With others, the earlier study moves to kept/ in its folder.
reports = $(PORTSIM) reports $(1) $(addprefix --game ,$(GAME)) $(study_flags) --set-aside --out $(LATEST)
# Cleaning installs nothing.
any_python = $(or $(wildcard $(BIN)/python),$(PYTHON))

.PHONY: all help serve setup compile simulate buildings loans boats strategies pacing tune train what-if balance-check \
	publish calibrate test test-quick versions playthroughs manual lint bench clean
# Each study already uses every core.
.NOTPARALLEL:

all: setup ## write every report to reports/latest/, with an index
	$(call reports)

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' Makefile
	@echo "Variables: GAME PLAYERS GAMES SEED VARIANT DEPTH=quick|full OPTIONS THREADS SCHEDULER (docs/commands.md)"

setup: .venv/core.stamp ## make .venv, with the command .venv/bin/portsim

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "portsim needs Python 3.11 or later: set PYTHON.")'
	$(PYTHON) -m venv .venv

# One stamp per extra. pip would byte-compile on one core, and the libraries' own tests too.
.venv/%.stamp: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --no-compile --editable ".$(if $(filter core,$*),,[$*])"
	-@$(BIN)/python -m compileall -qq -j 0 -x /tests/ .venv/lib sim analysis
	@touch $@

compile: setup ## compile the games ahead of their first use
	@$(BIN)/python -c 'import sys, analysis.cli.reports as reports; reports.compile_games(sys.argv[1:])' $(games)

serve: setup ## open the workbench in the browser
	$(PORTSIM) serve

simulate: setup ## play GAMES games into runs/
	$(PORTSIM) run $(game) --players $(players) --games $(run_games) $(common) --set-aside \
		$(if $(filter yes,$(RECORD)),--record )--out runs/$(game)-$(players)p-$(run_games)-seed$(SEED)

buildings: setup ## report what each building is worth
	$(call reports,$@)

loans: setup ## report whether Le Havre's loans pay
	$(call reports,$@)

boats: setup ## report whether High Tide's boats are priced right
	$(call reports,$@)

strategies: setup ## report which strategy is best at each player count
	$(call reports,$@)

pacing: setup ## report how the lead develops, and what winners do
	$(call reports,$@)

what-if: setup ## report what VARIANT changes
	$(if $(VARIANT),,$(error Give the variant, as in: make what-if VARIANT=my-cards.toml))
	$(PORTSIM) what-if $(game) $(study_flags) --set-aside --out $(LATEST)/$(game)-what-if
	@$(BIN)/python -m analysis.report $(LATEST)

balance-check: setup ## fail if the game, or VARIANT, is outside the limits in LIMITS
	$(PORTSIM) balance-check $(game) $(study_flags) $(call flag,limits,$(LIMITS))

tune: setup ## tune a bot for GAME and PLAYERS into runs/
	$(PORTSIM) tune $(game) --players $(players) $(call flag,games,$(GAMES)) $(common) \
		--out runs/$(game)-tuned.toml

train: setup ## train expert's network for GAME and PLAYERS into runs/
	$(PORTSIM) train $(game) --players $(players) $(call flag,games,$(GAMES)) $(strip $(common)) \
		--out runs/$(game)-expert.toml

publish: setup ## copy the Markdown pages and figures of reports/latest/ into reports/
	$(BIN)/python -m analysis.report.publish $(LATEST) reports

calibrate: setup ## check that the intervals and verdicts are as sure as they say
	$(BIN)/python -m analysis.cli.calibrate --depth $(DEPTH)

test: .venv/dev.stamp ## run the tests
	$(PYTEST)

test-quick: .venv/dev.stamp ## run all but the slow tests
	$(PYTEST) -m "not slow"

versions: ## run the tests on the lowest allowed versions and on the newest
	bash .ci/versions

playthroughs: setup ## write the stored playthroughs again
	$(BIN)/python -m tests.released.playthroughs

manual: .venv/dev.stamp ## write the manual's tables again from the code
	$(BIN)/python -m tests.manual.tables

lint: .venv/dev.stamp ## run ruff, the contracts on layers, and mypy
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

bench: .venv/bench.stamp ## measure speed and memory
	$(BIN)/python -m benchmark --depth $(DEPTH) $(SECTIONS)

clean: ## delete .venv, and what portsim wrote in reports/latest/
	$(any_python) -m analysis.report.clean $(LATEST) .venv
	rm -rf .venv
