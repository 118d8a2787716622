package db

import (
	"os"

	"golang.org/x/sys/unix"
)

// Here only locks tell of other processes.
func openElsewhere(*os.File) bool { return false }

// freeBytes returns the room on the disk that holds a file.
func freeBytes(path string) (int64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(path, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err
}
