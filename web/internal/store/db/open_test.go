package db

import (
	"io/fs"
	"slices"
	"sync"
	"testing"

	"live2048/web/internal/fault"
	"live2048/web/internal/pgtest"
)

func TestCommitsAreSynced(t *testing.T) {
	check(t, open(t, pgtest.File(t)).Write(t.Context(), "read the settings", func(tx *Tx) error {
		const full = 2
		if level := must(One(tx, Value[int], `PRAGMA synchronous`)); level != full {
			t.Errorf("synchronous is %d", level)
		}
		for _, pragma := range []string{`PRAGMA fullfsync`, `PRAGMA checkpoint_fullfsync`} {
			if !must(One(tx, Value[bool], pragma)) {
				t.Errorf("%s is off, so syncs on macOS do not reach the disk", pragma)
			}
		}
		if mode := must(One(tx, Value[string], `SELECT journal_mode FROM pragma_journal_mode`)); mode != "wal" {
			t.Errorf("the journal mode is %s", mode)
		}
		return nil
	}))
}

func TestSchemaVersionIsTheLastMigration(t *testing.T) {
	if files := must(fs.Glob(migrations, "migrations/*.sql")); len(files) != schemaVersion {
		t.Errorf("schemaVersion is %d, but the migrations are %v", schemaVersion, files)
	}
}

func TestProcessesMayStartTogether(t *testing.T) {
	database := pgtest.Database(t)
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			db, err := Open(t.Context(), database, fault.NewLog(nil))
			if err == nil {
				err = db.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

func TestTransferKnowsEveryTable(t *testing.T) {
	db := open(t, pgtest.Database(t))
	query := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('goose_db_version', 'sqlite_sequence')`
	if db.Peers() != nil {
		query = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename <> '` + versionTable + `'`
	}
	tables := slices.DeleteFunc(must(All(db.Read(t.Context(), "list tables"), Value[string], query)),
		func(table string) bool { return slices.Contains(temporaryTables, table) })
	if !slices.Equal(slices.Sorted(slices.Values(tables)), slices.Sorted(slices.Values(siteTables))) {
		t.Errorf("the tables are %v, and a transfer copies %v", tables, siteTables)
	}
}
