package games

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// createTempFile returns a file that is gone once it is closed, or the process ends in any way.
func createTempFile() (*os.File, error) {
	name := filepath.Join(os.TempDir(), "live2048-import-"+rand.Text())
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
