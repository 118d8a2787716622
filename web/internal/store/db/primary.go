package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"net"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// A URL may name several hosts, each with several addresses. This is how the primary is found among them.

// onlyPrimary adds to the URL's own check of a host. A standby takes no writes,
// passes on no notices, and may not yet have a move that was shown.
func onlyPrimary(own pgconn.ValidateConnectFunc) pgconn.ValidateConnectFunc {
	return func(ctx context.Context, conn *pgconn.PgConn) error {
		if err := pgconn.ValidateConnectTargetSessionAttrsPrimary(ctx, conn); err != nil || own == nil {
			return err
		}
		return own(ctx, conn)
	}
}

// onlyLastKey marks the context of a connection that may go only to the address that last worked.
type onlyLastKey struct{}

// rememberPrimary makes config and its copies keep track of that address.
func rememberPrimary(config *pgx.ConnConfig) {
	var last atomic.Value
	dial, validate := config.DialFunc, config.ValidateConnect
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		if ctx.Value(onlyLastKey{}) != nil && last.Load() != address {
			return nil, errors.New("not the address that last worked")
		}
		return dial(ctx, network, address)
	}
	config.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		err := validate(ctx, conn)
		if err == nil {
			last.Store(conn.Conn().RemoteAddr().String())
		}
		return err
	}
}

// findPrimary connects to the address that last worked, or else tries them all in order.
func findPrimary[Conn any](ctx context.Context, connect func(context.Context) (Conn, error)) (Conn, error) {
	if conn, err := connect(context.WithValue(ctx, onlyLastKey{}, true)); err == nil {
		return conn, nil
	}
	return connect(ctx)
}

// connect makes a connection outside the pools.
func connect(ctx context.Context, config *pgx.ConnConfig) (*pgx.Conn, error) {
	return findPrimary(ctx, func(ctx context.Context) (*pgx.Conn, error) { return pgx.ConnectConfig(ctx, config) })
}

// A connector makes a pool's connections. Its search goes on when the query that needs
// it gives up, so that the next query finds the primary however many addresses are silent.
type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	type result struct {
		conn driver.Conn
		err  error
	}
	found := make(chan result)
	go func() {
		conn, err := findPrimary(context.WithoutCancel(ctx), c.Connector.Connect)
		select {
		case found <- result{conn, err}:
		case <-ctx.Done():
			if err == nil {
				_ = conn.Close() // nobody has used it
			}
		}
	}()
	select {
	case r := <-found:
		return r.conn, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
