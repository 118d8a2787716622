package main

import (
	"fmt"
	"math"
)

// A group adds up stated chances, and what playouts have found for them.
type group struct{ count, stated, found, miss float64 }

func (g *group) add(stated, found float64) {
	*g = group{g.count + 1, g.stated + stated, g.found + found, g.miss + math.Abs(stated-found)}
}

const groupHeading = "                 moves  stated   found  off by\n"

func (g *group) row(name string) string {
	return fmt.Sprintf("%-16s %5.0f %7.1f %7.1f %7.1f\n", name, g.count, 100*g.stated/g.count, 100*g.found/g.count, 100*g.miss/g.count)
}

// measureChances takes a position from each half of a game, and a move that is open there, each at random.
func (b *bench) measureChances() {
	var all group
	var byChance [5]group
	fmt.Fprint(b.out, groupHeading)
	for _, p := range b.people() {
		var halves [2]group
		for range p.games {
			_, boards := b.play(p)
			for i := range 2 * max(1, b.Games/p.games) {
				half := i % 2
				board := boards[(half*len(boards)+b.random.IntN(len(boards)))/2]
				advice, _ := b.coach.Advise(b.rules, board) // a move was made there
				open := advice.Order()
				d := open[b.random.IntN(len(open))]
				stated, found := advice.Options[d].Chance, b.truth(board, d, advice.Goal)
				for _, g := range []*group{&all, &halves[half], &byChance[min(int(5*stated), 4)]} {
					g.add(stated, found)
				}
			}
		}
		fmt.Fprint(b.out, halves[0].row(p.name+", early"), halves[1].row(p.name+", late"))
	}
	for i := range byChance {
		if byChance[i].count > 0 {
			fmt.Fprint(b.out, byChance[i].row(fmt.Sprintf("%d to %d%%", 20*i, 20*i+20)))
		}
	}
	fmt.Fprint(b.out, all.row("all"))
}
