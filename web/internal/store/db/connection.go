package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// queryTimeout is how long PostgreSQL may take over a connection or a query, before it counts as down.
const queryTimeout = 3 * time.Second

// Describe names a database for people, without its password.
func Describe(database string) string {
	if !IsURL(database) {
		return database
	}
	config, err := parsePostgres(database)
	if err != nil {
		return "PostgreSQL"
	}
	return fmt.Sprintf("the PostgreSQL database %q at %s", cmp.Or(config.Database, config.User), strings.Join(hosts(config), " or "))
}

// hosts lists the addresses in a URL.
func hosts(config *pgx.ConnConfig) []string {
	all := []string{net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))}
	for _, next := range config.Fallbacks {
		all = append(all, net.JoinHostPort(next.Host, strconv.Itoa(int(next.Port))))
	}
	return slices.Compact(all) // a host may be tried with TLS and without
}

// parsePostgres never repeats the URL, as a broken one can have its password anywhere.
func parsePostgres(url string) (*pgx.ConnConfig, error) {
	scheme, rest, _ := strings.Cut(url, "://")
	config, err := pgx.ParseConfig(url)
	if unread, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("a file that the database URL names cannot be read (%w)", unread)
	}
	// An @ after any of these is the end of a password that was not encoded.
	misread := strings.ContainsAny(rest[:max(0, strings.LastIndex(rest, "@"))], "@/?#")
	if err != nil || misread || (scheme != "postgres" && scheme != "postgresql") {
		return nil, errors.New("the database URL cannot be read: write postgres://USER:PASSWORD@HOST:PORT/NAME, " +
			"with any of @ / ? # % in the password percent-encoded")
	}
	// A host that is silent must leave time for the next.
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, queryTimeout/time.Duration(len(hosts(config))))
	config.ValidateConnect = onlyPrimary(config.ValidateConnect)
	rememberPrimary(config)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "live2048")
	return with(config, ""), nil
}

// stayConnected turns off idle_session_timeout, which PostgreSQL has had since version 14.
const stayConnected = `SELECT set_config('idle_session_timeout', '0', false) WHERE current_setting('idle_session_timeout', true) <> '0'; `

// with returns a copy of config whose connections begin with some statements.
// Settings go there, as PgBouncer refuses them in the handshake.
func with(config *pgx.ConnConfig, statements string) *pgx.ConnConfig {
	config = config.Copy()
	config.AfterConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		ctx, cancel := context.WithTimeout(ctx, queryTimeout)
		defer cancel()
		return conn.Exec(ctx, stayConnected+statements).Close()
	}
	return config
}

func pool(config *pgx.ConnConfig, conns int, settings string) *sql.DB {
	// Every query has its index. A plan made while a table was small must not scan it once it is large.
	db := sql.OpenDB(connector{stdlib.GetConnector(*with(config, `SET enable_seqscan = off; SET jit = off; `+settings))})
	db.SetMaxOpenConns(conns)
	db.SetMaxIdleConns(conns)
	return db
}

// cannotUse puts a failure of PostgreSQL's on one line.
func cannotUse(url string, err error) error {
	cause := err.Error()
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		cause = refused.Message
	} else if errors.Is(err, pgconn.ErrStandbyConnection) {
		return fmt.Errorf("cannot use %s (only a standby answers): start the primary, or add it to the URL", Describe(url))
	} else if failed, ok := errors.AsType[*net.OpError](err); ok {
		cause = failed.Err.Error()
	}
	return fmt.Errorf("cannot use %s (%s): check the URL, and that PostgreSQL is running", Describe(url), strings.Join(strings.Fields(cause), " "))
}

// hangUpAfter ends all of config's connections queryTimeout after ctx, so that a
// PostgreSQL that does not answer cannot hold up the process's exit.
func hangUpAfter(ctx context.Context, config *pgx.ConnConfig) {
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(queryTimeout, end) })

	// A cancelled dial would pass for a caller who has given up, which is no fault.
	explain := func(err error) error {
		if err != nil && life.Err() != nil {
			return errors.New("no answer before the server's exit")
		}
		return err
	}
	lookUp, dial := config.LookupFunc, config.DialFunc
	config.LookupFunc = func(ctx context.Context, host string) ([]string, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(life, cancel)()
		addresses, err := lookUp(ctx, host)
		return addresses, explain(err)
	}
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(life, cancel)()
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, explain(err)
		}
		return watchedConn{conn, context.AfterFunc(life, func() { _ = conn.Close() })}, nil
	}
}

type watchedConn struct {
	net.Conn
	unwatch func() bool
}

func (c watchedConn) Close() error {
	c.unwatch()
	return c.Conn.Close()
}
