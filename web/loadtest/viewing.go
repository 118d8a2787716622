package main

import (
	"sync"
	"time"
)

// A viewing times how long moves take to reach spectators.
type viewing struct {
	mu   sync.Mutex
	dues map[string][]dueMove // by the path of the player's spectator page

	seats []*seat
	done  sync.WaitGroup
}

type dueMove struct {
	board
	due time.Time
}

// A seat is a spectator and the boards that it has seen.
type seat struct {
	*client
	path string
	seen []sighting
}

type sighting struct {
	game  string
	moves int
	at    time.Duration // since the epoch, to keep millions of these small
}

var epoch = time.Now()

// watch has a spectator note each frame until its socket is closed.
func (v *viewing) watch(c *client, path string) {
	s := &seat{client: c, path: path}
	v.mu.Lock()
	v.seats = append(v.seats, s)
	v.mu.Unlock()
	v.done.Go(func() {
		for s.read() == nil {
			s.seen = append(s.seen, sighting{s.game, s.moves, time.Since(epoch)})
		}
	})
}

// noteMove is the moveHook of the players who are watched.
func (v *viewing) noteMove(c *client, due time.Time) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.dues == nil {
		v.dues = map[string][]dueMove{}
	}
	v.dues[c.watch] = append(v.dues[c.watch], dueMove{c.board, due})
}

// finish closes the spectators' sockets, and returns for every move and every
// spectator the time until that move or a later one was on their screen.
func (v *viewing) finish() (all *latencies, missed int) {
	const stragglers = 2 * time.Second
	time.Sleep(stragglers)
	for _, s := range v.seats {
		_ = s.conn.Close()
	}
	v.done.Wait()

	all = &latencies{}
	for _, s := range v.seats {
		own := s.delays(v.dues[s.path])
		all.add(own)
		missed += len(v.dues[s.path]) - len(own)
	}
	return all, missed
}

func (s *seat) delays(moves []dueMove) []time.Duration {
	var delays []time.Duration
	order := map[string]int{} // of the games, as the spectator saw them begin
	for _, seen := range s.seen {
		if order[seen.game] == 0 {
			order[seen.game] = len(order) + 1
		}
	}
	rest := s.seen
	for _, move := range moves {
		shows := func(seen sighting) bool {
			if seen.game == move.game {
				return seen.moves >= move.moves
			}
			return order[move.game] > 0 && order[seen.game] > order[move.game]
		}
		for len(rest) > 0 && !shows(rest[0]) {
			rest = rest[1:]
		}
		if len(rest) > 0 {
			delays = append(delays, rest[0].at-move.due.Sub(epoch))
		}
	}
	return delays
}
