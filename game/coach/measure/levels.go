package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/record"
)

// A sample is a game to measure the levels on, with the board before each move.
type sample struct {
	name   string
	record record.Record
	boards []game.Board
}

func sampleOf(name string, r record.Record) sample {
	s, g := sample{name: name, record: r}, game.From(r.Rules, r.Start)
	for _, step := range r.Steps {
		s.boards = append(s.boards, g.Board)
		g, _ = g.Replay(step.Move) // a record's moves are checked
	}
	return s
}

// samples returns the games in the folder, or without one those of imitated people and of the levels.
func (b *bench) samples() (samples []sample, err error) {
	if b.Folder == "" {
		for range b.Games {
			for _, p := range b.imitations() {
				r, boards := b.play(p)
				samples = append(samples, sample{p.name, r, boards})
			}
			for _, level := range rival.Levels() {
				samples = append(samples, sampleOf(string(level), b.gameOf(level)))
			}
		}
		return samples, nil
	}
	files, err := os.ReadDir(b.Folder)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(b.Folder, file.Name()))
		if err != nil {
			return nil, err
		}
		r, err := record.Parse(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		samples = append(samples, sampleOf(file.Name(), r))
	}
	return samples, nil
}

func (b *bench) gameOf(level rival.Level) (r record.Record) {
	seed := b.seed()
	g := game.New(b.rules, b.size, seed)
	r.Begin(g.Rules, g.Board)
	for step := range level.Play(g, seed) {
		r.Add(step)
	}
	return r
}

// nextGoal returns the next tile to make, from 256 on.
func nextGoal(b game.Board) game.Tile { return max(b.Top()+1, 8) }

// withChances returns those of the boards whose next goal the levels have chances of.
func (s *sample) withChances() []game.Board {
	for i, board := range s.boards {
		if !rival.HasChances(s.record.Rules, board.Size(), nextGoal(board)) {
			return s.boards[:i]
		}
	}
	return s.boards
}

// measureLevels holds each level's chances and their falls against its playouts.
func (b *bench) measureLevels(samples []sample) {
	fmt.Fprintf(b.out, "%-16s %5s %7s %7s %7s\n", "", "cases", "stated", "found", "off by")
	for _, level := range rival.Levels() {
		var all, open group
		var falls, confirmed int
		for _, s := range samples {
			boards, rules := s.withChances(), s.record.Rules
			if len(boards) == 0 {
				continue
			}
			b.addChances(level, rules, boards, &all, &open)
			if from, to, stated := b.anyFall(level, rules, boards); stated > 0 {
				goal := nextGoal(from)
				if falls++; b.playedOut(level, rules, from, goal)-b.playedOut(level, rules, to, goal) >= stated/2 {
					confirmed++
				}
			}
		}
		fmt.Fprint(b.out, all.row(string(level)), open.row("  10 to 90%"))
		fmt.Fprintf(b.out, "  %d of %d falls are real\n", confirmed, falls)
	}
}

// addChances takes a board from each part of a game, with the next goal or now and then
// the one after. Cases that are not near 0 or 1 are also added to open.
func (b *bench) addChances(level rival.Level, rules game.Rules, boards []game.Board, all, open *group) {
	for i := range b.Boards {
		board := boards[(i*len(boards)+b.random.IntN(len(boards)))/b.Boards]
		goal := nextGoal(board)
		if b.random.IntN(3) == 0 && rival.HasChances(rules, board.Size(), goal+1) {
			goal++
		}
		stated, found := level.Chance(rules, board, goal), b.playedOut(level, rules, board, goal)
		if all.add(stated, found); found >= 0.1 && found <= 0.9 {
			open.add(stated, found)
		}
	}
}

// anyFall returns two boards ten moves apart, between which the chance falls by 15 points or more, and that fall or 0.
func (b *bench) anyFall(level rival.Level, rules game.Rules, boards []game.Board) (from, to game.Board, fall float64) {
	const apart = 10
	for _, i := range b.random.Perm(max(len(boards)-apart, 0)) {
		from, to = boards[i], boards[i+apart]
		if fall = level.Chance(rules, from, nextGoal(from)) - level.Chance(rules, to, nextGoal(from)); fall >= 0.15 {
			return from, to, fall
		}
	}
	return from, to, 0
}

// playedOut returns the share of whole playouts that make the goal.
func (b *bench) playedOut(level rival.Level, rules game.Rules, board game.Board, goal game.Tile) (share float64) {
	for range b.Playouts {
		share += level.PlayOut(rules, board, goal, math.MaxInt, b.random) / float64(b.Playouts)
	}
	return share
}
