package web

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/game/record"
	"live2048/templates"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

// maxImportBytes leaves room for the form around the largest record.
const maxImportBytes = record.MaxBytes + maxFormBytes

// transferTime is how long a slow line may take over one record.
const transferTime = 2 * time.Minute

func recordName(g *play.Game) string {
	return "live2048-" + g.StartedAt.UTC().Format(time.DateOnly) + "-" + g.Key + ".txt"
}

// beginTransfer counts an import or a download, and gives it more time than a page has.
func (s *server) beginTransfer(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.spend(c, limit.Transfer); err != nil {
			return err
		}
		extendDeadlines(c)
		return next(c)
	}
}

func extendDeadlines(c echo.Context) {
	control, deadline := http.NewResponseController(c.Response().Writer), time.Now().Add(transferTime)
	_ = errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)) // failing this, the usual ones hold
}

func saveAs(c echo.Context, name string) {
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+name+`"`)
}

func (s *server) exportGame(c echo.Context) error {
	g, err := s.viewedGame(c)
	if err != nil {
		return err
	}
	whole, err := s.store.Record(c.Request().Context(), &g.Game)
	if err != nil {
		return err
	}
	saveAs(c, recordName(&g.Game))
	text := whole.Text()
	return send(c, http.StatusOK, echo.MIMETextPlainCharsetUTF8, text, func() []byte { return compress(text) })
}

// exportAll answers with a zip file of all the records that the player may see, written as it is sent.
func (s *server) exportAll(c echo.Context) error {
	id, err := s.playerID(c)
	if err != nil {
		return err
	}
	saveAs(c, "live2048-games.zip")
	c.Response().Header().Set(echo.HeaderContentType, "application/zip")
	archive := zip.NewWriter(c.Response())
	for g, err := range s.store.AllGames(c.Request().Context(), id) {
		if err == nil && g.Sight(play.Owner, s.now()).Replay == play.Whole {
			extendDeadlines(c)
			err = s.addRecord(c.Request().Context(), archive, g)
		}
		if err != nil {
			c.Response().Header().Del(echo.HeaderContentDisposition) // an error page is no download
			return err                                               // without its directory, the file cannot pass for whole
		}
	}
	return clientLeft(archive.Close())
}

func (s *server) addRecord(ctx context.Context, archive *zip.Writer, g *play.Game) error {
	whole, err := s.store.Record(ctx, g)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil // deleted meanwhile
	case errors.Is(err, fault.ErrDamaged):
		s.faults.Report("export a game", err)
		return nil // it must not cost the player the others
	case err != nil:
		return err
	}
	file, err := archive.CreateHeader(&zip.FileHeader{Name: recordName(g), Method: zip.Deflate, Modified: g.PlayedAt.UTC()})
	if err == nil {
		_, err = file.Write(whole.Text())
	}
	return clientLeft(err)
}

func (s *server) importPage(c echo.Context) error {
	return render(c, http.StatusOK, templates.ImportPage(s.page(c), "", ""))
}

// importForm is a form like any other, but for its size.
func (s *server) importForm(c echo.Context) error {
	var path string
	err := parseForm(c, maxImportBytes)
	if err == nil {
		path, err = s.carryOut(c, s.importGame)
	}
	return s.endForm(c, path, err, func(c echo.Context, status int, reason string) error {
		return render(c, status, templates.ImportPage(s.page(c), strings.ToValidUTF8(pastedRecord(c), "\uFFFD"), reason))
	})
}

func (s *server) importGame(c echo.Context) (string, error) {
	ctx := c.Request().Context()
	data, err := sentRecord(c)
	if err != nil {
		return "", errForm
	}
	select {
	case s.importing <- struct{}{}:
		defer func() { <-s.importing }()
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	whole, err := record.Parse(data)
	if err != nil {
		return "", err
	}
	g := play.New(game.From(whole.Rules, whole.Start), game.Seed{}, play.Imported, s.now())
	var full []track.Leg
	if full, g.Leg, err = track.Split(whole); err != nil {
		return "", err
	}
	view, err := s.ownView(c)
	if err != nil {
		return "", err
	}
	key, err := s.store.Import(ctx, view.ID, &g, full)
	return templates.GamePath(key), err
}

// sentRecord returns the uploaded file if there is one, and otherwise the pasted text.
func sentRecord(c echo.Context) ([]byte, error) {
	if file, _, err := c.Request().FormFile("record"); err == nil {
		defer file.Close()
		return io.ReadAll(file)
	}
	return []byte(pastedRecord(c)), nil
}

func pastedRecord(c echo.Context) string {
	// A file field left empty arrives as one more blank text.
	return strings.Join(c.Request().PostForm["record"], "")
}
