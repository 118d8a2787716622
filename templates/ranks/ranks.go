package ranks

import (
	"slices"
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
	Tile           game.Tile   // of the Speeds, or game.Empty if the size has none
	Tiles          []game.Tile // that can be chosen
	Profile        ui.Profile
	Held           *Held
	AnyPace        bool // the site does not check the pace
}

// A Held is a game of the reader's that does not rank.
type Held struct {
	Score  int64
	Ruling string
}

// usualSizes are one tap away.
var usualSizes = []game.Size{{Rows: 2, Cols: 4}, {Rows: 3, Cols: 3}, {Rows: 3, Cols: 4}, {Rows: 4, Cols: 4}, {Rows: 5, Cols: 5}}

func otherSizes() []game.Size {
	return slices.DeleteFunc(append(ui.Sizes(true), ui.Sizes(false)...), func(size game.Size) bool { return slices.Contains(usualSizes, size) })
}

func (b *Leaderboard) path(size game.Size, tile game.Tile) string {
	return board.Mode{Rules: b.Mode.Rules, Size: size}.LeaderboardPath(b.Period, tile)
}

// A Ranking is the top of a leaderboard, and perhaps the reader's own row.
type Ranking []Rank

// A Rank is a row of a ranking. It has a score or a time.
type Rank struct {
	Number     int64
	Name, Link string // the link is empty unless the player is listed
	Score      int64
	Time       time.Duration
	Top        game.Tile
	Path       string // of the replay or the live board, if either is open
	InPlay     bool

	Own      bool
	Apart    bool // it does not follow the row above
	Unlisted bool // nobody else sees it
	Awaits   bool // nor until it has been checked
}
