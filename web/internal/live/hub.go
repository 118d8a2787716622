// Package live holds the games that are being played, and who follows them.
// It is the only way to change a player's current game.
//
// It is a cache of the store: a change is committed before
// anyone can see it, and a table that nobody uses leaves memory.
//
// Locks are taken in this order, and only the first is held while waiting
// for the database:
//
//	Table.changing, Hub.mu, Broadcast.mu, cluster.mu
//
// Callers may hold locks of their own, except in Follower.Wake, which is
// called under Broadcast.mu and must take none.
package live

import (
	"context"
	"maps"
	"slices"
	"sync"

	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/store/db"
)

// A Hub holds the tables. All who open the same player share one.
type Hub struct {
	db     *db.DB
	store  *store.Store
	now    func() play.Time
	faults *fault.Log

	mu     sync.Mutex
	tables map[int64]*Table

	cluster *cluster // nil unless there can be other servers
}

// NewHub returns a hub for the players in a store.
func NewHub(database *db.DB, s *store.Store, now func() play.Time, faults *fault.Log) *Hub {
	h := &Hub{db: database, store: s, now: now, faults: faults, tables: map[int64]*Table{}}
	if peers := database.Peers(); peers != nil {
		h.cluster = &cluster{hub: h, peers: peers, scheduled: make(chan struct{}, 1)}
	}
	return h
}

// CreatePlayer makes a player with a first game, and returns their id and token.
func (h *Hub) CreatePlayer(ctx context.Context, first play.Setup, program bool) (id int64, token string, err error) {
	if err := limit.Spend(ctx, limit.NewPlayer); err != nil {
		return 0, "", err
	}
	g := first.Begin(h.store.NewSeed(), h.now())
	g.Program = program
	return h.store.CreatePlayer(ctx, &g)
}

// Open returns a player's table, which the caller must Close. It fails with
// store.ErrNotFound if there is no such player.
func (h *Hub) Open(ctx context.Context, playerID int64) (*Table, error) {
	h.mu.Lock()
	t := h.tables[playerID]
	if t == nil {
		t = &Table{hub: h, playerID: playerID, Broadcast: Broadcast{hub: h, playerID: playerID}}
		h.tables[playerID] = t
	}
	t.users++
	h.mu.Unlock()

	err := t.refresh(ctx)
	if err == nil && t.View().Gone {
		err = store.ErrNotFound
	}
	if err != nil {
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
		t.Broadcast.stop()
	}
}

// CatchUp reloads a player's table at once after a write to the store. Without it, that happens a moment later.
func (h *Hub) CatchUp(ctx context.Context, playerID int64) {
	h.reloadAll(context.WithoutCancel(ctx), h.tablesOf([]int64{playerID}), (*Table).catchUp)
}

// Len returns the number of tables in memory.
func (h *Hub) Len() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.tables)
}

// tablesOf returns those of some players' tables that are in memory, each once.
func (h *Hub) tablesOf(players []int64) []*Table {
	slices.Sort(players)
	h.mu.Lock()
	defer h.mu.Unlock()
	var tables []*Table
	for _, id := range slices.Compact(players) {
		if t := h.tables[id]; t != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

// Views returns the newest view of each table in memory.
func (h *Hub) Views() []*View {
	tables := h.allTables()
	views := make([]*View, 0, len(tables))
	for _, t := range tables {
		if view := t.View(); view != nil { // a table that is being opened has none yet
			views = append(views, view)
		}
	}
	return views
}

func (h *Hub) allTables() []*Table {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.tables))
}
