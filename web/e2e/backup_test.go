package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// succeed runs the binary to its end, and returns what it has printed.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	p := launch(t, command(t, args...))
	if code := p.wait(); code != 0 {
		t.Fatalf("%v: exit code = %d, want 0", args, code)
	}
	return p.stdout.String()
}

func TestABackupMadeWhileServingRestores(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--unlimited")
	player, watchPath := s.playingBot()
	socket := player.dial("/ws")
	saved := socket.play(70)
	wait := playFlatOut(t, connectAtOnce(t, playingBots(s, 4)), 5)

	backup := filepath.Join(t.TempDir(), "backup.db")
	expectWords(t, "standard output", succeed(t, "backup", "--db", s.db, backup), s.db, backup)
	socket.play(3)
	s.kill()
	wait()

	files, err := os.ReadDir(filepath.Dir(backup))
	must(t, err)
	expectSame(t, "the number of files written", len(files), 1)
	info, err := os.Stat(backup)
	must(t, err)
	if runtime.GOOS != "windows" {
		expectSame(t, "the backup's permissions", info.Mode().Perm(), 0o600)
	}

	succeed(t, "restore", "--db", s.db, backup)
	s.serve(t, "127.0.0.1:0")

	socket = player.dial("/ws")
	expectSame(t, "the restored board", socket.shown, saved)
	s.bot().dial(watchPath + "/ws").waitShown(socket.play(1))
	expectSound(t, s.db)
}

func TestAStoppedServerCanBeBackedUp(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(*server){"SIGTERM": (*server).terminate, "kill -9": (*server).kill} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t)
			player, _ := s.playingBot()
			socket := player.dial("/ws")
			saved := socket.play(3)
			must(t, socket.conn.Close())
			stop(s)

			backup := filepath.Join(t.TempDir(), "backup.db")
			succeed(t, "backup", "--db", s.db, backup)
			s.db = backup
			s.serve(t, "127.0.0.1:0")
			expectSame(t, "the restored board", player.get("/").board(), saved)
		})
	}
}

func TestARefusedBackupChangesNothing(t *testing.T) {
	t.Parallel()
	db, folder := startServer(t).db, t.TempDir()
	notes, fresh := filepath.Join(folder, "notes"), filepath.Join(folder, "backup.db")
	missing := filepath.Join(folder, "missing", "games.db")
	must(t, os.WriteFile(notes, []byte("eggs"), 0o600))

	expectRefusal(t, command(t, "backup", "--db", db, notes), notes, "exists already")
	expectRefusal(t, command(t, "backup", "--db", db, db), db, "exists already")
	expectRefusal(t, command(t, "backup", "--db", db, missing), "cannot write the backup "+missing)
	expectRefusal(t, command(t, "backup", "--db", missing, fresh), "cannot read the database "+missing, "--db")
	expectRefusal(t, command(t, "backup", "--db", notes, fresh), "not a live2048 database", "--db")
	expectRefusal(t, command(t, "backup", "--db", db), "<file>")

	files, err := os.ReadDir(folder)
	must(t, err)
	expectSame(t, "the number of files", len(files), 1)
	text, err := os.ReadFile(notes)
	must(t, err)
	expectSame(t, "the file in the way", string(text), "eggs")
}
