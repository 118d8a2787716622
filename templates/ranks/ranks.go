package ranks

import (
	"time"

	"live2048/game"
	"live2048/templates/board"
	"live2048/templates/ui"
)

// A Leaderboard is the best games of one rule set, size and period.
type Leaderboard struct {
	Mode           board.Mode
	Period         string
	Scores, Speeds Ranking
	Profile        ui.Profile
	HasSpeeds      bool
}

// A Ranking is the top of a leaderboard, and perhaps the reader's own row.
type Ranking []Rank

// A Rank is a row of a ranking. It has a score or a time.
type Rank struct {
	Number    int64
	Name, Key string
	Score     int64
	Time      time.Duration
	Top       game.Tile

	Own      bool
	Apart    bool // it does not follow the row above
	Unlisted bool // nobody else sees it
}
