package record

import (
	"bytes"
	"fmt"
	"time"

	"live2048/game"
)

// version is that of the format which Text writes. A released version never
// changes, and Parse reads it for ever.
const version = 1

// Text returns r as a live2048 record, which Parse reads back if r is a legal
// game of at most MaxMoves moves. Times are cut to the millisecond. A negative
// one is written as 0, and the clock stops once they add up to 100 years.
func (r Record) Text() []byte {
	const usualLine = len("1000. right 2 r1c1 +0.125s\n")
	size := r.Start.Size()
	text := make([]byte, 0, 256+len(r.Steps)*usualLine)
	text = fmt.Appendf(text, "live2048 record, version %d\nrules: %v\nsize: %v\nstart: %v\nmoves:\n",
		version, r.Rules, size, r.Start)

	g, timeLeft := game.From(r.Rules, r.Start), maxDuration
	for i, step := range r.Steps {
		g, _ = g.Replay(step.Move) // an illegal move is written too, for Parse to name
		took := min(max(step.Took, 0), timeLeft).Truncate(time.Millisecond)
		timeLeft -= took
		text = fmt.Appendf(text, "%d. %v %d r%dc%d +",
			i+1, step.Direction, step.Tile.Value(), step.Cell/size.Cols+1, step.Cell%size.Cols+1)
		text = append(appendSeconds(text, took), "s\n"...)
	}

	moves := "moves"
	if len(r.Steps) == 1 {
		moves = "move"
	}
	return fmt.Appendf(text, "end: %d %s, %d points\n", len(r.Steps), moves, g.Score)
}

// appendSeconds writes d with as few of three decimals as it needs.
func appendSeconds(text []byte, d time.Duration) []byte {
	ms := d.Milliseconds()
	text = fmt.Appendf(text, "%d.%03d", ms/1000, ms%1000)
	return bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
}
