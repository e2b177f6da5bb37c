# Every target builds what it needs in .venv, from the lock files in requirements/.
PYTHON ?= python3
OUT ?= reports/out
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Two test processes keep two cores busy, so more threads for matrix products would only wait.
# The tests start many more, which should not each compile Python's modules again.
PYTEST := OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 2

.PHONY: report app test lint test-python test-slow test-browser test-install notebook bench figures catalogues lock

report: .venv/runtime.ready
	$(BIN)/playodds report --out "$(OUT)"

app: .venv/app.ready
	$(BIN)/playodds app $(GAME) $(ARGS)

# mypy would leave a core idle.
test: .venv/test.ready
	$(MAKE) --jobs=2 --no-print-directory lint test-python

lint: .venv/test.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-python: .venv/test.ready
	$(PYTEST)

test-slow: .venv/test.ready
	$(PYTEST) -m slow

test-browser: .venv/test.ready
	command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium
	$(PYTEST) -m browser --dist loadgroup

test-install: .venv/test.ready
	$(PYTEST) -m install --dist loadgroup

notebook: .venv/notebooks.ready
	$(BIN)/jupyter lab --allow-root notebooks

bench: .venv/bench.ready
	$(BIN)/python benchmarks/run.py $(ONLY)

figures: .venv/test.ready
	$(BIN)/python reports/readme_figures.py
	$(BIN)/python reports/app_picture.py

catalogues: .venv/runtime.ready
	$(BIN)/python analysis/catalogues.py $(NEW)

LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
lock: .venv/pyvenv.cfg
	$(INSTALL) uv
	$(LOCK) -o requirements/runtime.txt
	$(LOCK) -c requirements/runtime.txt --extra app --group test -o requirements/test.txt
	$(LOCK) -c requirements/test.txt --extra app -o requirements/app.txt
	$(LOCK) -c requirements/test.txt --extra notebooks -o requirements/notebooks.txt
	$(LOCK) -c requirements/runtime.txt --group bench -o requirements/bench.txt

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("playodds needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# The tests import few of their packages' modules.
.venv/test.ready: INSTALL += --no-compile

# LiteEFG asks for JAX, which only its neural networks use. pyproject.toml keeps that out of the lock file.
.venv/bench.ready: INSTALL += --no-deps

.venv/%.ready: requirements/%.txt pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) --requirement $<
	$(INSTALL) --no-deps --editable .
	touch $@
