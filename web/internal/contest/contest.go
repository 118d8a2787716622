// Package contest holds the rules of the daily challenge and of races: their
// goals and phases, who may join or start, and how they end. It reads no clock
// and stores nothing.
package contest

import (
	"live2048/game"
	"live2048/web/internal/play"
)

// Terms are what a contest is played on and for.
type Terms struct {
	Rules game.Rules
	Size  game.Size
	Goal  Goal
}

// A Contest gives all who enter it the same start and the same seed.
type Contest struct {
	Key    string
	Origin play.Origin // Daily or Race
	Seed   game.Seed   // must never leave the server
	Terms

	StartsAt, EndsAt play.Time // 0 while a race waits for its players
}

// Deal returns an entrant's game, which is not stored yet.
func (c *Contest) Deal(now play.Time) play.Game {
	g := play.New(game.New(c.Rules, c.Size, c.Seed), c.Seed, c.Origin, now)
	g.Contest, g.OpensAt, g.ClosesAt, g.ContestEndsAt = c.Key, c.StartsAt, c.EndsAt, c.EndsAt
	g.KeptGoing = c.Origin == play.Race // a race does not stop at 2048
	return g
}
