package games

import (
	"net/url"
	"slices"
	"time"

	"live2048/game"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// A History is one page of a player's games, with figures on all that its filter lets through.
type History struct {
	Rules, Size string // the filter; empty takes any
	Page        int    // from 1
	More        bool   // there is a next page

	Games   []Listing
	Bests   []Best // whatever the filter
	Reached []Reached
	Scores  []FinalScore

	HasRecoveryCode bool
	Notice          string
	Merging         bool // games are on their way from a player who has been merged into this one
}

// A Listing is a game in a list.
type Listing struct {
	Board    board.Board
	Mode     board.Mode
	PlayedAt time.Time
	Current  bool
	Closed   bool // it cannot be played on
	Sealed   bool
	Review   bool   // it has one that its player may see
	HeldAs   string // the ruling that keeps it from ranking
}

// path leads to the replay or, while that is sealed, to the contest.
func (g *Listing) path() string {
	if g.Sealed {
		return g.Mode.Path(g.Board.Key)
	}
	return ui.GamePath(g.Board.Key)
}

// A Best is a player's best score with one rule set and size, or 0 if no such game counts.
type Best struct {
	Mode  board.Mode
	Score int64
}

// Reached tells in how many of some games a tile was made.
type Reached struct {
	Tile      game.Tile
	Games, Of int64
}

// A FinalScore is the score with which a game ended, and when.
type FinalScore struct {
	Score   int64
	EndedAt time.Time
}

func historyURL(rules, size string, page int) string {
	query := url.Values{"rules": {rules}, "size": {size}}
	if page > 1 {
		query.Set("page", ui.Decimal(page))
	}
	return "/history?" + query.Encode()
}

// sizes returns the sizes that the filter offers, smallest first.
func (h *History) sizes() []game.Size {
	return slices.DeleteFunc(slices.Concat(ui.Sizes(true), ui.Sizes(false)), func(size game.Size) bool {
		return size.String() != h.Size && !slices.ContainsFunc(h.Bests, func(b Best) bool { return b.Mode.Size == size })
	})
}

// bests returns those that the filter lets through, and that are not 0.
func (h *History) bests() []Best {
	return slices.DeleteFunc(slices.Clone(h.Bests), func(b Best) bool {
		return b.Score == 0 || (h.Rules != "" && h.Rules != b.Mode.Rules.String()) || (h.Size != "" && h.Size != b.Mode.Size.String())
	})
}

func (h *History) chart(l *i18n.Language) ui.Chart {
	c := ui.Chart{From: h.Scores[0].EndedAt, Until: h.Scores[len(h.Scores)-1].EndedAt}
	highest := 0
	for i, final := range h.Scores {
		c.Values = append(c.Values, float64(final.Score))
		if final.Score > h.Scores[highest].Score {
			highest = i
		}
	}
	c.Top, c.TopLabel, c.Dots = c.Values[highest], l.Number(h.Scores[highest].Score), []int{highest}
	c.About = l.Text("history.scores.about", len(h.Scores), c.TopLabel)
	return c
}
