package e2e

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// backedUp returns a running server, a backup of it, a player, and their board in the backup.
func backedUp(t *testing.T) (s *server, backup string, player *bot, saved board) {
	t.Helper()
	s, backup = startServer(t), filepath.Join(t.TempDir(), "backup.db")
	player, _ = s.playingBot()
	saved = player.dial("/ws").play(3)
	succeed(t, "backup", "--db", s.db, backup)
	return s, backup, player, saved
}

// restore runs the command, and returns the folder in which it says that the old database is.
func restore(t *testing.T, db, backup string) (kept string) {
	t.Helper()
	printed := succeed(t, "restore", "--db", db, backup)
	expectWords(t, "standard output", printed, "Restored "+db, backup)
	_, kept, _ = strings.Cut(strings.TrimSpace(printed), " is kept in ")
	return kept
}

// filesIn returns the contents of a folder's files. Its folders are empty.
func filesIn(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, _ := fs.ReadFile(os.DirFS(folder), entry.Name())
		files[entry.Name()] = string(content)
	}
	return files
}

func TestRestoringTwiceLosesNothingAndCanBeUndone(t *testing.T) {
	t.Parallel()
	s, backup, player, saved := backedUp(t)
	latest := player.dial("/ws").play(2)
	s.kill()
	before := filesIn(t, filepath.Dir(s.db))

	first, second := restore(t, s.db, backup), restore(t, s.db, backup)
	if first == second || !maps.Equal(filesIn(t, first), before) {
		t.Errorf("%s does not hold the old database as it was", first)
	}
	s.serve(t, "127.0.0.1:0")
	expectSame(t, "the restored board", player.get("/").board(), saved)
	s.kill()

	restore(t, s.db, filepath.Join(first, "games.db"))
	s.serve(t, "127.0.0.1:0")
	expectSame(t, "the board that was only in the old log", player.get("/").board(), latest)
}

func TestADamagedOrMissingDatabaseIsRestored(t *testing.T) {
	t.Parallel()
	s, backup, player, saved := backedUp(t)
	player.dial("/ws").play(2)
	for _, test := range []struct {
		name  string
		spoil func() error
		kept  int
	}{
		{"overwritten", func() error { return os.WriteFile(s.db, []byte("eggs"), 0o600) }, 3},
		{"only its log", func() error { return os.Remove(s.db) }, 2},
		{"no folder", func() error { return os.RemoveAll(filepath.Dir(s.db)) }, 0},
	} {
		s.kill()
		must(t, test.spoil())
		var kept int
		if folder := restore(t, s.db, backup); folder != "" {
			kept = len(filesIn(t, folder))
		}
		expectSame(t, test.name+": the files kept", kept, test.kept)
		s.serve(t, "127.0.0.1:0")
		expectSame(t, test.name+": the board", player.get("/").board(), saved)
	}
}

func TestARefusedRestoreChangesNothing(t *testing.T) {
	t.Parallel()
	s, backup, _, _ := backedUp(t)
	expectRefusal(t, command(t, "restore", "--db", s.db, backup), s.db, "in use", "stop the server")
	expectRefusal(t, command(t, "restore", "--db", backup, s.db), s.db, "in use", "live2048 backup")
	s.kill()
	before := filesIn(t, filepath.Dir(s.db))

	good, err := os.ReadFile(backup)
	must(t, err)
	fileOf := func(content ...[]byte) string {
		path := filepath.Join(t.TempDir(), "backup.db")
		must(t, os.WriteFile(path, bytes.Join(content, nil), 0o600))
		return path
	}
	newer := fileOf(good)
	execSQL(t, newer, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	for file, cause := range map[string]string{
		backup + ".missing":                               "cannot read the backup",
		fileOf([]byte("eggs")):                            "not a live2048 backup",
		fileOf(good[:len(good)/2]):                        "is damaged",
		fileOf(good[:len(good)-4096], make([]byte, 4096)): "is damaged",
		newer: "newer live2048",
		s.db:  "the database itself",
	} {
		expectRefusal(t, command(t, "restore", "--db", s.db, file), file, cause)
	}
	expectRefusal(t, command(t, "restore", "--db", "postgres://127.0.0.1/live2048", backup), "pg_restore")
	expectRefusal(t, command(t, "restore", "--db", t.TempDir(), backup), "not a file", "--db")
	if runtime.GOOS != "darwin" { // which tells only of locks
		reader, err := os.Open(s.db)
		must(t, err)
		expectRefusal(t, command(t, "restore", "--db", s.db, backup), "in use")
		must(t, reader.Close())
	}
	if !maps.Equal(filesIn(t, filepath.Dir(s.db)), before) {
		t.Error("the database's folder has changed")
	}
}
