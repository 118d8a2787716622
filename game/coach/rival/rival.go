// Package rival plays games as people of four levels would, in pace and in
// mistakes. game/docs/coach.md has the method, and measurements.md how far each level gets.
package rival

import (
	"crypto/sha256"
	"iter"
	"math"
	"math/rand/v2"
	"time"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/internal/packed"
	"live2048/game/coach/internal/players"
	"live2048/game/record"
)

// A Level is how well a rival plays.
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
func (l Level) Valid() bool { return styles[l].beat > 0 }

// LongestPause is the most that a rival takes for a move.
const LongestPause = 5 * time.Second

// A style is how a level plays.
type style struct {
	method players.Player // nil for the coach's own, which also stands in on sizes that the others cannot play
	slips  float64        // the share of keys that are pressed without a look
	// With this tile on the board the rival is out of its depth, and slips with every other key.
	depth game.Tile
	beat  time.Duration // the usual time for a move on an open board
}

var styles = map[Level]style{
	Easy:   {players.Tidy, 0.1, 9, 520 * time.Millisecond},
	Medium: {players.Careful, 0.05, 10, 390 * time.Millisecond},
	Hard:   {players.Careful, 0.04, 11, 300 * time.Millisecond},
	Expert: {nil, 0.005, 12, 230 * time.Millisecond},
}

// Play yields each step of a game from start, with the game after it, until no
// move is left. It goes on past a win. The same arguments give the same game.
// It panics if the level is not valid.
func (l Level) Play(start game.Game, seed game.Seed) iter.Seq2[record.Step, game.Game] {
	if !l.Valid() {
		panic("rival: no level " + string(l))
	}
	return func(yield func(record.Step, game.Game) bool) {
		// The hash keeps a rival's whims from telling anything about the seed.
		whims := rand.NewChaCha8(sha256.Sum256(append([]byte("rival "+l), seed[:]...)))
		p := player{style: styles[l], whims: rand.New(whims)}
		for g := start; !g.Board.Stuck(); {
			step := record.Step{Took: p.pause(g.Board)}
			g, step.Move, _ = g.Continue().Play(p.press(g.Rules, g.Board), seed) // the move is open
			if !yield(step, g) {
				return
			}
		}
	}
}

// A player is a rival in one game. It is shown the board and never the seed, so it cannot see ahead.
type player struct {
	style
	whims *rand.Rand
	keys  [2]game.Direction // the last two
	coach coach.Coach
}

// press returns an open move. In a slip the fingers' rhythm runs on, and brings the key before the last.
func (p *player) press(rules game.Rules, b game.Board) game.Direction {
	slips, key := p.slips, p.keys[0]
	if b.Top() >= p.depth {
		slips = 0.5
	}
	if p.whims.Float64() >= slips || !b.Slide(key).Moved {
		key = p.choose(rules, b)
	}
	p.keys = [2]game.Direction{p.keys[1], key}
	return key
}

func (p *player) choose(rules game.Rules, b game.Board) game.Direction {
	const largestPacked, tight = 14, 1
	grid, small := packed.GridOf(b.Size())
	if small && p.method != nil && b.Top() <= largestPacked {
		return p.method(grid, packed.Pack(b), p.whims)
	}
	if small && p.method == nil && b.Top() < game.WinningTile && freeCells(b) <= tight { // a search for every move would take seconds
		advice, _ := p.coach.Advise(rules, b) // the board is not stuck
		return advice.Best
	}
	d, _ := coach.Quick(rules, b)
	return d
}

// pause returns how long a move takes: uneven, longer on a crowded board, and now and then a stop to think.
func (p *player) pause(b game.Board) time.Duration {
	crowding := 1 / float64(1+freeCells(b))
	beats := math.Exp(0.35*p.whims.NormFloat64()) * (1 + 1.5*crowding)
	if p.whims.Float64() < 0.1*crowding {
		beats *= 4
	}
	return min(time.Duration(beats*float64(p.beat)), LongestPause).Truncate(time.Millisecond)
}

func freeCells(b game.Board) (free int) {
	for cell := range b.Size().Cells() {
		if b.At(cell) == game.Empty {
			free++
		}
	}
	return free
}
