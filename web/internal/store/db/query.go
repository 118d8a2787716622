package db

import (
	"context"
	"database/sql"
)

// A Source is what a query runs on: the result of DB.Read, or a Tx.
type Source interface {
	// query calls each for every row. A query for one row is over too soon to be worth cancelling.
	query(one bool, query string, args []any, each func(Row) error) error
}

// A Row is one row of a query's result.
type Row interface{ Scan(dest ...any) error }

// All runs a query and scans each of its rows.
func All[T any](from Source, scan func(Row) (T, error), query string, args ...any) ([]T, error) {
	var all []T
	err := from.query(false, query, args, func(r Row) error {
		item, err := scan(r)
		all = append(all, item)
		return err
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// One runs a query for one row and scans it, or fails with ErrNotFound.
func One[T any](from Source, scan func(Row) (T, error), query string, args ...any) (item T, err error) {
	err = from.query(true, query, args, func(r Row) (err error) {
		item, err = scan(r)
		return err
	})
	return item, err
}

// Value scans a row of one column.
func Value[T any](r Row) (value T, err error) {
	err = r.Scan(&value)
	return value, err
}

// eachRow runs a compiled query. It returns the driver's error apart from any other.
func eachRow(ctx context.Context, statement *sql.Stmt, one bool, args []any, each func(Row) error) (driverErr, err error) {
	rows, driverErr := statement.QueryContext(ctx, args...)
	if driverErr != nil {
		return fromDriver(driverErr), nil
	}
	defer rows.Close()
	found := false
	for err == nil && rows.Next() {
		found, err = true, each(rows)
	}
	if one && !found {
		err = ErrNotFound
	}
	return fromDriver(rows.Err()), err
}
