package db

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// applicationID, "2048" in ASCII, identifies a SQLite file as ours.
const applicationID = 0x32303438

// prepareFile makes sure that path is a database that this version may write,
// or an empty file. It changes no file that exists.
func prepareFile(ctx context.Context, path string) error {
	header, err := readHeader(path)
	if isFull(path, err) {
		return errFull(path)
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s (%w): name a file in a writable folder with --db", path, withoutPath(err))
	}
	if len(header) == 0 {
		return nil
	}
	if isPlaceholder(header) {
		return fmt.Errorf("a restore of %s was interrupted: run live2048 restore again", path)
	}
	if !isOurs(header) {
		return fmt.Errorf("%s is not a live2048 database: move it away, or name another file with --db", path)
	}
	switch stored, err := storedVersion(ctx, path); {
	case isFull(path, err):
		return errFull(path)
	case err != nil:
		return fmt.Errorf("cannot read the database %s (%w): restore a backup, or name another file with --db", path, err)
	case stored > schemaVersion:
		return errNewer(path, stored)
	}
	return nil
}

// storedVersion returns the last migration applied to a file, without writing.
func storedVersion(ctx context.Context, path string) (int64, error) {
	db, err := openSQLite(path, inspectOptions, 1)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	var version int64
	var migrated bool
	err = db.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema WHERE name = 'goose_db_version'`).Scan(&migrated)
	if err == nil && migrated {
		err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	}
	return version, err
}

// readHeader returns the start of the file, which it creates if need be. It
// fails unless both the file and its folder, where the log goes, are writable.
func readHeader(path string) ([]byte, error) {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	probe, err := os.CreateTemp(folder, ".live2048-*")
	if err != nil {
		return nil, err
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return nil, err
	}

	return readStart(path, os.O_RDWR|os.O_CREATE)
}

// checkExisting makes sure that path is one of our databases, without making one.
func checkExisting(path string) error {
	header, err := readStart(path, os.O_RDONLY)
	if err != nil {
		return fmt.Errorf("cannot read the database %s (%w): name the server's file with --db", path, withoutPath(err))
	}
	if !isOurs(header) {
		return fmt.Errorf("%s is not a live2048 database: name the server's file with --db", path)
	}
	return nil
}

func readStart(path string, flag int) ([]byte, error) {
	const private fs.FileMode = 0o600 // seeds and links are secrets
	file, err := os.OpenFile(path, flag, private)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, sqliteHeaderBytes))
}

// realPath follows symbolic links, even to a missing file. SQLite keeps its log beside the real one.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(realPath(filepath.Dir(path)), target)
}

// syncFolder puts the names in a folder on disk, on the systems that can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
}

// withoutPath returns the cause of a file error, for a message that names the file itself.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

const sqliteHeaderBytes = 100

// isOurs judges by the bytes, because SQLite may alter a file by opening it.
func isOurs(header []byte) bool {
	const magic, applicationIDOffset = "SQLite format 3\x00", 68
	return len(header) == sqliteHeaderBytes && string(header[:len(magic)]) == magic &&
		binary.BigEndian.Uint32(header[applicationIDOffset:]) == applicationID
}
