package e2e

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestPlayResumesAfterAFullDisk(t *testing.T) {
	t.Parallel()
	testStorageFault(t, func(s *server) func() {
		log, err := os.Stat(s.db + "-wal")
		must(t, err)
		var usual unix.Rlimit
		must(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
		// The disk fills up in the middle of the next page.
		full := unix.Rlimit{Cur: uint64(log.Size()) + 1000, Max: usual.Max}
		must(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, &full, nil))
		return func() {
			select {
			case <-s.exited:
			default:
				must(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil))
			}
		}
	})
}
