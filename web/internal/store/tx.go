package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// A tx is the writer's connection, inside a transaction whenever a write sees
// it. It begins and commits by statement: a sql.Tx would compile each query
// anew, and starts a goroutine.
type tx struct {
	db         *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	patience   time.Duration
	// touched lists the players whose seats this transaction has changed behind their backs.
	touched []int64
}

func openTx(ctx context.Context, path string) (*tx, error) {
	db, err := openSQLite(path, writerOptions, 1)
	if err != nil {
		return nil, err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &tx{db: db, conn: conn, statements: map[string]*sql.Stmt{}, patience: -1}, nil
}

// begin takes the write lock, waiting for at most patience.
func (t *tx) begin(patience time.Duration) error {
	if patience != t.patience {
		pragma := fmt.Sprintf(`PRAGMA busy_timeout = %d`, patience.Milliseconds())
		if _, err := t.conn.ExecContext(context.Background(), pragma); err != nil {
			return err
		}
		t.patience = patience
	}
	return t.exec(`BEGIN IMMEDIATE`)
}

// rollback ends the transaction, unless the error at hand has done so.
func (t *tx) rollback() { _ = t.exec(`ROLLBACK`) }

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
	statement, err := t.prepare(context.Background(), query)
	if err != nil {
		return 0, err
	}
	result, err := statement.ExecContext(context.Background(), args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// number runs a statement that returns one number, or fails with ErrNotFound.
func (t *tx) number(query string, args ...any) (int64, error) {
	statement, err := t.prepare(context.Background(), query)
	if err != nil {
		return 0, err
	}
	var n int64
	err = statement.QueryRowContext(context.Background(), args...).Scan(&n)
	return n, notFound(err)
}

func (t *tx) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := t.statements[query]; ok {
		return statement, nil
	}
	statement, err := t.conn.PrepareContext(ctx, query)
	if err == nil {
		t.statements[query] = statement
	}
	return statement, err
}

func (t *tx) close() error {
	var errs []error
	for _, statement := range t.statements {
		errs = append(errs, statement.Close())
	}
	return errors.Join(append(errs, t.conn.Close(), t.db.Close())...)
}
