PYTHON ?= python3
VENV ?= .venv
QUESTIONS ?= ../shared/data/report/proofwriter.json
BIN := $(VENV)/bin

.PHONY: demo test lint results real-model screenshot speed

demo: $(VENV)/.installed
	@$(BIN)/hexreason demo

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -q -n auto

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

results: $(VENV)/.installed
	$(BIN)/python -m scripts.results

real-model: $(VENV)/.installed
	$(BIN)/python scripts/real_server.py $(ARGS)

screenshot: $(VENV)/.installed-dev
	$(BIN)/python -m scripts.screenshot

speed: $(VENV)/.installed
	$(BIN)/python -m scripts.speed.pipeline $(QUESTIONS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	@touch $@ $(VENV)/.installed
