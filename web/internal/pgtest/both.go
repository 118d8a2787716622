package pgtest

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"
)

// shared is the state of RunOnBoth. The instance is launched when a test first needs it.
var shared struct {
	onPostgres bool
	launch     sync.Once
	instance   *Instance
	err        error
}

// RunOnBoth is the whole of a TestMain. It runs the tests on SQLite and, if they pass, on PostgreSQL.
func RunOnBoth(m *testing.M) {
	if m.Run() != 0 {
		return
	}
	fmt.Println("Again, on PostgreSQL:")
	shared.onPostgres = true
	m.Run()
	if shared.instance != nil {
		shared.instance.Remove()
	}
}

// Database returns an empty database of the kind that the run at hand is about.
func Database(tb testing.TB) string {
	tb.Helper()
	if shared.onPostgres {
		return Postgres(tb)
	}
	return File(tb)
}

// File returns the path of a SQLite file that does not exist yet, in either run.
func File(tb testing.TB) string { return filepath.Join(tb.TempDir(), "odd #?% name", "games.db") }

// Postgres returns the URL of an empty database. In the run on SQLite it skips the test.
func Postgres(tb testing.TB) string {
	tb.Helper()
	if !shared.onPostgres {
		tb.Skip("it runs on PostgreSQL")
	}
	shared.launch.Do(func() { shared.instance, shared.err = Launch() })
	Require(tb, shared.err)
	return shared.instance.NewDatabase(tb)
}
