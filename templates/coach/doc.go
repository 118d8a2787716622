// Package coach is the review of a game, and the analysis board.
package coach
