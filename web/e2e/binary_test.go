package e2e

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const moduleRoot = "../.."

var buildBinary = sync.OnceValues(func() (string, error) {
	if err := dependOnSources(); err != nil {
		return "", err
	}
	path := filepath.Join(buildDir, "live2048")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	// It differs from a user's binary only in the length of a race's countdown.
	const linking = "-ldflags=-w -X live2048/web/internal/contest.countdownText=1s"
	build := exec.Command("go", "build", fmt.Sprint("-race=", raceDetectorOn()), linking, "-o", path)
	build.Dir = moduleRoot
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the binary: %w\n%s", err, out)
	}
	return path, nil
})

// dependOnSources lists the module's folders. The go command sees that, and so does not reuse a
// cached result once a source of the binary has changed.
func dependOnSources() error {
	return fs.WalkDir(os.DirFS(moduleRoot), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
}

func raceDetectorOn() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// command prepares a run of the binary that sees none of the developer's own settings or games.
func command(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	path, err := buildBinary()
	must(tb, err)
	cmd := exec.Command(path, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "LIVE2048_") })
	home := tb.TempDir()
	for _, name := range []string{"HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA", "LOCALAPPDATA"} {
		cmd.Env = append(cmd.Env, name+"="+home)
	}
	cmd.Env = append(cmd.Env, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// A process is one run of the binary.
type process struct {
	tb             testing.TB
	cmd            *exec.Cmd
	stdout, stderr output
	exited         chan struct{}
}

// launch starts cmd. It is killed when the test ends, and a race or a panic in it fails the test.
func launch(tb testing.TB, cmd *exec.Cmd) *process {
	tb.Helper()
	p := &process{tb: tb, cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.stdout, &p.stderr
	must(tb, cmd.Start())
	go func() {
		_ = cmd.Wait() // The outcome is in cmd.ProcessState.
		close(p.exited)
	}()
	tb.Cleanup(func() {
		p.kill()
		log := p.stderr.String()
		if strings.Contains(log, "DATA RACE") || strings.Contains(log, "panic") {
			tb.Error("the binary reported a race or a panic")
		}
		if tb.Failed() {
			tb.Logf("standard error of %v:\n%s", cmd.Args[1:], log)
		}
	})
	return p
}

// wait returns the exit code once the process has ended by itself.
func (p *process) wait() int {
	p.tb.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.tb.Fatalf("the binary still runs after %v", patience)
	}
	return p.cmd.ProcessState.ExitCode()
}

// kill ends the process as kill -9 does, with no chance to tidy up.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // It fails only if the process has already ended.
	<-p.exited
}

// output collects a stream, and can be read while it is written.
type output struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (o *output) Write(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.Write(b)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.String()
}
