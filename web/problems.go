package web

import (
	"context"
	"errors"
	"net/http"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/game/record"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
	"live2048/web/internal/coaching"
	"live2048/web/internal/contest"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

// A problem is an error that is safe to show. Its code is stable, and names
// its message in the catalogs.
type problem struct {
	status int
	code   string
	args   []any
	// plainToSee is set if the board itself shows the reason, as it does for a
	// move against a wall or in a game that has stopped.
	plainToSee bool
}

// refuse makes a problem. Its arguments may be a user's text.
func refuse(status int, code string, args ...any) *problem {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = plain.Line(text)
		}
	}
	return &problem{status: status, code: code, args: args}
}

func plainToSee(p *problem) *problem {
	p.plainToSee = true
	return p
}

func (p *problem) Error() string { return p.message(i18n.English) }

func (p *problem) message(l *i18n.Language) string { return l.Text("error."+p.code, p.args...) }

func (p *problem) forProgram(l *i18n.Language) api.Error {
	return api.Error{Code: p.code, Message: p.message(l)}
}

var (
	errBlocked      = plainToSee(refuse(http.StatusConflict, "blocked"))
	errChallenge    = refuse(http.StatusNotFound, "challenge")
	errCookieGone   = refuse(http.StatusConflict, "cookie_gone")
	errRecoveryCode = refuse(http.StatusForbidden, "recovery_code")
	errDamaged      = refuse(http.StatusInternalServerError, "damaged")
	errDeviceLink   = refuse(http.StatusNotFound, "handover")
	errForm         = refuse(http.StatusBadRequest, "form")
	errGame         = refuse(http.StatusNotFound, "game")
	errImported     = refuse(http.StatusTooManyRequests, "too_much_imported", i18n.Amount(limit.ImportedMovesPerDay))
	errInternal     = refuse(http.StatusInternalServerError, "internal")
	errLink         = refuse(http.StatusNotFound, "link")
	errNoPlayer     = refuse(http.StatusUnauthorized, "no_player")
	errNotFound     = refuse(http.StatusNotFound, "not_found")
	errOrigin       = refuse(http.StatusForbidden, "origin")
	errOtherPlayer  = refuse(http.StatusConflict, "other_player")
	errRace         = refuse(http.StatusNotFound, "race")
	errSentBefore   = refuse(http.StatusConflict, "sent_before")
	errSigningIn    = refuse(http.StatusServiceUnavailable, "signing_in")
	errSpectator    = refuse(http.StatusForbidden, "spectator")
	errStorage      = refuse(http.StatusServiceUnavailable, "storage")
	errToken        = refuse(http.StatusUnauthorized, "token")
	errTooLate      = refuse(http.StatusRequestTimeout, "too_late")
)

