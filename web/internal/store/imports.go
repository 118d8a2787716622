package store

import (
	"context"
	"errors"
	"time"

	"live2048/game"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
	"live2048/web/internal/track"
)

const (
	// importLife is how long a game may take to be stored, before it counts as cut off by a crash.
	importLife = 10 * time.Minute
	// importsPerStep is the most games that one write imports.
	importsPerStep = gamesPerStep / 2
)

// ErrQuota means that a player's imported games would take more room than they may.
var ErrQuota = errors.New("the quota for imported games is used up")

// An Importer adds games to a player's history, several in one write. It is for one goroutine.
type Importer struct {
	// Added, Replaced and Known count the games that were new, that have taken
	// the place of a shorter import, and that the player had already.
	Added, Replaced, Known int
	// Key is the key of the game that was counted last.
	Key string

	store    *Store
	playerID int64
	quota    int
	usage    usage
	waiting  []*incoming
	legs     int // that the next write stores
}

// A usage tells how much of their quota a player had used, when their import_total was some number.
type usage struct {
	playerID    int64
	used, total int
}

// An incoming game waits for its write.
type incoming struct {
	play.Copy
	full []track.Leg // the legs that are not stored yet
	// placeholder is the player who holds a long game while that is stored in steps. Otherwise it is 0, as is the game's ID.
	placeholder int64
}

// NewImporter returns an importer that keeps to a quota.
func (s *Store) NewImporter(playerID int64, quota int) *Importer {
	return &Importer{store: s, playerID: playerID, quota: quota}
}

// Add takes a game with its first key, which may be "". It is stored by the next Flush at the latest.
func (im *Importer) Add(ctx context.Context, chain *track.Chain, firstKey string, playedAt play.Time) error {
	limit.Pause(ctx)() // a long import lets its client's other requests in
	g := play.New(chain.Open.End().Game, game.Seed{}, play.Imported, playedAt)
	g.Leg = chain.Open
	in := &incoming{Copy: play.Copy{Game: &g, FirstKey: firstKey, LegUntil: chain.Until}}
	if len(im.waiting) == importsPerStep || im.legs+chain.FullLegs() > rowsPerStep {
		if err := im.Flush(ctx); err != nil {
			return err
		}
	}

	// The write checks again. This read keeps known games, and those that do not fit, away from the writer.
	read := im.store.db.Read(ctx, "look for a game's copies")
	arrival, err := im.store.planArrival(read, im.playerID, in.Copy)
	if err != nil {
		return err
	}
	if known := arrival.Known; known != nil {
		if im.Known, im.Key = im.Known+1, known.Key; known.FirstKey == arrival.FirstKey {
			return nil
		}
		return im.store.db.Write(ctx, "note a game's first key", func(t *db.Tx) error { return setFirstKey(t, known.Game, arrival.FirstKey) })
	}
	if err := im.prepare(ctx, in, chain, arrival); err != nil {
		return err
	}
	im.waiting, im.legs = append(im.waiting, in), im.legs+len(in.full)
	if in.placeholder != 0 {
		return im.Flush(ctx)
	}
	return nil
}

// prepare counts a game against the limits and, if it is too long for one write, stores it under a placeholder player.
func (im *Importer) prepare(ctx context.Context, in *incoming, chain *track.Chain, arrival play.Arrival) (err error) {
	s := im.store
	if im.usage.playerID == 0 {
		if im.usage, err = readUsage(s.db.Read(ctx, "check a quota"), im.playerID); err != nil {
			return err
		}
	}
	if growth(in.Game, arrival) > im.quota-im.usage.used {
		return ErrQuota
	}
	if err := limit.Spend(ctx, limit.ImportedMove.Times(in.ImportCost())); err != nil {
		return err
	}
	if chain.FullLegs() <= rowsPerStep {
		in.full, err = chain.Legs(0, rowsPerStep)
		return err
	}
	for from := 0; from < chain.FullLegs(); from += rowsPerStep {
		legs, err := chain.Legs(from, rowsPerStep)
		if err != nil {
			return err
		}
		var placeholder, gameID int64
		err = s.db.Write(ctx, "import a long game", func(t *db.Tx) (err error) {
			if placeholder, gameID = in.placeholder, in.ID; placeholder == 0 {
				if placeholder, err = insertPlaceholder(t, s.now().Add(importLife)); err == nil {
					gameID, err = insertGame(t, placeholder, newKey(), in.Game)
				}
			}
			if err != nil {
				return err
			}
			return insertLegs(t, gameID, legs...)
		})
		if err != nil {
			s.abandonImport(ctx, in.placeholder)
			return err
		}
		in.placeholder, in.ID = placeholder, gameID
	}
	return nil
}

