//go:build unix && !linux && !darwin

package db

import (
	"errors"
	"os"
)

// Here only locks tell of other processes.
func openElsewhere(*os.File) bool { return false }

func freeBytes(string) (int64, error) { return 0, errors.ErrUnsupported }