// causes pairs the errors of other packages with their problems.
var causes = []struct {
	err     error
	problem *problem
}{
	{game.ErrBlocked, errBlocked},
	{play.ErrAdviceWon, refuse(http.StatusConflict, "won")}, // before the errors that they wrap
	{play.ErrAdviceOver, refuse(http.StatusConflict, "over")},
	{game.ErrWon, plainToSee(refuse(http.StatusConflict, "won"))},
	{game.ErrOver, plainToSee(refuse(http.StatusConflict, "over"))},
	{play.ErrNotWon, plainToSee(refuse(http.StatusConflict, "not_won"))},
	{play.ErrTimeUp, plainToSee(refuse(http.StatusConflict, "time_up"))},
	{play.ErrNoMoves, refuse(http.StatusBadRequest, "no_moves")},
	{play.ErrNotOpen, refuse(http.StatusTooEarly, "not_open")},
	{play.ErrUnaided, refuse(http.StatusForbidden, "unaided")},
	{play.ErrImported, refuse(http.StatusBadRequest, "imported")},
	{live.ErrOtherGame, refuse(http.StatusConflict, "other_game")},
	{live.ErrUnderWay, refuse(http.StatusConflict, "under_way")},
	{contest.ErrNotHost, refuse(http.StatusForbidden, "not_host")},
	{contest.ErrStarted, refuse(http.StatusConflict, "race_started")},
	{contest.ErrHostOnly, refuse(http.StatusForbidden, "host_only")},
	{contest.ErrDoorClosed, refuse(http.StatusForbidden, "door_closed")},
	{contest.ErrRemoved, refuse(http.StatusForbidden, "removed")},
	{contest.ErrUnfit, refuse(http.StatusForbidden, "no_ghost")},
	{contest.ErrTooLong, refuse(http.StatusForbidden, "long_ghost", i18n.Amount(contest.MaxChallengeMoves))},
	{contest.ErrTooFew, refuse(http.StatusConflict, "race_too_few")},
	{contest.ErrTooMany, refuse(http.StatusTooManyRequests, "too_many_races", contest.MaxOpenRaces)},
	{contest.ErrUndecided, refuse(http.StatusConflict, "undecided")},
	{contest.ErrDecided, refuse(http.StatusConflict, "decided")},
	{coaching.ErrUnfinished, refuse(http.StatusForbidden, "unfinished")},
	{coaching.ErrBusy, refuse(http.StatusServiceUnavailable, "coach_busy")},
	{limit.ErrRequests, refuse(http.StatusTooManyRequests, "too_many_requests")},
	{limit.ErrPlayers, refuse(http.StatusTooManyRequests, "too_many_players")},
	{limit.ErrGames, refuse(http.StatusTooManyRequests, "too_many_games")},
	{limit.ErrTransfers, refuse(http.StatusTooManyRequests, "too_many_transfers")},
	{limit.ErrImported, errImported},
	{limit.ErrCoaching, refuse(http.StatusTooManyRequests, "too_much_coaching")},
	{limit.ErrSockets, refuse(http.StatusTooManyRequests, "too_many_sockets", limit.MaxSocketsPerClient)},
	{limit.ErrFull, refuse(http.StatusServiceUnavailable, "full")},
	{limit.ErrGuesses, refuse(http.StatusTooManyRequests, "too_many_guesses")},
	{socket.ErrRepeated, errTooLate},
	{socket.ErrNotSocket, refuse(http.StatusBadRequest, "not_socket")},
	{store.ErrAttempted, refuse(http.StatusForbidden, "attempted")},
	{store.ErrBanned, refuse(http.StatusForbidden, "banned")},
	{store.ErrQuota, refuse(http.StatusForbidden, "import_quota", i18n.Amount(limit.ImportQuota))},
	{store.ErrRetired, errSigningIn},
	{store.ErrStale, refuse(http.StatusConflict, "changed")},
	{store.ErrNotFound, errNotFound},
	{echo.ErrNotFound, errNotFound},
	{echo.ErrMethodNotAllowed, refuse(http.StatusMethodNotAllowed, "method")},
	{context.Canceled, errTooLate},
	{fault.ErrStorage, errStorage},
	{fault.ErrDamaged, errDamaged},
}

// ifMissing puts a more telling problem in the place of store.ErrNotFound.
func ifMissing(err error, p *problem) error {
	if errors.Is(err, store.ErrNotFound) {
		return p
	}
	return err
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
	if full, ok := errors.AsType[contest.FullError](err); ok {
		return refuse(http.StatusConflict, "race_full", full.Places)
	}
	if long, ok := errors.AsType[longNameError](err); ok {
		return refuse(http.StatusBadRequest, "name_length", long.length, maxNameLength)
	}
	if e, ok := errors.AsType[*record.Error](err); ok {
		return refuse(http.StatusBadRequest, string(e.Code), e.Text, e.Row, e.Cell, e.Move, e.Got, e.Want)
	}
	return errInternal
}

// quote cuts a user's text to a length that fits in a message.
func quote(text string) string {
	const maxRunes = 24
	runes := []rune(text[:min(len(text), (maxRunes+1)*utf8.UTFMax)])
	if len(runes) > maxRunes {
		runes = append(runes[:maxRunes-1], '…')
	}
	return string(runes)
}
