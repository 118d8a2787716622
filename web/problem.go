package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/game/record"
	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
	"live2048/web/internal/coaching"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

// A problem is an error that is safe to show. Its code is stable, and names
// its message in the catalogs.
type problem struct {
	status int
	code   string
	args   []any
}

func refuse(status int, code string, args ...any) *problem {
	return &problem{status: status, code: code, args: args}
}

func (p *problem) Error() string { return p.message(i18n.English) }

func (p *problem) message(l *i18n.Language) string { return l.Text("error."+p.code, p.args...) }

func (p *problem) forProgram(l *i18n.Language) api.Error {
	return api.Error{Code: p.code, Message: p.message(l)}
}

// isPlainToSee reports whether the board itself shows the reason, as it does
// for a move against a wall or in a game that has stopped.
func (p *problem) isPlainToSee() bool { return p.status == http.StatusConflict }

var (
	errBlocked   = refuse(http.StatusConflict, "blocked")
	errForm      = refuse(http.StatusBadRequest, "form")
	errGame      = refuse(http.StatusNotFound, "game")
	errHandover  = refuse(http.StatusNotFound, "handover")
	errInternal  = refuse(http.StatusInternalServerError, "internal")
	errLink      = refuse(http.StatusNotFound, "link")
	errMethod    = refuse(http.StatusMethodNotAllowed, "method")
	errNoPlayer  = refuse(http.StatusUnauthorized, "no_player")
	errNotFound  = refuse(http.StatusNotFound, "not_found")
	errNotSocket = refuse(http.StatusBadRequest, "not_socket")
	errOrigin    = refuse(http.StatusForbidden, "origin")
	errRace      = refuse(http.StatusNotFound, "race")
	errSpectator = refuse(http.StatusForbidden, "spectator")
	errToken     = refuse(http.StatusUnauthorized, "token")
	errStorage   = refuse(http.StatusServiceUnavailable, "storage")
)

// causes pairs the errors of other packages with their problems.
var causes = []struct {
	err     error
	problem *problem
}{
	{game.ErrBlocked, errBlocked},
	{game.ErrWon, refuse(http.StatusConflict, "won")},
	{game.ErrOver, refuse(http.StatusConflict, "over")},
	{live.ErrNotWon, refuse(http.StatusConflict, "not_won")},
	{live.ErrNoMoves, refuse(http.StatusBadRequest, "no_moves")},
	{live.ErrTimeUp, refuse(http.StatusConflict, "time_up")},
	{live.ErrNotOpen, refuse(http.StatusTooEarly, "not_open")},
	{live.ErrUnaided, refuse(http.StatusForbidden, "unaided")},
	{live.ErrNotHost, refuse(http.StatusForbidden, "not_host")},
	{store.ErrAttempted, refuse(http.StatusForbidden, "attempted")},
	{store.ErrStarted, refuse(http.StatusConflict, "race_started")},
	{store.ErrFull, refuse(http.StatusConflict, "race_full", store.MaxRacers)},
	{store.ErrTooFew, refuse(http.StatusConflict, "race_too_few")},
	{coaching.ErrBusy, refuse(http.StatusServiceUnavailable, "coach_busy")},
	{store.ErrNotFound, errNotFound},
	{echo.ErrNotFound, errNotFound},
	{echo.ErrMethodNotAllowed, errMethod},
}

// ifMissing puts a more telling problem in the place of store.ErrNotFound.
func ifMissing(err error, p *problem) error {
	if errors.Is(err, store.ErrNotFound) {
		return p
	}
	return err
}

// explained is a problem that has been taken note of already.
type explained struct{ *problem }

// explain returns what to tell the user about an error, and takes note of it.
func (s *server) explain(err error) *problem {
	if told, ok := errors.AsType[explained](err); ok {
		return told.problem
	}
	p := problemOf(err)
	if p == errStorage {
		s.faultLog.Do(func() { s.log.Error("the database has failed", "error", err) })
	}
	s.metrics.refusals.WithLabelValues(p.code).Inc()
	return p
}

func problemOf(err error) *problem {
	for _, cause := range causes {
		if errors.Is(err, cause.err) {
			return cause.problem
		}
	}
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if e, ok := errors.AsType[*record.Error](err); ok {
		return refuse(http.StatusBadRequest, string(e.Code), e.Text, e.Row, e.Cell, e.Move, e.Got, e.Want)
	}
	return errStorage // all that is left to fail
}

// adviseRetry tells the client when to ask again, if the problem will pass.
func (p *problem) adviseRetry(c echo.Context) {
	if p.status == http.StatusTooManyRequests || p.status == http.StatusServiceUnavailable {
		c.Response().Header().Set("Retry-After", "5")
	}
}

// showError answers a request whose handler has failed.
func (s *server) showError(err error, c echo.Context) {
	if c.Response().Committed || c.Request().Context().Err() != nil {
		return // the client has left
	}
	p := s.explain(err)
	if p == errLink || p == errNoPlayer || p == errRace {
		c.Response().Header().Set("Live2048-Gone", "true") // tells a page to stop reconnecting
	}
	p.adviseRetry(c)
	if isProgram(c) {
		_ = c.JSON(p.status, api.Failure{Error: p.forProgram(language(c))})
		return
	}
	page := s.page(c)
	view := templates.Problem{Status: p.status, Message: p.message(page.Language)}
	_ = render(c, p.status, templates.ErrorPage(page, view)) // there is nobody left to tell
}

// quote cuts a user's text to a length that fits in a message.
func quote(text string) string {
	const maxRunes = 24
	runes := []rune(strings.ToValidUTF8(text, "\uFFFD"))
	if len(runes) > maxRunes {
		runes = append(runes[:maxRunes-1], '…')
	}
	return string(runes)
}
