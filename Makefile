# Set MENO_TEST_DATABASE_URL to run the Go tests on PostgreSQL as well as SQLite.

.PHONY: test test-mcp test-api test-limits fuzz test-cluster test-live web bench notices pyodide dist
.NOTPARALLEL:

NPM := npm --prefix web
RUNNER := internal/peer/python

# Tests that need numpy, pandas and the plotting libraries find them in this Python.
test: export MENO_TEST_PYTHON := $(CURDIR)/bin/python/bin/python

# $(call need,COMMANDS,PACKAGE) stops, naming the package, unless one of the commands exists.
need = @$(foreach c,$(1),command -v $(c) >/dev/null ||) { echo "Install $(2), then run make again." >&2; exit 1; }

## test: build the web app, then run every linter and test
# The race detector slows the engine tenfold, so its property tests draw fewer cases there, and all of them after,
# with the tests that compile WebAssembly and the walk through MCP.
test: web bin/golangci-lint bin/python/.installed
	$(call need,gcc clang,gcc (Go's race detector needs it))
	bin/golangci-lint run
	bin/golangci-lint run --build-tags cluster ./cluster
	bin/golangci-lint run --build-tags limits ./limits
	go vet ./...
	go vet -tags live ./internal/platform/llm ./cmd/meno
	bin/python/bin/ruff check live $(RUNNER) && bin/python/bin/ruff format --check live $(RUNNER)
	bin/python/bin/mypy --config-file live/pyproject.toml live
	bin/python/bin/mypy --config-file $(RUNNER)/pyproject.toml $(RUNNER)
	CGO_ENABLED=1 go test -race -short -timeout 30m ./...
	go test ./internal/maths/... ./internal/guard/... ./internal/tutor/lesson/... ./internal/tutor/recap/... ./internal/platform/picture ./internal/platform/pdf
	go test ./cmd/meno -run 'PDF|FindsNoSecret'
	$(NPM) run lint
	$(NPM) run typecheck
	$(NPM) test
	$(NPM) run e2e

## test-mcp: run the MCP conformance suite, which needs Node.js 24
test-mcp: tools/conformance/node_modules/.package-lock.json
	$(call need,go,Go 1.26)
	@node -e 'process.exit(parseInt(process.versions.node) < 24 ? 1 : 0)' || { echo "Put Node.js 24 or later on the PATH, then run make again." >&2; exit 1; }
	go build -o bin/meno ./cmd/meno
	node tools/conformance/run.js bin/meno

## test-cluster: test replicas and faults on a PostgreSQL and a MinIO of its own; ROUNDS=100 is how often Meno is killed
test-cluster:
	$(call need,go,Go 1.26)
	cluster/run $(if $(ROUNDS),-rounds $(ROUNDS))

## test-limits: try each limit just under and over, with bombs and deep JSON, on a server whose memory and time are capped
test-limits:
	go test -tags limits -count=1 -timeout 30m -v ./limits -run TestLimits

## test-api: have Schemathesis look for a 500 in each operation of /openapi.json, with EXAMPLES tries of each
test-api: bin/schemathesis/.installed
	go test -tags limits -count=1 -timeout 60m -v ./limits -run TestNoServerError -examples $(or $(EXAMPLES),10)

## fuzz: run each fuzz target for FUZZTIME; IN="FOLDER..." chooses among them. Commit a finding, in testdata/fuzz, with its mend
fuzz:
	@grep -ro --include='*_test.go' '^func Fuzz[A-Za-z0-9]*' $(or $(IN),cmd internal) | sed 's|/[^/]*:func | |' | sort | { \
		while read -r folder target; do \
			echo "$$folder $$target"; \
			go test ./$$folder -run '^$$' -fuzz "^$$target\$$" -fuzztime $(or $(FUZZTIME),10s) -fuzzminimizetime 50x $(FUZZ_FLAGS) || failed="$$failed $$folder:$$target"; \
		done; \
		[ -z "$$failed" ] || { echo "Failed:$$failed" >&2; exit 1; }; }

## test-live: test against real small models, outside CI; PROBLEMS="FILE..." are tutored, PASSAGES=FOLDER is searched, and EVAL_FLAGS=--resume carries on
test-live:
	$(call need,go,Go 1.26)
	LIVE_PASSAGES="$(PASSAGES)" live/run $(foreach file,$(PROBLEMS),--problems "$(file)") $(EVAL_FLAGS)

## web: regenerate the API client and rebuild web/dist; commit both
web: web/node_modules/.package-lock.json
	$(call need,go,Go 1.26)
	$(NPM) run generate
	$(NPM) run build

## bench: measure speed, memory and size; with PROBLEMS=FILE, tutor that file's problems and compare checkers instead
bench: $(if $(PROBLEMS),bench/rivals/node_modules/.package-lock.json)
	go run ./bench $(if $(PROBLEMS),-problems "$(PROBLEMS)")

## dist: build release archives and their checksums into dist/; VERSION and TARGETS="linux/amd64 ..." may be set
dist:
	deploy/dist

## notices: rewrite THIRD-PARTY-NOTICES.md after a change of Go modules
notices:
	go run ./internal/notices

## pyodide: refill web/pyodide from the pinned npm package; commit it
pyodide: web/node_modules/.package-lock.json
	rm -rf web/pyodide
	version=$$(node -p 'require("./web/node_modules/pyodide/package.json").version') && mkdir -p web/pyodide/$$version && \
	for file in pyodide-lock.json pyodide.asm.mjs pyodide.asm.wasm pyodide.mjs python_stdlib.zip; do \
		gzip -9n <web/node_modules/pyodide/$$file >web/pyodide/$$version/$$file.gz || exit; \
	done

%/node_modules/.package-lock.json: %/package-lock.json
	$(call need,npm,Node.js 20.19 or later with npm)
	npm --prefix $* ci --no-audit --no-fund
	@touch $@

bin/golangci-lint: tools/go.mod tools/go.sum
	go build -C tools -o ../$@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint
	@touch $@

bin/python/.installed: live/requirements.txt live/requirements-lint.txt $(RUNNER)/requirements-test.txt
	$(call need,python3,Python 3.11 or later with venv)
	python3 -m venv bin/python
	bin/python/bin/pip install -q --disable-pip-version-check -r live/requirements-lint.txt -r $(RUNNER)/requirements-test.txt
	@touch $@

bin/schemathesis/.installed: limits/requirements.txt
	$(call need,python3,Python 3.11 or later with venv)
	python3 -m venv bin/schemathesis
	bin/schemathesis/bin/pip install -q --disable-pip-version-check -r $<
	@touch $@
