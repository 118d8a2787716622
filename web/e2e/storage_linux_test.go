package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// limitFiles keeps a server from writing past some size in any file, until its result is called.
func limitFiles(t *testing.T, s *server, size int64) (lift func()) {
	var usual unix.Rlimit
	must(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	must(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(size), Max: usual.Max}, nil))
	return func() {
		select {
		case <-s.exited:
		default:
			must(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil))
		}
	}
}

func TestPlayResumesAfterAFullDisk(t *testing.T) {
	t.Parallel()
	testStorageFault(t, func(s *server) func() {
		// Neither file can take a page: the disk fills up in the middle of one.
		return limitFiles(t, s, 1000)
	})
}

func TestALogThatCannotGrowIsEmptied(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--unlimited")
	player, _ := s.playingBot()
	socket := player.dial("/ws")
	log, err := os.Stat(s.db + "-wal")
	must(t, err)
	limit := log.Size() + 1000 // the middle of the next page
	limitFiles(t, s, limit)

	shown := socket.play(int(limit/4096) + 10) // each move is a page or more
	s.kill()
	s.serve(t, "127.0.0.1:0")
	expectSame(t, "the stored board", player.get("/").board(), shown)
	expectSound(t, s.db)
}

func TestAStartWithoutRoomForFilesSaysSo(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.terminate()
	for _, db := range []string{s.db, filepath.Join(t.TempDir(), "new.db")} {
		cmd := command(t, "--addr", "127.0.0.1:0", "--db", db)
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 1 && exec "$@"`, "sh"}, cmd.Args...)
		expectRefusal(t, cmd, "the disk that holds "+db+" is full")
	}
}

// A smallDisk is a real file system of 3 MB. It is mounted in a namespace, which ends with the test.
type smallDisk struct {
	t       *testing.T
	pid     string // of the process that holds the namespace
	inside  string // its folder, for the processes in there
	outside string // the same, for the test
}

func newSmallDisk(t *testing.T) smallDisk {
	folder := t.TempDir()
	const script = `mount -t tmpfs -o size=3m tmpfs "$0" && command -v nsenter && exec cat`
	if out, err := exec.Command("unshare", "-rm", "sh", "-c", script, folder).CombinedOutput(); err != nil {
		t.Skipf("this system lets no test mount a disk: %v %s", err, out)
	}
	cmd := exec.Command("unshare", "-rm", "sh", "-c", script, folder)
	_, err := cmd.StdinPipe()
	must(t, err)
	holder := launch(t, cmd)
	eventually(t, func() error {
		if holder.stdout.String() == "" {
			return errors.New("the disk is not mounted")
		}
		return nil
	})
	pid := fmt.Sprint(cmd.Process.Pid)
	return smallDisk{t, pid, folder, "/proc/" + pid + "/root" + folder}
}

// command is a run of the binary with its database on the disk.
func (d smallDisk) command(args ...string) *exec.Cmd {
	cmd := command(d.t, append(args, "--db", d.inside+"/games.db")...)
	entering := exec.Command("nsenter", append([]string{"--target", d.pid, "--user", "--mount", "--preserve-credentials"}, cmd.Args...)...)
	entering.Env = cmd.Env
	return entering
}

func (d smallDisk) serve(s *server) {
	s.process = launch(d.t, d.command("--addr", "127.0.0.1:0", "--unlimited"))
	s.url = s.announcedURL()
}

// fill leaves no room, until its result is called.
func (d smallDisk) fill() (free func()) {
	filler := d.outside + "/filler"
	if err := os.WriteFile(filler, make([]byte, 4<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		d.t.Fatalf("filling the disk: %v", err)
	}
	return func() { must(d.t, os.Remove(filler)) }
}

func TestASiteLivesOnASmallDisk(t *testing.T) {
	t.Parallel()
	disk, s := newSmallDisk(t), &server{}
	expectFull := func(args ...string) {
		t.Helper()
		defer disk.fill()()
		expectRefusal(t, disk.command(args...), "games.db is full")
	}
	expectFull("--addr", "127.0.0.1:0")

	disk.serve(s)
	player, _ := s.playingBot()
	shown := player.dial("/ws").play(1000) // 4 MB of log
	expectSame(t, "/healthz", player.get("/healthz").status, http.StatusOK)
	if log := s.stderr.String(); strings.Contains(log, "level=ERROR") {
		t.Errorf("the log has an error: %s", log)
	}
	s.terminate()

	backup := filepath.Join(t.TempDir(), "backup.db")
	expectSame(t, "the exit code of backup", launch(t, disk.command("backup", backup)).wait(), 0)
	expectFull("restore", backup)
	must(t, errors.Join(os.RemoveAll(disk.outside+"/games.db-shm"), os.RemoveAll(disk.outside+"/games.db-wal"))) // the backup's, and empty
	expectFull("--addr", "127.0.0.1:0")
	disk.serve(s)
	expectSame(t, "the stored board", player.get("/").board(), shown)
}
