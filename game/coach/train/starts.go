package main

import (
	"math/rand/v2"

	"live2048/game"
	"live2048/game/coach/internal/corner"
	"live2048/game/coach/internal/glance"
	"live2048/game/coach/internal/players"
	"live2048/game/internal/packed"
)

// starts supplies positions from all over a stage, as people of every skill leave them.
// A network that only met its own tidy boards would misjudge everyone else's.
type starts struct {
	stage  *glance.Stage
	grid   *packed.Grid
	random *rand.Rand
	// skilled are the players besides those of package players.
	skilled []players.Player

	// kept holds boards that play has reached, for each goal by the sum of their tiles.
	kept [packed.MaxTile + 1][keptBands][]packed.Board
	walk []packed.Board
}

const keptBands, keptPerBand = 20, 2000

// keep notes a board on which to move, if it belongs to the stage.
func (s *starts) keep(b packed.Board) {
	top, sum := b.Measure()
	goal := s.stage.Goal(top)
	if goal > s.stage.LastGoal || (s.isLate() && top+1 < goal) {
		return
	}
	band := &s.kept[goal][min(16*sum>>goal, keptBands-1)]
	if len(*band) < keptPerBand {
		*band = append(*band, b)
	} else {
		(*band)[s.random.IntN(keptPerBand)] = b
	}
}

// isLate reports whether the stage follows another, so that no deal starts in it.
func (s *starts) isLate() bool { return s.stage.Scorer != "" }

// enter keeps the boards with which some players come to a late stage.
func (s *starts) enter() {
	for i := range 600 {
		player, rules := append(s.skilled, players.Careful)[i%(len(s.skilled)+1)], anyRules(s.random)
		for b := s.deal(rules); ; b = s.walk[1] {
			if s.walk = players.Walk(s.walk[:0], player, s.grid, rules, b, 2, s.random); len(s.walk) < 2 || s.inStage(b) {
				s.keep(b)
				break
			}
		}
	}
}

func (s *starts) deal(rules game.Rules) packed.Board {
	return s.grid.Spawn(rules, s.grid.Spawn(rules, 0, s.random), s.random)
}

// anyKept returns a board from any band that has some, or else a new deal.
func (s *starts) anyKept(rules game.Rules) packed.Board {
	for try := 0; try < 20 || s.isLate(); try++ {
		goal := s.stage.FirstGoal + game.Tile(s.random.IntN(int(s.stage.LastGoal-s.stage.FirstGoal)+1))
		if band := s.kept[goal][s.random.IntN(keptBands)]; len(band) > 0 {
			return band[s.random.IntN(len(band))]
		}
	}
	return s.deal(rules)
}

var careless = []players.Player{players.Random, players.Greedy, players.Hasty, players.Casual, players.Casual, players.Tidy}

// roughen has someone play, and returns a few of the boards that they meet: half from anywhere, half from near their end.
func (s *starts) roughen(rules game.Rules) (boards []packed.Board) {
	from, moves, player := s.anyKept(rules), 2+s.random.IntN(60), careless[s.random.IntN(len(careless))]
	switch lot := s.random.IntN(20); {
	case lot < 5 && !s.isLate():
		from, moves = s.deal(rules), 2000
	case lot < 7:
		player, moves = players.Slipping(players.Careful, 0.1*s.random.Float64()), 2*moves
	case lot < 11:
		player = players.Slipping(s.skilled[s.random.IntN(len(s.skilled))], 0.3*s.random.Float64()*s.random.Float64())
	case lot < 16 && s.grid == packed.Four():
		from, player = s.snake(from), cornerPlayer
	}
	s.walk = players.Walk(s.walk[:0], player, s.grid, rules, from, moves, s.random)
	if len(s.walk) == moves && s.random.IntN(2) == 0 {
		s.keep(s.walk[moves-1])
	}
	for i := range min(len(s.walk), 6) {
		among := s.walk
		if i%2 == 1 {
			among = among[max(0, len(among)-20):]
		}
		if b := among[s.random.IntN(len(among))]; s.inStage(b) {
			boards = append(boards, b)
		}
	}
	return boards
}

// endgame returns a board shortly before the last goal. It is one from as shortly before the goal below,
// with its larger tiles doubled, or else one that play from such a board has kept, as it is or as a snake.
func (s *starts) endgame(rules game.Rules) packed.Board {
	const lastBand = 15
	below, own := s.kept[s.stage.LastGoal-1][lastBand], s.kept[s.stage.LastGoal][lastBand]
	switch lot := s.random.IntN(8); {
	case lot < 2 && len(own) > 0:
		return own[s.random.IntN(len(own))]
	case lot < 3 && len(own) > 0:
		return s.snake(own[s.random.IntN(len(own))])
	case len(below) == 0:
		return s.anyKept(rules)
	}
	b, from := below[s.random.IntN(len(below))], game.Tile(4+s.random.IntN(5))
	var doubled packed.Board
	for slot := range 16 {
		tile := b.At(slot)
		if tile >= from {
			tile++
		}
		doubled = doubled.With(slot, tile)
	}
	return doubled
}

// snake returns b's tiles as a corner player keeps them. One time in three it is a whole chain instead, which is about to fold.
func (s *starts) snake(b packed.Board) packed.Board {
	if top, _ := b.Measure(); s.random.IntN(3) == 0 {
		b = 0
		for slot := range 4 + s.random.IntN(11) {
			b = b.With(slot, game.Tile(max(int(top)-slot, 1)))
		}
	}
	return players.Snake(b)
}

func (s *starts) inStage(b packed.Board) bool {
	top, _ := b.Measure()
	return top < s.stage.LastGoal && (!s.isLate() || top+1 >= s.stage.FirstGoal)
}

// anySlide returns the board after any open move: those that nobody should make must be valued too.
func (s *starts) anySlide(b packed.Board) packed.Board {
	afters, _ := s.grid.Slides(b)
	return afters[players.Random(s.grid, b, s.random)]
}

// asPlayer lets a glance take part in roughening.
func asPlayer(p *glance.Player) players.Player {
	return func(_ *packed.Grid, b packed.Board, _ *rand.Rand) game.Direction {
		move, _ := p.Choose(b, packed.MaxTile)
		return move.Direction
	}
}

func anyRules(random *rand.Rand) game.Rules {
	return [...]game.Rules{game.Standard, game.Original}[random.IntN(2)]
}

// cornerPlayer plays 4x4 boards as the strongest level does, which builds a chain from a corner.
func cornerPlayer(_ *packed.Grid, b packed.Board, random *rand.Rand) game.Direction {
	return corner.Players[len(corner.Players)-1].ChoosePacked(game.Original, b, random)
}
