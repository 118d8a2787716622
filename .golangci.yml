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
        echo-stays-with-requests:
          files: ["$all", "!**/web/*.go", "!**/internal/request/*.go", "!**/internal/frames/*.go", "!**/internal/pages/*/*.go"]
          deny:
            - pkg: github.com/labstack/echo
              desc: only requests, frames and pages know the HTTP framework
        pages-stand-apart:
          files: ["$all", "!**/web/*.go"]
          deny:
            - pkg: live2048/web/internal/pages
              desc: only package web imports a page package; what two features share goes below them
        handlers-know-no-limits:
          files: ["**/internal/pages/*/*.go", "!$test"]
          deny:
            - pkg: live2048/web/internal/limit
              desc: whatever uses a resource counts it, from the request's context
        templates-of-features-stand-apart:
          files: ["**/templates/*/*.go", "**/internal/request/*.go", "**/internal/present/*.go", "**/internal/problem/*.go"]
          list-mode: lax
          allow: [live2048/templates/ui, live2048/templates/board, live2048/templates/advice, live2048/templates/i18n]
          deny:
            - pkg: live2048/templates
              desc: a feature's templates are for its own pages and frames
        game-stands-alone:
          files: ["**/game/*.go", "**/game/**/*.go"]
          deny:
            - pkg: live2048/web
              desc: imports point from web to game
            - pkg: live2048/templates
              desc: imports point from templates to game
        templates-show-what-they-are-given:
          files: ["**/templates/*.go", "**/templates/**/*.go", "**/static/*.go"]
          deny:
            - pkg: live2048/web
              desc: imports point from web to templates
        internal-renders-nothing:
          files: ["**/web/internal/**/*.go", "!**/internal/pages/*/*.go", "!**/internal/request/*.go", "!**/internal/frames/*.go",
            "!**/internal/present/*.go", "!**/internal/problem/*.go"]
          deny:
            - pkg: live2048/templates
              desc: what is below requests renders nothing
            - pkg: github.com/a-h/templ
              desc: what is below requests renders nothing
            - pkg: live2048/web/internal/request
              desc: imports point down from requests
        rules-are-pure:
          files: ["**/internal/play/*.go", "**/internal/contest/*.go", "**/internal/ranking/*.go", "**/internal/track/*.go",
            "**/internal/study/*.go", "**/internal/learning/*.go", "!$test"]
          list-mode: strict
          allow: [cmp, encoding/binary, errors, fmt, io$, iter, maps, math$, slices, strconv, strings, time, live2048/game$, live2048/game/record,
            live2048/game/coach$, live2048/game/coach/rival, live2048/game/reason, live2048/game/puzzle, live2048/game/drill, live2048/game/habit,
            live2048/web/internal/study, live2048/web/internal/play, live2048/web/internal/track, live2048/web/internal/plain]
        database-knows-no-game:
          files: ["**/internal/store/db/*.go", "**/internal/limit/*.go", "**/internal/fault/*.go", "!$test"]
          list-mode: lax
          allow: [live2048/web/internal/fault]
          deny:
            - pkg: live2048
              desc: the machinery imports nothing of the game
        store-is-below-live:
          files: ["**/internal/store/*.go", "**/internal/coaching/*.go"]
          deny:
            - pkg: live2048/web/internal/live
              desc: imports point from live to the store and the coach
            - pkg: live2048/web/internal/feed
              desc: imports point from feed to the store and the coach
            - pkg: live2048/web/internal/assist
              desc: imports point from assist to the store and the coach
        sockets-know-no-game:
          files: ["**/internal/socket/*.go", "!$test"]
          list-mode: lax
          allow: [live2048/web/internal/api, live2048/web/internal/fault, live2048/web/internal/limit]
          deny:
            - pkg: live2048
              desc: what a socket is about is left to its Subject
        live-is-below-sockets:
          files: ["**/internal/live/*.go", "**/internal/feed/*.go", "**/internal/assist/*.go", "**/internal/coaching/*.go", "!$test"]
          deny:
            - pkg: net/http
              desc: only requests, pages and sockets know HTTP
            - pkg: database/sql
              desc: only the store knows SQL
            - pkg: live2048/web/internal/socket
              desc: a socket is one Follower among others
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
      - path: _test\.go$|/webtest/
        linters: [bodyclose, gosec]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
