version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - forbidigo
    - funlen
    - gocognit
    - gocritic
    - godox
    - gosec
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - noctx
    - nolintlint
    - revive
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    # The floors of docs/architecture.md. Each lists what it may import of Meno: itself and below.
    depguard:
      rules:
        platform:
          list-mode: lax
          files: ["**/internal/platform/**"]
          allow: [meno/internal/platform]
          deny: &above
            - { pkg: meno/, desc: imports point down only; declare an interface and let cmd/meno connect it }
        maths:
          list-mode: lax
          files: ["**/internal/maths/**"]
          allow: [meno/internal/maths]
          deny: *above
        guard:
          list-mode: lax
          files: ["**/internal/guard/**"]
          allow: [meno/internal/guard, meno/internal/maths]
          deny: *above
        account-library-safety:
          files: ["**/internal/account/**", "**/internal/library/**", "**/internal/safety/**"]
          deny:
            - &memory { pkg: meno/internal/memory, desc: imports point down only }
            - &quiz { pkg: meno/internal/quiz, desc: imports point down only }
            - &tutor { pkg: meno/internal/tutor, desc: imports point down only }
            - &study { pkg: meno/internal/study, desc: imports point down only }
            - &grader { pkg: meno/internal/grader, desc: imports point down only }
            - &peer { pkg: meno/internal/peer, desc: imports point down only }
            - &classroom { pkg: meno/internal/classroom, desc: imports point down only }
            - &eval { pkg: meno/internal/eval, desc: imports point down only }
        memory:
          files: ["**/internal/memory/**"]
          deny: [*quiz, *tutor, *study, *grader, *peer, *classroom, *eval]
        quiz:
          files: ["**/internal/quiz/**"]
          deny: [*tutor, *study, *grader, *peer, *classroom, *eval]
        tutor:
          files: ["**/internal/tutor/**"]
          deny: [*study, *grader, *peer, *classroom, *eval]
        study-grader-peer:
          files: ["**/internal/study/**", "**/internal/grader/**", "**/internal/peer/**"]
          deny: [*classroom, *eval]
        classroom:
          files: ["**/internal/classroom/**"]
          deny: [*eval]

        no-io:
          files: ["**/internal/maths/**", "**/internal/guard/**", "!$test", "!**/mathstest/**", "!**/solvetest/**"]
          deny:
            - { pkg: os, desc: &pure maths and guard do no I/O }
            - { pkg: io, desc: *pure }
            - { pkg: net, desc: *pure }
            - { pkg: log, desc: *pure }
            - { pkg: database, desc: *pure }
            - { pkg: syscall, desc: *pure }
        behind-platform:
          files: ["**/internal/**", "**/cmd/**", "!**/internal/platform/**"]
          deny:
            - { pkg: github.com/jackc/pgx, desc: use platform/db }
            - { pkg: modernc.org/sqlite, desc: use platform/db }
        stand-ins:
          files: ["**/internal/**", "**/cmd/**", "!$test", "!**/*test/**"]
          deny:
            - { pkg: testing, desc: &tests nothing of the tests is linked into meno }
            - { pkg: net/http/httptest, desc: *tests }
            - { pkg: meno/internal/platform/llm/llmtest, desc: *tests }

    forbidigo:
      forbid:
        - { pattern: '^(fmt\.Print(f|ln)?|print(ln)?)$', msg: write to the console or logger that was passed in }
    funlen: { lines: 70, statements: 45 }
    gocognit: { min-complexity: 30 }
    misspell:
      locale: UK
      mode: restricted # comments only: HTTP, CSS and MCP spell their own names the American way
    nolintlint: { require-explanation: true, require-specific: true }
    gosec:
      excludes:
        - G104 # errcheck does this
        - G404 # seeded randomness is wanted for examples and property tests

  exclusions:
    presets: [std-error-handling]
    rules:
      - path: (_test\.go$|test/) # tests, and packages such as dbtest
        linters: [forbidigo, funlen, gosec, noctx, unparam]
      - path: ^bench/
        linters: [forbidigo, gosec]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [meno]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
