package e2e

import (
	"strings"
	"testing"

	"live2048/web/internal/pgtest"
)

// serveTogether starts two servers on one database at the same moment.
func serveTogether(t *testing.T, database string) (first, second *server) {
	t.Helper()
	start := func() *server {
		return &server{db: database, process: launch(t, command(t, "--addr", "127.0.0.1:0", "--db", database, "--unlimited"))}
	}
	first, second = start(), start()
	first.url, second.url = first.announcedURL(), second.announcedURL()
	return first, second
}

func TestAMigratedSiteOutlivesOneOfItsServers(t *testing.T) {
	t.Parallel()
	instance, err := pgtest.Launch()
	pgtest.Require(t, err)
	t.Cleanup(instance.Remove)
	database := instance.NewDatabase(t)

	single := startServer(t, "--unlimited")
	star, watchPath := single.playingBot()
	bots := append(playingBots(single, 7), star)
	sockets := connectAtOnce(t, bots)
	for _, socket := range sockets {
		socket.play(5)
	}
	single.terminate()
	migration := launch(t, command(t, "migrate", "--db", single.db, "--to", database))
	expectSame(t, "the exit code of migrate", migration.wait(), 0)

	// reconnect takes everyone to a server, which must have all that they were shown.
	reconnect := func(s *server) {
		for i := range bots {
			bots[i] = bots[i].at(s)
		}
		resumed := connectAtOnce(t, bots)
		for i := range bots {
			expectKept(t, resumed[i].shown, sockets[i].shown)
		}
		sockets = resumed
	}
	doomed, survivor := serveTogether(t, database)
	spectator := survivor.bot().dial(watchPath + "/ws")
	reconnect(doomed)
	wait := playFlatOut(t, sockets, 30)
	doomed.kill()
	wait()

	reconnect(survivor)
	for _, socket := range sockets {
		// The dead server's last commit may still have been on its way, so the key may follow one more move.
		seen := socket.shown.Moves
		frame, err := socket.press()
		must(t, err)
		if socket.shown.Moves <= seen {
			t.Errorf("play does not go on from move %d: %q", seen, frame.notice())
		}
	}
	spectator.waitShown(sockets[len(sockets)-1].shown)

	survivor.terminate()
	for _, p := range []*process{migration, doomed.process, survivor.process} {
		if printed := p.stdout.String() + p.stderr.String(); strings.Contains(printed, pgtest.Password) {
			t.Errorf("the password was printed:\n%s", printed)
		}
	}
}
