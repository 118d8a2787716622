// Package problem turns errors into refusals that are safe to show, each with a status, a stable code and a message.
package problem

import (
	"context"
	"errors"
	"net/http"
	"unicode/utf8"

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

// A Problem is an error that is safe to show. Its code is stable, and names
// its message in the catalogs.
type Problem struct { //nolint:errname // it is the name of the package's one type
	Status int
	Code   string
	args   []any
	// ShownByBoard is set if the board itself shows the reason, as it does for a
	// move against a wall or in a game that has stopped.
	ShownByBoard bool
}

// New makes a problem. Its arguments may be a user's text.
func New(status int, code string, args ...any) *Problem {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = plain.Line(text)
		}
	}
	return &Problem{Status: status, Code: code, args: args}
}

func shownByBoard(p *Problem) *Problem {
	p.ShownByBoard = true
	return p
}

func (p *Problem) Error() string { return p.Message(i18n.English) }

// Message puts the problem into words.
func (p *Problem) Message(l *i18n.Language) string { return l.Text("error."+p.Code, p.args...) }

// ForProgram returns the problem as JSON carries it.
func (p *Problem) ForProgram(l *i18n.Language) api.Error {
	return api.Error{Code: p.Code, Message: p.Message(l)}
}

// The problems that are raised, or told apart, in more than one place.
var (
	ErrBlocked      = shownByBoard(New(http.StatusConflict, "blocked"))
	ErrNoChallenge  = New(http.StatusNotFound, "challenge")
	ErrCookieGone   = New(http.StatusConflict, "cookie_gone")
	ErrRecoveryCode = New(http.StatusForbidden, "recovery_code")
	ErrDamaged      = New(http.StatusInternalServerError, "damaged")
	ErrDeviceLink   = New(http.StatusNotFound, "handover")
	ErrForm         = New(http.StatusBadRequest, "form")
	ErrNoGame       = New(http.StatusNotFound, "game")
	ErrImported     = New(http.StatusTooManyRequests, "too_much_imported", i18n.Amount(limit.ImportedMovesPerDay))
	ErrInternal     = New(http.StatusInternalServerError, "internal")
	ErrNoLink       = New(http.StatusNotFound, "link")
	ErrNoPlayer     = New(http.StatusUnauthorized, "no_player")
	ErrNotFound     = New(http.StatusNotFound, "not_found")
	ErrOrigin       = New(http.StatusForbidden, "origin")
	ErrOtherPlayer  = New(http.StatusConflict, "other_player")
	ErrNoRace       = New(http.StatusNotFound, "race")
	ErrSentBefore   = New(http.StatusConflict, "sent_before")
	ErrSigningIn    = New(http.StatusServiceUnavailable, "signing_in")
	ErrSpectator    = New(http.StatusForbidden, "spectator")
	ErrStorage      = New(http.StatusServiceUnavailable, "storage")
	ErrToken        = New(http.StatusUnauthorized, "token")
	ErrTooLate      = New(http.StatusRequestTimeout, "too_late")
)

