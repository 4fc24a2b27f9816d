# Each target installs what it needs and is missing. See docs/development.md.

# ON makes the compiler's warnings errors.
WERROR ?= OFF
# The number of compilers or tests that run at once.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Where `make install` puts the program, the headers and the libraries.
PREFIX ?= $(HOME)/.local
# How many seeds `make simulate` runs, and from which.
SEEDS ?= 100000
FIRST ?= 0
# How long `make fuzz` runs each fuzzer.
FUZZ_SECONDS ?= 600

CTEST = grpcurl=$$(.ci/tool grpcurl) && PATH="$$grpcurl:$$PATH" ctest --parallel $(JOBS)
# $(call PYTEST,REQUIREMENTS)
PYTEST = python=$$(.ci/tool $(1)) && "$$python/pytest"

.PHONY: all run package test test-cpp test-python test-web test-operations test-docs test-torch
.PHONY: test-deploy test-asan test-tsan simulate fuzz bench lint
.PHONY: install current-grpc baseline
.PHONY: format clean configure-tests build-tests build-programs build-web
# The targets share one build folder.
.NOTPARALLEL:

all:
	@deploy/install-packages build
	cmake --preset release --log-level=WARNING -DODEON_WERROR=$(WERROR)
	cmake --build --preset release --parallel $(JOBS)

run: all
	build/odeon serve --demo

install: all
	cmake --install build --prefix "$(PREFIX)" >/dev/null

package: all
	@deploy/install-packages package
	deploy/debian/build-package build/odeon build

test: test-cpp test-python test-web test-operations test-docs

test-cpp: build-tests
	@.ci/tool tests/bench/requirements.txt >/dev/null
	@.ci/tool .ci/requirements.txt >/dev/null
	$(CTEST) --preset test

test-python: build-programs
	.ci/lint '*.py'
	$(call PYTEST,.ci/requirements.txt) sdk/python -m 'not torch'

test-web: build-programs build-web
	@deploy/install-packages browser
	.ci/lint sdk/web examples/node
	node --test --test-concurrency=$(JOBS) sdk/web/tests/*.test.js

test-operations: build-programs
	$(call PYTEST,.ci/requirements.txt) tests/deploy tests/cluster -m 'not heavy'

test-docs: build-programs
	@deploy/install-packages python tutorial
	grpcurl=$$(.ci/tool grpcurl) && export PATH="$$grpcurl:$$PATH" && \
	  $(call PYTEST,.ci/requirements.txt) tests/docs

test-torch: build-programs
	$(call PYTEST,.ci/requirements-torch.txt) sdk/python -m torch

# It needs root, for debootstrap.
test-deploy: build-programs
	@deploy/install-packages package deploy
	@.ci/tool containers >/dev/null
	$(call PYTEST,.ci/requirements.txt) tests/deploy -m heavy

test-asan test-tsan: test-%:
	@deploy/install-packages build test
	cmake --preset $* --log-level=WARNING
	cmake --build --preset $* --parallel $(JOBS)
	@.ci/tool .ci/requirements.txt >/dev/null
	$(CTEST) --preset $*

# The program, by Clang and with conda-forge's gRPC. The Python client's tests then run against it.
current-grpc:
	@deploy/install-packages build clang
	grpc=$$(.ci/tool grpc) && grpc=$${grpc%/bin} && cmake --preset current-grpc --log-level=WARNING \
	  -DCMAKE_PREFIX_PATH="$$grpc" -DCMAKE_EXE_LINKER_FLAGS="-L$$grpc/lib -Wl,-rpath,$$grpc/lib"
	cmake --build --preset current-grpc --parallel $(JOBS)
	export ODEON_PROGRAM=$(CURDIR)/build-current-grpc/odeon && \
	  $(call PYTEST,.ci/requirements.txt) sdk/python/tests/test_play.py

simulate: configure-tests
	cmake --build --preset test --parallel $(JOBS) --target odeon_simulator
	build/tests/runner/odeon_simulator $(SEEDS) $(FIRST)

fuzz:
	@deploy/install-packages build test fuzz
	cmake --preset fuzz --log-level=WARNING
	cmake --build --preset fuzz --parallel $(JOBS)
	build-fuzz/tests/replays/odeon_corpus build-fuzz/corpus
	build-fuzz/tests/replays/odeon_fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
	  -artifact_prefix=build-fuzz/ build-fuzz/corpus
	build-fuzz/tests/worlds/files/odeon_world_corpus build-fuzz/world-corpus
	build-fuzz/tests/worlds/files/odeon_world_fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
	  -rss_limit_mb=4096 -artifact_prefix=build-fuzz/ build-fuzz/world-corpus

.PHONY: soak build-bench
# How long `make soak` lasts.
MINUTES ?= 30
BENCH_PYTHON = python=$$(.ci/tool tests/bench/requirements.txt) && "$$python/python"

bench: build-bench build-web
	npm ci --prefix tests/bench --prefer-offline --ignore-scripts --loglevel=error
	$(BENCH_PYTHON) tests/bench/run.py

soak: build-bench
	export PYTHONPATH=sdk/python/src && $(BENCH_PYTHON) tests/bench/soak.py --minutes $(MINUTES)

build-bench: configure-tests
	cmake --build --preset test --parallel $(JOBS) --target bench_programs

lint: configure-tests
	@deploy/install-packages format lint
	cmake --build --preset test --parallel $(JOBS) --target odeon_stubs
	.ci/lint $(FILES)

format:
	@deploy/install-packages format
	.ci/lint --format $(FILES)

# After adding to the protocol. It refuses a change that would break a client.
baseline:
	buf=$$(.ci/tool buf)/buf && "$$buf" breaking proto --against proto/baseline.binpb && \
	  "$$buf" build proto --exclude-source-info --output proto/baseline.binpb

clean:
	rm -rf build build-debug build-asan build-tsan build-fuzz build-current-grpc

configure-tests:
	@deploy/install-packages build test
	cmake --preset test --log-level=WARNING -DODEON_WERROR=$(WERROR)

build-tests: configure-tests
	cmake --build --preset test --parallel $(JOBS)

# The TypeScript client, which the page does not need compiled.
build-web: configure-tests
	web=$$(.ci/tool web) && "$$web/tsc" --project sdk/web/src

# Those that the Python and browser tests run.
build-programs: configure-tests
	cmake --build --preset test --parallel $(JOBS) --target odeon own_games
