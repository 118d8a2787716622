package corner

import (
	"math"

	"live2048/game"
)

// What a player likes and dislikes about a board. Tiles count by their exponents.
const (
	roomWorth    = 900  // for a free cell
	pairWorth    = 1000 // for equal tiles that can meet
	clutterCost  = 38   // times a tile cubed, so that merges pay
	disorderCost = 5    // for a line that both rises and falls
	stepCost     = 21   // for unlike neighbours
	chainWorth   = 15   // times the fourth power of a tile at the head of the chain
	chainFade    = 0.7  // how much each further place in the chain counts
	stuckCost    = 1_200_000
)

// A line is what a player sees in one row or column.
type line struct {
	order float32 // for room, pairs, and tiles that rise or fall evenly
	// chain is the line's worth as the start of a chain from its first cell, and from its last.
	chain [2]float32
}

func lineOf(tiles []game.Tile) line {
	var order, rise, fall, forward, backward, last float64
	for i, tile := range tiles {
		forward = forward*chainFade + weight(tiles[len(tiles)-1-i])
		backward = backward*chainFade + weight(tile)
		t := float64(tile)
		before := float64(tiles[max(i-1, 0)])
		step := t*t*t*t - before*before*before*before
		rise, fall = rise+max(step, 0), fall+max(-step, 0)
		switch order -= clutterCost * t * t * t; {
		case t == 0:
			order += roomWorth
			continue
		case t == last:
			order += pairWorth
		case last > 0:
			order -= stepCost * math.Abs(t*t-last*last)
		}
		last = t
	}
	return line{float32(order - disorderCost*min(rise, fall)), [2]float32{float32(forward), float32(backward)}}
}

// weight is what a tile is worth at the head of a chain.
func weight(tile game.Tile) float64 {
	t := float64(tile)
	return chainWorth * t * t * t * t
}

// lineFade returns how much less each line of a chain counts than the one before.
func lineFade(length int) float32 { return float32(math.Pow(chainFade, float64(length))) }
