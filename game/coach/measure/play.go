package main

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/internal/players"
	"live2048/game/internal/packed"
	"live2048/game/record"
)

// A person is someone whose games are measured.
type person struct {
	name   string
	games  int
	choose func(game.Board) game.Direction
}

func (b *bench) imitations() []person {
	grid, _ := packed.GridOf(b.size) // the flag allows no other size
	imitating := func(name string, p players.Player) person {
		return person{name, b.Games, func(board game.Board) game.Direction { return p(grid, packed.Pack(board), b.random) }}
	}
	return []person{imitating("random", players.Random), imitating("casual", players.Casual), imitating("careful", players.Careful)}
}

func (b *bench) people() []person {
	return append(b.imitations(), person{"coach", b.Coached, func(board game.Board) game.Direction {
		advice, _ := b.coach.Advise(b.rules, board) // it has a move
		return advice.Best
	}})
}

// play returns a game, and the board before each of its moves. It stops where the chances are no longer those of Quick.
func (b *bench) play(p person) (r record.Record, boards []game.Board) {
	seed := b.seed()
	g := game.New(b.rules, b.size, seed)
	for r.Begin(g.Rules, g.Board); !g.Board.Stuck() && coach.Goal(b.rules, g.Board) != game.Empty && g.Board.Top()+1 < firstLateGoal; {
		next, move, err := g.Continue().Play(p.choose(g.Board), seed)
		if err != nil {
			panic(err) // every player makes open moves
		}
		r.Add(record.Step{Move: move})
		g, boards = next, append(boards, g.Board)
	}
	return r, boards
}

func (b *bench) seed() (seed game.Seed) {
	for i := range seed {
		seed[i] = byte(b.random.Uint32())
	}
	return seed
}

// truth returns the share of playouts that make the goal after a move. They use the engine and coach.Quick alone.
func (b *bench) truth(board game.Board, d game.Direction, goal game.Tile) float64 {
	return b.truthOf(coach.Quick, board, d, goal)
}

// truthOf is truth for any player, who fails on a stuck board.
func (b *bench) truthOf(choose func(game.Rules, game.Board) (game.Direction, error), board game.Board, d game.Direction, goal game.Tile) float64 {
	made := 0
	for range b.Playouts {
		after := board.Slide(d).Board
		for after.Top() < goal {
			next := b.spawn(after)
			d, err := choose(b.rules, next)
			if err != nil {
				break
			}
			after = next.Slide(d).Board
		}
		if after.Top() >= goal {
			made++
		}
	}
	return float64(made) / float64(b.Playouts)
}

func (b *bench) spawn(after game.Board) game.Board {
	cells, cell, tile := b.rules.SpawnCells(after), -1, game.Tile(1)
	for skip := b.random.IntN(cells.Len()); skip >= 0; {
		if cell++; cells.Has(cell) {
			skip--
		}
	}
	if b.random.IntN(b.rules.FourOdds()) == 0 {
		tile = 2
	}
	return after.With(cell, tile)
}
