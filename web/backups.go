package web

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"live2048/web/internal/store/db"
)

// Backups holds the settings of the daily backups.
type Backups struct {
	BackupDir   string // empty for none
	KeepBackups int    // for how many days
}

func (b Backups) backupDays() int {
	if b.BackupDir == "" {
		return 0
	}
	return b.KeepBackups
}

func (c *Config) prepareBackups() error {
	switch {
	case c.BackupDir == "":
		return nil
	case db.IsURL(c.DB):
		return errors.New("--backup-dir copies SQLite files: back up PostgreSQL with live2048-dump")
	case c.KeepBackups < 1:
		return fmt.Errorf("--keep-backups is %d: name at least 1 day", c.KeepBackups)
	}
	err := os.MkdirAll(c.BackupDir, 0o700)
	if err == nil {
		var probe *os.File
		if probe, err = os.CreateTemp(c.BackupDir, db.PartialBackup); err == nil {
			err = errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
	}
	if err != nil {
		return fmt.Errorf("cannot keep backups in %s (%w): name a folder that this user can write with --backup-dir", c.BackupDir, errors.Unwrap(err))
	}
	return nil
}

// backUp makes the backup of today in UTC, if there is none yet. Only once it exists are old ones deleted.
// A file's name holds the database's id, so a server that starts on an empty database never deletes the backups of a lost one.
func (s *Server) backUp(ctx context.Context) error {
	folder, now := s.config.BackupDir, s.Site.Now().UTC()
	if folder == "" {
		return nil
	}
	prefix := "live2048-" + s.db.Site() + "-"
	file := filepath.Join(folder, prefix+now.Format(time.DateOnly)+".db")
	if _, err := os.Stat(file); err != nil {
		if err := db.BackupOwn(ctx, s.config.DB, file); err != nil {
			return errors.Join(err, ctx.Err())
		}
		s.log.Info("made the daily backup", "file", file)
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		date, isOurs := strings.CutPrefix(entry.Name(), prefix)
		day, notDated := time.Parse(time.DateOnly+".db", date)
		if isOurs && notDated == nil && !now.Before(day.AddDate(0, 0, s.config.KeepBackups)) || isAbandoned(entry, now) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}

// isAbandoned reports whether a file is what a crash has left of a backup.
func isAbandoned(entry os.DirEntry, now time.Time) bool {
	info, err := entry.Info()
	return err == nil && strings.HasPrefix(entry.Name(), db.PartialBackup) && now.Sub(info.ModTime()) > time.Hour
}
