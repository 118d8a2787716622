package db

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A database is the files whose names end in these.
var fileSuffixes = []string{"", "-wal", "-shm", "-journal"}

// placeholder begins the file that stands in for a database while its log is removed. A folder's name follows.
const placeholder = "live2048 is restoring this database. The old one is in "

func isPlaceholder(content []byte) bool { return bytes.HasPrefix(content, []byte(placeholder)) }

// Restore puts a backup in the place of the database at path, which may be
// damaged or missing. It returns the new folder that holds the old database, or
// "" if there was none. Its errors are single lines that name cause and remedy.
func Restore(ctx context.Context, path, backup string) (kept string, err error) {
	if IsURL(path) {
		return "", errors.New("restore replaces SQLite files: restore PostgreSQL with pg_restore into an empty database, and start the servers on that")
	}
	r := newRestore(path, backup)
	if err := r.checkBackupFile(); err != nil {
		return "", err
	}
	if err := os.MkdirAll(r.folder, 0o700); err != nil {
		return "", r.explain(err)
	}
	unlock, free := lockFolder(r.folder, true)
	if !free {
		return "", r.errInUse()
	}
	defer unlock()
	defer os.RemoveAll(r.work)
	for _, step := range r.steps(ctx) {
		if err := step(); err != nil {
			return "", r.explain(err)
		}
	}
	return r.kept, nil
}

// A restore is one run of Restore.
type restore struct {
	path, folder, backup string
	work                 string // a folder that holds nothing but copies
	staged               string // the backup's copy in it
	kept                 string
}

func newRestore(path, backup string) *restore {
	path = realPath(path)
	work := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".restoring")
	return &restore{path: path, folder: filepath.Dir(path), backup: backup, work: work, staged: filepath.Join(work, "new.db")}
}

// steps may be interrupted anywhere. At path there is always the old database, whole, or the
// new one, or else the placeholder, which no server starts on and a next run replaces.
func (r *restore) steps(ctx context.Context) []func() error {
	return []func() error{
		r.checkUnused,
		r.stage,
		func() error { return r.checkStaged(ctx) },
		r.keepOld,
		r.checkUnused,
		ctx.Err, // the last chance to stop
		r.installPlaceholder,
		r.removeLog,
		func() error { return r.install(r.staged) },
	}
}

// A refusal is an error that names its remedy already.
type refusal struct{ error }

func refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

