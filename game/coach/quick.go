package coach

import (
	"sync"

	"live2048/game"
	"live2048/game/coach/internal/glance"
	"live2048/game/internal/packed"
)

// Quick returns the move that the coach makes at a glance, with no search, or
// game.ErrOver. The chances that the coach tells are those of playing on like this, for goals up to 4096.
func Quick(rules game.Rules, b game.Board) (game.Direction, error) {
	if b.Stuck() {
		return 0, game.ErrOver
	}
	if p, ok := positionOf(b); ok {
		move, _ := p.player().Choose(p.board, p.goal)
		return p.direction(move.Direction), nil
	}
	if t, board, ok := trainedFor(rules, b); ok {
		return glanceAt(t, board), nil
	}
	return glanceAt(handmade{rules, b.Size()}, b), nil
}

func glanceAt[B comparable](t terrain[B], b B) game.Direction {
	var options [4]Option
	afters, gains := t.slides(b)
	for d, after := range afters {
		if after != b {
			options[d] = Option{Open: true, Value: float64(gains[d] + t.evaluate(after))}
		}
	}
	return compare(options).Best
}

// A stage is a glance.Stage whose files load when they are first needed.
type stage struct {
	*glance.Stage
	calibration func() *glance.Calibration
}

var stages = func() (all []stage) {
	for i := range glance.Stages {
		s := &glance.Stages[i]
		all = append(all, stage{s, sync.OnceValue(func() *glance.Calibration {
			return load(s.Name+".calibration", glance.DecodeCalibration)
		})})
	}
	return all
}()

// A position is a board that has a goal, as its stage sees it.
type position struct {
	stage
	board packed.Board
	goal  game.Tile
	// transposed is set for a 4x3 board, which is seen as 3x4.
	transposed bool
}

// positionOf reports false for a size without stages, and past the last goal.
func positionOf(b game.Board) (position, bool) {
	size, transposed := b.Size(), false
	if size == (game.Size{Rows: 4, Cols: 3}) {
		size, transposed = game.Size{Rows: 3, Cols: 4}, true
	}
	top := b.Top()
	for _, s := range stages {
		if s.Size != size || s.Goal(top) > s.LastGoal {
			continue
		}
		p := position{stage: s, board: packed.Pack(b), goal: s.Goal(top), transposed: transposed}
		if transposed {
			p.board = p.board.Transposed()
		}
		return p, true
	}
	return position{}, false
}

func (p *position) player() *glance.Player { return glance.NewPlayer(p.Stage, network) }

// direction turns one of the stage's directions into the board's, and back.
func (p *position) direction(d game.Direction) game.Direction {
	if p.transposed {
		return [...]game.Direction{game.Up: game.Left, game.Down: game.Right, game.Left: game.Up, game.Right: game.Down}[d]
	}
	return d
}
