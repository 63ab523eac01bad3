# Set MENO_TEST_DATABASE_URL to run the Go tests on PostgreSQL as well as SQLite.

.PHONY: test web bench notices
.NOTPARALLEL:

NPM := npm --prefix web

# $(call need,COMMANDS,PACKAGE) stops, naming the package, unless one of the commands exists.
need = @$(foreach c,$(1),command -v $(c) >/dev/null ||) { echo "Install $(2), then run make again." >&2; exit 1; }

## test: build the web app, then run every linter and test
# The race detector slows the engine tenfold, so its property tests draw fewer cases there, and all of them after.
test: web bin/golangci-lint
	$(call need,gcc clang,gcc (Go's race detector needs it))
	bin/golangci-lint run
	go vet ./...
	CGO_ENABLED=1 go test -race -short ./...
	go test ./internal/maths/... ./internal/guard/... ./internal/tutor/lesson/...
	$(NPM) run lint
	$(NPM) run typecheck
	$(NPM) test
	$(NPM) run e2e

## web: regenerate the API client and rebuild web/dist; commit both
web: web/node_modules/.package-lock.json
	$(call need,go,Go 1.26)
	$(NPM) run generate
	$(NPM) run build

## bench: measure speed, memory and size; with PROBLEMS=FILE, tutor that file's problems and compare checkers instead
bench: $(if $(PROBLEMS),bench/rivals/node_modules/.package-lock.json)
	go run ./bench $(if $(PROBLEMS),-problems "$(PROBLEMS)")

## notices: rewrite THIRD-PARTY-NOTICES.md after a change of Go modules
notices:
	go run ./internal/notices

%/node_modules/.package-lock.json: %/package-lock.json
	$(call need,npm,Node.js 20.19 or later with npm)
	npm --prefix $* ci --no-audit --no-fund
	@touch $@

bin/golangci-lint: tools/go.mod tools/go.sum
	go build -C tools -o ../$@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint
	@touch $@
