BIN := $(CURDIR)/.venv/bin

# The first Python here that is new enough. Those that dbt 1.11 supports come first.
PYTHON ?= $(shell for name in python3.13 python3.12 python3.11 python3; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$name && break; done)

.PHONY: demo test test-long lint lint-python lint-sql pytest bench install

demo: install
	@"$(BIN)/quad" demo

# sqlfluff is slow, so it runs beside the tests.
test: lint-python
	@$(MAKE) --no-print-directory --jobs 2 --keep-going lint-sql pytest

pytest: install
	"$(BIN)/pytest" --numprocesses auto --maxprocesses 4

test-long: install
	"$(BIN)/pytest" --numprocesses auto --maxprocesses 4 --long -o faulthandler_timeout=0

# sqlfluff compiles models with dbt, so it gets a scratch project: `quad init` with $(1).
define lint_sql
	scratch=$$(mktemp -d /tmp/quad-lint.XXXXXX) && "$(BIN)/quad" init $$scratch $(1) \
	&& cd $$scratch && trap '"$(BIN)/quad" db stop; rm -rf $$scratch' EXIT \
	&& "$(BIN)/quad" db start && "$(BIN)/sqlfluff" lint $(2)
endef

lint: lint-python lint-sql

lint-python: install
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"

lint-sql: install
	$(call lint_sql,--authority $(addprefix --system ,$(notdir $(wildcard models/staging/*))),models tests)
	$(call lint_sql,--member,$(shell cd member && find models -name '*.sql'))

bench: install
	"$(BIN)/pip" install --quiet --no-deps --requirement benchmarks/requirements.txt
	"$(BIN)/python" -m benchmarks.loading
	"$(BIN)/python" -m benchmarks.files
	"$(BIN)/python" -m benchmarks.access
	kept=$$(mktemp -d /tmp/quad-bench.XXXXXX) \
	&& trap 'for size in $$kept/*; do "$(BIN)/python" -m benchmarks.kept stop $$size; done; rm -rf $$kept' EXIT \
	&& "$(BIN)/python" -m benchmarks.nightly --keep $$kept \
	&& "$(BIN)/python" -m benchmarks.wide $$kept/10000000/log

install: .venv/installed
	@"$(BIN)/python" -m quad.postgres_programs

.venv/installed: requirements.txt pyproject.toml
	@test -n "$(PYTHON)" || { echo "Install Python 3.11 or later."; exit 1; }
	@$(PYTHON) -m venv .venv \
	|| { echo "On Debian or Ubuntu: sudo apt-get install python3-venv"; exit 1; }
	"$(BIN)/pip" install --quiet --no-deps --requirement requirements.txt
	"$(BIN)/pip" install --quiet --no-deps --no-build-isolation --editable .
	@touch $@
