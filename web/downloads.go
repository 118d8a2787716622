package web

import (
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/game/record"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// recordName returns the name of a game's file. It ends in the key under which the game was played,
// if that is known, so that an import can tell the game from any other with the same moves.
func recordName(g *play.Copy) string {
	name := g.Key
	if g.Origin == play.Imported {
		name = strings.TrimSuffix("imported-"+g.Key+"-"+g.FirstKey, "-")
	}
	return "live2048-" + g.StartedAt.UTC().Format(time.DateOnly) + "-" + name + ".txt"
}

// recordNamePattern leaves the end open, as a browser numbers a file that is downloaded again.
var recordNamePattern = regexp.MustCompile(`^live2048-\d{4}-\d\d-\d\d-(?:imported-\w{16}-)?(\w{16})\b`)

// firstKeyIn returns the key that recordName has put at the end of a name, or "".
func firstKeyIn(name string) string {
	if match := recordNamePattern.FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return ""
}

// incompleteEnding is that of the note beside a record which is cut off.
const incompleteEnding = ".incomplete"

// A download is a file that is sent as it is written. Until its first byte, it can still become an error page.
type download struct {
	c                 echo.Context
	name, contentType string
	compressed        bool
}

func (d download) Write(p []byte) (n int, err error) {
	if response := d.c.Response(); !response.Committed {
		response.Header().Set(echo.HeaderContentType, d.contentType)
		response.Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+d.name+`"`)
		if d.compressed {
			response.Header().Set(echo.HeaderContentEncoding, "gzip")
		}
	}
	defer limit.Pause(d.c.Request().Context())()
	n, err = d.c.Response().Write(p)
	return n, clientLeft(err)
}

func (s *server) exportGame(c echo.Context) error {
	g, err := s.viewedGame(c)
	if err != nil {
		return err
	}
	named := play.Copy{Game: &g.Game}
	if g.viewer == play.Owner { // the key leads to the original, which is not for others to find
		if named.FirstKey, err = s.store.FirstKey(c.Request().Context(), &g.Game); err != nil {
			return ifMissing(err, errGame)
		}
	}
	file := download{c, recordName(&named), echo.MIMETextPlainCharsetUTF8, takesGzip(c)}
	if !file.compressed {
		return s.writeRecord(c.Request().Context(), file, &g.Game)
	}
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(file)
	if err := s.writeRecord(c.Request().Context(), compressor, &g.Game); err != nil {
		return err
	}
	return compressor.Close()
}

func (s *server) writeRecord(ctx context.Context, w io.Writer, g *play.Game) error {
	text := record.NewWriter(w)
	if err := s.store.Tell(ctx, g, text); err != nil {
		return err
	}
	return text.Close()
}

// exportAll answers with a zip file of all the records that the player may see.
func (s *server) exportAll(c echo.Context) error {
	id, err := s.playerID(c)
	if err != nil {
		return err
	}
	if merging, err := s.store.Merging(c.Request().Context(), id); err != nil {
		return err
	} else if merging { // the file would look whole without those games
		return refuse(http.StatusConflict, "merging")
	}
	archive := zip.NewWriter(download{c: c, name: "live2048-games.zip", contentType: "application/zip"})
	for g, err := range s.store.AllGames(c.Request().Context(), id) {
		if err == nil && g.Sight(play.Owner, s.now()).Replay == play.Whole {
			extendDeadlines(c)
			err = s.addRecord(c.Request().Context(), archive, g)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// addRecord leaves out a game that is damaged or has been deleted meanwhile, as that must
// not cost the player the others. If part of it is sent already, a note beside it says so.
func (s *server) addRecord(ctx context.Context, archive *zip.Writer, g *play.Copy) error {
	entry := &archivedRecord{archive: archive, game: g}
	switch err := s.writeRecord(ctx, entry, g.Game); {
	case errors.Is(err, fault.ErrDamaged):
		s.faults.Report("export a game", err)
	case !errors.Is(err, store.ErrNotFound):
		return err
	}
	if entry.file == nil {
		return nil
	}
	note, err := archive.Create(recordName(g) + incompleteEnding)
	if err == nil {
		_, err = io.WriteString(note, "The record of this name is cut off: its game is damaged, or was deleted during the download.\n")
	}
	return err
}

// An archivedRecord enters its archive with its first byte, so a game that cannot be read leaves no empty file.
type archivedRecord struct {
	archive *zip.Writer
	game    *play.Copy
	file    io.Writer
}

func (a *archivedRecord) Write(p []byte) (n int, err error) {
	if a.file == nil {
		a.file, err = a.archive.CreateHeader(&zip.FileHeader{Name: recordName(a.game), Method: zip.Deflate, Modified: a.game.PlayedAt.UTC()})
	}
	if err != nil {
		return 0, err
	}
	return a.file.Write(p)
}