// Flush stores the games that wait. If one does not fit, those before it are stored.
func (im *Importer) Flush(ctx context.Context) error {
	if len(im.waiting) == 0 {
		return nil
	}
	s, waiting := im.store, im.waiting
	im.waiting, im.legs = nil, 0
	var after Importer // a write may be run twice, so it works on a copy
	var fits bool
	err := s.db.Write(ctx, "import games", func(t *db.Tx) error {
		after, fits = *im, true
		if err := after.lockPlayer(t); err != nil {
			return err
		}
		for _, in := range waiting {
			if err := after.addUnlessKnown(t, in); errors.Is(err, ErrQuota) {
				fits = false
				break
			} else if err != nil {
				return err
			}
		}
		return t.Exec(`UPDATE players SET import_total = $1 WHERE id = $2`, after.usage.total, after.playerID)
	})
	if err != nil || !fits || after.Known > im.Known {
		s.abandonImport(ctx, waiting[0].placeholder) // a long game is never in a batch with others
	}
	if err != nil {
		return err
	}
	if after.Replaced > im.Replaced {
		s.signalDiscarded()
	}
	if *im = after; !fits {
		return ErrQuota
	}
	return nil
}

// lockPlayer begins a write. It locks the player who will own the games, which a merge
// may have changed, and adds what other imports have used of the quota.
func (im *Importer) lockPlayer(t *db.Tx) (err error) {
	if im.playerID, err = lockSuccessor(t, im.playerID); err != nil {
		return err
	}
	total, err := db.One(t, db.Value[int], `UPDATE players SET idle_since = NULL WHERE id = $1 RETURNING import_total`, im.playerID)
	switch {
	case err != nil:
	case im.usage.playerID == im.playerID:
		im.usage.grow(total - im.usage.total)
	default:
		im.usage, err = readUsage(t, im.playerID)
	}
	return err
}

// addUnlessKnown adds a game to the player's, unless they have it.
func (im *Importer) addUnlessKnown(t *db.Tx, in *incoming) error {
	s := im.store
	arrival, err := s.planArrival(t, im.playerID, in.Copy)
	if err != nil {
		return err
	}
	if arrival.Known != nil {
		im.Known, im.Key = im.Known+1, arrival.Known.Key
		return setFirstKey(t, arrival.Known.Game, arrival.FirstKey)
	}
	more := growth(in.Game, arrival)
	if more > im.quota-im.usage.used {
		return ErrQuota
	}
	im.usage.grow(more)

	// A longer record is a new row under the old key: its address stays, and the old review goes with the old row.
	if len(arrival.Replaces) > 0 {
		im.Replaced, im.Key = im.Replaced+1, arrival.Replaces[0].Key
	} else {
		im.Added, im.Key = im.Added+1, newKey()
	}
	for _, replaced := range arrival.Replaces {
		if err := t.Exec(`UPDATE games SET key = $1 WHERE id = $2`, newKey(), replaced.ID); err != nil {
			return err
		}
		if err := s.discardGame(t, replaced.Game); err != nil {
			return err
		}
	}
	return im.assign(t, in, arrival.FirstKey)
}

// assign stores the rest of a game, and makes it the player's under im.Key.
func (im *Importer) assign(t *db.Tx, in *incoming, firstKey string) error {
	opening, err := in.LegUntil(min(in.Leg.End().Moves, track.LegMoves))
	gameID := in.ID
	if err == nil && in.placeholder == 0 {
		gameID, err = insertGame(t, im.playerID, im.Key, in.Game)
	}
	if err == nil {
		err = insertLegs(t, gameID, in.full...)
	}
	if err == nil {
		err = t.Exec(`UPDATE games SET player_id = $1, key = $2, imported_moves = $3, opening = $4, first_key = $5 WHERE id = $6`,
			im.playerID, im.Key, in.ImportCost(), opening.Bytes(), firstKey, gameID)
	}
	if err != nil || in.placeholder == 0 {
		return err
	}
	return t.ExecOr(ErrStale, `DELETE FROM players WHERE id = $1 AND sweep_at > $2`, in.placeholder, im.store.now())
}

// growth returns how much more of the quota is used once a game has arrived.
func growth(g *play.Game, arrival play.Arrival) int {
	more := g.ImportCost()
	for _, replaced := range arrival.Replaces {
		more -= replaced.ImportCost()
	}
	return more
}

func readUsage(from db.Source, playerID int64) (usage, error) {
	return db.One(from, func(r db.Row) (u usage, err error) {
		err = r.Scan(&u.playerID, &u.total, &u.used)
		return u, err
	}, `SELECT id, import_total, (SELECT CAST(coalesce(sum(imported_moves), 0) AS BIGINT) FROM games WHERE player_id = $1 AND imported_moves > 0)
		FROM players WHERE id = $1`, playerID)
}

func (u *usage) grow(by int) { u.used, u.total = u.used+by, u.total+by }

// abandonImport lets Sweep remove a placeholder's game now, and not only after importLife.
func (s *Store) abandonImport(ctx context.Context, placeholder int64) {
	const op = "abandon an import"
	if placeholder == 0 {
		return
	}
	s.faults.Report(op, s.db.Write(context.WithoutCancel(ctx), op, func(t *db.Tx) error {
		return t.Exec(`UPDATE players SET sweep_at = $1 WHERE id = $2`, s.now(), placeholder)
	}))
	s.signalDiscarded()
}
