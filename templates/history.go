package templates

import (
	"net/url"
	"slices"
	"time"

	"live2048/game"
	"live2048/templates/i18n"
)

// A History is one page of a player's games, with figures on all that its filter lets through.
type History struct {
	Rules, Size string // the filter; empty takes any
	Page        int    // from 1
	More        bool   // there is a next page

	Games   []Listing
	Kinds   []Kind // whatever the filter
	Reached []Reached
	Results []Result
}

// A Listing is a game in a list.
type Listing struct {
	Board    Board
	Mode     Mode
	PlayedAt time.Time
	Current  bool
	Closed   bool // it cannot be played on
}

// path leads to the replay or, while that is sealed, to the contest.
func (g *Listing) path() string {
	if g.Board.TimeUp {
		return GamePath(g.Board.Key)
	}
	return g.Mode.path(g.Board.Key)
}

// A Kind is a player's games of one rule set and size.
type Kind struct {
	Mode Mode
	Best int64
}

// Reached tells in how many of some games a tile was made.
type Reached struct {
	Tile      game.Tile
	Games, Of int64
}

// A Result is the score with which a game ended, and when.
type Result struct {
	Score   int64
	EndedAt time.Time
}

func historyURL(rules, size string, page int) string {
	query := url.Values{"rules": {rules}, "size": {size}}
	if page > 1 {
		query.Set("page", decimal(page))
	}
	return "/history?" + query.Encode()
}

// sizes returns the sizes that the filter offers, smallest first.
func (h *History) sizes() []game.Size {
	return slices.DeleteFunc(slices.Concat(sizes(true), sizes(false)), func(size game.Size) bool {
		return size.String() != h.Size && !slices.ContainsFunc(h.Kinds, func(k Kind) bool { return k.Mode.Size == size })
	})
}

// bests returns the kinds that the filter lets through and that have a best.
func (h *History) bests() []Kind {
	return slices.DeleteFunc(slices.Clone(h.Kinds), func(k Kind) bool {
		return k.Best == 0 || (h.Rules != "" && h.Rules != k.Mode.Rules.String()) || (h.Size != "" && h.Size != k.Mode.Size.String())
	})
}

func (h *History) chart(l *i18n.Language) chart {
	c := chart{left: day(h.Results[0].EndedAt), right: day(h.Results[len(h.Results)-1].EndedAt)}
	highest := 0
	for i, result := range h.Results {
		c.values = append(c.values, float64(result.Score))
		if result.Score > h.Results[highest].Score {
			highest = i
		}
	}
	c.top, c.topLabel, c.dots = c.values[highest], i18n.Number(h.Results[highest].Score), []int{highest}
	c.about = l.Text("history.scores.about", len(h.Results), c.left, c.right, c.topLabel)
	return c
}

// GamePath returns the address of a game's replay.
func GamePath(key string) string { return "/games/" + key }

// MovePath returns the address of a game's replay after some moves.
func MovePath(key string, move int) string { return GamePath(key) + "?move=" + decimal(move) }
