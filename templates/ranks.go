package templates

import (
	"strings"
	"time"

	"live2048/game"
	"live2048/templates/i18n"
)

// A Leaderboard is the best games of one rule set, size and period.
type Leaderboard struct {
	Mode           Mode
	Period         string
	Scores, Speeds Ranking
	Profile        Profile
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

// A Daily is one day's challenge.
type Daily struct {
	Day     time.Time
	Today   bool
	Attempt *Board // the reader's, if any
	Deleted bool   // they have had one
	Results Ranking
	Profile Profile
	URL     string
}

func (d *Daily) neighbour(days int) string { return "/daily?day=" + day(d.Day.AddDate(0, 0, days)) }

// resultText is for a chat. Its squares hint at the last board, and give away no luck.
func (d *Daily) resultText(l *i18n.Language) string {
	b := d.Attempt
	var text strings.Builder
	text.WriteString(l.Text("daily.text", day(d.Day), l.Count("outcome.points", b.Score), b.Board.Top().Value()))
	squares := []rune("⬛⬜⬜🟧🟧🟥🟥🟪🟪🟦🟦🟨🟩")
	for cell := range b.Board.Size().Cells() {
		if cell%b.Board.Size().Cols == 0 {
			text.WriteByte('\n')
		}
		text.WriteRune(squares[min(b.Board.At(cell), game.Tile(len(squares)-1))])
	}
	return text.String()
}

func (d *Daily) noResults(l *i18n.Language) string {
	if d.Today {
		return l.Text("ranks.empty")
	}
	return l.Text("daily.unranked")
}

// teaser is the reader's attempt as it stands or, before that, an empty board.
func (d *Daily) teaser() *Board {
	if d.Attempt != nil {
		return d.Attempt
	}
	return StillBoard(game.Standard, game.NewBoard(game.Size{Rows: 4, Cols: 4}))
}
