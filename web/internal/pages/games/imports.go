package games

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"live2048/game"
	"live2048/game/record"
	templates "live2048/templates/games"
	"live2048/templates/ui"
	"live2048/web/internal/plain"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

const (
	// maxImportBytes is the largest zip file with the form around it. A single record has a lower limit.
	maxImportBytes = maxArchiveBytes + request.MaxFormBytes
	// maxShownAgain is the longest pasted text that comes back in the form after a refusal.
	maxShownAgain = 512 << 10
)

func importPage(c *request.Context) error {
	return c.Show(http.StatusOK, templates.ImportPage(c.Page(), "", ""))
}

// importForm is a form like any other, except that its record is checked as it arrives.
func (h *Pages) importForm(c *request.Context) error {
	var path string
	sent, err := readUpload(c)
	defer sent.archive.close()
	if err == nil {
		path, err = c.CarryOut(func(c *request.Context) (string, error) { return h.importUpload(c, sent) })
	}
	return c.EndForm(path, err, func(c *request.Context, status int, reason string) error {
		pasted := plain.Lines(sent.pasted.String())
		if sent.pasted.Len() > maxShownAgain {
			pasted, reason = "", reason+" "+c.Language().Text("import.not_shown")
		}
		return c.Show(status, templates.ImportPage(c.Page(), pasted, reason))
	})
}

func (h *Pages) importUpload(c *request.Context, sent *upload) (string, error) {
	if sent.archive != nil {
		return "/history", h.importArchive(c, sent.archive)
	}
	if sent.refusal != nil {
		board, err := sent.position()
		return "/new?" + url.Values{"position": {board.String()}}.Encode(), err
	}
	if sent.chain.Err != nil {
		return "", sent.chain.Err
	}
	ctx := c.Ctx()
	importer, err := h.importer(c)
	if err == nil {
		err = importer.Add(ctx, &sent.chain, firstKeyIn(sent.fileName), c.Now())
	}
	if err == nil {
		err = importer.Flush(ctx)
	}
	if err != nil {
		return "", err
	}
	flashImports(c, importer)
	return ui.GamePath(importer.Key), nil
}

// importer returns one for the request's player.
func (h *Pages) importer(c *request.Context) (*store.Importer, error) {
	view, err := c.OwnView()
	if err != nil {
		return nil, err
	}
	return h.Store.NewImporter(view.ID, h.Quota), nil
}

// An upload is what an import form has brought: a file if there is one, and otherwise pasted text.
type upload struct {
	chain    track.Chain
	refusal  error // of the record
	fileName string
	start    []byte       // of the text, up to a byte more than a position may have
	archive  *archive     // in place of the chain, if the file is a zip
	pasted   bytes.Buffer // up to a byte more than maxShownAgain
}

// readUpload reads the form. It leaves its small fields in the request, with a digest in place of the record.
func readUpload(c *request.Context) (*upload, error) {
	sent, digest := &upload{refusal: &record.Error{Code: record.RecordEmpty}}, sha256.New()
	fields := url.Values{}
	err := c.StreamForm(maxImportBytes, func(f request.Field) error {
		if f.Name == "record" {
			f.Reader = io.TeeReader(f.Reader, digest)
			return sent.take(c, f)
		}
		const longest = 100 // the others are "once" and "until"
		value, err := io.ReadAll(io.LimitReader(f, longest))
		fields.Add(f.Name[:min(len(f.Name), longest)], string(value))
		return err
	})
	fields.Set("record", hex.EncodeToString(digest.Sum([]byte(firstKeyIn(sent.fileName)))))
	c.Request().Form, c.Request().PostForm = fields, fields
	return sent, err
}

func (u *upload) take(c *request.Context, f request.Field) error {
	text := bufio.NewReaderSize(f, record.MaxPositionBytes+1)
	start, err := text.Peek(text.Size())
	if unlessEOF(err) != nil {
		return err
	}
	start = bytes.Clone(start)
	var from io.Reader = text
	if f.FileName == "" {
		if len(start) == 0 { // a file field that is left empty arrives as a blank text
			return nil
		}
		if _, err := io.CopyN(&u.pasted, text, int64(maxShownAgain+1-u.pasted.Len())); unlessEOF(err) != nil {
			return err
		}
		from = io.MultiReader(bytes.NewReader(u.pasted.Bytes()), text)
	}
	if u.fileName != "" {
		return nil
	}
	if u.fileName, u.start = f.FileName, start; f.FileName != "" && bytes.HasPrefix(start, []byte(zipSignature)) {
		u.archive = &archive{}
		return u.archive.spool(c, text)
	}
	u.refusal = record.Read(from, &u.chain)
	if _, refused := errors.AsType[*record.Error](u.refusal); refused {
		return nil
	}
	return u.refusal
}

// position returns the board in an upload that is no record. Text without rows of cells keeps the record's refusal.
func (u *upload) position() (game.Board, error) {
	refusal, ok := errors.AsType[*record.Error](u.refusal)
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(u.start)) // its decoders never fail
	// A record after other text has a board too.
	if !ok || refusal.Code != record.RecordFormat || len(u.start) > record.MaxPositionBytes || strings.Contains(text, "live2048 record") {
		return game.Board{}, u.refusal
	}
	board, err := record.ParsePosition(text)
	if cause, ok := errors.AsType[*record.Error](err); ok && cause.Row <= 1 && cause.Cell <= 1 {
		err = u.refusal
	}
	return board, err
}

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
