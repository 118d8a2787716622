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

	"live2048/game/record"
	"live2048/templates"
	"live2048/web/internal/store"
)

// maxImportBytes leaves room for the form around the largest record.
const maxImportBytes = record.MaxBytes + maxFormBytes

// transferTime is how long a slow line may take over one record.
const transferTime = 2 * time.Minute

func recordName(g *store.Game) string {
	return "live2048-" + g.StartedAt.UTC().Format(time.DateOnly) + "-" + g.Key + ".txt"
}

// beginTransfer counts an import or a download, and gives it more time than a page has.
func (s *server) beginTransfer(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.limits.spend(clientOf(c.Request()), transfer); err != nil {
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

// exportAll answers with a zip file of all the player's records, written as it is sent.
func (s *server) exportAll(c echo.Context) error {
	id, err := s.playerID(c)
	if err != nil {
		return err
	}
	saveAs(c, "live2048-games.zip")
	c.Response().Header().Set(echo.HeaderContentType, "application/zip")
	archive := zip.NewWriter(c.Response())
	for g, err := range s.store.AllGames(c.Request().Context(), id) {
		if err == nil && !g.Untouched() {
			extendDeadlines(c)
			err = s.addRecord(c.Request().Context(), archive, g)
		}
		if err != nil {
			c.Response().Header().Del(echo.HeaderContentDisposition) // an error page is no download
			return err                                               // without its directory, the file cannot pass for whole
		}
	}
	return archive.Close()
}

func (s *server) addRecord(ctx context.Context, archive *zip.Writer, g *store.Game) error {
	whole, err := s.store.Record(ctx, g)
	if err != nil {
		return err
	}
	file, err := archive.CreateHeader(&zip.FileHeader{Name: recordName(g), Method: zip.Deflate, Modified: g.PlayedAt.UTC()})
	if err == nil {
		_, err = file.Write(whole.Text())
	}
	return err
}

func (s *server) importPage(c echo.Context) error {
	return render(c, http.StatusOK, templates.ImportPage(s.page(c), "", ""))
}

func (s *server) importGame(c echo.Context) error {
	key, err := s.storeImport(c)
	return s.endForm(c, err, templates.GamePath(key), func(status int, reason string) error {
		return render(c, status, templates.ImportPage(s.page(c), strings.ToValidUTF8(pastedRecord(c), "\uFFFD"), reason))
	})
}

func (s *server) storeImport(c echo.Context) (key string, err error) {
	if err := parseForm(c, maxImportBytes); err != nil {
		return "", err
	}
	data, err := sentRecord(c)
	if err != nil {
		return "", errForm
	}
	select {
	case s.importing <- struct{}{}:
		defer func() { <-s.importing }()
	case <-c.Request().Context().Done():
		return "", errForm
	}
	whole, err := record.Parse(data)
	if err != nil {
		return "", err
	}
	table, err := s.welcome(c)
	if err != nil {
		return "", err
	}
	defer table.Close()
	return table.Import(whole)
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
