package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

// zipOf takes names and contents in turn.
func zipOf(t *testing.T, files ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		file, err := archive.Create(files[i])
		check(t, err)
		_, err = io.WriteString(file, files[i+1])
		check(t, err)
	}
	check(t, archive.Close())
	return data.Bytes()
}

// backupOf returns the zip file of Download all games.
func backupOf(v *visitor) []byte {
	v.t.Helper()
	return []byte(v.get("/history/download").want(http.StatusOK).markup)
}

func TestTheSitesOwnZipIsImportedOnce(t *testing.T) {
	s, temporary := startSite(t), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ada, _ := s.finishedGame()
	ada.post("/games")
	ada.dial("/ws").playUntil(`data-moves="3"`)
	download := backupOf(ada)

	other := s.visitor()
	other.get(other.upload(download).location()).want(http.StatusOK, "2 games imported.")
	for _, v := range []*visitor{other, ada} {
		v.get(v.upload(download).location()).want(http.StatusOK, "0 games imported. 2 were here already.")
		wantEqual(t, "the games", v.listedGames(), 2)
	}
	other.post("/recover", "code", ada.recoveryCode(), "bring", "on").want(http.StatusSeeOther)
	wantEqual(t, "the games after the copies are brought along", ada.listedGames(), 2)
	eventually(t, "the uploads are removed", func() bool {
		left, err := os.ReadDir(temporary)
		return err == nil && len(left) == 0
	})
}

func TestALaterBackupAddsOnlyWhatIsNew(t *testing.T) {
	s := startSite(t, withoutLimits)
	ada, _ := s.finishedGame()
	ada.post("/games", "size", "6")
	l := ada.dial("/ws")
	l.playUntil(`data-moves="3"`)
	earlier := backupOf(ada)
	l.playUntil(`data-moves="70"`)
	l.ask("new")
	l.playUntil(`data-moves="2"`)
	later := backupOf(ada)

	other := s.visitor()
	followRedirect(other, other.upload(earlier)).want(http.StatusOK, "2 games imported.")
	followRedirect(other, other.upload(later)).want(http.StatusOK, "1 game imported. 1 was brought up to date with its later moves. 1 was here already.")
	for _, v := range []*visitor{other, ada} {
		followRedirect(v, v.upload(earlier)).want(http.StatusOK, "2 were here already.", ">70 moves<").lacks(">3 moves<")
		followRedirect(v, v.upload(backupOf(other))).want(http.StatusOK, "3 were here already.")
		wantEqual(t, "the games", v.listedGames(), 3)
	}
}

func TestAZipOfOverTwentyThousandRecordsIsImportedAndDownloaded(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const records, games = 20_002, 250 // most are repeats, as storing them all takes long
	var files []string
	for i := range records { // with names as long as any in a download
		files = append(files, fmt.Sprintf("live2048-2026-01-02-imported-%016d-%016d.txt", i, i%games), shortRecord)
	}
	s := startSite(t)
	first, second := s.visitor(), s.visitor()
	first.client.Timeout = 10 * patience
	followRedirect(first, first.upload(zipOf(t, files...))).want(http.StatusOK, "250 games imported. 19,752 were here already.")
	followRedirect(second, second.upload(backupOf(first))).want(http.StatusOK, "250 games imported.")
}

func TestABadZipNamesItsFault(t *testing.T) {
	skipIfShort(t)
	v := startSite(t).visitor()
	mixed := zipOf(t, "games/", "", "games/notes.txt", "hello", "games/a.txt", shortRecord, "__MACOSX/._a.txt", "x", "a.txt.incomplete", "x")
	for range 2 {
		v.upload(mixed).want(http.StatusBadRequest, "1 of the 2 games", "notes.txt: ")
		wantEqual(t, "the games", v.listedGames(), 1)
	}
	v.upload(mixed[:len(mixed)-30]).want(http.StatusBadRequest, "zip file is damaged")
	v.upload(zipOf(t)).want(http.StatusBadRequest, "holds no records")
	v.upload(zipOf(t, "long.txt", strings.Repeat("\n", 17<<20))).want(http.StatusBadRequest, "No game was imported. long.txt: ")
}
