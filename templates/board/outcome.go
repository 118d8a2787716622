package board

import (
	"live2048/game"
	"live2048/templates/i18n"
)

// An Outcome is how a game has stopped. It is zero while the game goes on.
type Outcome struct {
	Status    game.Status
	Key       string // of the game
	Score     int64
	Moves     int
	Top       game.Tile
	OtherBest int64 // the best score without this game
	TimeUp    bool
	Sealed    bool // its contest goes on
	Removed   bool // from its race, by the host
	MayReview bool
	NewBest   bool

	// At most one of these is set.
	OffersRecoveryCode, OffersLessons, OffersChallenge bool
}

// whyStopped is what the page answers to a wish for a hint or autoplay.
func (o Outcome) whyStopped(l *i18n.Language) string {
	if o.Status == game.Won {
		return l.Text("error.won")
	}
	return l.Text("error.over")
}

// againstBest compares a game's score with the player's best, if there is one.
func (p Panel) againstBest(l *i18n.Language) string {
	switch o := p.Outcome; {
	case o.OtherBest == 0:
		return ""
	case o.NewBest:
		return l.Text("over.record.from", i18n.Amount(o.OtherBest))
	case p.Mode.Counts && o.Score < o.OtherBest:
		return l.Text("over.short", i18n.Amount(o.OtherBest-o.Score), i18n.Amount(o.OtherBest))
	default:
		return l.Text("over.best", i18n.Amount(o.OtherBest))
	}
}

// A GameRank is where the player of a game that has stopped stands on one leaderboard. It has no Number if on none.
type GameRank struct {
	Mode                          Mode
	Span                          string // "daily", "today" or "all"
	Number                        int64
	BySpeed, ByThisGame, Unlisted bool
	Awaits, Held                  bool // its check is yet to come, or has held it back
}

func (r GameRank) words(l *i18n.Language) string {
	if r.Held {
		return l.Text("rank.held")
	}
	words := l.Text("rank."+r.Span, i18n.Amount(r.Number))
	if r.BySpeed {
		words = l.Text("rank.speed", words)
	}
	if !r.ByThisGame {
		words = l.Text("rank.earlier", words)
	}
	if r.Unlisted {
		words = l.Text("rank.unlisted", words)
	} else if r.Awaits {
		words = l.Text("rank.awaits", words)
	}
	return words
}

func (r GameRank) path() string { return r.Mode.LeaderboardPath(r.Span, game.Empty) }

func (p Panel) contestTitle(l *i18n.Language) string {
	switch {
	case p.Mode.Practice:
		return l.Text("over.practice")
	case !p.Outcome.TimeUp:
		return l.Text("over.title")
	case p.Outcome.Removed:
		return l.Text("over.removed")
	case p.Outcome.Sealed:
		return l.Text("over.left")
	case p.Mode.Race:
		return l.Text("over.race")
	default:
		return l.Text("over.contest")
	}
}
