version: "2"
linters:
  enable: [errorlint, gocritic, gocyclo, misspell, nilerr, nolintlint, revive, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      check-blank: true
    gocyclo:
      min-complexity: 24
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
