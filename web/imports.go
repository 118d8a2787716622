package web

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"math"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/game/record"
	"live2048/templates"
	"live2048/web/internal/limit"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
	"live2048/web/internal/track"
)

const (
	// maxImportBytes is the largest zip file with the form around it. A single record has a lower limit.
	maxImportBytes = maxArchiveBytes + maxFormBytes
	// maxShownAgain is the longest pasted text that comes back in the form after a refusal.
	maxShownAgain = 512 << 10
	// importQuota is the number of moves that a player's imported games may have together.
	importQuota = 10_000_000
)

func (s *server) importPage(c echo.Context) error {
	return render(c, http.StatusOK, templates.ImportPage(s.page(c), "", ""))
}

// importForm is a form like any other, except that its record is checked as it arrives.
func (s *server) importForm(c echo.Context) error {
	var path string
	sent, err := readUpload(c)
	defer func() { s.faults.Report("remove an upload", sent.archive.remove()) }()
	if err == nil {
		path, err = s.carryOut(c, func(c echo.Context) (string, error) { return s.importUpload(c, sent) })
	}
	return s.endForm(c, path, err, func(c echo.Context, status int, reason string) error {
		pasted := plain.Lines(sent.pasted.String())
		if sent.pasted.Len() > maxShownAgain {
			pasted, reason = "", reason+" "+language(c).Text("import.not_shown")
		}
		return render(c, status, templates.ImportPage(s.page(c), pasted, reason))
	})
}

func (s *server) importUpload(c echo.Context, sent *upload) (string, error) {
	if sent.archive != nil {
		return "/history", s.importArchive(c, sent.archive)
	}
	if err := errors.Join(sent.refusal, sent.chain.Err); err != nil {
		return "", err
	}
	view, err := s.ownView(c)
	if err != nil {
		return "", err
	}
	g := importedGame(&sent.chain, s.now())
	quota, err := s.admitImport(c, view.ID, &g)
	if err != nil {
		return "", err
	}
	key, err := s.store.Import(c.Request().Context(), view.ID, &g, sent.chain.Full, quota)
	return templates.GamePath(key), err
}

// admitImport counts a game against the limits on imports, and returns the player's quota.
func (s *server) admitImport(c echo.Context, playerID int64, g *play.Game) (quota int, err error) {
	if quota = importQuota; s.limits == nil {
		quota = math.MaxInt32
	}
	if err := s.store.CheckQuota(c.Request().Context(), playerID, g, quota); err != nil {
		return 0, err
	}
	return quota, s.account(c).SpendMany(limit.ImportedMove, g.ImportCost())
}

func importedGame(chain *track.Chain, playedAt play.Time) play.Game {
	g := play.New(chain.Open.End().Game, game.Seed{}, play.Imported, playedAt)
	g.Leg = chain.Open
	return g
}

// An upload is what an import form has brought: a file if there is one, and otherwise pasted text.
type upload struct {
	chain   track.Chain
	refusal error // of the record
	hasFile bool
	archive *archive     // in place of the chain, if the file is a zip
	pasted  bytes.Buffer // up to a byte more than maxShownAgain
	digest  hash.Hash
}

// readUpload reads the form. It leaves its small fields in the request, with a digest in place of the record.
func readUpload(c echo.Context) (*upload, error) {
	sent := &upload{refusal: &record.Error{Code: record.RecordEmpty}, digest: sha256.New()}
	fields := url.Values{}
	err := streamForm(c, maxImportBytes, func(f field) error {
		if f.name == "record" {
			return sent.take(f)
		}
		const longest = 100 // the others are "once" and "until"
		value, err := io.ReadAll(io.LimitReader(f, longest))
		fields.Add(f.name, string(value))
		return err
	})
	fields.Set("record", hex.EncodeToString(sent.digest.Sum(nil)))
	c.Request().Form, c.Request().PostForm = fields, fields
	return sent, err
}

func (u *upload) take(f field) error {
	text := bufio.NewReader(io.TeeReader(f, u.digest))
	var from io.Reader = text
	if !f.isFile {
		if _, err := text.Peek(1); err != nil { // a file field that is left empty arrives as a blank text
			return unlessEOF(err)
		}
		if _, err := io.CopyN(&u.pasted, text, int64(maxShownAgain+1-u.pasted.Len())); unlessEOF(err) != nil {
			return err
		}
		from = io.MultiReader(bytes.NewReader(u.pasted.Bytes()), text)
	}
	if u.hasFile {
		return nil
	}
	if start, _ := text.Peek(len(zipSignature)); f.isFile && string(start) == zipSignature {
		var err error
		u.hasFile = true
		u.archive, err = spool(text)
		return err
	}
	u.hasFile, u.refusal = f.isFile, record.Read(from, &u.chain)
	if _, refused := errors.AsType[*record.Error](u.refusal); refused {
		return nil
	}
	return u.refusal
}

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
