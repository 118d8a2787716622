package ranks

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/templates/board"
	"live2048/templates/i18n"
)

// A Player is what anyone may know of a listed player.
type Player struct {
	Name, Link string
	Bests      []Best
	// Board is their current game's, unless that is private. Watch is the path that follows it.
	Board *board.Board
	Mode  board.Mode
	Watch string

	Own, Reported bool
}

// A Best is a player's rank on one leaderboard.
type Best struct {
	Rank
	Key    string // of the game
	Mode   board.Mode
	Period string
	Tile   game.Tile // of a fastest run
}

// bests returns the scores or else the fastest runs: the dailies last, and the others by their boards.
func (p *Player) bests(times bool) []Best {
	bests := slices.DeleteFunc(slices.Clone(p.Bests), func(b Best) bool { return (b.Tile != game.Empty) != times })
	slices.SortStableFunc(bests, func(a, b Best) int {
		return cmp.Or(cmp.Compare(b.Mode.Size.Cells(), a.Mode.Size.Cells()), cmp.Compare(a.Mode.Size.Rows, b.Mode.Size.Rows),
			cmp.Compare(a.Mode.Rules, b.Mode.Rules), cmp.Compare(b.Tile, a.Tile))
	})
	return bests
}

func (b *Best) title(l *i18n.Language) string {
	title := b.Mode.Name(l)
	if b.Mode.Daily {
		title = l.Text("label.daily") + " " + b.Mode.Contest
	} else if b.Tile != game.Empty {
		title = l.Text("player.run", b.Tile.Value(), title)
	}
	if b.Period == "today" || b.Period == "week" {
		title += " · " + l.Text("ranks.period."+b.Period)
	}
	return title
}
