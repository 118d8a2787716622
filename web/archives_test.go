package web

import (
	"archive/zip"
	"bytes"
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

func TestTheSitesOwnZipIsImportedOnce(t *testing.T) {
	s, temporary := startSite(t), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ada, _ := s.finishedGame()
	ada.post("/games")
	ada.dial("/ws").playUntil(`data-moves="3"`)
	download := []byte(ada.get("/history/download").markup)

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

func TestABadZipNamesItsFault(t *testing.T) {
	skipIfShort(t)
	v := startSite(t).visitor()
	mixed := zipOf(t, "games/", "", "games/notes.txt", "hello", "games/a.txt", modelRecord, "__MACOSX/._a.txt", "x", "a.txt.incomplete", "x")
	for range 2 {
		v.upload(mixed).want(http.StatusBadRequest, "1 of the 2 games", "notes.txt: ")
		wantEqual(t, "the games", v.listedGames(), 1)
	}
	v.upload(mixed[:len(mixed)-30]).want(http.StatusBadRequest, "zip file is damaged")
	v.upload(zipOf(t)).want(http.StatusBadRequest, "holds no records")
	v.upload(zipOf(t, "long.txt", strings.Repeat("\n", 17<<20))).want(http.StatusBadRequest, "No game was imported. long.txt: ")
}
