package db

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"live2048/web/internal/fault"
)

const (
	// idsPerNotice keeps a payload under PostgreSQL's 8,000 bytes, whatever the ids.
	idsPerNotice = 380
	retryEvery   = 250 * time.Millisecond
	// The kinds of notice.
	playersNotice, audiencesNotice, stopsNotice, cheersNotice, anyoneNotice = "players", "audiences", "stops", "cheers", "anyone"
)

// Peers is the other servers on a PostgreSQL database. They tell each other
// only which players have changed, by LISTEN and NOTIFY, and read the rest.
//
// A server counts as running for as long as PostgreSQL lists its listening connection.
type Peers struct {
	name     string // this server's, and the application_name of that connection
	channel  string // named after the site, as one database may hold several
	config   *pgx.ConnConfig
	faults   *fault.Log
	db       *sql.DB  // for notices and presence, which need no sync
	incoming *newsBox // the writer's
	outgoing *newsBox

	stop    context.CancelFunc
	stopped sync.WaitGroup
}

// serverPrefix begins the name of each server of a site.
func serverPrefix(site string) string { return "live2048/" + site + "/" }

func joinPeers(ctx context.Context, config *pgx.ConnConfig, site string, incoming *newsBox, faults *fault.Log) (*Peers, error) {
	p := &Peers{
		name: serverPrefix(site) + rand.Text(), channel: "live2048_" + site, faults: faults, incoming: incoming, outgoing: newNewsBox(),
	}
	// PostgreSQL should soon notice a server whose machine has gone.
	p.config = with(config, `SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3;
		SET tcp_user_timeout = '20s'; LISTEN `+pgx.Identifier{p.channel}.Sanitize())
	p.config.RuntimeParams["application_name"] = p.name
	listener, err := connect(ctx, p.config)
	if err != nil {
		return nil, err
	}
	p.db = pool(config, 2, `SET synchronous_commit = off`)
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
	// If this fails, the others catch up when they notice that this server has gone.
	p.faults.Report("tell other servers", p.notify(ctx, p.outgoing.drain()))
	_ = p.db.Close()
}

// Changed tells the other servers, soon, that some players have changed.
func (p *Peers) Changed(players ...int64) { p.outgoing.add(News{Players: players}) }

// StopAutoplay asks the other servers to end a player's autoplay.
func (p *Peers) StopAutoplay(player int64) { p.outgoing.add(News{Stops: []int64{player}}) }

// Cheer passes on what a player's spectators on this server have sent.
func (p *Peers) Cheer(player int64, cheers Cheers) {
	p.outgoing.add(News{Cheers: []Cheered{{player, cheers}}})
}

// send keeps notices out of the transactions that save moves, and sends many
// in one: a notifying transaction holds a lock on the whole cluster.
func (p *Peers) send(ctx context.Context) {
	for {
		news, err := p.outgoing.take(ctx)
		if err != nil {
			return
		}
		if !p.faults.Guard("tell other servers", func() error { return p.notify(ctx, news) }) {
			p.outgoing.add(news)
			fault.Sleep(ctx, retryEvery)
		}
	}
}

func (p *Peers) notify(ctx context.Context, news News) error {
	var payloads []string
	if news.Anyone {
		payloads = append(payloads, p.name+" "+anyoneNotice)
	}
	for kind, players := range map[string][]int64{playersNotice: news.Players, audiencesNotice: news.Audiences, stopsNotice: news.Stops} {
		for some := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(players))), idsPerNotice) {
			payload := []byte(p.name + " " + kind)
			for _, id := range some {
				payload = strconv.AppendInt(append(payload, ' '), id, 10)
			}
			payloads = append(payloads, string(payload))
		}
	}
	for _, c := range news.Cheers {
		payloads = append(payloads, fmt.Sprintln(p.name, cheersNotice, c.Player, c.Cheers[0], c.Cheers[1], c.Cheers[2]))
	}
	if payloads == nil {
		return nil
	}
	return p.exec(ctx, `SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload`, p.channel, payloads)
}

func (p *Peers) exec(ctx context.Context, query string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	_, err := p.db.ExecContext(ctx, query, args...)
	return fromDriver(err)
}

func (p *Peers) listen(ctx context.Context, conn *pgx.Conn) {
	for {
		const op = "listen to other servers"
		for p.faults.Guard(op, func() error { return fromDriver(p.receive(ctx, conn)) }) {
			// All the work is in the condition.
		}
		_ = conn.Close(ctx) // it has failed already
		for conn = nil; conn == nil; {
			if !fault.Sleep(ctx, retryEvery) {
				return
			}
			var err error
			conn, err = connect(ctx, p.config)
			p.faults.Report(op, fromDriver(err))
		}
		p.incoming.add(News{Anyone: true}) // nothing that was missed is sent again
	}
}

// receive takes the next notice or, if none comes for a while, checks the connection.
func (p *Peers) receive(ctx context.Context, conn *pgx.Conn) error {
	waiting, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	notice, err := conn.WaitForNotification(waiting)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		pinging, cancel := context.WithTimeout(ctx, queryTimeout)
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
	case playersNotice:
		p.incoming.add(News{Players: ids})
	case audiencesNotice:
		p.incoming.add(News{Audiences: ids})
	case stopsNotice:
		p.incoming.add(News{Stops: ids})
	case cheersNotice:
		if len(ids) == 1+len(Cheers{}) {
			p.incoming.add(News{Cheers: []Cheered{{ids[0], Cheers(ids[1:])}}})
		}
	case anyoneNotice:
		p.incoming.add(News{Anyone: true})
	}
	return nil
}
