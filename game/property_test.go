package game_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"live2048/game"
)

func allSizes() []game.Size {
	var sizes []game.Size
	for rows := game.MinSide; rows <= game.MaxSide; rows++ {
		for cols := game.MinSide; cols <= game.MaxSide; cols++ {
			sizes = append(sizes, game.Size{Rows: rows, Cols: cols})
		}
	}
	return sizes
}

// sampleBoards returns the same boards on every run: all sizes, from nearly
// empty to full, and from rich in merges to without any.
func sampleBoards() []game.Board {
	random := rand.New(rand.NewPCG(20, 48))
	var boards []game.Board
	for _, size := range allSizes() {
		for range 60 {
			b := game.NewBoard(size)
			quartersFull, kinds := 1+random.IntN(4), 1+random.IntN(1+random.IntN(int(game.MaxStartTile)))
			for cell := range size.Cells() {
				if random.IntN(4) < quartersFull {
					b = b.With(cell, game.Tile(1+random.IntN(kinds)))
				}
			}
			boards = append(boards, b)
		}
	}
	return boards
}

func eachSlide(check func(b game.Board, d game.Direction, s game.Slide)) {
	for _, b := range sampleBoards() {
		for _, d := range game.Directions() {
			check(b, d, b.Slide(d))
		}
	}
}

func tileSum(b game.Board) (sum int64) {
	for cell := range b.Size().Cells() {
		sum += b.At(cell).Value()
	}
	return sum
}

func TestSlideConservesTheTileSum(t *testing.T) {
	eachSlide(func(b game.Board, d game.Direction, s game.Slide) {
		if tileSum(s.Board) != tileSum(b) {
			t.Fatalf("%v %v gives %v", b, d, s.Board)
		}
	})
}

func TestMovedMeansChanged(t *testing.T) {
	eachSlide(func(b game.Board, d game.Direction, s game.Slide) {
		if s.Moved != (s.Board != b) {
			t.Fatalf("%v %v gives %v, moved %v", b, d, s.Board, s.Moved)
		}
	})
}

func mirror(b game.Board) game.Board {
	size, image := b.Size(), b
	for cell := range size.Cells() {
		row, col := cell/size.Cols, cell%size.Cols
		image = image.With(row*size.Cols+size.Cols-1-col, b.At(cell))
	}
	return image
}

func transpose(b game.Board) game.Board {
	size := b.Size()
	image := game.NewBoard(game.Size{Rows: size.Cols, Cols: size.Rows})
	for cell := range size.Cells() {
		image = image.With(cell%size.Cols*size.Rows+cell/size.Cols, b.At(cell))
	}
	return image
}

func TestSlideIsSymmetric(t *testing.T) {
	for _, symmetry := range []struct {
		name      string
		board     func(game.Board) game.Board
		direction [4]game.Direction // the images of up, down, left and right
	}{
		{"mirrored", mirror, [4]game.Direction{game.Up, game.Down, game.Right, game.Left}},
		{"transposed", transpose, [4]game.Direction{game.Left, game.Right, game.Up, game.Down}},
	} {
		eachSlide(func(b game.Board, d game.Direction, s game.Slide) {
			image := symmetry.board(b).Slide(symmetry.direction[d])
			if image.Board != symmetry.board(s.Board) || image.Gain != s.Gain {
				t.Fatalf("%v %v gives %v, but %s it gives %v", b, d, s.Board, symmetry.name, image.Board)
			}
		})
	}
}

func TestStuckMeansAllFourMovesAreBlocked(t *testing.T) {
	boards, directions := sampleBoards(), game.Directions()
	stuck := 0
	for _, b := range boards {
		canMove := slices.ContainsFunc(directions[:], func(d game.Direction) bool { return b.Slide(d).Moved })
		if b.Stuck() == canMove {
			t.Fatalf("%v: stuck %v, can move %v", b, b.Stuck(), canMove)
		}
		if !canMove {
			stuck++
		}
	}
	if stuck < 50 {
		t.Errorf("only %d of %d sample boards are stuck", stuck, len(boards))
	}
}

func TestLandingCellsExplainTheResult(t *testing.T) {
	eachSlide(func(b game.Board, d game.Direction, s game.Slide) {
		rebuilt := game.NewBoard(b.Size())
		var merged game.CellSet
		var gain int64
		for from := range b.Size().Cells() {
			tile, to := b.At(from), s.Landing(from)
			if tile == game.Empty {
				continue
			}
			if !leadsTo(b.Size(), from, d, to) {
				t.Fatalf("%v %v: cell %d lands on %d", b, d, from, to)
			}
			if there := rebuilt.At(to); there != game.Empty {
				if there != tile || merged.Has(to) {
					t.Fatalf("%v %v: the tiles that land on %d are not a pair", b, d, to)
				}
				tile++
				merged |= 1 << to
				gain += tile.Value()
			}
			rebuilt = rebuilt.With(to, tile)
		}
		if rebuilt != s.Board || merged != s.Merged || gain != s.Gain {
			t.Fatalf("%v %v gives %v, merged %b, +%d; the landing cells give %v, merged %b, +%d",
				b, d, s.Board, s.Merged, s.Gain, rebuilt, merged, gain)
		}
	})
}

// leadsTo reports whether zero or more steps in direction d join two cells.
func leadsTo(size game.Size, from int, d game.Direction, to int) bool {
	inLine := from/size.Cols == to/size.Cols
	if d == game.Up || d == game.Down {
		inLine = from%size.Cols == to%size.Cols
	}
	if d == game.Up || d == game.Left {
		return inLine && to <= from
	}
	return inLine && to >= from
}

func TestBoardsReadBackFromText(t *testing.T) {
	for _, b := range sampleBoards() {
		if again := board(t, b.String()); again != b {
			t.Fatalf("%v reads back as %v", b, again)
		}
	}
}

func TestReplayAgreesWithPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(40, 96))
	for _, rules := range game.RuleSets() {
		for i, size := range allSizes() {
			seed := seedOf(i)
			for g := game.New(rules, size, seed); g.Status() == game.Playing && g.Moves < 150; {
				d := game.Direction(random.IntN(4))
				played, move, playErr := g.Play(d, seed)
				s := g.Board.Slide(d)
				want := g
				if s.Moved {
					want.Board, want.Score, want.Moves = s.Board.With(move.Cell, move.Tile), g.Score+s.Gain, g.Moves+1
				}
				move.Direction = d
				replayed, replayErr := g.Replay(move)
				if played != want || replayed != want || !errors.Is(replayErr, playErr) || s.Moved != (playErr == nil) {
					t.Fatalf("%+v, move %+v\nwant   %+v\nPlay   %+v, %v\nReplay %+v, %v",
						g, move, want, played, playErr, replayed, replayErr)
				}
				g = played
			}
		}
	}
}
