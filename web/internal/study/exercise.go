package study

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/drill"
	"live2048/game/puzzle"
	"live2048/game/reason"
)

// An exercise is a line that is played from a position, and judged move by move: a lesson's
// step, a mistake to try again, a puzzle or a drill. Each kind has its judge here.

// An Outcome is the judgement of an open move at the end of a line.
type Outcome struct {
	Move  game.Move // with the new tile that follows, if one does
	Right bool
	Done  bool // the exercise ends with it

	Fact   reason.Fact   // the reason to show, if there is one
	Cells  game.CellSet  // to point at
	Advice coach.Advice  // if the coach was asked
	Proof  puzzle.Answer // in a puzzle
}

// Judge judges a move in a lesson. It gives the coach's reason only if the
// lessons teach that kind, as others would distract from the task.
func (s *Step) Judge(a *reason.Analysis, d game.Direction) Outcome {
	o := Outcome{Move: game.Move{Direction: d}, Advice: a.Advice}
	if answer, ok := s.Answer(d); ok {
		o.Right, o.Done, o.Cells = true, true, answer.Cells
		return o
	}
	switch fact := a.Facts[d]; fact.Kind {
	case reason.Leaves, reason.Enters, reason.Forced, reason.Row, reason.Loses, reason.Likelier, reason.Risk:
		o.Fact, o.Cells = fact, fact.Cells(d)
	default:
	}
	return o
}

// A Mistake is a board on which a game went wrong, by a level's chances of a goal.
type Mistake struct {
	Rules  game.Rules
	Board  game.Board
	Played game.Direction
	Level  rival.Level
	Goal   game.Tile
}

// Oriented returns the same mistake on a board that is turned or mirrored.
func (m Mistake) Oriented(way int) Mistake {
	m.Board, m.Played = m.Board.Oriented(way), m.Played.Oriented(way)
	return m
}

// Moves returns how many the retry takes. A choice between two could be guessed, so it is played on.
func (m Mistake) Moves() int {
	const playedOn = 4
	open := 0
	for _, d := range game.Directions() {
		if m.Board.Slide(d).Moved {
			open++
		}
	}
	if open > 2 {
		return 1
	}
	return playedOn
}

// Judge takes the analysis of the line's board. The first move may give up coach.Margin at most,
// and is compared with the mistake. Those that follow need only be no mistakes themselves.
func (m Mistake) Judge(line Line, a *reason.Analysis, d game.Direction) Outcome {
	const leastMistake = 0.05
	cost, g := a.Options[a.Best].Lead(a.Options[d]), line.Point().Game
	o := Outcome{Move: game.Move{Direction: d}, Right: cost <= coach.Margin, Fact: a.Facts[d], Advice: a.Advice}
	if line.At > 0 {
		o.Right = cost < leastMistake
	} else if o.Right && d != m.Played {
		o.Fact = a.Compare(m.Rules, m.Board, m.Played, d)
	}
	if o.Right && !o.Fact.Favours(d) {
		o.Fact = reason.Fact{}
	}
	next, move, _ := g.Play(d, game.Seed{}) // the move is open
	made := m.Goal != game.Empty && next.Board.Top() >= m.Goal
	if o.Done = o.Right && (next.Moves >= m.Moves() || next.Board.Stuck() || made); o.Right && !o.Done {
		o.Move = move
	}
	o.Cells = o.Fact.Cells(d)
	return o
}

// JudgePuzzle answers a move with the most awkward new tile. If that refutes it, the outcome points at the tile.
func JudgePuzzle(p puzzle.Puzzle, line Line, d game.Direction) Outcome {
	a := p.Solver().Answer(line.Board(), p.Moves-line.At, d)
	o := Outcome{Move: a.Move, Right: a.Sure, Done: a.Sure && a.Move.Tile == game.Empty, Proof: a}
	if !a.Sure && a.Move.Tile != game.Empty {
		o.Cells = 1 << a.Move.Cell
	}
	return o
}

// JudgeDrill lets every move pass, until the aim is reached, the moves are used up or the board is stuck.
func JudgeDrill(dr *drill.Drill, deal int, line Line, d game.Direction) Outcome {
	if dr.Reached(line.Start, line.Board().Slide(d).Board) {
		return Outcome{Move: game.Move{Direction: d}, Right: true, Done: true}
	}
	next, move, _ := line.Point().Play(d, drill.Seed(deal)) // the move is open
	over := next.Moves >= dr.Moves || next.Board.Stuck()
	return Outcome{Move: move, Right: !over, Done: over}
}
