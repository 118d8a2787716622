package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A target is a server under load.
type target struct {
	name     string
	url      string
	baseline bool
	from     string // the address for which the generator is a proxy, if any

	// The rest is set for a server that this program has started.
	pid      int
	profiler string
	stop     func()
}

// seenFrom returns the target for clients at an address.
func (t *target) seenFrom(address string) *target {
	same := *t
	same.from = address
	return &same
}

func (t *target) header() http.Header {
	if t.from == "" {
		return http.Header{}
	}
	return http.Header{"X-Forwarded-For": {t.from}}
}

func startServer(ctx context.Context, o *options, flags ...string) (*target, error) {
	if o.URL != "" {
		return &target{name: "live2048", url: strings.TrimSuffix(o.URL, "/"), stop: func() {}}, nil
	}
	if o.DB != "" {
		return startChild(ctx, "live2048", append(flags, "--child=server", "--db="+o.DB)...)
	}
	folder, err := os.MkdirTemp("", "live2048-load-")
	if err != nil {
		return nil, err
	}
	t, err := startChild(ctx, "live2048", append(flags, "--child=server", "--db="+filepath.Join(folder, "games.db"))...)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	stopChild := t.stop
	t.stop = func() {
		stopChild()
		_ = os.RemoveAll(folder)
	}
	return t, nil
}

func startBaseline(ctx context.Context, frameBytes int) (*target, error) {
	t, err := startChild(ctx, "baseline", "--child=baseline", "--frame-bytes="+strconv.Itoa(frameBytes))
	if err == nil {
		t.baseline = true
	}
	return t, err
}

func startChild(ctx context.Context, name string, args ...string) (*target, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	child := exec.CommandContext(ctx, self, args...) //nolint:gosec // this very program
	child.Stderr = os.Stderr
	input, inputErr := child.StdinPipe()
	output, outputErr := child.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, child.Start()); err != nil {
		return nil, err
	}
	t := &target{name: name, pid: child.Process.Pid, stop: func() {
		_ = input.Close()
		_ = child.Wait()
	}}
	if _, err := fmt.Fscanln(output, &t.url, &t.profiler); err != nil {
		t.stop()
		return nil, fmt.Errorf("%s did not start: %w", name, err)
	}
	return t, nil
}

// peakMemory returns the most bytes that the process has held, or 0 where the system does not tell.
func (t *target) peakMemory() int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", t.pid))
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	_, _ = fmt.Sscan(line, &kibibytes)
	return kibibytes << 10
}

// profile records the server's use of the CPU for most of a span.
func (t *target) profile(file string, span time.Duration) error {
	if file == "" || t.baseline || t.profiler == "" {
		return nil
	}
	response, err := http.Get(fmt.Sprintf("%s?seconds=%d", t.profiler, max(1, int(span.Seconds())-1)))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return errors.Join(err, os.WriteFile(file, data, 0o600))
}
