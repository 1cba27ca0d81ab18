# Every target sets up what it needs in .venv. The machine needs only Python 3.11 or later, cargo and make;
# js, test, lint and format also need micromamba, which installs the tools for JavaScript, WebAssembly and C#.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
CORE := Cargo.toml Cargo.lock build.rs pyproject.toml $(shell find src -name '*.rs')
PAGE_TOOLS := $(abspath $(VENV)/page-tools)
PAGE_RUN := micromamba run --prefix $(PAGE_TOOLS)
WASM_TOOLS := $(abspath $(VENV)/wasm-tools)
FROM_CONDA := micromamba create --yes --quiet --override-channels --channel conda-forge --prefix
WASM := target/wasm/wasm32-unknown-unknown/wasm/remeld.wasm
# Small code, but with the loops over bit planes unrolled. opt-level "s" unrolls none, which halves the search's speed.
WASM_LLVM := -force-attribute=optsize -inlinehint-threshold=100 -unroll-threshold=150 -unroll-full-max-count=4
JS := src/bindings/wasm
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# The variants as data, which the libraries for C and JavaScript have built in.
BUNDLE := target/bundle.json
export REMELD_BUNDLE := $(abspath $(BUNDLE))
# For a machine that has no Node of its own.
export PATH := $(PATH):$(PAGE_TOOLS)/bin
export PYO3_PYTHON := $(abspath $(BIN)/python)

.PHONY: demo install js c test lint format package bench clean

demo: install
	$(BIN)/remeld solve carousel --table "8H 9H JK=TH" --hand "7H TC TS"
	$(BIN)/remeld simulate machiavelli --players 4 --deals 100000 --seed 1

install: $(VENV)/.built

js: dist/js/index.js dist/solver.html

c: dist/c/remeld.h dist/c/libremeld.a

test: $(VENV)/.built $(VENV)/.group-test $(VENV)/.mono js c
	.ci/install-browser $(BIN)/python
	cargo test --locked
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

lint: $(VENV)/.built $(VENV)/.group-test $(VENV)/.group-lint $(VENV)/.page-tools $(BUNDLE)
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --all-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml --allowlist .ci/stubtest-allowlist remeld._core
	$(PAGE_RUN) biome ci --error-on-warnings
	$(PAGE_RUN) tsc --project .

format: $(VENV)/.group-lint $(VENV)/.page-tools
	cargo fmt
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(PAGE_RUN) biome check --write

package: $(VENV)/.group-lint
	$(BIN)/python .ci/check_package.py

bench: $(VENV)/.built $(VENV)/.group-test $(VENV)/.group-bench js
	cargo bench --locked --bench core
	$(BIN)/pytest benches --benchmark-columns=min,median,rounds
	$(BIN)/python benches/search.py
	$(BIN)/python benches/tile_sets.py
	$(BIN)/python benches/simulation.py threads
	$(BIN)/python benches/embedding.py
	$(BIN)/python benches/environment.py
	$(BIN)/python benches/serving.py
	$(PAGE_RUN) $(BIN)/python benches/javascript.py

clean:
	rm -rf $(VENV) target dist python/remeld/_core.*.so

$(BUNDLE).latest: $(VENV)/.built $(shell find plugins python -name '*.py')
	mkdir -p $(@D)
	$(BIN)/remeld bundle > $@.new
	mv $@.new $@

# Most changes to Python leave it as it is, and then the libraries need not be built again.
$(BUNDLE): $(BUNDLE).latest
	@cmp -s $< $@ || cp $< $@

$(WASM): $(CORE) $(BUNDLE) $(VENV)/.wasm-tools
	micromamba run --prefix $(WASM_TOOLS) cargo rustc --locked --profile wasm --lib --crate-type cdylib --features wasm \
		--target wasm32-unknown-unknown --target-dir target/wasm -- -C llvm-args="$(WASM_LLVM)"
	touch $@

# The package has no other page of the manual, so its README names those that it would link to.
dist/js/index.js: $(WASM) $(wildcard $(JS)/package/*) docs/javascript.md $(VENV)/.page-tools
	rm -rf $(@D) && mkdir -p $(@D)
	cp $(WASM) LICENSE $(@D)
	sed -E 's/\[([^]]+)\]\(([a-z-]+\.md)[^)]*\)/\1 (`docs\/\2`)/g' docs/javascript.md > $(@D)/README.md
	printf '\nThe pages under `docs/` are in the source of Remeld.\n' >> $(@D)/README.md
	sed 's/"0.0.0"/"$(VERSION)"/' $(JS)/package/package.json > $(@D)/package.json
	$(PAGE_RUN) tsc --project $(JS)/package --outDir $(@D)

dist/solver.html: dist/js/index.js $(wildcard $(JS)/page/*) $(shell find python/remeld/_web/static -type f)
	$(PAGE_RUN) $(BIN)/python $(JS)/page/build.py $(WASM) $@

dist/c/remeld.h: $(wildcard src/bindings/c/*) $(VENV)/.cbindgen
	mkdir -p $(@D)
	$(VENV)/cbindgen/bin/cbindgen --quiet --config src/bindings/c/cbindgen.toml --output $@ src/bindings/c/mod.rs
	touch $@

# One build makes both libraries. What the shared one is called depends on the system.
dist/c/libremeld.a: $(CORE) $(BUNDLE)
	mkdir -p $(@D)
	cargo rustc --locked --release --lib --crate-type cdylib,staticlib --features c --target-dir target/c
	find target/c/release -maxdepth 1 -name '*remeld.*' ! -name '*.d' -exec cp {} $(@D) ';'

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@

# pip builds the core in release mode.
$(VENV)/.built: $(CORE) $(VENV)/.created
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

# The tests need every extra.
$(VENV)/.group-test: pyproject.toml $(VENV)/.created | $(VENV)/.built
	$(BIN)/python -m pip install --quiet --group test --editable ".[data,cluster,rl,web]"
	touch $@

$(VENV)/.page-tools: $(VENV)/.created
	$(FROM_CONDA) $(PAGE_TOOLS) typescript=5.9.3 biome=2.4.10 esbuild=0.28.0 nodejs=20
	touch $@

$(VENV)/.wasm-tools: $(VENV)/.created
	$(FROM_CONDA) $(WASM_TOOLS) rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
	touch $@

# Unoptimised, since it reads only one file.
$(VENV)/.cbindgen: $(VENV)/.created
	CARGO_PROFILE_DEV_DEBUG=0 cargo install --quiet --locked --debug --root $(VENV)/cbindgen cbindgen@0.29.4
	touch $@

$(VENV)/.mono: $(VENV)/.created
	$(FROM_CONDA) $(abspath $(VENV)/mono) mono=6.12.0.199
	touch $@

$(VENV)/.group-%: pyproject.toml $(VENV)/.created
	$(BIN)/python -m pip install --quiet --group $*
	touch $@
