package main

import (
	"fmt"
	"math"
	"strings"
	"time"

	"live2048/game"
)

// z95 is how many standard errors a 95% confidence interval reaches either way.
const z95 = 1.96

// summary gives the mean score, and how often each tile was reached, from the
// largest down to the first that every game reached.
func summary(results []result) string {
	var text strings.Builder
	scores := make([]float64, len(results))
	tops := map[game.Tile]int{}
	var top game.Tile
	for i, r := range results {
		scores[i] = float64(r.Score)
		tops[r.Board.Top()]++
		top = max(top, r.Board.Top())
	}
	if mean, reach := meanInterval(scores); len(scores) > 1 {
		fmt.Fprintf(&text, "mean score %.0f (95%%: %.0f to %.0f)\n", mean, mean-reach, mean+reach)
	} else {
		fmt.Fprintf(&text, "score %.0f\n", mean)
	}
	for tile, reached := top, 0; reached < len(results); tile-- {
		reached += tops[tile]
		low, high := wilsonInterval(reached, len(results))
		fmt.Fprintf(&text, "%d in %.1f%% (95%%: %.1f to %.1f)\n", tile.Value(), 100*float64(reached)/float64(len(results)), 100*low, 100*high)
	}
	return text.String()
}

func timing(decisions int64, wall, cpu time.Duration) string {
	each := func(d time.Duration) float64 { return 1000 * d.Seconds() / float64(decisions) }
	text := fmt.Sprintf("%d decisions, each %.3f ms of wall time", decisions, each(wall))
	if cpu > 0 {
		text += fmt.Sprintf(" and %.3f ms of CPU time", each(cpu))
	}
	return text + "\n"
}

// meanInterval returns the mean, and how far its interval reaches either way by
// the normal approximation.
func meanInterval(values []float64) (mean, reach float64) {
	n := float64(len(values))
	for _, v := range values {
		mean += v / n
	}
	var squares float64
	for _, v := range values {
		squares += (v - mean) * (v - mean)
	}
	return mean, z95 * math.Sqrt(squares/(n-1)/n)
}

// wilsonInterval bounds a rate, and stays sound near 0 and 1.
func wilsonInterval(hits, tries int) (low, high float64) {
	k, n := float64(hits), float64(tries)
	centre := (k + z95*z95/2) / (n + z95*z95)
	reach := z95 / (n + z95*z95) * math.Sqrt(k*(n-k)/n+z95*z95/4)
	return centre - reach, centre + reach
}
