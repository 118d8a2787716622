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
    - exhaustive
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - godox
    - gosec
    - intrange
    - makezero
    - mirror
    - modernize
    - nilerr
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - predeclared
    - reassign
    - revive
    - rowserrcheck
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        echo-stays-in-web:
          files: ["$all", "!**/web/*.go"]
          deny:
            - pkg: github.com/labstack/echo
              desc: only package web knows the HTTP framework
        game-stands-alone:
          files: ["**/game/*.go", "**/game/**/*.go"]
          deny:
            - pkg: live2048/web
              desc: imports point from web to game
            - pkg: live2048/templates
              desc: imports point from templates to game
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 25
    gosec:
      excludes:
        - G104 # errcheck reports unchecked errors
        - G115 # flags every integer conversion, whatever its range
        - G304 # the files opened are the ones that the operator names
        - G404 # math/rand/v2 serves seeded games and jitter; secrets come from crypto/rand
    govet:
      enable-all: true
      disable: [fieldalignment, shadow]
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks: [all]
  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      - path: _test\.go$
        linters: [bodyclose, gosec]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
