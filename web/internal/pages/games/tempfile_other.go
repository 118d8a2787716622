//go:build !windows

package games

import (
	"errors"
	"os"
)

// createTempFile returns a file that is gone once it is closed, or the process ends in any way.
func createTempFile() (*os.File, error) {
	file, err := os.CreateTemp("", "live2048-import-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
