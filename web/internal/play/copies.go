package play

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/web/internal/track"
)

// A Copy is a game that may be in a history twice: as it was played, or as an import of its record.
type Copy struct {
	*Game
	// FirstKey is the key under which the game was played, or "" if that is not
	// known. A record does not hold it, but the name of its file does.
	FirstKey string
	// LegUntil returns the leg that ends with a move, or the zero Leg if that is lost.
	LegUntil func(move int) (track.Leg, error)
}

// An Arrival tells what becomes of a game that is added to a history.
type Arrival struct {
	// Known is the copy that stays in place of the game, or nil if the game is added.
	Known *Copy
	// Replaces holds the imports that an added game makes redundant.
	Replaces []*Copy
	// FirstKey is that of the copy which stays, as far as any of them knows it.
	FirstKey string
}

// Arrive is the one rule by which a game is listed once. It compares a game with
// some that a player holds. A played game always stays. An import is replaced by the
// played game or by a longer import. Of two equally long imports, the stored one stays.
func Arrive(arriving Copy, held []*Copy) (Arrival, error) {
	var arrival Arrival
	// Copies with the game's own key come first, as they leave no doubt.
	doubt := func(c *Copy) int {
		if sameKey(&arriving, c) {
			return 0
		}
		return 1
	}
	for _, c := range slices.SortedStableFunc(slices.Values(held), func(a, b *Copy) int { return doubt(a) - doubt(b) }) {
		if arriving.Origin != Imported && c.Origin != Imported {
			continue
		}
		switch same, err := sameGame(&arriving, c); {
		case err != nil:
			return Arrival{}, err
		case !same:
			continue
		case arriving.Origin == Imported && (c.Origin != Imported || c.moves() >= arriving.moves()):
			return Arrival{Known: c, FirstKey: cmp.Or(c.FirstKey, arriving.FirstKey)}, nil
		}
		arrival.Replaces = append(arrival.Replaces, c)
		arriving.FirstKey = cmp.Or(arriving.FirstKey, c.FirstKey)
	}
	arrival.FirstKey = arriving.FirstKey
	return arrival, nil
}

func (c *Copy) moves() int { return c.Leg.End().Moves }

func sameKey(a, b *Copy) bool { return a.FirstKey != "" && a.FirstKey == b.FirstKey }

// convincingOdds says how unlikely a match by chance must be for two copies to count as one game.
const convincingOdds = 1 << 24

// sameGame reports whether two copies are of one game. They are if they have one key and one
// start, even if an undo has made their moves differ. Otherwise one must begin with all the moves,
// new tiles and times of the other, and that must be too unlikely to be chance.
func sameGame(a, b *Copy) (bool, error) {
	if a.Damaged || b.Damaged || a.Untouched() || b.Untouched() {
		return false, nil
	}
	if sameKey(a, b) {
		return agreeUntil(a, b, 0)
	}
	// The last shared leg starts with the board, score and time of all before it, so no leg between need be read.
	shared := min(a.moves(), b.moves())
	for _, move := range []int{min(shared, track.LegMoves), shared} {
		if agree, err := agreeUntil(a, b, move); !agree {
			return false, err
		}
	}
	opening, err := a.LegUntil(min(shared, track.LegMoves))
	if err != nil {
		return false, err
	}
	tiles, times := oddsAgainst(&opening)
	switch {
	case a.FirstKey != "" && b.FirstKey != "": // two keys mean two games, unless one is that of an import
		return times >= convincingOdds, nil
	case a.moves() == b.moves(): // nothing can tell them apart
		return true, nil
	case a.InContest() || b.InContest(): // all its players get the same tiles
		return times >= convincingOdds, nil
	default:
		return tiles*times >= convincingOdds, nil
	}
}

// agreeUntil reports whether two copies have the same leg up to a move.
func agreeUntil(a, b *Copy, move int) (bool, error) {
	legA, errA := a.LegUntil(move)
	legB, errB := b.LegUntil(move)
	err := cmp.Or(errA, errB)
	return err == nil && legA.Bytes() != nil && slices.Equal(legA.Bytes(), legB.Bytes()), err
}

// oddsAgainst estimates how unlikely another game is to have the new tiles of
// a first leg, and its times. Directions say nothing, as players have habits.
// Nor does an even pace, which is that of a program or of a record without times.
func oddsAgainst(opening *track.Leg) (tiles, times float64) {
	const widestSpread = 100 // milliseconds
	tiles, times = 1, 1
	var lastTook int64
	for p := range opening.Points() {
		if p.Moves == 0 {
			tiles = oddsAgainstStart(p.Board)
			continue
		}
		took := p.Last.Took.Milliseconds()
		tiles *= float64(count(p.Rules.SpawnCells(p.Board.With(p.Last.Cell, game.Empty))))
		times *= float64(min(max(took-lastTook, lastTook-took)+1, widestSpread))
		lastTook = took
	}
	return tiles, times
}

// oddsAgainstStart counts the places for two dealt tiles. Any other start may have been chosen.
func oddsAgainstStart(b game.Board) float64 {
	cells := b.Size().Cells()
	if free := count(game.Standard.SpawnCells(b)); free != cells-2 {
		return 1
	}
	return float64(cells * (cells - 1) / 2)
}

func count(cells game.CellSet) (n int) {
	for ; cells != 0; cells &= cells - 1 {
		n++
	}
	return n
}
