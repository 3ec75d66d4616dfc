PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint benchmark load limits wheel-check

run: .venv/run-installed
	$(BIN)/svm-lab $(ARGS)

test: .venv/dev-installed
	$(BIN)/pytest $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/dev-installed
	$(BIN)/python benchmarks/engine.py
	$(BIN)/python benchmarks/tables.py
	$(BIN)/python benchmarks/language.py
	PYTHONPATH=tests/browser $(BIN)/python benchmarks/pages.py

load: .venv/dev-installed
	PYTHONPATH=tests/browser $(BIN)/python benchmarks/load.py $(ARGS)

limits: .venv/dev-installed
	$(BIN)/python benchmarks/limits.py $(ARGS)

wheel-check: .venv/dev-installed
	$(BIN)/pytest tests/packaging/installed_wheel.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "SVM Lab needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run-installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/dev-installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[dev]'
	touch $@ .venv/run-installed
