package games

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"strings"

	"live2048/game/record"
	"live2048/templates/i18n"
	"live2048/web/internal/play"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

const zipSignature = "PK"

// The limits on a zip file follow from the quota, so that none of them refuses a download whose games fit that.
const (
	maxArchivedFiles = store.ImportQuota / play.GameCost
	// A move takes at most 12 bytes when it is packed, and 34 as text. So a million take as many megabytes.
	maxArchiveBytes  = store.ImportQuota / 1_000_000 * 12 << 20
	maxUnpackedBytes = store.ImportQuota / 1_000_000 * 34 << 20
	// maxListBytes bounds a zip file's list of contents, which is held in memory.
	maxListBytes = 128 * maxArchivedFiles
)

var errArchive = problem.New(http.StatusBadRequest, "zip", i18n.Amount(maxArchivedFiles), i18n.Amount(maxUnpackedBytes>>20))

// An archive is an uploaded zip file. It waits on the disk, as it can only be read from its end.
type archive struct {
	file      *os.File
	size      int64
	allowance int // the bytes that may still be read, first for the list and then for the files
}

// spool stores a zip file as it arrives. The caller must close the archive, even if this fails.
func (a *archive) spool(c *request.Context, from io.Reader) (err error) {
	if a.file, err = createTempFile(); err != nil {
		return err
	}
	for err == nil {
		c.ExtendDeadlines()
		var size int64
		size, err = io.CopyN(a.file, from, request.TransferBytes)
		a.size += size
	}
	return unlessEOF(err)
}

func (a *archive) close() {
	if a != nil {
		_ = a.file.Close() // nothing in it is to be kept
	}
}

func (a *archive) ReadAt(p []byte, offset int64) (int, error) {
	if a.allowance -= len(p); a.allowance < 0 {
		return 0, errArchive
	}
	return a.file.ReadAt(p, offset)
}

// records returns the files that should be records: all but folders, notes and what a system adds.
func (a *archive) records() (files []*zip.File, err error) {
	a.allowance = maxListBytes
	contents, err := zip.NewReader(a, a.size)
	if err != nil || len(contents.File) > maxArchivedFiles {
		return nil, errArchive
	}
	a.allowance = 2 * maxArchiveBytes
	var unpacked uint64
	for _, f := range contents.File {
		if unpacked += min(f.UncompressedSize64, maxUnpackedBytes+1); unpacked > maxUnpackedBytes {
			return nil, errArchive
		}
		if !f.FileInfo().IsDir() && !strings.HasPrefix(path.Base(f.Name), ".") && path.Ext(f.Name) != incompleteEnding {
			files = append(files, f)
		}
	}
	if len(files) == 0 {
		return nil, problem.New(http.StatusBadRequest, "zip_empty")
	}
	return files, nil
}

// importArchive imports each record that the player does not have yet, so a file can be sent again
// after a refusal. A record that is refused does not hold up the others, but a limit or a fault does.
func (h *Pages) importArchive(c *request.Context, a *archive) error {
	files, err := a.records()
	if err != nil {
		return err
	}
	importer, err := h.importer(c)
	if err != nil {
		return err
	}
	var refused *problem.Problem
	var culprit string // the name of the file, if the refusal is of one alone
	for _, f := range files {
		c.ExtendDeadlines()
		if err = a.importRecord(c, importer, f); err == nil {
			continue
		}
		if problem.Of(err).Status != http.StatusBadRequest {
			break
		}
		if refused == nil {
			refused, culprit = c.Explain(err), path.Base(f.Name)
		}
		err = nil
	}
	if err = cmp.Or(importer.Flush(c.Ctx()), err); err != nil {
		refused, culprit = c.Explain(err), ""
	}
	if refused == nil {
		flashImports(c, importer)
		return nil
	}
	l := c.Language()
	reason := refused.Message(l)
	if culprit != "" {
		const longestName = 80
		reason = l.Text("import.in_file", fmt.Sprintf("%.*s", longestName, culprit), reason)
	}
	held := importer.Added + importer.Replaced + importer.Known
	if held == 0 && culprit == "" {
		return refused
	}
	if held == 0 {
		return problem.New(refused.Status, "zip_none", reason)
	}
	return problem.New(refused.Status, "zip_part", i18n.Amount(held), i18n.Amount(len(files)), reason)
}

// importRecord takes a game of any length, as a download holds every game that was played.
func (a *archive) importRecord(c *request.Context, importer *store.Importer, f *zip.File) error {
	chain := track.Chain{Spill: a.file, SpillFrom: a.size}
	text, err := f.Open()
	if err == nil {
		err = errors.Join(record.ReadUnlimited(text, &chain), text.Close())
	}
	if _, refused := errors.AsType[*record.Error](err); refused || chain.Err != nil {
		return cmp.Or(chain.Err, err)
	} else if err != nil {
		return errArchive
	}
	c.ExtendDeadlines()
	return importer.Add(c.Ctx(), &chain, firstKeyIn(path.Base(f.Name)), max(min(play.TimeOf(f.Modified), c.Now()), 1))
}
