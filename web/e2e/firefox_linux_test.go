package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefoxPrefs keep Firefox from calling home, and from starting what no test looks at.
var firefoxPrefs = jsonObject{
	"marionette.port": 0, // any free one

	"app.normandy.enabled":                       false,
	"app.update.disabledForTesting":              true,
	"browser.newtabpage.enabled":                 false,
	"browser.region.network.url":                 "",
	"browser.safebrowsing.downloads.enabled":     false,
	"browser.safebrowsing.malware.enabled":       false,
	"browser.safebrowsing.phishing.enabled":      false,
	"browser.startup.page":                       0,
	"browser.topsites.contile.enabled":           false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"dom.ipc.processPrelaunch.enabled":           false,
	"dom.push.connection.enabled":                false,
	"extensions.getAddons.cache.enabled":         false,
	"extensions.systemAddon.update.enabled":      false,
	"extensions.update.enabled":                  false,
	"media.gmp-manager.updateEnabled":            false,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"network.dns.disabled":                       true,
	"network.proxy.allow_bypass":                 false,
	"network.proxy.failover_direct":              false,
	"network.trr.mode":                           5, // no DNS over HTTPS
	"services.settings.server":                   "data:,#remote-settings-dummy/v1",
	"toolkit.telemetry.enabled":                  false,
}

// A marionette is a connection to Firefox's own server for WebDriver, which needs no geckodriver.
type marionette struct {
	conn   net.Conn
	reader *bufio.Reader
	sent   int
}

// startFirefox runs a headless Firefox that reaches all but loopback through proxy, a HOST:PORT.
func startFirefox(t *testing.T, proxy string) webDriver {
	t.Helper()
	program := installed(t, "firefox-esr")
	profile := firefoxProfile(t, proxy)
	// Without the variable a released Firefox ignores services.settings.server.
	launchBrowser(t, exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile),
		"MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "MOZ_CRASHREPORTER_DISABLE=1")

	m := &marionette{}
	eventually(t, func() error {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err != nil {
			return err
		}
		m.conn, err = net.Dial("tcp", net.JoinHostPort("127.0.0.1", string(port)))
		return err
	})
	t.Cleanup(func() { m.conn.Close() })
	m.reader = bufio.NewReader(m.conn)
	must(t, m.conn.SetDeadline(time.Now().Add(patience)))
	var greeting jsonObject
	must(t, m.receive(&greeting))
	_, err := m.send(driverNewSession, jsonObject{})
	must(t, err)
	return m
}

func firefoxProfile(t *testing.T, proxy string) (folder string) {
	t.Helper()
	host, port, err := net.SplitHostPort(proxy)
	must(t, err)
	proxyPrefs := jsonObject{
		"network.proxy.type": 1, // as given here
		"network.proxy.http": host, "network.proxy.http_port": json.Number(port),
		"network.proxy.ssl": host, "network.proxy.ssl_port": json.Number(port),
	}
	var script strings.Builder
	for _, prefs := range []jsonObject{firefoxPrefs, proxyPrefs} {
		for name, value := range prefs {
			literal, err := json.Marshal(value)
			must(t, err)
			fmt.Fprintf(&script, "user_pref(%q, %s);\n", name, literal)
		}
	}
	folder = t.TempDir()
	writeIn(t, folder, "user.js", script.String())
	return folder
}

func (m *marionette) send(c driverCommand, params jsonObject) (json.RawMessage, error) {
	m.sent++
	request, err := json.Marshal([]any{0, m.sent, c.marionette, params})
	if err != nil {
		return nil, err
	}
	if err := m.conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(m.conn, "%d:%s", len(request), request); err != nil {
		return nil, err
	}
	var (
		kind, answered int
		failure        *struct{ Error, Message string }
		result         struct{ Value json.RawMessage }
	)
	for answered != m.sent { // An answer to a command that was given up on may come first.
		if err := m.receive(&[]any{&kind, &answered, &failure, &result}); err != nil {
			return nil, fmt.Errorf("%s: %w", c.marionette, err)
		}
	}
	if failure != nil {
		return nil, fmt.Errorf("%s: %s", failure.Error, failure.Message)
	}
	return result.Value, nil
}

// receive reads one message, which comes as LENGTH:JSON.
func (m *marionette) receive(into any) error {
	var length int
	if _, err := fmt.Fscanf(m.reader, "%d:", &length); err != nil {
		return err
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(m.reader, message); err != nil {
		return err
	}
	return json.Unmarshal(message, into)
}
