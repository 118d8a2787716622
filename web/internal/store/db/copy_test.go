package db_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
	"live2048/web/internal/store/storetest"
	"live2048/web/internal/track"
)

// A site is a file with something in each of its tables.
type site struct {
	*storetest.Store
	file, token     string
	ranked, current *play.Game
	race            contest.Race
}

func newSite(t *testing.T) site {
	ctx, file := t.Context(), pgtest.File(t)
	s := site{Store: storetest.Open(t, file), file: file}
	s.ranked = s.ListedPlayer("阿达")
	id, token, err := s.CreatePlayer(ctx, s.Deal(storetest.Roomy))
	if err != nil {
		t.Fatal(err)
	}
	s.token, s.current = token, s.Play(&s.Load(id).Game, track.LegMoves+9)
	race := s.RunningRace(storetest.Roomy, contest.Goal{Length: time.Hour}, "Ada", "Bo")
	if err := errors.Join(s.SaveReview(ctx, s.ranked, []byte("{}")), s.DeletePlayer(ctx, race.Entrants[1].PlayerID)); err != nil {
		t.Fatal(err)
	}
	s.race = s.LoadRace(race.Key)
	return s
}

// wantCopy checks that a database holds the site, and that play goes on there.
func (s site) wantCopy(t *testing.T, database string) {
	t.Helper()
	to, ctx := storetest.Open(t, database), t.Context()
	id, err := to.PlayerByToken(ctx, s.token)
	if to.DB.Site() != s.DB.Site() || id != s.current.PlayerID {
		t.Errorf("the cookie has not come along (%v)", err)
	}
	if got, err := to.Leaderboards(ctx); len(got) != len(ranking.Periods()) {
		t.Errorf("the leaderboards are %v (%v)", got, err)
	}
	if got, err := to.RanksOf(ctx, s.ranked.PlayerID); len(got) != 1 || got[0].Number != 1 {
		t.Errorf("the ranks are %v (%v)", got, err)
	}
	if got := to.LoadRace(s.race.Key); !reflect.DeepEqual(got, s.race) {
		t.Errorf("the race is %+v, want %+v", got, s.race)
	}
	if got, err := to.Record(ctx, to.Play(s.current, 1)); len(got.Steps) != track.LegMoves+10 {
		t.Errorf("play does not go on where it was (%v)", err)
	}
	if id := to.NewPlayer(storetest.Roomy).PlayerID; id != 5 {
		t.Errorf("the fifth player has the id %d", id)
	}
}

func wantRefusal(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want a refusal with %q", err, cause)
	}
}

func TestTransferCopiesASiteOnce(t *testing.T) {
	url, from, ctx := pgtest.Postgres(t), newSite(t), t.Context()
	wantRefusal(t, db.Transfer(ctx, from.file, url, io.Discard), "is in use")
	closeErr := from.DB.Close()
	before, readErr := os.ReadFile(from.file)
	var progress strings.Builder
	if err := errors.Join(closeErr, readErr, db.Transfer(ctx, from.file, url, &progress)); err != nil {
		t.Fatal(err)
	}
	if after, _ := os.ReadFile(from.file); !bytes.Equal(after, before) || !strings.Contains(progress.String(), "games: 4 rows copied and checked") {
		t.Errorf("the file has changed, or the progress is wrong:\n%s", &progress)
	}
	from.wantCopy(t, url)
	wantRefusal(t, db.Transfer(ctx, from.file, url, io.Discard), "holds data already")
}

func TestTransferRefusesADatabaseThatIsBeingServed(t *testing.T) {
	url, file := pgtest.Postgres(t), pgtest.File(t)
	storetest.Open(t, url)
	if err := storetest.Open(t, file).DB.Close(); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, db.Transfer(t.Context(), file, url, io.Discard), "a server is running")
}

func TestBackupCopiesASiteThatIsBeingServed(t *testing.T) {
	from, backup := newSite(t), filepath.Join(t.TempDir(), "backup.db")
	if err := db.Backup(t.Context(), from.file, backup); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, db.Backup(t.Context(), from.file, backup), "exists already")
	from.wantCopy(t, backup)
}
