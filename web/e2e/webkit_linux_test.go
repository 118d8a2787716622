package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// An httpDriver speaks WebDriver over HTTP, to the session at its URL.
type httpDriver struct{ url string }

// startWebKit runs WebKitGTK's MiniBrowser, which reaches all but loopback through proxy, a HOST:PORT.
func startWebKit(t *testing.T, proxy string) webDriver {
	t.Helper()
	program := installed(t, "WebKitWebDriver")
	browsers, _ := filepath.Glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")
	browser := installed(t, append(browsers, "MiniBrowser")[0])
	display := startXvfb(t)
	capabilities := jsonObject{
		// The driver would wait for ever on a browser that has crashed, so the shell then ends the driver.
		"webkitgtk:browserOptions": jsonObject{
			"binary": "/bin/sh", "args": []string{"-c", `"$0" --automation; kill $PPID`, browser},
		},
	}

	// The driver does not tell which port it got, so it is given one that was free just now.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	addr := listener.Addr().String()
	must(t, listener.Close())
	_, port, err := net.SplitHostPort(addr)
	must(t, err)
	// The proxy is not a capability, as WebKitGTK reads past the end of that one's noProxy list, and may crash.
	launchBrowser(t, exec.Command(program, "--host=127.0.0.1", "--port="+port), "DISPLAY="+display,
		"http_proxy=http://"+proxy, "https_proxy=http://"+proxy, "no_proxy=127.0.0.1")

	d := &httpDriver{"http://" + addr}
	eventually(t, func() error {
		_, err := d.send(driverCommand{method: http.MethodGet, path: "/status"}, nil)
		return err
	})
	must(t, d.openSession(capabilities))
	return d
}

// startXvfb runs a screen until the test ends, because WebKitGTK has no headless mode.
func startXvfb(t *testing.T) (display string) {
	t.Helper()
	cmd := exec.Command(installed(t, "Xvfb"),
		"-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset")
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	xvfb := launch(t, cmd)
	t.Cleanup(func() {
		must(t, cmd.Process.Signal(syscall.SIGTERM)) // Killed, it would leave its socket behind.
		xvfb.wait()
	})
	eventually(t, func() error {
		number, whole := strings.CutSuffix(xvfb.stdout.String(), "\n")
		if !whole {
			return fmt.Errorf("no display number from Xvfb: %q", number)
		}
		display = ":" + number
		return nil
	})
	return display
}

// openSession starts the browser, to which all later commands go.
func (d *httpDriver) openSession(capabilities jsonObject) error {
	d.url += "/session"
	value, err := d.send(driverNewSession, jsonObject{"capabilities": jsonObject{"alwaysMatch": capabilities}})
	if err != nil {
		return err
	}
	var session struct{ SessionID string }
	err = json.Unmarshal(value, &session)
	d.url += "/" + session.SessionID
	return err
}

func (d *httpDriver) send(c driverCommand, params jsonObject) (json.RawMessage, error) {
	var body bytes.Buffer
	if c.method == http.MethodPost {
		if err := json.NewEncoder(&body).Encode(params); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequest(c.method, d.url+c.path, &body)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var result struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&result); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", response.Status, result.Value)
	}
	return result.Value, nil
}
