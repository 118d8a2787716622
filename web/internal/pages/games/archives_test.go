package games_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"live2048/game/record"
	"live2048/web/internal/webtest"
)

// zipOf takes names and contents in turn.
func zipOf(t *testing.T, files ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		file, err := archive.Create(files[i])
		webtest.Check(t, err)
		_, err = io.WriteString(file, files[i+1])
		webtest.Check(t, err)
	}
	webtest.Check(t, archive.Close())
	return data.Bytes()
}

// backupOf returns the zip file of Download all games.
func backupOf(v *webtest.Visitor) []byte {
	v.T.Helper()
	return []byte(v.Get("/history/download").Want(http.StatusOK).Markup)
}

func TestTheSitesOwnZipIsImportedOnce(t *testing.T) {
	s, temporary := webtest.Start(t), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ada, _ := s.FinishedGame()
	ada.Post("/games")
	ada.Dial("/ws").PlayUntil(`data-moves="3"`)
	download := backupOf(ada)

	other := s.Visitor()
	other.Get(other.Upload(download).Location()).Want(http.StatusOK, "2 games imported.")
	for _, v := range []*webtest.Visitor{other, ada} {
		v.Get(v.Upload(download).Location()).Want(http.StatusOK, "0 games imported. 2 were here already.")
		webtest.WantEqual(t, "the games", v.ListedGames(), 2)
	}
	other.Post("/recover", "code", ada.RecoveryCode(), "bring", "on").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the games after the copies are brought along", ada.ListedGames(), 2)
	webtest.Eventually(t, "the uploads are removed", func() bool {
		left, err := os.ReadDir(temporary)
		return err == nil && len(left) == 0
	})
}

func TestALaterBackupAddsOnlyWhatIsNew(t *testing.T) {
	s := webtest.Start(t, webtest.WithoutLimits)
	ada, _ := s.FinishedGame()
	ada.Post("/games", "size", "6")
	l := ada.Dial("/ws")
	l.PlayUntil(`data-moves="3"`)
	earlier := backupOf(ada)
	l.PlayUntil(`data-moves="70"`)
	l.Ask("new")
	l.PlayUntil(`data-moves="2"`)
	later := backupOf(ada)

	other := s.Visitor()
	followRedirect(other, other.Upload(earlier)).Want(http.StatusOK, "2 games imported.")
	followRedirect(other, other.Upload(later)).Want(http.StatusOK, "1 game imported. 1 was brought up to date with its later moves. 1 was here already.")
	for _, v := range []*webtest.Visitor{other, ada} {
		followRedirect(v, v.Upload(earlier)).Want(http.StatusOK, "2 were here already.", ">70 moves<").Lacks(">3 moves<")
		followRedirect(v, v.Upload(backupOf(other))).Want(http.StatusOK, "3 were here already.")
		webtest.WantEqual(t, "the games", v.ListedGames(), 3)
	}
}

func TestAZipOfOverTwentyThousandRecordsIsImportedAndDownloaded(t *testing.T) {
	webtest.SkipIfShort(t)
	t.Parallel()
	const records, games = 20_002, 250 // most are repeats, as storing them all takes long
	var files []string
	for i := range records { // with names as long as any in a download
		files = append(files, fmt.Sprintf("live2048-2026-01-02-imported-%016d-%016d.txt", i, i%games), webtest.ShortRecord)
	}
	s := webtest.Start(t)
	first, second := s.Visitor(), s.Visitor()
	first.Client.Timeout = 10 * webtest.Timeout
	followRedirect(first, first.Upload(zipOf(t, files...))).Want(http.StatusOK, "250 games imported. 19,752 were here already.")
	followRedirect(second, second.Upload(backupOf(first))).Want(http.StatusOK, "250 games imported.")
}

func TestAGameOfAnyLengthIsImportedFromAZip(t *testing.T) {
	webtest.SkipIfShort(t)
	t.Parallel()
	long := webtest.LongRecord(t, record.MaxMoves+1000)
	v := webtest.Start(t).Visitor()
	v.Client.Timeout = 10 * webtest.Timeout
	v.Upload(long).Want(http.StatusBadRequest, "can be imported in a zip file")
	followRedirect(v, v.Upload(zipOf(t, "long.txt", string(long)))).Want(http.StatusOK, "1 game imported.")
	backup := backupOf(v)
	followRedirect(v, v.Upload(backup)).Want(http.StatusOK, "This game was here already")
	files, err := zip.NewReader(bytes.NewReader(backup), int64(len(backup)))
	webtest.Check(t, err)
	webtest.WantEqual(t, "the downloaded record's checksum", files.File[0].CRC32, crc32.ChecksumIEEE(long))
}

func TestABadZipNamesItsFault(t *testing.T) {
	webtest.SkipIfShort(t)
	v := webtest.Start(t).Visitor()
	mixed := zipOf(t, "games/", "", "games/notes.txt", "hello", "games/a.txt", webtest.ShortRecord, "__MACOSX/._a.txt", "x", "a.txt.incomplete", "x")
	for range 2 {
		v.Upload(mixed).Want(http.StatusBadRequest, "1 of the 2 games", "notes.txt: ")
		webtest.WantEqual(t, "the games", v.ListedGames(), 1)
	}
	v.Upload(mixed[:len(mixed)-30]).Want(http.StatusBadRequest, "zip file is damaged")
	v.Upload(zipOf(t)).Want(http.StatusBadRequest, "holds no records")
	v.Upload(zipOf(t, "long.txt", strings.Repeat("\n", 17<<20))).Want(http.StatusBadRequest, "No game was imported. long.txt: ")
}
