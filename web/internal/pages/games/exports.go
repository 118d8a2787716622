package games

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/game/record"
	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

func (h *Pages) exportGame(c *request.Context) error {
	g, err := c.ViewedGame()
	if err != nil {
		return err
	}
	named := play.Copy{Game: &g.Game}
	if g.Viewer == play.Owner { // the key leads to the original, which is not for others to find
		if named.FirstKey, err = h.Store.FirstKey(c.Ctx(), &g.Game); err != nil {
			return problem.IfMissing(err, problem.ErrNoGame)
		}
	}
	return c.Download(recordName(&named), echo.MIMETextPlainCharsetUTF8, func(w io.Writer) error { return h.writeRecord(c.Ctx(), w, &g.Game) })
}

func (h *Pages) writeRecord(ctx context.Context, w io.Writer, g *play.Game) error {
	text := record.NewWriter(w)
	if err := h.Store.Tell(ctx, g, text); err != nil {
		return err
	}
	return text.Close()
}

// exportAll answers with a zip file of all the records that the player may see.
func (h *Pages) exportAll(c *request.Context) error {
	id, err := c.PlayerID()
	if err != nil {
		return err
	}
	if merging, err := h.Store.Merging(c.Ctx(), id); err != nil {
		return err
	} else if merging { // the file would look whole without those games
		return problem.New(http.StatusConflict, "merging")
	}
	return c.Download("live2048-games.zip", "application/zip", func(w io.Writer) error { return h.writeArchive(c, w, id) })
}

func (h *Pages) writeArchive(c *request.Context, w io.Writer, playerID int64) error {
	archive := zip.NewWriter(w)
	for g, err := range h.Store.AllGames(c.Ctx(), playerID) {
		if err == nil && g.Sight(play.Owner, c.Now()).Replay == play.Whole {
			c.ExtendDeadlines()
			err = h.addRecord(c.Ctx(), archive, g)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// addRecord leaves out a game that is damaged or has been deleted meanwhile, as that must
// not cost the player the others. If part of it is sent already, a note beside it says so.
func (h *Pages) addRecord(ctx context.Context, archive *zip.Writer, g *play.Copy) error {
	entry := &archivedRecord{archive: archive, game: g}
	switch err := h.writeRecord(ctx, entry, g.Game); {
	case errors.Is(err, fault.ErrDamaged):
		h.Faults.Report("export a game", err)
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
