package store

import (
	"context"
	"database/sql"
)

// A tx is the writer's connection, inside a transaction whenever a write sees
// it. It begins and commits by statement: a sql.Tx would compile each query
// anew, and starts a goroutine.
type tx struct {
	db         *sql.DB
	conn       *sql.Conn // nil until it is needed, and once it is lost
	statements map[string]*sql.Stmt
	ctx        context.Context // bounds the transaction at hand
	// touched lists the players whose seats this transaction has changed behind their backs.
	touched []int64
}

func newTx(db *sql.DB) *tx {
	return &tx{db: db, statements: map[string]*sql.Stmt{}, ctx: context.Background()}
}

func (t *tx) connect() (err error) {
	if t.conn == nil {
		t.conn, err = t.db.Conn(t.ctx)
	}
	return err
}

// rollback ends the transaction, unless the error at hand has done so. If that
// has cost the connection, the next statement makes a new one.
func (t *tx) rollback() {
	if t.conn != nil && t.exec(`ROLLBACK`) != nil && t.conn.PingContext(t.ctx) != nil {
		t.disconnect()
	}
}

func (t *tx) disconnect() {
	for _, statement := range t.statements {
		_ = statement.Close() // they end with the connection anyway
	}
	clear(t.statements)
	if t.conn != nil {
		_ = t.conn.Close()
		t.conn = nil
	}
}

func (t *tx) exec(query string, args ...any) error {
	_, err := t.change(query, args...)
	return err
}

// execAll runs statements that each take the same one argument.
func (t *tx) execAll(arg any, queries ...string) error {
	for _, query := range queries {
		if err := t.exec(query, arg); err != nil {
			return err
		}
	}
	return nil
}

// execOr is exec for a statement that must change a row, or fail with none.
func (t *tx) execOr(none error, query string, args ...any) error {
	rows, err := t.change(query, args...)
	if err == nil && rows == 0 {
		return none
	}
	return err
}

// change runs a statement and returns the number of rows that it changed.
func (t *tx) change(query string, args ...any) (int64, error) {
	statement, err := t.prepare(t.ctx, query)
	if err != nil {
		return 0, err
	}
	result, err := statement.ExecContext(t.ctx, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// number runs a statement that returns one number, or fails with ErrNotFound.
func (t *tx) number(query string, args ...any) (int64, error) {
	statement, err := t.prepare(t.ctx, query)
	if err != nil {
		return 0, err
	}
	var n int64
	err = statement.QueryRowContext(t.ctx, args...).Scan(&n)
	return n, notFound(err)
}

// bound adds nothing to the transaction's own limit.
func (*tx) bound(ctx context.Context) (context.Context, context.CancelFunc) { return ctx, func() {} }

func (t *tx) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := t.statements[query]; ok {
		return statement, nil
	}
	if err := t.connect(); err != nil {
		return nil, err
	}
	statement, err := t.conn.PrepareContext(ctx, query)
	if err == nil {
		t.statements[query] = statement
	}
	return statement, err
}

func (t *tx) close() error {
	t.disconnect()
	return t.db.Close()
}
