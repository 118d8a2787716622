package main

import (
	"fmt"

	"live2048/game/coach"
	"live2048/game/reason"
)

// measureReviews counts a listed mistake as real if playouts find at least half of its stated drop.
func (b *bench) measureReviews() {
	for _, p := range b.people() {
		var accuracy, top float64
		var chances group
		habits := habitTotals{}
		listed, confirmed, explained, endings := 0, 0, 0, map[coach.Ending]int{}
		for range p.games {
			r, boards := b.play(p)
			reviewer := coach.NewReviewer(r)
			for more := true; more; {
				more = reviewer.Next(b.coach)
			}
			review := reviewer.Review()
			accuracy, top = accuracy+review.Accuracy/float64(p.games), top+float64(boards[len(boards)-1].Top().Value())/float64(p.games)
			endings[review.Ending]++
			habits.add(&r, boards)
			for _, m := range review.Mistakes {
				played, better := b.truth(boards[m.Move-1], m.Played, m.Goal), b.truth(boards[m.Move-1], m.Better, m.Goal)
				chances.add(m.PlayedChance, played)
				chances.add(m.BetterChance, better)
				if listed++; better-played >= (m.BetterChance-m.PlayedChance)/2 {
					confirmed++
				}
				if reason.OfMistake(b.rules, boards[m.Move-1], &m).Kind != reason.None {
					explained++
				}
			}
		}
		fmt.Fprintf(b.out, "%s, %d games, mean top tile %.0f: accuracy %.1f; lost by a move %d, by slips %d, by luck %d; %d of %d listed mistakes are real",
			p.name, p.games, top, accuracy, endings[coach.Thrown], endings[coach.Slipped], endings[coach.Unlucky], confirmed, listed)
		if listed > 0 {
			fmt.Fprintf(b.out, ", their chances are off by %.1f, and %d have a reason", 100*chances.miss/chances.count, explained)
		}
		fmt.Fprintln(b.out, habits)
	}
}
