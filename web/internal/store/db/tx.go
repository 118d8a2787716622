package db

import (
	"cmp"
	"context"
	"database/sql"
	"strings"
)

// A Tx is the writer's connection, inside a transaction whenever a write sees
// it. It begins and commits by statement: a sql.Tx would compile each query
// anew, and starts a goroutine.
type Tx struct {
	pool       *sql.DB
	conn       *sql.Conn // nil until it is needed, and once it is lost
	statements map[string]*sql.Stmt
	ctx        context.Context // bounds the current transaction
	dialect    dialect

	// Inserted grows by a generous estimate of the bytes that each INSERT takes, with its indexes.
	Inserted int

	announced []int64
	// changed and failure describe the current write: whether it has changed a
	// row, and the first error that the driver has given it.
	changed bool
	failure error
}

func newTx(pool *sql.DB, d dialect) *Tx {
	return &Tx{pool: pool, dialect: d, statements: map[string]*sql.Stmt{}, ctx: context.Background()}
}

// Announce has every server told, after the commit, that some players have changed.
func (t *Tx) Announce(players ...int64) { t.announced = append(t.announced, players...) }

// Locking returns a SELECT from one table that also keeps other servers from
// changing its rows, until the commit.
func (t *Tx) Locking(query string) string { return query + t.dialect.lockClause() }

// Exec runs a statement.
func (t *Tx) Exec(query string, args ...any) error { return t.ExecOr(nil, query, args...) }

// ExecAll runs statements that each take the same one argument.
func (t *Tx) ExecAll(arg any, queries ...string) error {
	for _, query := range queries {
		if err := t.Exec(query, arg); err != nil {
			return err
		}
	}
	return nil
}

// ExecOr runs a statement, and fails with none if it has changed no row.
func (t *Tx) ExecOr(none error, query string, args ...any) error {
	statement, err := t.prepare(query)
	if err != nil {
		return err
	}
	result, err := statement.ExecContext(t.ctx, args...)
	if err != nil {
		return t.fail(fromDriver(err))
	}
	if rows, err := result.RowsAffected(); err != nil || rows > 0 {
		t.changed = true
		t.countInsert(query, args)
		return t.fail(fromDriver(err))
	}
	return none
}

func (t *Tx) query(one bool, query string, args []any, each func(Row) error) error {
	statement, err := t.prepare(query)
	if err != nil {
		return err
	}
	t.changed = t.changed || !strings.HasPrefix(strings.TrimSpace(query), "SELECT")
	t.countInsert(query, args)
	driverErr, err := eachRow(t.ctx, statement, one, args, each)
	return cmp.Or(t.fail(driverErr), err)
}

func (t *Tx) countInsert(query string, args []any) {
	if !strings.HasPrefix(strings.TrimSpace(query), "INSERT") {
		return
	}
	perValue := 48
	if strings.Contains(query, "DO UPDATE") { // it mostly finds its row there
		perValue = 0
	}
	for _, arg := range args {
		t.Inserted += perValue
		switch arg := arg.(type) {
		case string:
			t.Inserted += len(arg)
		case []byte:
			t.Inserted += len(arg)
		}
	}
}

func (t *Tx) fail(driverErr error) error {
	t.failure = cmp.Or(t.failure, driverErr)
	return driverErr
}

func (t *Tx) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := t.statements[query]; ok {
		return statement, nil
	}
	if err := t.connect(); err != nil {
		return nil, err
	}
	statement, err := t.conn.PrepareContext(t.ctx, query)
	if err == nil {
		t.statements[query] = statement
	}
	return statement, t.fail(fromDriver(err))
}

func (t *Tx) connect() (err error) {
	if t.conn == nil {
		t.conn, err = t.pool.Conn(t.ctx)
	}
	return t.fail(fromDriver(err))
}

// rollback ends the transaction, unless an error has done so. If that
// has cost the connection, the next statement makes a new one.
func (t *Tx) rollback() {
	if t.conn != nil && t.Exec(`ROLLBACK`) != nil && t.conn.PingContext(t.ctx) != nil {
		t.disconnect()
	}
}

func (t *Tx) disconnect() {
	for _, statement := range t.statements {
		_ = statement.Close() // they end with the connection anyway
	}
	clear(t.statements)
	if t.conn != nil {
		_ = t.conn.Close()
		t.conn = nil
	}
}

func (t *Tx) close() error {
	t.disconnect()
	return t.pool.Close()
}