func (r *restore) explain(err error) error {
	remedy := "mend that and run this again"
	switch _, refused := errors.AsType[refusal](err); {
	case refused:
		return err
	case isFull(r.path, err):
		return fmt.Errorf("the disk that holds %s is full: make room for a copy of it and one of the backup, and run this again", r.path)
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("the restore was interrupted, and %s is as it was: run this again", r.path)
	case errors.Is(err, fs.ErrPermission):
		remedy = "run this as the database's owner, or as root"
	}
	return fmt.Errorf("cannot restore %s (%s): %s", r.path, oneLine(err.Error()), remedy)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (r *restore) errInUse() error {
	return refuse("%s is in use: stop the server, and any other program that has it open, and run this again", r.path)
}

func (r *restore) checkUnused() error {
	for _, suffix := range fileSuffixes {
		if info, err := os.Stat(r.path + suffix); err == nil && !info.Mode().IsRegular() {
			return refuse("%s is not a file: name the server's file with --db", r.path+suffix)
		}
		if inUse(r.path + suffix) {
			return r.errInUse()
		}
	}
	return nil
}

func (r *restore) checkBackupFile() error {
	header, err := readStart(r.backup, os.O_RDONLY)
	if err != nil {
		return refuse("cannot read the backup %s (%w): name a file that live2048 backup has written", r.backup, withoutPath(err))
	}
	if !isOurs(header) {
		return refuse("%s is not a live2048 backup: name a file that live2048 backup has written", r.backup)
	}
	backup, backupErr := os.Stat(r.backup)
	if present, err := os.Stat(r.path); err == nil && backupErr == nil && os.SameFile(backup, present) {
		return refuse("%s is the database itself: name a backup", r.backup)
	}
	if inUse(realPath(r.backup) + "-shm") {
		return refuse("%s is a database in use: copy it with live2048 backup, and restore the copy", r.backup)
	}
	return nil
}

// stage copies the backup, with its log if it is a database that was kept. SQLite opens only the copy.
func (r *restore) stage() error {
	if err := os.RemoveAll(r.work); err != nil {
		return err
	}
	if err := os.Mkdir(r.work, 0o700); err != nil {
		return err
	}
	if _, err := r.copyDatabase(realPath(r.backup), r.staged); err != nil {
		return err
	}
	return r.own(r.work)
}

// checkStaged leaves the copy as one file that this version can serve.
func (r *restore) checkStaged(ctx context.Context) error {
	db, err := openSQLite(r.staged, "mode=rw&_pragma=synchronous(FULL)", 1)
	if err != nil {
		return err
	}
	var stored int64
	var verdict string
	if _, err = db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`); err == nil {
		stored, err = storedVersion(ctx, r.staged)
	}
	if err == nil && stored <= schemaVersion {
		err = db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict)
	}
	switch err = errors.Join(err, db.Close()); {
	case ctx.Err() != nil:
		return ctx.Err()
	case isFull(r.staged, err):
		return err
	case err != nil:
		verdict = err.Error()
	case stored > schemaVersion:
		return refuse("%s was written by a newer live2048 (schema %d, this one knows %d): upgrade live2048, or name an older backup",
			r.backup, stored, schemaVersion)
	case stored == 0:
		verdict = "it holds no site"
	}
	if verdict != "ok" {
		return refuse("the backup %s is damaged (%s): name another", r.backup, oneLine(verdict))
	}
	return nil
}

// keepOld copies the present files to a folder, which gets its name once it is
// whole. Moving them one by one could part the database from its log.
func (r *restore) keepOld() error {
	if header, _ := readStart(r.path, os.O_RDONLY); isPlaceholder(header) { // the copying reports any error
		content, err := os.ReadFile(r.path)
		if name := strings.TrimSpace(strings.TrimPrefix(string(content), placeholder)); name != "" {
			r.kept = filepath.Join(r.folder, name)
		}
		return err
	}
	old := filepath.Join(r.work, "old")
	if err := os.Mkdir(old, 0o700); err != nil {
		return err
	}
	if found, err := r.copyDatabase(r.path, filepath.Join(old, filepath.Base(r.path))); err != nil || !found {
		return err
	}
	if err := r.own(old); err != nil {
		return err
	}
	syncFolder(old)
	name := r.path + ".replaced-" + time.Now().UTC().Format("20060102-150405")
	r.kept = name
	for n := 2; exists(r.kept); n++ {
		r.kept = fmt.Sprint(name, "-", n)
	}
	defer syncFolder(r.folder)
	return os.Rename(old, r.kept)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (r *restore) installPlaceholder() error {
	note, file := placeholder, filepath.Join(r.work, "placeholder")
	if r.kept != "" {
		note += filepath.Base(r.kept)
	}
	if err := r.create(file, strings.NewReader(note+"\n")); err != nil {
		return err
	}
	return r.install(file)
}

// removeLog keeps SQLite from applying the old log to the backup.
func (r *restore) removeLog() error {
	for _, suffix := range fileSuffixes[1:] {
		if err := os.Remove(r.path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	syncFolder(r.folder)
	return nil
}

func (r *restore) install(file string) error {
	defer syncFolder(r.folder)
	return os.Rename(file, r.path)
}

// copyDatabase copies those of a database's files that exist, and reports whether any did.
func (r *restore) copyDatabase(from, to string) (found bool, err error) {
	for _, suffix := range fileSuffixes {
		source, err := os.Open(from + suffix)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			err = errors.Join(r.create(to+suffix, source), source.Close())
		}
		if err != nil {
			return false, err
		}
		found = true
	}
	return found, nil
}

// create writes a new, private file to disk.
func (r *restore) create(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, r.own(path), file.Sync(), file.Close())
}

// own gives a file to the user who runs the server.
func (r *restore) own(path string) error { return ownLike(path, r.path, r.folder) }
