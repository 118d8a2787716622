package record

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"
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
	var text bytes.Buffer
	w := NewWriter(&text)
	r.Tell(w)
	_ = w.Close() // a buffer cannot fail
	return text.Bytes()
}

// A Writer is a Receiver that writes one game as Text does, in memory that does not grow with it.
type Writer struct {
	out      *bufio.Writer
	game     game.Game
	moves    int64
	timeLeft time.Duration
}

// NewWriter returns a Writer to w. The record is whole only after Close.
func NewWriter(w io.Writer) *Writer { return &Writer{out: bufio.NewWriterSize(w, 32<<10)} }

// Begin writes the header. It must be called once.
func (w *Writer) Begin(rules game.Rules, start game.Board) {
	w.game, w.timeLeft = game.From(rules, start), maxDuration
	fmt.Fprintf(w.out, "live2048 record, version %d\nrules: %v\nsize: %v\nstart: %v\nmoves:\n", version, rules, start.Size(), start)
}

// Add writes a line such as "12. left 2 r1c3 +0.25s".
func (w *Writer) Add(step Step) {
	w.game, _ = w.game.Replay(step.Move) // an illegal move is written too, for Parse to name
	took := min(max(step.Took, 0), w.timeLeft).Truncate(time.Millisecond)
	w.moves, w.timeLeft = w.moves+1, w.timeLeft-took

	cols := w.game.Board.Size().Cols
	line := append(strconv.AppendInt(w.out.AvailableBuffer(), w.moves, 10), ". "...)
	line = strconv.AppendInt(append(append(line, step.Direction.String()...), ' '), step.Tile.Value(), 10)
	line = strconv.AppendInt(append(line, " r"...), int64(step.Cell/cols+1), 10)
	line = strconv.AppendInt(append(line, 'c'), int64(step.Cell%cols+1), 10)
	_, _ = w.out.Write(append(appendSeconds(append(line, " +"...), took), "s\n"...)) // Close tells of a failure
}

// Close writes the closing line, and returns the first error that writing has met.
func (w *Writer) Close() error {
	moves := "moves"
	if w.moves == 1 {
		moves = "move"
	}
	fmt.Fprintf(w.out, "end: %d %s, %d points\n", w.moves, moves, w.game.Score)
	return w.out.Flush()
}

// appendSeconds writes d with as few of three decimals as it needs.
func appendSeconds(text []byte, d time.Duration) []byte {
	ms := d.Milliseconds()
	text = append(strconv.AppendInt(text, ms/1000, 10), '.', byte('0'+ms/100%10), byte('0'+ms/10%10), byte('0'+ms%10))
	return bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
}
