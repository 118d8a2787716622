package e2e

import (
	"fmt"
	"os"
	"regexp"
	"syscall"
	"testing"
)

// A process loses its locks on a file when it closes any handle to it. Other programs would then take the database for unused.
func TestTheDailyBackupLeavesTheServerItsLock(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--backup-dir", t.TempDir())
	s.waitLogged("made the daily backup")
	file, err := os.Stat(s.db)
	must(t, err)
	held := regexp.MustCompile(fmt.Sprintf(` %d \w+:\w+:%d `, s.cmd.Process.Pid, file.Sys().(*syscall.Stat_t).Ino))
	eventually(t, func() error { // the list can skip a line while other tests change it
		locks, err := os.ReadFile("/proc/locks")
		if err == nil && !held.Match(locks) {
			err = fmt.Errorf("the server holds no lock on %s", s.db)
		}
		return err
	})
}
