# Every target sets up what it needs in .venv. demo, test and c need only Python 3.11 or later, cargo and make.
# lint, format and tools also need micromamba, and so does js on a machine that lacks its tools.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
CORE := Cargo.toml Cargo.lock build.rs pyproject.toml $(shell find src -name '*.rs') src/rules/options.json src/bots/table.json src/cards/read/words.txt
PAGE_TOOLS := $(abspath $(VENV)/page-tools)
WASM_TOOLS := $(abspath $(VENV)/wasm-tools)
FROM_CONDA := micromamba create --yes --quiet --override-channels --channel conda-forge --prefix
WASM := target/wasm/wasm32-unknown-unknown/wasm/remeld.wasm
# Small code, but with the loops over bit planes unrolled. opt-level "s" unrolls none, which halves the search's speed.
WASM_LLVM := -force-attribute=optsize -inlinehint-threshold=150 -unroll-threshold=250 -unroll-full-max-count=6
JS := src/bindings/wasm
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# The variants as data, which the libraries for C and JavaScript have built in.
BUNDLE := target/bundle.json
export REMELD_BUNDLE := $(abspath $(BUNDLE))
export PATH := $(abspath $(BIN)):$(PATH)
export PYO3_PYTHON := $(abspath $(BIN)/python)

lacks = $(shell PATH="$(PATH)"; for name in $(1); do command -v $$name >/dev/null || echo $$name; done)
WITH_WASM := PATH="$(WASM_TOOLS)/bin:$(PATH)"
WASM_STD := $(shell $(WITH_WASM) rustc --print target-libdir --target wasm32-unknown-unknown)
# What must be installed before each build. These are empty where the machine has the tools.
NEEDED_FOR_C := $(if $(call lacks,cbindgen),$(VENV)/.cbindgen)
NEEDED_FOR_PAGES := $(if $(call lacks,node npm tsc esbuild),$(VENV)/.page-tools)
NEEDED_FOR_WASM := $(if $(wildcard $(WASM_STD)),,$(VENV)/.wasm-tools)

.PHONY: demo install tools js c test lint format package bench clean

demo: install
	$(BIN)/remeld solve carousel --table "8H 9H JK=TH" --hand "7H TC TS"
	$(BIN)/remeld simulate machiavelli --players 4 --deals 100000 --seed 1

install: $(VENV)/.built

# With these, `make test` leaves nothing out.
tools: $(VENV)/.page-tools $(VENV)/.wasm-tools $(VENV)/.cbindgen $(VENV)/.mono $(VENV)/.group-test
	.ci/install-browser $(BIN)/python

js: dist/js/index.js dist/play.html dist/solver.html

c: dist/c/remeld.h dist/c/libremeld.a

# pytest ends by listing what it left out for want of a tool.
test: $(VENV)/.built $(VENV)/.group-test $(if $(NEEDED_FOR_C),,c) $(if $(NEEDED_FOR_PAGES)$(NEEDED_FOR_WASM),,js)
	cargo test --locked
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile $(PYTEST_FLAGS)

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
	biome ci --error-on-warnings
	tsc --project .
	actionlint

format: $(VENV)/.group-lint $(VENV)/.page-tools
	cargo fmt
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	biome check --write

package: $(VENV)/.group-lint
	$(BIN)/python .ci/check_package.py

bench: $(VENV)/.built $(VENV)/.group-test $(VENV)/.group-bench js c
	cargo bench --locked --bench core
	$(BIN)/pytest benches --benchmark-columns=min,median,rounds
	$(BIN)/python benches/search.py
	$(BIN)/python benches/tile_sets.py
	$(BIN)/python benches/tail.py slow
	$(BIN)/python benches/simulation.py threads
	$(BIN)/python benches/embedding.py
	$(BIN)/python benches/environment.py
	$(BIN)/python benches/serving.py
	$(BIN)/python benches/javascript.py

clean:
	rm -rf $(VENV) target dist python/remeld/_core.*.so

$(BUNDLE).latest: $(VENV)/.built $(shell find plugins python -name '*.py')
	mkdir -p $(@D)
	$(BIN)/remeld bundle > $@.new
	mv $@.new $@

# Most changes to Python leave it as it is, and then the libraries need not be built again.
$(BUNDLE): $(BUNDLE).latest
	@cmp -s $< $@ || cp $< $@

$(WASM): $(CORE) $(BUNDLE) | $(NEEDED_FOR_WASM)
	$(WITH_WASM) cargo rustc --locked --profile wasm --lib --crate-type cdylib --features wasm \
		--target wasm32-unknown-unknown --target-dir target/wasm -- \
		-C target-feature=+simd128 -C link-arg=--compress-relocations -C llvm-args="$(WASM_LLVM)"
	touch $@

# The package has no other page of the manual, so its README names those that it would link to.
dist/js/index.js: $(WASM) $(wildcard $(JS)/package/*) $(JS)/inline.py docs/javascript.md | $(NEEDED_FOR_PAGES)
	rm -rf $(@D) && mkdir -p $(@D)
	cp $(WASM) LICENSE $(@D)
	$(PYTHON) $(JS)/inline.py $(WASM) $(@D)/inline.js
	sed -E 's/\[([^]]+)\]\(([a-z-]+\.md)[^)]*\)/\1 (`docs\/\2`)/g' docs/javascript.md > $(@D)/README.md
	printf '\nThe pages under `docs/` are in the source of Remeld.\n' >> $(@D)/README.md
	sed 's/"0.0.0"/"$(VERSION)"/' $(JS)/package/package.json > $(@D)/package.json
	tsc --project $(JS)/package --outDir $(@D)

# They differ only in the page that they show first.
dist/play.html dist/solver.html: dist/js/index.js $(wildcard $(JS)/page/*) $(shell find python/remeld/_web/static -type f)
	$(BIN)/python $(JS)/page/build.py dist/js $@ $(filter solver,$(basename $(@F)))

dist/c/remeld.h: $(wildcard src/bindings/c/*) | $(NEEDED_FOR_C)
	mkdir -p $(@D)
	cbindgen --quiet --config src/bindings/c/cbindgen.toml --output $@ src/bindings/c/mod.rs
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

# This Node is the oldest that the JavaScript package allows.
$(VENV)/.page-tools: $(VENV)/.created
	$(FROM_CONDA) $(PAGE_TOOLS) typescript=5.9.3 biome=2.4.10 esbuild=0.28.0 nodejs=20 actionlint=1.7.12
	ln -sf $(addprefix $(PAGE_TOOLS)/,bin/node bin/npm bin/biome bin/esbuild bin/actionlint lib/node_modules/typescript/bin/tsc) $(BIN)
	touch $@

$(VENV)/.wasm-tools: $(VENV)/.created
	$(FROM_CONDA) $(WASM_TOOLS) rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
	touch $@

# Unoptimised, since it reads only one file.
$(VENV)/.cbindgen: $(VENV)/.created
	CARGO_PROFILE_DEV_DEBUG=0 cargo install --quiet --locked --debug --root $(VENV) cbindgen@0.29.4
	touch $@

$(VENV)/.mono: $(VENV)/.created
	$(FROM_CONDA) $(abspath $(VENV)/mono) mono=6.12.0.199
	ln -sf ../mono/bin/mono ../mono/bin/mcs $(BIN)
	touch $@

$(VENV)/.group-%: pyproject.toml $(VENV)/.created
	$(BIN)/python -m pip install --quiet --group $*
	touch $@
