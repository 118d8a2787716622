package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// paddedZip returns a zip file of one game, and of a hidden file that makes it larger than size.
func paddedZip(t *testing.T, size int) []byte {
	t.Helper()
	text, _ := recordedGame(t, 20)
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, contents := range map[string][]byte{"game.txt": text, ".padding": make([]byte, size)} {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		must(t, err)
		_, err = file.Write(contents)
		must(t, err)
	}
	must(t, archive.Close())
	return data.Bytes()
}

// upload sends a file to Import as it is read, and returns the page that this leads to.
func (b *bot) upload(file io.Reader) (string, error) {
	response, err := b.client.Post(b.server.url+"/import", "multipart/form-data; boundary=edge", io.MultiReader(
		strings.NewReader("--edge\r\nContent-Disposition: form-data; name=record; filename=games.zip\r\n\r\n"),
		file, strings.NewReader("\r\n--edge--\r\n")))
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	return string(page), err
}

// holdsFileIn fails unless the process has a file of that folder open, and has written to it.
func (p *process) holdsFileIn(folder string) error {
	descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.cmd.Process.Pid))
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor)
		if info, err := os.Stat(descriptor); err == nil && info.Size() > 0 && filepath.Dir(target) == folder {
			return nil
		}
	}
	return errors.Join(fmt.Errorf("no file in %s is open", folder), err)
}

func TestAKillDuringAnImportLeavesNoUpload(t *testing.T) {
	t.Parallel()
	temporary := t.TempDir()
	cmd := command(t, "--addr", "127.0.0.1:0", "--db", filepath.Join(t.TempDir(), "games.db"))
	cmd.Env = append(cmd.Env, "TMPDIR="+temporary)
	s := &server{process: launch(t, cmd)}
	s.url = s.announcedURL()

	rest, line := io.Pipe()
	defer line.Close()
	b, start := s.bot(), paddedZip(t, 1<<20)[:1<<19]
	go func() { _, _ = b.upload(io.MultiReader(bytes.NewReader(start), rest)) }() // the kill cuts it off
	eventually(t, func() error { return s.holdsFileIn(temporary) })
	s.kill()

	left, err := os.ReadDir(temporary)
	must(t, err)
	expectSame(t, "the files that are left", len(left), 0)
}
