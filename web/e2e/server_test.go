package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// A server is the binary serving on loopback, with a database file of its own.
type server struct {
	*process // the latest run

	url   string // http://127.0.0.1:PORT
	db    string
	flags []string
}

// startServer serves on a free port until the test ends.
func startServer(tb testing.TB, flags ...string) *server {
	tb.Helper()
	s := &server{db: filepath.Join(tb.TempDir(), "games.db"), flags: flags}
	s.serve(tb, "127.0.0.1:0")
	return s
}

func (s *server) serve(tb testing.TB, addr string) {
	tb.Helper()
	s.process = launch(tb, command(tb, append([]string{"--addr", addr, "--db", s.db}, s.flags...)...))
	s.url = s.announcedURL()
}

// addr returns HOST:PORT.
func (s *server) addr() string {
	return strings.TrimPrefix(s.url, "http://")
}

// lanURL returns the server's address under a name that browsers do not trust as they do localhost.
func (s *server) lanURL() string {
	return strings.Replace(s.url, "127.0.0.1", lanHost, 1)
}

// restart serves again on the same port and file, after terminate or kill.
func (s *server) restart() {
	s.tb.Helper()
	s.serve(s.tb, s.addr())
}

// terminate sends SIGTERM and expects a clean exit.
func (s *server) terminate() {
	s.tb.Helper()
	if runtime.GOOS == "windows" {
		s.tb.Skip("Windows has no SIGTERM")
	}
	must(s.tb, s.cmd.Process.Signal(syscall.SIGTERM))
	if code := s.wait(); code != 0 {
		s.tb.Fatalf("exit code after SIGTERM = %d, want 0", code)
	}
}

var announcement = regexp.MustCompile(`(https?://\S+:\d+)\s`)

// announcedURL waits for the address that a server prints once it accepts connections.
func (p *process) announcedURL() string {
	p.tb.Helper()
	var match []string
	eventually(p.tb, func() error {
		select {
		case <-p.exited:
			p.tb.Fatalf("the server did not start: %v", p.cmd.ProcessState)
		default:
		}
		if match = announcement.FindStringSubmatch(p.stdout.String()); match == nil {
			return fmt.Errorf("no URL on standard output: %q", p.stdout.String())
		}
		return nil
	})
	return match[1]
}
