package db

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"live2048/web/internal/fault"
	"live2048/web/internal/pgtest"
)

// crashedSite returns a backup with a game at version 0, and a database in which only the log has it at 1.
func crashedSite(t *testing.T) (path, backup string, gameID int64) {
	running, backup := pgtest.File(t), filepath.Join(t.TempDir(), "backup.db")
	db := open(t, running)
	gameID = newGame(t, db)
	check(t, Backup(t.Context(), running, backup))
	check(t, db.SaveMove(firstMove(gameID)))
	folder := t.TempDir()
	check(t, os.CopyFS(folder, os.DirFS(filepath.Dir(running))))
	return filepath.Join(folder, "games.db"), backup, gameID
}

func sameFiles(a, b string) bool {
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if content, err := os.ReadFile(a + suffix); err != nil || !bytes.Equal(content, must(os.ReadFile(b+suffix))) {
			return false
		}
	}
	return true
}

func TestARestoreMayEndAfterAnyStep(t *testing.T) {
	original, backup, id := crashedSite(t)
	for done := range len(new(restore).steps(t.Context())) + 1 {
		path := filepath.Join(t.TempDir(), "games.db")
		check(t, os.CopyFS(filepath.Dir(path), os.DirFS(filepath.Dir(original))))
		steps := newRestore(path, backup).steps(t.Context())
		for _, step := range steps[:done] {
			check(t, step())
		}
		if done < len(steps) && !sameFiles(path, original) {
			if _, err := Open(t.Context(), path, fault.NewLog(nil)); err == nil || !strings.Contains(err.Error(), "restore again") {
				t.Fatalf("after %d steps the database is not whole, and a start gives %v", done, err)
			}
		}

		kept := must(Restore(t.Context(), path, backup))
		if done == len(steps) {
			kept = must(filepath.Glob(path + ".replaced-*"))[0]
		}
		must(Restore(t.Context(), path, backup))
		if !sameFiles(filepath.Join(kept, "games.db"), original) {
			t.Errorf("after %d steps and two more runs, %s does not hold the old database", done, kept)
		}
		if version := versionOf(t, open(t, path), id); version != 0 {
			t.Errorf("after %d steps and two more runs, the game is at version %d", done, version)
		}
	}
}

func TestARestoreExcludesStartsAndOtherRestores(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no lock on a folder")
	}
	path, backup, _ := crashedSite(t)
	unlock, _ := lockFolder(filepath.Dir(path), true)
	defer unlock()
	if _, err := Open(t.Context(), path, fault.NewLog(nil)); err == nil || !strings.Contains(err.Error(), "a restore is running") {
		t.Errorf("a start gives %v", err)
	}
	if _, err := Restore(t.Context(), path, backup); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second restore gives %v", err)
	}
}
