package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// idsPerNotice keeps a payload under PostgreSQL's 8,000 bytes, whatever the ids.
	idsPerNotice = 380
	retryEvery   = 250 * time.Millisecond
	// The kinds of notice.
	seatsNotice, audiencesNotice = "seats", "audiences"
)

// Peers is the other servers on a PostgreSQL database. They tell each other
// only which players have changed, by LISTEN and NOTIFY, and read the rest.
//
// A server is there for as long as PostgreSQL lists its listening connection.
type Peers struct {
	name     string // this server's, and the application_name of that connection
	channel  string // named after the site, as one database may hold several
	config   *pgx.ConnConfig
	db       *sql.DB    // for notices and presence, which need no sync
	incoming *changeBox // the store's
	outgoing *changeBox

	stop    context.CancelFunc
	stopped sync.WaitGroup
}

func joinPeers(ctx context.Context, config *pgx.ConnConfig, site string, incoming *changeBox) (*Peers, error) {
	p := &Peers{name: "live2048/" + newKey(), channel: "live2048_" + site, incoming: incoming, outgoing: newChangeBox()}
	// PostgreSQL should soon notice a server whose machine has gone.
	p.config = with(config, "application_name", p.name, "tcp_keepalives_idle", "10", "tcp_keepalives_interval", "3", "tcp_keepalives_count", "3")
	listener, err := p.connect(ctx)
	if err != nil {
		return nil, err
	}
	p.db = pool(with(config, "synchronous_commit", "off"), 2)
	ctx, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	p.stopped.Go(func() { p.listen(ctx, listener) })
	p.stopped.Go(func() { p.send(ctx) })
	return p, nil
}

// close sends what is waiting, and leaves.
func (p *Peers) close() {
	p.stop()
	p.stopped.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), retryEvery)
	defer cancel()
	_ = p.notify(ctx, seatsNotice, p.outgoing.drain().Players) // failing this, the others catch up when they miss us
	_ = p.db.Close()
}

// Changed tells the other servers, soon, that some players' seats have changed.
func (p *Peers) Changed(players ...int64) { p.outgoing.add(Changes{Players: players}) }

// send keeps notices out of the transactions that save moves, and sends many
// in one: a notifying transaction holds a lock on the whole cluster.
func (p *Peers) send(ctx context.Context) {
	for {
		changes, err := p.outgoing.take(ctx)
		if err != nil {
			return
		}
		if p.notify(ctx, seatsNotice, changes.Players) != nil {
			p.outgoing.add(changes)
			pause(ctx, retryEvery)
		}
	}
}

func (p *Peers) notify(ctx context.Context, kind string, players []int64) error {
	slices.Sort(players)
	var payloads []string
	for some := range slices.Chunk(slices.Compact(players), idsPerNotice) {
		payload := []byte(p.name + " " + kind)
		for _, id := range some {
			payload = strconv.AppendInt(append(payload, ' '), id, 10)
		}
		payloads = append(payloads, string(payload))
	}
	if payloads == nil {
		return nil
	}
	return p.exec(ctx, `SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload`, p.channel, payloads)
}

func (p *Peers) exec(ctx context.Context, query string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	_, err := p.db.ExecContext(ctx, query, args...)
	return err
}

func (p *Peers) connect(ctx context.Context) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, `LISTEN `+pgx.Identifier{p.channel}.Sanitize()); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}

func (p *Peers) listen(ctx context.Context, conn *pgx.Conn) {
	for {
		for p.hear(ctx, conn) == nil { //nolint:revive // all the work is in the condition
		}
		_ = conn.Close(ctx)
		for conn = nil; conn == nil; conn, _ = p.connect(ctx) {
			if !pause(ctx, retryEvery) {
				return
			}
		}
		p.incoming.add(Changes{Anyone: true}) // nothing that was missed is sent again
	}
}

// hear takes the next notice or, after a silence, makes sure of the connection.
func (p *Peers) hear(ctx context.Context, conn *pgx.Conn) error {
	waiting, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	notice, err := conn.WaitForNotification(waiting)
	if err != nil {
		pinging, cancel := context.WithTimeout(ctx, answerTime)
		defer cancel()
		return conn.Ping(pinging)
	}
	fields := strings.Fields(notice.Payload)
	if len(fields) < 2 || fields[0] == p.name {
		return nil
	}
	var ids []int64
	for _, field := range fields[2:] {
		id, _ := strconv.ParseInt(field, 10, 64) // nobody has the id 0
		ids = append(ids, id)
	}
	switch fields[1] {
	case seatsNotice:
		p.incoming.add(Changes{Players: ids})
	case audiencesNotice:
		p.incoming.add(Changes{Audiences: ids})
	}
	return nil
}

// pause reports whether it has lasted, rather than ended with ctx.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
