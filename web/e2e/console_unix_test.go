//go:build unix

package e2e

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// A console is the binary in a pseudo-terminal, with an emulator for its screen.
type console struct {
	*process // its stdout holds every byte written to the terminal

	keyboard, device *os.File
	modes            *term.State // before the binary ran

	mu     sync.Mutex
	screen *vt.Emulator
}

// terminalCommand prepares a run for the user whose data folder is home.
func terminalCommand(tb testing.TB, home string, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := command(tb, args...)
	cmd.Env = append(cmd.Env, "XDG_DATA_HOME="+home, "TERM=xterm-256color", "COLORTERM=truecolor", "LC_ALL=C.UTF-8", "NO_COLOR=", "TMUX=")
	return cmd
}

// openConsole runs cmd in a terminal of 80x24. Its standard error is kept apart.
func openConsole(tb testing.TB, cmd *exec.Cmd) *console {
	tb.Helper()
	c := &console{process: &process{tb: tb, cmd: cmd, exited: make(chan struct{})}, screen: vt.NewEmulator(80, 24)}
	var err error
	c.keyboard, c.device, err = pty.Open()
	must(tb, err)
	c.resize(80, 24)
	c.modes, err = term.GetState(c.keyboard.Fd())
	must(tb, err)

	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.device, c.device, &c.stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(tb, cmd.Start())
	go func() {
		_ = cmd.Wait() // The outcome is in cmd.ProcessState.
		close(c.exited)
	}()
	var copies sync.WaitGroup
	copies.Go(func() { _, _ = io.Copy(c, c.keyboard) })
	copies.Go(func() { _, _ = io.Copy(io.Discard, c.screen) }) // Like some real ones, it answers no query.
	tb.Cleanup(func() {
		c.kill()
		c.device.Close()
		c.screen.InputPipe().(io.Closer).Close()
		copies.Wait()
		c.keyboard.Close()
		if log := c.stderr.String(); strings.Contains(log, "DATA RACE") || strings.Contains(log, "panic") {
			tb.Errorf("%v reported a race or a panic:\n%s", cmd.Args[1:], log)
		} else if tb.Failed() && log != "" {
			tb.Logf("standard error of %v:\n%s", cmd.Args[1:], log)
		}
	})
	return c
}

func (c *console) Write(b []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, _ = c.stdout.Write(b)
	return c.screen.Write(b)
}

func (c *console) resize(width, height int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.screen.Resize(width, height)
	must(c.tb, pty.Setsize(c.keyboard, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

func (c *console) press(keys string) {
	c.tb.Helper()
	_, err := c.keyboard.WriteString(keys)
	must(c.tb, err)
}

func (c *console) text() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.screen.String()
}

// see waits until the screen matches a pattern, and returns the match.
func (c *console) see(pattern string) (match string) {
	c.tb.Helper()
	wanted := regexp.MustCompile(pattern)
	eventually(c.tb, func() error {
		if match = wanted.FindString(c.text()); match == "" {
			return fmt.Errorf("the screen lacks %s:\n%s", pattern, c.text())
		}
		return nil
	})
	return match
}

// link returns the spectator link on the screen.
func (c *console) link() string {
	c.tb.Helper()
	return c.see(`http://\S+/watch/\w{26}`)
}

// expectExit waits for the end, and checks that the terminal is as it was found.
func (c *console) expectExit(code int) {
	c.tb.Helper()
	if got := c.wait(); got != code {
		c.tb.Errorf("exit code = %d, want %d", got, code)
	}
	if modes, err := term.GetState(c.keyboard.Fd()); err != nil || !reflect.DeepEqual(modes, c.modes) {
		c.tb.Errorf("the terminal's modes were not restored (%v)", err)
	}
	eventually(c.tb, func() error {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.screen.IsAltScreen() || c.screen.CursorHidden() {
			return fmt.Errorf("the screen or the cursor was not restored:\n%s", c.screen)
		}
		return nil
	})
}

// expectLastWords checks for a failure that is one line and holds the words.
func (c *console) expectLastWords(t *testing.T, words ...string) {
	t.Helper()
	c.expectExit(1)
	if strings.Count(c.stderr.String(), "\n") != 1 {
		t.Error("standard error is not exactly one line")
	}
	expectWords(t, "the message", c.stderr.String(), words...)
}
