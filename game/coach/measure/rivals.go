package main

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"live2048/game"
	"live2048/game/coach/internal/corner"
	"live2048/game/coach/rival"
)

// measureRivals plays every level's games to their end, or to the winning tile.
func (b *bench) measureRivals() {
	for _, level := range rival.Levels() {
		tops, moves, took := map[game.Tile]int{}, 0, time.Duration(0)
		cornered := 0
		for range b.Games {
			seed := b.seed()
			top := game.Empty
			for step, g := range level.Play(game.New(b.rules, b.size, seed), seed) {
				if corner.Holds(g.Board) {
					cornered++
				}
				if moves, took, top = moves+1, took+step.Took, g.Board.Top(); top >= game.WinningTile {
					break
				}
			}
			tops[top]++
		}
		fmt.Fprintf(b.out, "%s, %d games, %.1f moves a second, in a corner after %.0f%%:",
			level, b.Games, float64(moves)/took.Seconds(), 100*float64(cornered)/float64(moves))
		for _, top := range slices.Sorted(maps.Keys(tops)) {
			fmt.Fprintf(b.out, "  %d in %.1f%%", top.Value(), 100*float64(tops[top])/float64(b.Games))
		}
		fmt.Fprintln(b.out)
	}
}
