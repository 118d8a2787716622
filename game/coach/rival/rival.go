// Package rival plays as people of four levels do, and tells each level's chance
// of making a tile. game/docs/coach.md has the method, and measurements.md the figures.
package rival

import (
	"crypto/sha256"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"live2048/game"
	"live2048/game/coach/internal/corner"
	"live2048/game/record"
)

// A Level is how well someone plays. Its methods panic if it is not Valid.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
	Expert Level = "expert"
)

// Levels returns them all, the weakest first.
func Levels() []Level { return []Level{Easy, Medium, Hard, Expert} }

// Valid reports whether l is one of the Levels.
func (l Level) Valid() bool { return slices.Contains(Levels(), l) }

// rank returns the level's place among the Levels.
func (l Level) rank() int {
	rank := slices.Index(Levels(), l)
	if rank < 0 {
		panic("rival: no level " + string(l))
	}
	return rank
}

// Choose returns the level's move on a board that has one, of any size. It sees the board alone.
func (l Level) Choose(rules game.Rules, b game.Board, random *rand.Rand) game.Direction {
	return corner.Players[l.rank()].Choose(rules, b, random)
}

// UsualGoal returns the tile that the level's games are about or, once a board has that, the next.
func (l Level) UsualGoal(b game.Board) game.Tile {
	return max([...]game.Tile{9, 10, 11, 11}[l.rank()], b.Top()+1)
}

// LongestPause is the most that a rival takes for a move.
const LongestPause = 5 * time.Second

// usualPauses holds each level's usual time for a move on an open board.
var usualPauses = [...]time.Duration{520 * time.Millisecond, 390 * time.Millisecond, 300 * time.Millisecond, 230 * time.Millisecond}

// Play yields each step of a game from start, with the game after it, until no
// move is left. It goes on past a win. The same arguments give the same game.
func (l Level) Play(start game.Game, seed game.Seed) iter.Seq2[record.Step, game.Game] {
	usual := usualPauses[l.rank()]
	return func(yield func(record.Step, game.Game) bool) {
		// The hash keeps a rival's whims from telling anything about the seed.
		whims := rand.New(rand.NewChaCha8(sha256.Sum256(append([]byte("rival "+l), seed[:]...))))
		for g := start; !g.Board.Stuck(); {
			step := record.Step{Took: pause(usual, g.Board, whims)}
			g, step.Move, _ = g.Continue().Play(l.Choose(g.Rules, g.Board, whims), seed) // the move is open
			if !yield(step, g) {
				return
			}
		}
	}
}

// pause returns how long a move takes: uneven, longer on a crowded board, and now and then a stop to think.
func pause(usual time.Duration, b game.Board, whims *rand.Rand) time.Duration {
	crowding := 1 / float64(1+freeCells(b))
	beats := math.Exp(0.35*whims.NormFloat64()) * (1 + 1.5*crowding)
	if whims.Float64() < 0.1*crowding {
		beats *= 4
	}
	return min(time.Duration(beats*float64(usual)), LongestPause).Truncate(time.Millisecond)
}

func freeCells(b game.Board) (free int) {
	for cell := range b.Size().Cells() {
		if b.At(cell) == game.Empty {
			free++
		}
	}
	return free
}
