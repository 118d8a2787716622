package ranks

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// A Daily is one day's challenge.
type Daily struct {
	Held     *Held
	Day      time.Time
	Today    bool
	Attempt  *board.Board // the reader's, if any
	Deleted  bool         // they have had one
	Streak   int
	Standing *DailyStanding // once the attempt is over
	Results  Ranking
	Profile  ui.Profile
	URL      string
}

// A DailyStanding is where an attempt stands among all of its day, and beside the coach.
type DailyStanding struct {
	Place, Attempts int64
	Levels          []Yardstick
}

// A Yardstick is how far one of the coach's levels gets. Without a level it is the reader's attempt.
type Yardstick struct {
	Level rival.Level
	Score int64
	Top   game.Tile
}

// yardsticks returns the levels and the reader's attempt, the best first.
func (d *Daily) yardsticks() []Yardstick {
	all := append([]Yardstick{{Score: d.Attempt.Score, Top: d.Attempt.Board.Top()}}, d.Standing.Levels...)
	slices.SortStableFunc(all, func(a, b Yardstick) int { return cmp.Compare(b.Score, a.Score) })
	return all
}

func (d *Daily) neighbour(days int) string { return "/daily?day=" + ui.Day(d.Day.AddDate(0, 0, days)) }

// resultText is for a chat. Its squares hint at the last board, and give away no luck.
func (d *Daily) resultText(l *i18n.Language) string {
	b := d.Attempt
	var text strings.Builder
	text.WriteString(l.Text("daily.text", ui.Day(d.Day), l.Count("outcome.points", b.Score), b.Board.Top().Value()))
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
func (d *Daily) teaser() *board.Board {
	if d.Attempt != nil {
		return d.Attempt
	}
	return board.StillBoard(game.Standard, game.NewBoard(game.Size{Rows: 4, Cols: 4}))
}
