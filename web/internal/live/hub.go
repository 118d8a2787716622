// Package live holds the games that are being played, and who follows them.
//
// The store is the truth and this is its cache: a change is committed before
// anyone can see it, and a table that nobody uses leaves memory.
package live

import (
	"context"
	"sync"

	"live2048/web/internal/store"
)

// A Hub hands out tables, one for each player however many ask.
type Hub struct {
	Lobby *Feeds[Lobby] // its one key is ""
	Races *Feeds[Race]

	// OnPanic is told of a panic in the hub's own goroutines, from the one that has recovered.
	OnPanic func(cause any)

	store *store.Store
	peers *store.Peers // nil unless there can be other servers

	mu     sync.Mutex
	tables map[int64]*Table

	shortlist shortlist
	presence  *presence // nil without peers
}

// NewHub returns a hub for the players in s.
func NewHub(s *store.Store) *Hub {
	h := &Hub{store: s, tables: map[int64]*Table{}, OnPanic: func(any) {}}
	if h.peers = s.Peers(); h.peers != nil {
		h.presence = &presence{noted: make(chan struct{}, 1)}
	}
	h.Lobby, h.Races = newFeeds((*Lobby).pace, h.readLobby), newFeeds((*Race).pace, h.readRace)
	return h
}

// Open returns a player's table, which the caller must Close. It fails with
// store.ErrNotFound if there is no such player.
func (h *Hub) Open(ctx context.Context, playerID int64) (*Table, error) {
	h.mu.Lock()
	t := h.tables[playerID]
	if t == nil {
		t = &Table{hub: h, playerID: playerID}
		h.tables[playerID] = t
	}
	t.users++
	h.mu.Unlock()

	if err := t.refresh(ctx); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Close ends one use of the table.
func (t *Table) Close() {
	t.hub.mu.Lock()
	defer t.hub.mu.Unlock()
	if t.users--; t.users == 0 {
		delete(t.hub.tables, t.playerID)
		t.mu.Lock()
		defer t.mu.Unlock()
		t.setBell(&store.Game{})
	}
}

// Len returns the number of tables in memory.
func (h *Hub) Len() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.tables)
}
