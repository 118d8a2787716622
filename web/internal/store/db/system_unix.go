//go:build unix

package db

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func isNoSpace(err error) bool {
	return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) || errors.Is(err, unix.EFBIG)
}

// lockFolder keeps a restore, which wants the folder alone, apart from another
// and from servers that are starting. A folder that cannot be locked counts as free.
func lockFolder(path string, alone bool) (unlock func(), free bool) {
	folder, err := os.Open(path)
	if err != nil {
		return func() {}, true
	}
	how := unix.LOCK_SH
	if alone {
		how = unix.LOCK_EX
	}
	if errors.Is(unix.Flock(int(folder.Fd()), how|unix.LOCK_NB), unix.EWOULDBLOCK) {
		_ = folder.Close()
		return nil, false
	}
	return func() { _ = errors.Join(unix.Flock(int(folder.Fd()), unix.LOCK_UN), folder.Close()) }, true
}

// inUse reports whether another process has a file open, as far as the system
// tells. SQLite holds a lock for as long as it has a log open.
func inUse(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	lock := unix.Flock_t{Type: unix.F_WRLCK}
	return (unix.FcntlFlock(file.Fd(), unix.F_GETLK, &lock) == nil && lock.Type != unix.F_UNLCK) || openElsewhere(file)
}

// ownLike gives a file to the owner of the first model that exists and is not root's.
func ownLike(path string, models ...string) error {
	for _, model := range models {
		info, err := os.Stat(model)
		if err != nil {
			continue
		}
		switch owner := info.Sys().(*syscall.Stat_t); {
		case owner.Uid == 0:
		case int(owner.Uid) == os.Geteuid():
			return nil
		default:
			return os.Lchown(path, int(owner.Uid), int(owner.Gid))
		}
	}
	return nil
}
