package db

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// PartialBackup begins the name of a backup while it is written.
const PartialBackup = ".live2048-backup-"

// Backup writes a consistent copy of the database at path to a new file, which
// appears only once it is whole. It does not hold up a server's writes.
func Backup(ctx context.Context, path, file string) error {
	if IsURL(path) {
		return errors.New("backup copies SQLite files: back up PostgreSQL with pg_dump")
	}
	if err := checkExisting(path); err != nil {
		return err
	}
	return BackupOwn(ctx, path, file)
}

// BackupOwn is Backup for a database that this process has open. Only SQLite may touch
// that file, as closing any other handle to it would drop the process's locks.
func BackupOwn(ctx context.Context, path, file string) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists already: name a new file, so that no backup is overwritten", file)
	}
	if err := copyInto(ctx, path, file); err != nil {
		return fmt.Errorf("cannot write the backup %s (%w): name a file in a writable folder with enough room", file, withoutPath(err))
	}
	return nil
}

func copyInto(ctx context.Context, path, file string) error {
	partial, err := os.CreateTemp(filepath.Dir(file), PartialBackup)
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	db, err := openSQLite(path, inspectOptions, 1)
	if err != nil {
		return errors.Join(err, partial.Close())
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, partial.Name())
	if err := errors.Join(err, db.Close(), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), file); err != nil {
		return err
	}
	syncFolder(filepath.Dir(file))
	return nil
}
