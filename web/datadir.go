package web

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
)

// DataDir returns the folder for this user's live2048 files, which may not exist yet.
func DataDir() (string, error) {
	base, err := userDataDir()
	if err != nil {
		return "", errors.New("cannot find your data folder, as no home folder is set: name a database file with --db")
	}
	return filepath.Join(base, "live2048"), nil
}

func userDataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which unlike %AppData% does not roam
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
