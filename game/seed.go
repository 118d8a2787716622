package game

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
)

// A Seed decides every new tile of a game. Whoever knows it knows the future,
// while the tiles seen so far reveal nothing about it.
//
// The new tile of move N depends only on the seed, N and the board. Playing a
// move again therefore brings the same tile, and games with one seed share
// their luck.
type Seed [32]byte

// NewSeed returns a seed from the system's secure random source.
func NewSeed() Seed {
	var s Seed
	rand.Read(s[:])
	return s
}

// spawn returns the new tile of a draw and its cell on b, which must have an
// empty one. Moves draw by their number, from 1; the starting tiles draw 0
// and -1.
func (s Seed) spawn(r Rules, b Board, draw int) (cell int, tile Tile) {
	var input [len(s) + 8]byte
	copy(input[:], s[:])
	binary.BigEndian.PutUint64(input[len(s):], uint64(draw))
	luck := sha256.Sum256(input[:])

	tile = 1
	if below(r.FourOdds(), luck[:8]) == 0 {
		tile = 2
	}
	cells := r.SpawnCells(b)
	return cells.nth(below(cells.Len(), luck[8:16])), tile
}

// below scales eight random bytes to a number in [0, n). For n up to MaxCells
// the bias is under 2^-58.
func below(n int, random []byte) int {
	scaled, _ := bits.Mul64(binary.BigEndian.Uint64(random), uint64(n))
	return int(scaled)
}
