package board

import (
	"time"

	"live2048/game/reason"
	"live2048/templates/ui"
)

// A Table is a live game as its player or a spectator sees it.
type Table struct {
	Board  Board
	Best   int64
	Panel  Panel
	Notice string
	Hint   *reason.Analysis

	MuchToLose bool // see HasMuchToLose
}

// A Panel is what stands around the board and seldom changes. A frame carries
// it only when it differs from the last one sent.
type Panel struct {
	Spectator bool
	Mode      Mode
	Outcome   Outcome
	Watchers  int
	Online    bool
	Banner    ui.Banner
	Timing    Timing
}

// A Timing is a game's clock, which counts from the first move as the leaderboard does.
type Timing struct {
	Since   int64         // in milliseconds since 1970, while it runs
	Elapsed time.Duration // while it stands
}

// earlyScore is about what a game has when it makes 512. Whoever stays below it is offered the lessons.
const earlyScore = 5000

// OffersLessons reports whether to offer the player the lessons.
func (t *Table) OffersLessons() bool { return t.Best < earlyScore && t.Panel.Mode.Contest == "" }

// HasMuchToLose reports whether to offer a player a recovery code.
func HasMuchToLose(best int64, hasCode bool) bool { return best >= earlyScore && !hasCode }
