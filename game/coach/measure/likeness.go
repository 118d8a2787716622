package main

import (
	"fmt"
	"io"
	"slices"

	"live2048/game"
	"live2048/game/coach/rival"
)

// A likeness adds up how much one player's games resemble each level.
type likeness struct {
	name    string
	top     game.Tile
	nearest [4]int
	// Of the moves with a choice, same counts those that each level makes too, and byLuck those that a random key would.
	choices, byLuck float64
	same            [4]float64
}

func (l *likeness) print(out io.Writer) {
	fmt.Fprintf(out, "%-18s %6d %-18s", l.name, l.top.Value(), fmt.Sprint(l.nearest))
	for _, same := range append([]float64{l.byLuck}, l.same[:]...) {
		fmt.Fprintf(out, " %6.0f%%", 100*same/l.choices)
	}
	fmt.Fprintln(out)
}

// measureLikeness tells which level is nearest to each player's games, and how often each picks the player's move.
func (b *bench) measureLikeness(samples []sample) {
	var players []*likeness
	all := &likeness{name: "all"}
	for _, s := range samples {
		i := slices.IndexFunc(players, func(l *likeness) bool { return l.name == s.name })
		if i < 0 {
			i, players = len(players), append(players, &likeness{name: s.name})
		}
		b.compare(s, players[i], all)
	}
	fmt.Fprintf(b.out, "%-18s %6s %-18s %7s %7s %7s %7s %7s\n", "", "top", "nearest, by level", "random", "easy", "medium", "hard", "expert")
	for _, l := range append(players, all) {
		l.print(b.out)
	}
}

func (b *bench) compare(s sample, totals ...*likeness) {
	nearest := slices.Index(rival.Levels(), rival.Nearest(s.record))
	for _, total := range totals {
		total.nearest[nearest]++
	}
	for i, board := range s.boards {
		open := 0.0
		for _, d := range game.Directions() {
			if board.Slide(d).Moved {
				open++
			}
		}
		if open < 2 {
			continue
		}
		for rank, level := range rival.Levels() {
			if level.Choose(s.record.Rules, board, b.random) == s.record.Steps[i].Direction {
				for _, total := range totals {
					total.same[rank]++
				}
			}
		}
		for _, total := range totals {
			total.top, total.choices, total.byLuck = max(total.top, board.Slide(s.record.Steps[i].Direction).Board.Top()), total.choices+1, total.byLuck+1/open
		}
	}
}
