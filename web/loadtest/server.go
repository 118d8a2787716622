package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A program is a live2048 binary with its environment.
type program struct {
	name, binary string
	env          []string
}

// preparePrograms reads the values of --server. For those that name no binary, it builds one in a folder.
func preparePrograms(ctx context.Context, values []string, folder string) (programs []program, err error) {
	if len(values) == 0 {
		values = []string{""}
	}
	own := filepath.Join(folder, "live2048")
	for _, value := range values {
		p := program{name: cmp.Or(value, "live2048"), binary: own}
		for word := range strings.FieldsSeq(value) {
			if strings.Contains(word, "=") {
				p.env = append(p.env, word)
			} else {
				p.binary = word
			}
		}
		programs = append(programs, p)
	}
	if slices.ContainsFunc(programs, func(p program) bool { return p.binary == own }) {
		progress("building the server")
		build := exec.CommandContext(ctx, "go", "build", "-o", own, "live2048") //nolint:gosec // the folder is this program's own
		build.Stderr = os.Stderr
		err = build.Run()
	}
	return programs, err
}

// A server is a program that is running.
type server struct {
	url  string
	pid  int
	stop func()
}

// start runs the program on a database, or on a temporary one if that is empty.
func (p program) start(ctx context.Context, database string, flags ...string) (*server, error) {
	folder, err := os.MkdirTemp("", "live2048-load-")
	if err != nil {
		return nil, err
	}
	database = cmp.Or(database, filepath.Join(folder, "games.db"))
	flags = append([]string{"serve", "--addr=127.0.0.1:0", "--log-level=warn", "--db=" + database}, flags...)
	ctx, cancel := context.WithCancel(ctx)
	child := exec.CommandContext(ctx, p.binary, flags...) //nolint:gosec // the user has named it
	child.Env, child.Stderr = append(os.Environ(), p.env...), os.Stderr
	child.Cancel, child.WaitDelay = func() error { return child.Process.Signal(os.Interrupt) }, 10*time.Second
	s := &server{stop: func() {
		cancel()
		_ = child.Wait()
		_ = os.RemoveAll(folder)
	}}
	output, err := child.StdoutPipe()
	if err = errors.Join(err, child.Start()); err == nil {
		s.pid = child.Process.Pid
		_, err = fmt.Fscanf(output, "Play at %s", &s.url)
	}
	if err != nil {
		s.stop()
		return nil, fmt.Errorf("%s did not start: %w", p.name, err)
	}
	return s, nil
}

// peakMemory returns the most bytes that the process has held, or 0 where the system does not tell.
func (s *server) peakMemory() int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.pid))
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	_, _ = fmt.Sscan(line, &kibibytes)
	return kibibytes << 10
}
