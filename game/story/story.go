// Package story tells how a game was won or lost, by what a player of one level
// would make of each of its boards. game/docs/story.md has the method. It serves
// package web alone, and may change with it.
package story

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/habit"
	"live2048/game/reason"
	"live2048/game/record"
)

// The range of goals: 256 to 4096.
const (
	LeastGoal game.Tile = 8
	MostGoal  game.Tile = 12
)

// A Story is a game as seen by one level, playing for one goal.
type Story struct {
	Level rival.Level
	Goal  game.Tile
	// Chances[n] is the level's chance of the goal on the board after n moves, new tile included.
	// They end with the game, or with the first board that holds the goal.
	Chances []float64
	Made    bool // the game made the goal
	Lost    bool // it ended without it, and with next to no chance left

	TurningPoints []TurningPoint // in move order
	Slips         []Slip         // the costliest, in move order
}

// A TurningPoint is a move or a short stretch in which the chance fell by LeastFall or more.
type TurningPoint struct {
	From, To int // the moves made before it, and by its end
	Event    Event
	Cause    Cause
	Slip     *Slip    // its costliest move, if another was clearly better
	Tile     *BadTile // its costliest new tile, unless choices are the cause
}

// A Cause tells what made the chance fall.
type Cause string

// The causes.
const (
	Choice Cause = "choice" // mostly the moves
	Luck   Cause = "luck"   // mostly the new tiles
	Both   Cause = "both"
)

// A Slip is a move that left the level a clearly lower chance than another.
type Slip struct {
	coach.Mistake
	Fact  reason.Fact
	Habit habit.Kind `json:",omitempty"` // the one that it went against, if any
}

// A BadTile is a new tile that lowered the chance.
type BadTile struct {
	Move int // that it followed, counted from 1
	Tile game.Tile
	Cell int
	Cost float64
}

// Possible reports whether levels have chances for a game, and it has moves and starts below the highest goal.
func Possible(r record.Record) bool {
	return rival.HasChances(r.Rules, r.Start.Size(), MostGoal) && len(r.Steps) > 0 && r.Start.Top() < MostGoal
}

// GoalOf returns the tile that a game's player was working towards: the one after
// their largest, or 2048 if the game stopped at its win. It is within the range of goals.
func GoalOf(r record.Record) game.Tile {
	g, before := game.From(r.Rules, r.Start), r.Start
	for _, step := range r.Steps {
		next, err := g.Replay(step.Move)
		if err != nil {
			break
		}
		g, before = next, g.Board
	}
	if g.Board.Top() == game.WinningTile && before.Top() < game.WinningTile {
		return game.WinningTile
	}
	return min(max(g.Board.Top()+1, LeastGoal), MostGoal)
}

// Moves returns the number of moves up to the last chance.
func (s *Story) Moves() int { return len(s.Chances) - 1 }

// Fall returns the chance that was lost in a turning point.
func (s *Story) Fall(p *TurningPoint) float64 { return s.Chances[p.From] - s.Chances[p.To] }

// Until returns the story without what it knows of the board after so many moves, which is the game's last.
// If the goal is made, it knows nothing that the board does not show.
func (s *Story) Until(moves int) *Story {
	if s.Made || s.Moves() < moves {
		return s
	}
	cut := *s
	cut.Chances, cut.Lost = s.Chances[:moves], false
	cut.TurningPoints = slices.DeleteFunc(slices.Clone(s.TurningPoints), func(p TurningPoint) bool { return p.To >= moves })
	return &cut
}

// Recovery returns the move by which three quarters of a turning point's fall had come back, and stayed for a few moves.
func (s *Story) Recovery(p *TurningPoint) (move int, ok bool) { return s.winsBack(p, 0.75) }

func (s *Story) winsBack(p *TurningPoint, share float64) (move int, ok bool) {
	const few = 5
	enough := s.Chances[p.From] - s.Fall(p)*(1-share)
	for move = p.To; move <= s.Moves(); move++ {
		if slices.Min(s.Chances[move:min(move+few, len(s.Chances))]) >= enough {
			return move, true
		}
	}
	return 0, false
}

// Decisive returns the turning point that lost the game, or nil if no moment did. Not even half of its
// fall came back, and its weight is at least LeastFall and a quarter of the game's highest chance.
func (s *Story) Decisive() (decisive *TurningPoint) {
	if !s.Lost {
		return nil
	}
	most := max(slices.Max(s.Chances)/4, LeastFall)
	for i := range s.TurningPoints {
		p := &s.TurningPoints[i]
		if _, recovered := s.winsBack(p, 0.5); !recovered && s.weight(p) >= most {
			decisive, most = p, s.weight(p)
		}
	}
	return decisive
}

// weight is how much a fall matters. One that soon came back counts for
// less, and so does the last: every lost game ends with a fall to nothing.
func (s *Story) weight(p *TurningPoint) float64 {
	const lastMoves, soon = 5, 30
	if s.Lost && p.To > s.Moves()-lastMoves {
		return s.Fall(p) / 2
	}
	after, mean := s.Chances[p.To:min(p.To+soon, len(s.Chances))], 0.0
	for _, chance := range after {
		mean += chance / float64(len(after))
	}
	return min(max(s.Chances[p.From]-mean, s.Fall(p)/4), s.Fall(p))
}

// Mistakes returns the moves to try again, in their order: those of the turning points, and the worst of each pattern.
func (s *Story) Mistakes() (slips []Slip) {
	for _, p := range s.TurningPoints {
		if p.Slip != nil {
			slips = append(slips, *p.Slip)
		}
	}
	for _, p := range s.Patterns() {
		slips = append(slips, p.Worst)
	}
	slices.SortFunc(slips, byMove)
	return slips
}

func byMove(a, b Slip) int { return cmp.Compare(a.Move, b.Move) }
