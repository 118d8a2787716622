package live

import (
	"context"
	"errors"
	"sync"

	"live2048/game/milestone"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

// mostMovesRead bounds the wait of a game's first spectator. Of a longer game they get only the milestones that are still to come.
const mostMovesRead = 100_000

// milestones follows a table's game up to its open leg. Only spectators use it, so it costs a move nothing.
type milestones struct {
	mu      sync.Mutex
	gameID  int64
	tracker milestone.Tracker
}

// Milestones returns those of the game in one of the table's views. In a fault there are none.
func (t *Table) Milestones(view *View) milestone.List {
	list, _ := Once(&view.Renderings, "milestones", func() (milestone.List, error) {
		tracker, err := t.trackFullLegs(view)
		if err != nil {
			if !errors.Is(err, store.ErrStale) { // the next view is on its way
				t.hub.faults.Report("find milestones", ignoreNotFound(err))
			}
			return milestone.List{}, nil
		}
		follow(&tracker, &view.Game.Leg)
		return tracker.List(), nil
	})
	return list
}

func (t *Table) trackFullLegs(view *View) (milestone.Tracker, error) {
	m, g := &t.milestones, &view.Game
	m.mu.Lock()
	defer m.mu.Unlock()
	toBeat := view.OtherBest
	if !g.CountsFor().Bests {
		toBeat = 0
	}
	if m.gameID != g.ID || m.tracker.ToBeat != toBeat || m.tracker.Last().Moves > g.Leg.First() {
		m.gameID, m.tracker = g.ID, milestone.Tracker{ToBeat: toBeat}
	}
	if g.Leg.First()-m.tracker.Last().Moves > mostMovesRead {
		m.tracker = milestone.Tracker{ToBeat: toBeat}
		for start := range g.Leg.Points() {
			m.tracker.Add(start.Game)
			break
		}
	}
	for leg, err := range t.hub.store.FullLegs(context.Background(), g, m.tracker.Last().Moves) {
		if err != nil {
			return m.tracker, err
		}
		follow(&m.tracker, leg)
	}
	return m.tracker, nil
}

func follow(tracker *milestone.Tracker, leg *track.Leg) {
	for p := range leg.Points() {
		tracker.Add(p.Game)
	}
}
