package db

import (
	"cmp"
	"context"
	"database/sql"
	"sync"
	"time"
)

// readers is a bounded pool of connections that only read. It keeps each query
// compiled, so queries must come from a fixed set.
type readers struct {
	pool       *sql.DB
	statements sync.Map // of *sql.Stmt, by query
	// timeout, unless it is 0, bounds a query. A file needs none.
	timeout time.Duration
}

// Read returns the Source for the queries of one operation. Each query sees
// what is committed when it begins.
func (db *DB) Read(ctx context.Context, op string) Source { return reading{db.readers, ctx, op} }

type reading struct {
	*readers
	ctx context.Context
	op  string
}

func (r reading) query(one bool, query string, args []any, each func(Row) error) error {
	ctx := r.ctx
	if one || r.timeout > 0 { // cancelling costs SQLite a goroutine, and PostgreSQL a connection
		ctx = context.WithoutCancel(ctx)
	}
	if r.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.timeout)
		defer cancel()
	}
	statement, err := r.prepare(ctx, query)
	if err = fromDriver(err); err == nil {
		err = cmp.Or(eachRow(ctx, statement, one, args, each))
	}
	if err != nil && ctx == r.ctx && ctx.Err() != nil {
		err = context.Cause(ctx) // whatever the driver has made of it
	}
	return during(r.op, err)
}

func (r *readers) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := r.statements.Load(query); ok {
		return statement.(*sql.Stmt), nil
	}
	statement, err := r.pool.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	if earlier, lost := r.statements.LoadOrStore(query, statement); lost {
		return earlier.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}