// causes pairs the errors of other packages with their problems.
var causes = []struct {
	err     error
	problem *Problem
}{
	{game.ErrBlocked, ErrBlocked},
	{play.ErrAdviceWon, New(http.StatusConflict, "won")}, // before the errors that they wrap
	{play.ErrAdviceOver, New(http.StatusConflict, "over")},
	{game.ErrWon, shownByBoard(New(http.StatusConflict, "won"))},
	{game.ErrOver, shownByBoard(New(http.StatusConflict, "over"))},
	{play.ErrNotWon, shownByBoard(New(http.StatusConflict, "not_won"))},
	{play.ErrTimeUp, shownByBoard(New(http.StatusConflict, "time_up"))},
	{play.ErrNoMoves, New(http.StatusBadRequest, "no_moves")},
	{play.ErrNotOpen, New(http.StatusTooEarly, "not_open")},
	{play.ErrUnaided, New(http.StatusForbidden, "unaided")},
	{play.ErrImported, New(http.StatusBadRequest, "imported")},
	{live.ErrOtherGame, New(http.StatusConflict, "other_game")},
	{live.ErrUnderWay, New(http.StatusConflict, "under_way")},
	{contest.ErrNotHost, New(http.StatusForbidden, "not_host")},
	{contest.ErrStarted, New(http.StatusConflict, "race_started")},
	{contest.ErrHostOnly, New(http.StatusForbidden, "host_only")},
	{contest.ErrDoorClosed, New(http.StatusForbidden, "door_closed")},
	{contest.ErrRemoved, New(http.StatusForbidden, "removed")},
	{contest.ErrUnfit, New(http.StatusForbidden, "no_ghost")},
	{contest.ErrTooLong, New(http.StatusForbidden, "long_ghost", i18n.Amount(contest.MaxChallengeMoves))},
	{contest.ErrTooFew, New(http.StatusConflict, "race_too_few")},
	{contest.ErrTooMany, New(http.StatusTooManyRequests, "too_many_races", contest.MaxOpenRaces)},
	{contest.ErrUndecided, New(http.StatusConflict, "undecided")},
	{contest.ErrInvited, New(http.StatusConflict, "invited")},
	{contest.ErrNotStarted, New(http.StatusConflict, "not_started")},
	{contest.ErrFewerPlaces, New(http.StatusConflict, "fewer_places")},
	{contest.ErrPlacesKept, New(http.StatusConflict, "places_kept")},
	{contest.ErrTooManyMembers, New(http.StatusConflict, "too_many_members", i18n.Amount(contest.MaxMembers))},
	{contest.ErrNoMember, New(http.StatusNotFound, "member")},
	{contest.ErrDecided, New(http.StatusConflict, "decided")},
	{coaching.ErrUnfinished, New(http.StatusForbidden, "unfinished")},
	{coaching.ErrBusy, New(http.StatusServiceUnavailable, "coach_busy")},
	{limit.ErrRequests, New(http.StatusTooManyRequests, "too_many_requests")},
	{limit.ErrPlayers, New(http.StatusTooManyRequests, "too_many_players")},
	{limit.ErrGames, New(http.StatusTooManyRequests, "too_many_games")},
	{limit.ErrTransfers, New(http.StatusTooManyRequests, "too_many_transfers")},
	{limit.ErrImported, ErrImported},
	{limit.ErrStored, New(http.StatusTooManyRequests, "too_much_stored")},
	{limit.ErrCoaching, New(http.StatusTooManyRequests, "too_much_coaching")},
	{limit.ErrSockets, New(http.StatusTooManyRequests, "too_many_sockets", limit.MaxSocketsPerClient)},
	{limit.ErrFull, New(http.StatusServiceUnavailable, "full")},
	{limit.ErrGuesses, New(http.StatusTooManyRequests, "too_many_guesses")},
	{socket.ErrRepeated, ErrTooLate},
	{socket.ErrNotSocket, New(http.StatusBadRequest, "not_socket")},
	{store.ErrAttempted, New(http.StatusForbidden, "attempted")},
	{store.ErrBanned, New(http.StatusForbidden, "banned")},
	{store.ErrQuota, New(http.StatusForbidden, "import_quota", i18n.Amount(store.ImportQuota))},
	{store.ErrRetired, ErrSigningIn},
	{store.ErrStale, New(http.StatusConflict, "changed")},
	{store.ErrNotFound, ErrNotFound},
	{context.Canceled, ErrTooLate},
	{fault.ErrStorage, ErrStorage},
	{fault.ErrDamaged, ErrDamaged},
}

// OwnBoard is the refusal of advice on the board of one of the asker's games.
func OwnBoard(g *play.Game) *Problem {
	if g.InContest() {
		return New(http.StatusForbidden, "contest_board")
	}
	return New(http.StatusForbidden, "own_board")
}

// IfMissing puts a more telling problem in the place of store.ErrNotFound.
func IfMissing(err error, p *Problem) error {
	if errors.Is(err, store.ErrNotFound) {
		return p
	}
	return err
}

// Of returns the problem for any error. One that is not known is ErrInternal.
func Of(err error) *Problem {
	for _, cause := range causes {
		if errors.Is(err, cause.err) {
			return cause.problem
		}
	}
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if full, ok := errors.AsType[contest.FullError](err); ok {
		return New(http.StatusConflict, "race_full", full.Places)
	}
	if long, ok := errors.AsType[plain.LongNameError](err); ok {
		return New(http.StatusBadRequest, "name_length", long.Length, plain.MaxNameLength)
	}
	if e, ok := errors.AsType[*record.Error](err); ok {
		return New(http.StatusBadRequest, string(e.Code), e.Text, e.Row, e.Cell, e.Move, e.Got, e.Want)
	}
	return ErrInternal
}

// Quote cuts a user's text to a length that fits in a message.
func Quote(text string) string {
	const maxRunes = 24
	runes := []rune(text[:min(len(text), (maxRunes+1)*utf8.UTFMax)])
	if len(runes) > maxRunes {
		runes = append(runes[:maxRunes-1], '…')
	}
	return string(runes)
}
