# Needs Python 3.14 and Rust 1.100, or later. Everything else goes into .venv.

PYTHON ?= python3
OLDEST ?= python3.14
NEWEST ?= python3.15
BIN := .venv/bin
SOURCES := Cargo.toml Cargo.lock pyproject.toml $(shell find src python -name '*.rs' -o -name '*.py' -o -name '*.pyi')

.PHONY: demo test test-versions lint bench format

demo: .venv/installed
	$(BIN)/python examples/demo.py

test: lint
	cargo test --locked
	$(BIN)/pytest
	$(BIN)/python .ci/try_install.py dist/*.whl

# The scalar code, and then the oldest and the newest Python and libraries that the package declares.
test-versions: .venv/installed .venv/tools
	FCAMC_SIMD=off $(BIN)/pytest
	$(OLDEST) .ci/test_versions.py oldest dist/*.whl
	$(NEWEST) .ci/test_versions.py newest dist/*.whl

lint: .venv/installed .venv/tools
	cargo fmt --check
	PYO3_PYTHON=$(CURDIR)/$(BIN)/python cargo clippy --locked --all-targets --all-features -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest fcamc._core

bench: .venv/installed
	$(BIN)/pip install --quiet --group bench
	$(BIN)/python benches/run.py

format: .venv/tools
	cargo fmt
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

.venv/ready:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet 'pip>=25.1'
	touch $@

# Tests and benchmarks run on the same portable wheel that users get.
.venv/installed: .venv/ready $(SOURCES)
	rm -rf dist
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .
	$(BIN)/pip uninstall --quiet --yes fcamc 2>/dev/null
	$(BIN)/pip install --quiet dist/*.whl
	touch $@

.venv/tools: .venv/ready pyproject.toml
	$(BIN)/pip install --quiet --group dev
	touch $@
