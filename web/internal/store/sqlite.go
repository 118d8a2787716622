package store

import (
	"database/sql"
	"net/url"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // registers the driver
)

// Connection settings, in the driver's DSN syntax.
const (
	inspectOptions = "mode=ro&_pragma=busy_timeout(5000)"
	readerOptions  = "_pragma=busy_timeout(1000)&_pragma=query_only(1)"
	writerOptions  = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)" +
		// The rows in play fit in the cache, and a checkpoint copies each page once for many moves.
		"&_pragma=cache_size(-16000)&_pragma=wal_autocheckpoint(8000)&_pragma=journal_size_limit(67108864)"

	maxReaders = 4
)

// openSQLite returns a pool that keeps up to conns connections to a file.
func openSQLite(path, options string, conns int) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// A Windows path gets a slash before its drive letter.
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	dsn := url.URL{Scheme: "file", Path: path, RawQuery: options}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(conns)
	db.SetMaxIdleConns(conns)
	return db, nil
}
