package terminal

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"live2048/web"
)

// A tokenFile is the path at which a player's secret is kept.
type tokenFile string

var tokenShape = regexp.MustCompile(`^[!-~]{1,512}$`)

// tokenFileFor returns the file for a server's origin or a database's name.
func tokenFileFor(home string) (tokenFile, error) {
	dir, err := web.DataDir()
	sum := sha256.Sum256([]byte(home))
	return tokenFile(filepath.Join(dir, fmt.Sprintf("token-%x", sum[:8]))), err
}

// load returns "" if there is no file, or it holds no token.
func (f tokenFile) load() (string, error) {
	data, err := os.ReadFile(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if token := strings.TrimSpace(string(data)); tokenShape.MatchString(token) {
		return token, nil
	}
	return "", nil
}

// save replaces the file in one step, with one that only the user can read.
func (f tokenFile) save(token string) error {
	dir := filepath.Dir(string(f))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".token-*") // with mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(token + "\n")
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), string(f))
}
