package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
)

// A webDriver carries the commands of the W3C WebDriver standard to one browser.
type webDriver interface {
	// send returns the value that the command answers with.
	send(c driverCommand, params jsonObject) (json.RawMessage, error)
}

type jsonObject = map[string]any

// A driverCommand is one command, as HTTP and Firefox's Marionette each name it.
type driverCommand struct{ method, path, marionette string }

var (
	driverNewSession = driverCommand{"POST", "", "WebDriver:NewSession"}
	driverNavigate   = driverCommand{"POST", "/url", "WebDriver:Navigate"}
	driverBack       = driverCommand{"POST", "/back", "WebDriver:Back"}
	driverReload     = driverCommand{"POST", "/refresh", "WebDriver:Refresh"}
	driverExecute    = driverCommand{"POST", "/execute/sync", "WebDriver:ExecuteScript"}
	driverAct        = driverCommand{"POST", "/actions", "WebDriver:PerformActions"}
	driverScreenshot = driverCommand{"GET", "/screenshot", "WebDriver:TakeScreenshot"}
)

// launchBrowser starts a program that sees nothing of the developer's desktop, proxies or files.
// It is killed when the test ends, with all the processes that it has started.
func launchBrowser(t *testing.T, cmd *exec.Cmd, env ...string) {
	t.Helper()
	home := t.TempDir()
	cmd.Env = slices.Concat(env, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "XDG_RUNTIME_DIR=" + home,
		"LANG=C.UTF-8", "DBUS_SESSION_BUS_ADDRESS=disabled:", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1",
	})
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	launch(t, cmd)
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // It fails only if all have already ended.
	})
}
