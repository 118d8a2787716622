package store

import (
	"context"

	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// A Player is a player with their current game.
type Player struct {
	ID   int64
	Game play.Game
	Profile
	// Link is the secret of the private spectator link.
	Link string
	// Banned is set if an operator keeps the player off the public lists.
	Banned bool
	// Program is set for a player made through the JSON interface.
	Program bool
	// Undisturbed is set if they take no cheers or invitations from spectators.
	Undisturbed bool
	// SignOuts rises whenever one of the player's tokens is retired or removed.
	SignOuts int64
	// RecoveryAt is when the player has made their recovery code, or 0.
	RecoveryAt play.Time
	Race       OpenRace
	// StaleEntries is set while their entries on the leaderboards may lack some games.
	StaleEntries bool

	// WaitingID is the ordinary game that the player has left for a contest, or 0.
	WaitingID int64
	// WaitingUnderWay is set if that game has moves, and can go on.
	WaitingUnderWay bool

	// OtherBest is Best without the current game.
	OtherBest int64
}

// Best returns the player's best score for the current game's rules and size.
func (p *Player) Best() int64 {
	if p.Game.CountsFor().Bests {
		return max(p.OtherBest, p.Game.Leg.End().Score)
	}
	return p.OtherBest
}

// BeatsBest reports whether the current game has overtaken an earlier best.
func (p *Player) BeatsBest() bool { return p.OtherBest > 0 && p.Best() > p.OtherBest }

// UnderWay reports whether a new game would leave the current game, or the waiting one, unfinished.
func (p *Player) UnderWay(now play.Time) bool {
	return p.Game.UnderWay(now) || (p.Game.InContest() && p.WaitingUnderWay)
}

// Player loads a player.
func (s *Store) Player(ctx context.Context, id int64) (Player, error) {
	return db.One(s.db.Read(ctx, "load a player"), func(r db.Row) (p Player, err error) {
		p.ID = id
		p.Game, err = s.scanGameAnd(r, &p.Name, &p.PublicLink, &p.Namesake, &p.StaleEntries, &p.Banned, &p.Link, &p.Program, &p.SignOuts, &p.RecoveryAt,
			&p.Race.Key, &p.Race.Started, &p.Race.RemovedFrom, &p.Race.InvitedTo, &p.Race.InvitedAt, &p.Undisturbed,
			&p.WaitingID, &p.WaitingUnderWay, &p.OtherBest)
		return p, err
	}, `SELECT `+gameColumns+`, `+profileColumns+`, stale_entries, banned, link, players.program, sign_outs, recovery_at,
			`+openRaceColumns+`, undisturbed, coalesce(waiting_game_id, 0),
			EXISTS (SELECT 1 FROM games AS waiting WHERE waiting.id = waiting_game_id AND NOT waiting.finished AND NOT waiting.untouched),
			coalesce((
				SELECT score FROM games AS other
				WHERE other.player_id = players.id AND other.rules = games.rules AND other.size = games.size
					AND other.counts = TRUE AND other.id <> games.id
				ORDER BY score DESC LIMIT 1), 0)
		FROM players JOIN games ON games.id = players.game_id `+joinOpenRace+`
		WHERE players.id = $1`, id, s.now().Add(-removalShown))
}

// IsCurrent reports whether g is its player's current game, at its newest version. It sees what
// any process has committed, and does not wait for the writer.
func (s *Store) IsCurrent(ctx context.Context, g *play.Game) (bool, error) {
	return db.One(s.db.Read(ctx, "check a version"), db.Value[bool], `
		SELECT EXISTS (SELECT 1 FROM players JOIN games ON games.id = players.game_id WHERE players.id = $1 AND games.id = $2 AND version = $3)`,
		g.PlayerID, g.ID, g.Version)
}

// CreatePlayer stores a player with their first game. It returns their id and
// their token, of which only a hash is stored.
func (s *Store) CreatePlayer(ctx context.Context, first *play.Game) (id int64, token string, err error) {
	token = newSecret()
	err = s.writeMore(ctx, "create a player", func(t *db.Tx) (err error) {
		id, err = db.One(t, db.Value[int64], `INSERT INTO players (link, program, idle_since) VALUES ($1, $2, $3) RETURNING id`,
			newSecret(), first.Program, first.StartedAt)
		if err != nil {
			return err
		}
		gameID, err := insertGame(t, id, newKey(), first)
		if err == nil {
			err = t.Exec(`UPDATE players SET game_id = $1 WHERE id = $2`, gameID, id)
		}
		if err != nil {
			return err
		}
		return s.addToken(t, id, token, first.Program)
	})
	return id, token, err
}

// bumpVersion raises the version of some players' current games, so that every server reloads those players.
// A write calls it if it changes a player without updateGame.
func bumpVersion(t *db.Tx, players ...int64) error {
	for _, id := range players {
		// Lock the player first, so that another server cannot change which game is theirs.
		gameID, err := db.One(t, db.Value[int64], t.Locking(`SELECT game_id FROM players WHERE id = $1 AND `+active), id)
		if err == nil {
			err = t.Exec(`UPDATE games SET version = version + 1 WHERE id = $1`, gameID)
		}
		if err := unlessMissing(err); err != nil {
			return err
		}
	}
	t.Announce(players...)
	return nil
}

// keepPlayer stops a player from being deleted as idle.
func keepPlayer(t *db.Tx, id int64) error {
	return t.Exec(`UPDATE players SET idle_since = NULL WHERE id = $1 AND idle_since IS NOT NULL`, id)
}

// DeletePlayer deletes a player with all that is theirs. They forfeit the races
// that are not decided, and lose their name in all. Sweep removes the rows.
func (s *Store) DeletePlayer(ctx context.Context, id int64) error {
	const op = "delete a player"
	var more bool
	err := s.db.Write(ctx, op, func(t *db.Tx) (err error) {
		more, err = s.deletePlayer(t, id)
		return err
	})
	defer s.signalDiscarded()
	if err != nil || !more {
		return err
	}
	// The player is gone. Should this fail, Sweep finishes the work.
	s.faults.Report(op, s.inSteps(context.WithoutCancel(ctx), op, func(t *db.Tx) (bool, error) { return s.leaveSomeContests(t, id) }))
	return nil
}

// deletePlayer deactivates a player, takes the first step in removing their rows, and reports whether more are needed.
func (s *Store) deletePlayer(t *db.Tx, id int64) (more bool, err error) {
	if err := lockPlayer(t, id); err != nil {
		return false, unlessMissing(err)
	}
	err = deactivatePlayer(t, id)
	if err == nil {
		err = s.makeTriesDue(t, id, 0)
	}
	if err == nil {
		err = t.Exec(`UPDATE players SET merged_into = NULL, sweep_at = $1 WHERE id = $2 OR merged_into = $2`, s.now(), id)
	}
	if err != nil {
		return false, err
	}
	return s.sweepStep(t, id)
}

// deactivatePlayer takes away a player's current game, name, links, codes and ranks. Their tokens stop working.
func deactivatePlayer(t *db.Tx, id int64) error {
	err := bumpVersion(t, id)
	if err == nil {
		err = t.Exec(`
			UPDATE players SET game_id = NULL, link = $1, name = '', name_key = NULL, public_link = NULL, device_link_hash = NULL, recovery_hash = NULL, idle_since = NULL
			WHERE id = $2`, newSecret(), id)
	}
	if err != nil {
		return err
	}
	return t.Exec(`DELETE FROM leaderboard_entries WHERE player_id = $1`, id)
}

// lockPlayer keeps other servers from changing a player until the commit. It fails with ErrNotFound if they are not active.
func lockPlayer(t *db.Tx, id int64) error {
	_, err := db.One(t, db.Value[int64], t.Locking(`SELECT id FROM players WHERE id = $1 AND `+active), id)
	return err
}

// DeleteIdlePlayers deletes the players who came before a time, have never moved
// and are in no race, and returns their number.
func (s *Store) DeleteIdlePlayers(ctx context.Context, before play.Time) (total int, err error) {
	const step = 8
	for deleted := step; deleted == step; total += deleted {
		err = s.db.Write(ctx, "delete idle players", func(t *db.Tx) error {
			ids, err := db.All(t, db.Value[int64], t.Locking(`
				SELECT id FROM players WHERE idle_since < $1
					AND NOT EXISTS (SELECT 1 FROM entrants WHERE player_id = players.id) LIMIT $2`), before, step)
			for i := 0; i < len(ids) && err == nil; i++ {
				_, err = s.deletePlayer(t, ids[i])
			}
			deleted = len(ids)
			return err
		})
		if err != nil {
			return total, err
		}
	}
	return total, nil
}
