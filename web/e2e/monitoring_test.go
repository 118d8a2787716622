package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// waitLogged returns the first match of a pattern in the log, or of its group if it has one.
func (p *process) waitLogged(pattern string) string {
	p.tb.Helper()
	var match []string
	eventually(p.tb, func() error {
		if match = regexp.MustCompile(pattern).FindStringSubmatch(p.stderr.String()); match == nil {
			return fmt.Errorf("the log lacks %s", pattern)
		}
		return nil
	})
	return match[len(match)-1]
}

// startMonitored starts a server, and returns with it the URL of its private address.
func startMonitored(t *testing.T, flags ...string) (s *server, private string) {
	t.Helper()
	s = startServer(t, append(flags, "--metrics-addr", "127.0.0.1:0")...)
	return s, s.waitLogged(`url=(\S+)/metrics`)
}

func metric(t *testing.T, private, name string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(answer{text: get(t, private+"/metrics")}.between("\n"+name+" ", "\n"), 64)
	if err != nil {
		t.Fatalf("the metric %s: %v", name, err)
	}
	return value
}

func waitMetric(t *testing.T, private, name string, want float64) {
	t.Helper()
	eventually(t, func() error {
		if got := metric(t, private, name); got != want {
			return fmt.Errorf("%s = %v, want %v", name, got, want)
		}
		return nil
	})
}

func TestLogsAndMetricsHoldNoSecret(t *testing.T) {
	t.Parallel()
	s, private := startMonitored(t, "--log-level", "debug")
	player := s.bot()
	page := player.get("/")
	cookie, err := http.ParseSetCookie(page.header.Get("Set-Cookie"))
	must(t, err)
	link := page.watchPath()

	spectator := s.bot()
	spectator.header.Set("Referer", s.url+link)
	for _, path := range []string{link, link + "/", link + "/qr", link + "/ws", link + "/typo", "/typo" + link, "/?from=" + link} {
		spectator.get(path)
		spectator.post(path, nil)
	}
	spectator.dial(link + "/ws")
	socket := player.dial("/ws")
	socket.play(1)
	_, err = socket.ask(cookie.Value)
	must(t, err)
	player.post("/games", url.Values{"position": {link}})
	newLink := player.post("/share", nil).watchPath()
	expectSame(t, "the status of the old link", spectator.get(link).status, http.StatusNotFound)
	s.waitLogged(`method=GET route=/watch/:link status=404`)

	for what, text := range map[string]string{"the log": s.stderr.String(), "the metrics": get(t, private+"/metrics")} {
		expectWords(t, what, text, "/watch/:link/ws")
		for _, secret := range []string{cookie.Value, link, newLink} {
			if secret = strings.TrimPrefix(secret, "/watch/"); strings.Contains(text, secret) {
				t.Errorf("the secret %q is in %s", secret, what)
			}
		}
	}
}

func TestByDefaultRequestsAreNotLoggedAndMetricsAreOff(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.playingBot()
	s.terminate()
	if log := s.stderr.String(); !regexp.MustCompile(`^time=\S+ level=INFO msg=stopping sockets=0\n$`).MatchString(log) {
		t.Errorf("the log holds more than the stop: %s", log)
	}
}

func TestMetricsAndProfilesAreOnlyOnTheirOwnAddress(t *testing.T) {
	t.Parallel()
	s, private := startMonitored(t)
	player, watchPath := s.playingBot()
	for _, path := range []string{"/metrics", "/debug/pprof/", "/debug/pprof/heap"} {
		expectSame(t, "the public status of "+path, player.get(path).status, http.StatusNotFound)
	}
	expectWords(t, "the profile", get(t, private+"/debug/pprof/goroutine?debug=1"), "goroutine profile")
	expectWords(t, "the game on the private address", get(t, private+"/"), "404")

	commits := metric(t, private, "live2048_commits_total")
	socket := player.dial("/ws")
	socket.play(3)
	s.bot().dial(watchPath + "/ws")
	for name, want := range map[string]float64{
		"sockets": 2, "games_in_memory": 1, "commits_total": commits + 3, "commit_failures_total": 0,
		"command_seconds_count":                       float64(socket.sent),
		`requests_total{route="/games",status="303"}`: 1,
		`refusals_total{code="not_found"}`:            3,
	} {
		waitMetric(t, private, "live2048_"+name, want)
	}
	expectRefusal(t, command(t, "--addr", "127.0.0.1:0", "--metrics-addr", s.addr()), "cannot listen on "+s.addr(), "--metrics-addr")
}

func TestACrowdLeavesNothingInMemory(t *testing.T) {
	t.Parallel()
	s, private := startMonitored(t)
	gather := func(players int) (sockets []*botSocket) {
		for range players {
			player, watchPath := s.playingBot()
			socket := player.dial("/ws")
			sockets = append(sockets, socket, s.bot().dial(watchPath+"/ws"), s.bot().dial(watchPath+"/ws"))
			socket.play(1)
		}
		return sockets
	}
	disperse := func(sockets []*botSocket) {
		for _, socket := range sockets {
			must(t, socket.conn.Close())
		}
		waitMetric(t, private, "live2048_sockets", 0)
		waitMetric(t, private, "live2048_games_in_memory", 0)
	}
	measure := func() (goroutines, heap float64) {
		get(t, private+"/debug/pprof/heap?gc=1") // pools take two collections to empty
		profile := answer{text: get(t, private+"/debug/pprof/heap?gc=1&debug=1")}
		heap, err := strconv.ParseFloat(profile.between("# HeapAlloc = ", "\n"), 64)
		must(t, err)
		return metric(t, private, "go_goroutines"), heap
	}

	disperse(gather(2)) // what is made on first use belongs to the idle level
	idleGoroutines, idleHeap := measure()
	crowd := gather(150)
	_, busyHeap := measure()
	disperse(crowd)

	// The runtime keeps the records of ended goroutines, and maps keep their size.
	eventually(t, func() error {
		goroutines, heap := measure()
		if goroutines > idleGoroutines || heap-idleHeap > (busyHeap-idleHeap)/3 {
			return fmt.Errorf("%v goroutines and %v bytes are left; idle it was %v and %v, and with the crowd %v bytes",
				goroutines, heap, idleGoroutines, idleHeap, busyHeap)
		}
		return nil
	})
}

func TestVersionNamesTheBuild(t *testing.T) {
	t.Parallel()
	pattern := `^live2048 (v\d\S+|\(devel\)) go\S+ ` + runtime.GOOS + "/" + runtime.GOARCH + "\n$"
	if out := succeed(t, "version"); !regexp.MustCompile(pattern).MatchString(out) {
		t.Errorf("the version is %q, want %q", out, pattern)
	}
}
