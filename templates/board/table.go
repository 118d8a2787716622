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
	Cheers [len(CheerNames)]int64
	Notice string
	Hint   *reason.Analysis

	OffersRecoveryCode, OffersLessons bool
	Undisturbed                       bool // the player takes no cheers or invitations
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

	TakesCheers, TakesInvitations bool
}

// CheerNames are the reactions that a spectator can send. None of them points a way.
var CheerNames = [...]string{"heart", "star", "flame"}

// A Timing is a game's clock, which counts from the first move as the leaderboard does.
type Timing struct {
	Since   int64         // in milliseconds since 1970, while it runs
	Elapsed time.Duration // while it stands
}
