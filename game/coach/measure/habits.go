package main

import (
	"fmt"
	"maps"
	"slices"

	"live2048/game"
	"live2048/game/habit"
	"live2048/game/record"
)

// habitTotals holds each habit's share in each of a player's games.
type habitTotals map[habit.Kind][]float64

func (totals habitTotals) add(r *record.Record, boards []game.Board) {
	var tally habit.Tally
	for i, b := range boards {
		tally.Add(r.Rules, b, r.Steps[i].Direction)
	}
	for _, h := range tally.Habits() {
		totals[h.Kind] = append(totals[h.Kind], h.Share())
	}
}

// String gives the lowest share of each habit, and the median.
func (totals habitTotals) String() (text string) {
	for _, kind := range slices.Sorted(maps.Keys(totals)) {
		shares := slices.Sorted(slices.Values(totals[kind]))
		text += fmt.Sprintf("\n  %s: least %.0f%%, median %.0f%%", kind, 100*shares[0], 100*shares[len(shares)/2])
	}
	return text
}
