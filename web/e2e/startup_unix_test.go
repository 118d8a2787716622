//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestReadOnlyFolderIsRefused(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	must(t, os.Chmod(folder, 0o555))
	db := filepath.Join(folder, "games.db")
	cmd := command(t, "--addr", "127.0.0.1:0", "--db", db)
	if os.Geteuid() == 0 { // Root may write anywhere.
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		for _, path := range []string{buildDir, cmd.Path, filepath.Dir(folder)} {
			must(t, os.Chmod(path, 0o755))
		}
	}

	expectRefusal(t, cmd, "cannot write to "+db, "permission denied", "--db")
}
