package store

import (
	"context"
	"database/sql"
	"sync"
	"time"
)

// readers is a bounded pool of connections that only read. It keeps each query
// compiled, so queries must come from a fixed set.
type readers struct {
	db         *sql.DB
	statements sync.Map // of *sql.Stmt, by query
	// timeout, unless it is 0, bounds a query. A file needs none.
	timeout time.Duration
}

// A row is a sql.Row or sql.Rows.
type row interface{ Scan(dest ...any) error }

// failedRow is a row whose query could not be compiled.
type failedRow struct{ err error }

func (r failedRow) Scan(...any) error { return r.err }

// timedRow ends its query's timer once it is read.
type timedRow struct {
	row
	cancel context.CancelFunc
}

func (r timedRow) Scan(dest ...any) error {
	defer r.cancel()
	return r.row.Scan(dest...)
}

// bound puts the timeout in the place of ctx's end, which would cost PostgreSQL a connection.
func (r *readers) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(context.WithoutCancel(ctx), r.timeout)
}

// row runs a query for one row. That is over too soon to be worth cancelling
// with ctx, which would cost a goroutine.
func (r *readers) row(ctx context.Context, query string, args ...any) row {
	ctx, cancel := r.bound(context.WithoutCancel(ctx))
	return timedRow{r.queryRow(ctx, query, args), cancel}
}

func (r *readers) queryRow(ctx context.Context, query string, args []any) row {
	statement, err := r.prepare(ctx, query)
	if err != nil {
		return failedRow{err}
	}
	return statement.QueryRowContext(ctx, args...)
}

// A preparer is the readers or the writer's transaction.
type preparer interface {
	bound(ctx context.Context) (context.Context, context.CancelFunc)
	prepare(ctx context.Context, query string) (*sql.Stmt, error)
}

// collect runs a query and scans each of its rows.
func collect[T any](ctx context.Context, r preparer, scan func(row) (T, error), query string, args ...any) ([]T, error) {
	ctx, cancel := r.bound(ctx)
	defer cancel()
	statement, err := r.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.QueryContext(ctx, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

// scanOne reads a row of one column.
func scanOne[T any](r row) (value T, err error) {
	err = r.Scan(&value)
	return value, err
}

func (r *readers) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := r.statements.Load(query); ok {
		return statement.(*sql.Stmt), nil
	}
	statement, err := r.db.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	if earlier, lost := r.statements.LoadOrStore(query, statement); lost {
		return earlier.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (r *readers) close() error { return r.db.Close() }
