package story

import (
	"cmp"
	"math"
	"slices"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/habit"
	"live2048/game/reason"
	"live2048/game/record"
)

const (
	// leastSlip is the chance that a slip gives up, at least.
	leastSlip = 0.05
	// A game that ends with a chance below hopeless is lost, even if a move is left.
	hopeless = 0.005
	// maxSlips bounds the size of a story.
	maxSlips = 40
	// The work for a game is in proportion to its moves, as if it had at least leastMoves.
	leastMoves = 400
)

// A Teller makes a story in steps of a few milliseconds, so that its caller can share a core, and give up.
type Teller struct {
	story Story
	rules game.Rules
	steps []record.Step
	game  game.Game    // after the last board
	board []game.Board // for each chance

	candidates []TurningPoint // still to be tested, the weightiest first
	trial      trial          // of the first of them
	playouts   int            // that may still be spent

	toWeigh []int // moves to compare with the others on their board
	played  map[int]Slip
}

// NewTeller prepares a game's story. The game must be Possible, the level valid and the
// goal in range. If the record holds a move that the rules refuse, the story ends before it.
func NewTeller(r record.Record, level rival.Level, goal game.Tile) *Teller {
	return &Teller{
		story: Story{Level: level, Goal: goal}, rules: r.Rules, steps: r.Steps, game: game.From(r.Rules, r.Start), played: map[int]Slip{},
	}
}

// Tell makes a whole story at once. The same arguments give the same story.
func Tell(r record.Record, level rival.Level, goal game.Tile) *Story {
	t := NewTeller(r, level, goal)
	for more := true; more; {
		more = t.Next()
	}
	return t.Story()
}

// Next does one step, and reports whether another is needed.
func (t *Teller) Next() (more bool) {
	switch {
	case len(t.board) == t.game.Moves:
		if !t.readBoard() {
			t.plan()
		}
	case len(t.candidates) > 0:
		t.testCandidate()
	case len(t.toWeigh) > 0:
		t.weigh(t.toWeigh[0])
		t.toWeigh = t.toWeigh[1:]
	default:
		t.finish()
		return false
	}
	return true
}

// Done returns the number of moves gone through.
func (t *Teller) Done() int { return t.game.Moves }

// Story returns the story, once Next has returned false.
func (t *Teller) Story() *Story { return &t.story }

// readBoard notes the chance on the current board, and goes on to the next if there is one.
func (t *Teller) readBoard() (more bool) {
	s, b := &t.story, t.game.Board
	chance := rounded(s.Level.Chance(t.rules, b, s.Goal))
	s.Made, s.Lost = b.Top() >= s.Goal, chance < hopeless
	t.board, s.Chances = append(t.board, b), append(s.Chances, chance)
	if s.Made || t.game.Moves == len(t.steps) {
		return false
	}
	next, err := t.game.Replay(t.steps[t.game.Moves].Move)
	if err == nil {
		t.game = next
	}
	return err == nil
}

func rounded(chance float64) float64 { return math.Round(1e4*chance) / 1e4 }

// plan lists the falls to test with playouts, and the moves that may be slips.
func (t *Teller) plan() {
	const leastDrop, movesPerWeighing = 0.01, 3
	s := &t.story
	budget := max(s.Moves(), leastMoves)
	t.candidates, t.playouts = s.falls(), playoutsPerMove*budget

	drop := func(move int) float64 { return s.Chances[move-1] - s.Chances[move] }
	for move := 1; move <= s.Moves(); move++ {
		if drop(move) >= leastDrop {
			t.toWeigh = append(t.toWeigh, move)
		}
	}
	slices.SortStableFunc(t.toWeigh, func(a, b int) int { return cmp.Compare(drop(b), drop(a)) })
	t.toWeigh = t.toWeigh[:min(len(t.toWeigh), budget/movesPerWeighing)]
}

// weigh compares a move with the level's best on its board.
func (t *Teller) weigh(move int) {
	if _, known := t.played[move]; known {
		return
	}
	s, b, d := &t.story, t.board[move-1], t.steps[move-1].Direction
	advice, _ := s.Level.Advise(t.rules, b, s.Goal) // a move was made, so the board is not stuck
	played, best := advice.Options[d], advice.Options[advice.Best]
	slip := Slip{Mistake: coach.Mistake{
		Move: move, Played: d, Better: advice.Best, Loss: played.Loss,
		Goal: s.Goal, PlayedChance: rounded(played.Chance), BetterChance: rounded(best.Chance),
	}}
	if slip.Cost() >= leastSlip {
		slip.Fact, slip.Habit = reason.OfMistake(t.rules, b, &slip.Mistake), habit.Broken(t.rules, b, d, advice.Best)
		s.Slips = append(s.Slips, slip)
	}
	t.played[move] = slip
}

func (t *Teller) finish() {
	s := &t.story
	slices.SortFunc(s.TurningPoints, func(a, b TurningPoint) int { return cmp.Compare(a.From, b.From) })
	for i := range s.TurningPoints {
		t.explain(&s.TurningPoints[i])
	}
	slices.SortStableFunc(s.Slips, func(a, b Slip) int { return cmp.Compare(b.Cost(), a.Cost()) })
	s.Slips = s.Slips[:min(len(s.Slips), maxSlips)]
	slices.SortFunc(s.Slips, byMove)
}

// explain shares a turning point's fall between its moves and its new tiles, and finds the worst of each.
func (t *Teller) explain(p *TurningPoint) {
	s := &t.story
	var byMoves float64
	var worstSlip Slip
	var worstTile BadTile
	for move := p.From + 1; move <= p.To; move++ {
		slip, step := t.played[move], t.steps[move-1]
		byMoves += min(s.Chances[move-1], slip.BetterChance) - slip.PlayedChance
		if slip.Cost() > worstSlip.Cost() {
			worstSlip = slip
		}
		if cost := rounded(slip.PlayedChance - s.Chances[move]); cost > worstTile.Cost {
			worstTile = BadTile{move, step.Tile, step.Cell, cost}
		}
	}
	switch share := max(byMoves, worstSlip.Cost()) / s.Fall(p); {
	case share >= 2.0/3:
		p.Cause = Choice
	case share > 1.0/3:
		p.Cause = Both
	default:
		p.Cause = Luck
	}
	if p.Event = EventBetween(t.board[p.From], t.board[p.To]); worstSlip.Cost() >= leastSlip {
		p.Slip = &worstSlip
	}
	if p.Cause != Choice && worstTile.Cost >= leastSlip {
		p.Tile = &worstTile
	}
}
