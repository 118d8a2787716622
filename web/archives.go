package web

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/game/record"
	"live2048/templates/i18n"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

const (
	zipSignature = "PK"

	maxArchiveBytes, maxUnpackedBytes = 48 << 20, 256 << 20
	maxArchivedFiles                  = 20_000
	// maxListBytes bounds a zip file's list of contents, which is held in memory.
	maxListBytes = 200 * maxArchivedFiles
)

var errArchive = refuse(http.StatusBadRequest, "zip", i18n.Amount(maxArchivedFiles), maxUnpackedBytes>>20)

// An archive is an uploaded zip file. It waits on the disk, as it can only be read from its end.
type archive struct {
	file      *os.File
	size      int64
	allowance int // the bytes that may still be read, first for the list and then for the files
}

// spool returns an archive to remove even if it fails.
func spool(from io.Reader) (*archive, error) {
	file, err := os.CreateTemp("", "live2048-import-")
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errSpool, err)
	}
	size, err := io.Copy(file, from)
	if _, onDisk := errors.AsType[*os.PathError](err); onDisk {
		err = fmt.Errorf("%w: %w", errSpool, err)
	}
	return &archive{file: file, size: size}, err
}

// errSpool means that an upload could not be put on the disk.
var errSpool = errors.New("cannot keep an upload in the folder for temporary files")

func (a *archive) remove() error {
	if a == nil {
		return nil
	}
	return errors.Join(a.file.Close(), os.Remove(a.file.Name()))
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
	a.allowance = 2 * maxUnpackedBytes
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
		return nil, refuse(http.StatusBadRequest, "zip_empty")
	}
	return files, nil
}

// importArchive imports each record that the player does not have yet, so a file can be sent again
// after a refusal. A record that is refused does not hold up the others, but a limit or a fault does.
func (s *server) importArchive(c echo.Context, a *archive) error {
	files, err := a.records()
	if err != nil {
		return err
	}
	view, err := s.ownView(c)
	if err != nil {
		return err
	}
	var added, known int
	var firstFile, firstReason string
	status := http.StatusBadRequest
	for _, f := range files {
		extendDeadlines(c)
		switch err := s.importArchived(c, view.ID, f); {
		case err == nil:
			added++
		case errors.Is(err, store.ErrKnown):
			known++
		default:
			p := s.explain(err)
			if firstFile == "" || p.status != http.StatusBadRequest {
				status, firstFile, firstReason = p.status, path.Base(f.Name), p.message(language(c))
			}
		}
		if status != http.StatusBadRequest {
			break
		}
	}
	if firstFile != "" {
		const longestName = 80
		return refuse(status, "zip_part", added+known, len(files), fmt.Sprintf("%.*s", longestName, firstFile), firstReason)
	}
	s.setCookie(c, flashCookie, fmt.Sprintf(flashImported, added, known))
	return nil
}

// importArchived fails with store.ErrKnown for a game that the player has.
func (s *server) importArchived(c echo.Context, playerID int64, f *zip.File) error {
	if err := outOfTurn(c, func() error { return nil }); err != nil { // lets the address's other requests in
		return err
	}
	ctx := c.Request().Context()
	// By its name, a game is known even if it has been played on since.
	if own, err := s.store.GameByKey(ctx, keyInRecordName(path.Base(f.Name))); err == nil && own.PlayerID == playerID {
		return store.ErrKnown
	} else if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}

	var chain track.Chain
	text, err := f.Open()
	if err == nil {
		err = errors.Join(record.Read(text, &chain), chain.Err, text.Close())
	}
	if _, refused := errors.AsType[*record.Error](err); refused {
		return err
	} else if err != nil {
		return errArchive
	}
	g := importedGame(&chain, max(min(play.TimeOf(f.Modified), s.now()), 1))
	if err := s.store.CheckNew(ctx, playerID, &g); err != nil {
		return err
	}
	quota, err := s.admitImport(c, playerID, &g)
	if err == nil {
		_, err = s.store.ImportNew(ctx, playerID, &g, chain.Full, quota)
	}
	return err
}
