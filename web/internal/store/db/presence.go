package db

import (
	"context"
)

// A Presence is who follows one player.
type Presence struct {
	Players, Watchers int
	Autoplay          int // moves a second
}

// Announce tells the other servers who follows some players on this one. A zero Presence withdraws.
func (p *Peers) Announce(ctx context.Context, here map[int64]Presence) error {
	if len(here) == 0 {
		return nil
	}
	var ids []int64
	var players, watchers, autoplay []int
	for id, at := range here {
		ids, players, watchers, autoplay = append(ids, id), append(players, at.Players), append(watchers, at.Watchers), append(autoplay, at.Autoplay)
	}
	err := p.exec(ctx, `
		WITH here (id, players, watchers, autoplay) AS (SELECT * FROM unnest($2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[])),
		gone AS (DELETE FROM presence WHERE server = $1 AND player_id = ANY (ARRAY(SELECT id FROM here WHERE players + watchers = 0)))
		INSERT INTO presence SELECT id, $1, players, watchers, autoplay FROM here WHERE players + watchers > 0
		ON CONFLICT (player_id, server) DO UPDATE
		SET players = excluded.players, watchers = excluded.watchers, autoplay = excluded.autoplay`,
		p.name, ids, players, watchers, autoplay)
	if err != nil {
		return err
	}
	return p.notify(ctx, News{Audiences: ids})
}

// Reset withdraws all that this server has announced, and all that dead ones have left.
func (p *Peers) Reset(ctx context.Context) error {
	return p.exec(ctx, `
		DELETE FROM presence
		WHERE server = $1 OR server NOT IN (SELECT application_name FROM pg_stat_activity WHERE application_name IS NOT NULL)`, p.name)
}

// Elsewhere returns who follows some players on the other servers. It leaves out those whom nobody does.
func (p *Peers) Elsewhere(ctx context.Context, players []int64) (map[int64]Presence, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	rows, err := p.db.QueryContext(ctx, `
		SELECT player_id, sum(players)::bigint, sum(watchers)::bigint, max(autoplay) FROM presence
		WHERE player_id = ANY ($1) AND server <> $2 AND server IN (SELECT application_name FROM pg_stat_activity)
		GROUP BY player_id`, players, p.name)
	if err != nil {
		return nil, fromDriver(err)
	}
	defer rows.Close()
	elsewhere := map[int64]Presence{}
	for rows.Next() {
		var id int64
		var at Presence
		if err := rows.Scan(&id, &at.Players, &at.Watchers, &at.Autoplay); err != nil {
			return nil, err
		}
		elsewhere[id] = at
	}
	return elsewhere, fromDriver(rows.Err())
}
