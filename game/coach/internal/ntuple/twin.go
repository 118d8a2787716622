package ntuple

import (
	"live2048/game"
	"live2048/game/internal/packed"
)

// smallerTwin stands in for a board that holds 32768, or is merging its way there, since training hardly plays on from that.
// If the tiles above a missing one add up to 32768, it halves them. Any other board stays as it is.
func smallerTwin(b packed.Board) packed.Board {
	if !b.Has(packed.MaxTile-1) && !b.Has(packed.MaxTile) {
		return b
	}
	if _, sum := b.Measure(); sum < 1<<packed.MaxTile {
		return b
	}
	const lowestGap game.Tile = 3 // new tiles would fill a lower one at once
	for gap := packed.MaxTile - 1; gap >= lowestGap; gap-- {
		if b.Has(gap) {
			continue
		}
		twin, above := b, 0
		for slot := range 16 {
			if tile := b.At(slot); tile > gap {
				twin, above = twin-1<<(4*slot), above+1<<tile
			}
		}
		if above >= 1<<packed.MaxTile {
			return twin
		}
	}
	return b
}
