// Package game holds the rules of 2048: boards, slides, rule sets, and a game
// with its moves.
//
// Everything is a small value whose methods return new values, so a position
// can be kept, compared with == and shared between goroutines. The package
// does no I/O and reads no clock; all chance comes from a [Seed].
//
// Cells are numbered row by row from the top left, starting at 0.
package game
