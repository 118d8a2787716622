package web_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"live2048/web"
	"live2048/web/internal/webtest"
)

func TestDailyBackupsAreMadeAndPruned(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for _, name := range []string{"notes.txt", "live2048-lost-1999-01-01.db"} {
		webtest.Check(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	webtest.InBubble(t, web.Config{Backups: web.Backups{BackupDir: folder, KeepBackups: 2}}, func(t *testing.T, b *webtest.Bubble) {
		c := webtest.Calendar{Bubble: b}
		wantDays := func(want string) {
			t.Helper()
			synctest.Wait()
			files, _ := filepath.Glob(filepath.Join(folder, "*"))
			days := regexp.MustCompile(`2000-01-\d+`).FindAllString(strings.Join(files, " "), -1)
			webtest.WantEqual(t, "the backups", strings.Join(days, " "), want)
			webtest.WantEqual(t, "the number of other files", len(files)-len(days), 2)
		}
		wantDays("2000-01-01")
		c.RestartAt("2000-01-01 12:00:00")
		c.Named("Bo").Play(`data-moves="1"`)
		c.RestartAt("2000-01-02 00:00:00")
		wantDays("2000-01-01 2000-01-02")
		c.RestartAt("2000-01-03 00:00:00")
		wantDays("2000-01-02 2000-01-03")

		copies, _ := filepath.Glob(filepath.Join(folder, "*-2000-01-03.db"))
		var players int
		webtest.Check(t, webtest.OpenSQL(t, copies[0]).QueryRow(`SELECT count(*) FROM players WHERE name = 'Bo'`).Scan(&players))
		webtest.WantEqual(t, "the players in the backup", players, 1)
	})
}
