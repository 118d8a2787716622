//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestARestoredFileIsPrivateAndTheServersOwn(t *testing.T) {
	t.Parallel()
	_, backup, _, _ := backedUp(t)
	must(t, os.Chmod(backup, 0o644))
	folder, owner := t.TempDir(), os.Geteuid()
	if owner == 0 {
		owner = 65534
		must(t, os.Chown(folder, owner, owner))
	}
	db, link := filepath.Join(folder, "games.db"), filepath.Join(t.TempDir(), "link.db")
	must(t, os.Symlink(db, link))
	expectOwn := func(path string, mode os.FileMode) {
		t.Helper()
		info, err := os.Lstat(path)
		must(t, err)
		expectSame(t, "the mode of "+path, info.Mode(), mode)
		expectSame(t, "the owner of "+path, int(info.Sys().(*syscall.Stat_t).Uid), owner)
	}

	restore(t, link, backup) // the folder tells whose it is
	expectOwn(db, 0o600)
	must(t, os.Chown(folder, os.Geteuid(), -1))
	kept := restore(t, link, backup) // the old file does
	expectOwn(db, 0o600)
	expectOwn(kept, os.ModeDir|0o700)
	expectOwn(filepath.Join(kept, "games.db"), 0o600)
}
