package storetest

import (
	"cmp"
	"time"

	"live2048/game"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

// A game on a Roomy board outlasts any test, and one on a Tiny board soon ends.
var (
	Roomy = game.Size{Rows: 6, Cols: 6}
	Tiny  = game.Size{Rows: 2, Cols: 3}
)

// Deal returns a game that is not stored yet.
func (s *Store) Deal(size game.Size) *play.Game {
	return new(play.Setup{Rules: game.Standard, Size: size}.Begin(s.NewSeed(), s.Now()))
}

// Load returns a player as they are stored.
func (s *Store) Load(playerID int64) *store.Player {
	s.tb.Helper()
	p, err := s.Player(s.tb.Context(), playerID)
	s.check(err)
	return &p
}

// NewPlayer returns the first game of a new player.
func (s *Store) NewPlayer(size game.Size) *play.Game {
	s.tb.Helper()
	id, _, err := s.CreatePlayer(s.tb.Context(), s.Deal(size))
	s.check(err)
	return &s.Load(id).Game
}

// ListedPlayer returns the finished, Tiny game of a new player who is listed.
func (s *Store) ListedPlayer(name string) *play.Game {
	s.tb.Helper()
	id := s.NewPlayer(Tiny).PlayerID
	s.check(s.SetProfile(s.tb.Context(), id, name, true))
	return s.Finish(&s.Load(id).Game)
}

// Switch makes a game a player's current one, and returns it as it is stored.
func (s *Store) Switch(playerID int64, next *play.Game) *play.Game {
	s.tb.Helper()
	s.check(s.SwitchGame(s.tb.Context(), s.Load(playerID), next))
	return &s.Load(playerID).Game
}

// Moved returns g after one more move, a second after the last. It is not stored.
func Moved(g *play.Game) *play.Game {
	next, now := *g, max(g.PlayedAt, g.OpensAt).Add(time.Second)
	_ = next.Continue(now) // if it has stopped at a win
	for i := range 4 {
		if next.Move(game.Direction((g.State().Moves+i)%4), now) == nil {
			return &next
		}
	}
	panic("the game is over")
}

// Play stores some moves, and returns the game after them.
func (s *Store) Play(g *play.Game, moves int) *play.Game {
	s.tb.Helper()
	for range moves {
		next := Moved(g)
		s.check(s.Save(s.tb.Context(), g, next))
		g = next
	}
	return g
}

// Finish plays a game to its end, and lets it pass its check.
func (s *Store) Finish(g *play.Game) *play.Game {
	s.tb.Helper()
	for !g.OutOfMoves() {
		g = s.Play(g, 1)
	}
	s.check(s.PassCheck(s.tb.Context(), g.ID, ranking.Check{PlayedAt: g.PlayedAt, Score: g.State().Score}, ""))
	return g
}

// Import imports one game, with a first key that may be "". It returns the key under which the player then has it.
func (s *Store) Import(playerID int64, chain *track.Chain, firstKey string, quota int) (string, error) {
	ctx, importer := s.tb.Context(), s.NewImporter(playerID, quota)
	err := cmp.Or(importer.Add(ctx, chain, firstKey, s.Now()), importer.Flush(ctx))
	return importer.Key, err
}

// Chain returns all the legs of a stored game.
func (s *Store) Chain(g *play.Game) *track.Chain {
	s.tb.Helper()
	var chain track.Chain
	s.check(s.Tell(s.tb.Context(), g, &chain))
	return &chain
}

// LoadRace returns a race as it is stored.
func (s *Store) LoadRace(key string) contest.Race {
	s.tb.Helper()
	race, err := s.Race(s.tb.Context(), key)
	s.check(err)
	return race
}

// StartRace begins a race, if the player may.
func (s *Store) StartRace(key string, playerID int64) error {
	return s.ChangeRace(s.tb.Context(), key, func(race *contest.Race, now play.Time) error { return race.Start(playerID, now) })
}

// RunningRace starts a race between new players, and sets the clock to the end of its countdown.
func (s *Store) RunningRace(size game.Size, goal contest.Goal, host string, others ...string) contest.Race {
	s.tb.Helper()
	ctx, hostID := s.tb.Context(), s.NewPlayer(size).PlayerID
	key, err := s.CreateRace(ctx, contest.Plan{Terms: contest.Terms{Rules: game.Standard, Size: size, Goal: goal}, Places: contest.UsualPlaces}, contest.Draw{Seed: s.NewSeed()}, hostID, host)
	s.check(err)
	for _, name := range others {
		s.check(s.JoinRace(ctx, key, contest.Newcomer{PlayerID: s.NewPlayer(size).PlayerID, Name: name}))
	}
	s.check(s.StartRace(key, hostID))
	race := s.LoadRace(key)
	s.SetClock(race.StartsAt)
	return race
}
