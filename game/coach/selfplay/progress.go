package main

import (
	"fmt"
	"io"
	"strings"
)

// progress writes a line for each finished game, so that a run that is cut off
// is not lost, and on a terminal keeps a bar below those lines.
type progress struct {
	out   io.Writer
	bar   bool
	games int
}

func (p progress) finished(r result, done int) {
	p.erase()
	_, _ = fmt.Fprintf(p.out, "seed %d: score %d, top tile %d, %d moves\n", r.seed, r.Score, r.Board.Top().Value(), r.Moves)
	p.draw(done)
}

func (p progress) draw(done int) {
	const width = 40
	if p.bar {
		full := width * done / p.games
		_, _ = fmt.Fprintf(p.out, "[%s%s] %d/%d", strings.Repeat("#", full), strings.Repeat(".", width-full), done, p.games)
	}
}

func (p progress) erase() {
	if p.bar {
		_, _ = io.WriteString(p.out, "\r\x1b[K")
	}
}
