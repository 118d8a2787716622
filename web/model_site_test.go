package web_test

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"live2048/game"
	"live2048/web"
	"live2048/web/internal/webtest"
)

// A modelSite is a server whose clock moves only when the test moves it. So
// however slow the machine is, no deadline passes in the middle of an action.
// New games take their seeds from the run's seed and that clock, so the order in which requests are served changes no tile.
type modelSite struct {
	seed      uint64
	t         *testing.T
	database  string
	db        *sql.DB      // only ever read
	clock     atomic.Int64 // milliseconds since 1970
	host      string
	transport *http.Transport
	stop      func()
}

func modelStartSite(t *testing.T, seed uint64, database string) *modelSite {
	s := &modelSite{t: t, seed: seed, database: database, transport: &http.Transport{DisableCompression: true, ResponseHeaderTimeout: webtest.Timeout}}
	s.clock.Store(time.Date(2040, time.March, 2, 9, 0, 0, 0, time.UTC).UnixMilli())
	s.start()
	t.Cleanup(func() { s.stop() })

	driver, source := "sqlite", database+"?_pragma=busy_timeout(20000)&_pragma=query_only(1)"
	if strings.HasPrefix(database, "postgres:") {
		driver, source = "pgx", database
	}
	var err error
	s.db, err = sql.Open(driver, source)
	webtest.Check(t, err)
	t.Cleanup(func() { _ = s.db.Close() })
	return s
}

func (s *modelSite) start() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	webtest.Check(s.t, err)
	s.host = listener.Addr().String()
	now := func() time.Time { return time.UnixMilli(s.clock.Load()) }
	newSeed := func() game.Seed { return sha256.Sum256(fmt.Append(nil, s.seed, s.clock.Load())) }
	inside, err := web.Open(s.t.Context(), web.Config{DB: s.database, Unlimited: true, Now: now, NewSeed: newSeed}, listener)
	webtest.Check(s.t, err)

	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- inside.Run(ctx) }()
	s.stop = func() {
		s.stop = func() {}
		s.transport.CloseIdleConnections()
		cancel()
		webtest.Check(s.t, <-ended)
	}
}

// A modelRequest is a GET, or with a content type a POST.
type modelRequest struct{ path, cookie, contentType, body string }

type modelAnswer struct {
	webtest.Markup
	status   int
	location string
	cookie   string // the player's, as NAME=VALUE, if the answer sets it
}

var modelPlayerCookie = regexp.MustCompile(`^live2048_[0-9a-f]{8}=[^;]+`)

// send may be called from any goroutine.
func (s *modelSite) send(r modelRequest) (modelAnswer, error) {
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, "http://"+s.host+r.path, strings.NewReader(r.body))
	if err != nil {
		return modelAnswer{}, err
	}
	request.Header.Set("Cookie", r.cookie)
	if r.contentType != "" {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", r.contentType)
	}
	response, err := s.transport.RoundTrip(request)
	if err != nil {
		return modelAnswer{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	answer := modelAnswer{Markup: webtest.Markup(text), status: response.StatusCode, location: response.Header.Get("Location")}
	for _, header := range response.Header.Values("Set-Cookie") {
		answer.cookie = cmp.Or(modelPlayerCookie.FindString(header), answer.cookie)
	}
	return answer, err
}

// send is the site's, and takes no fault of the server's for an answer.
func (w *modelWorld) send(r modelRequest) modelAnswer {
	w.t.Helper()
	answer, err := w.site.send(r)
	webtest.Check(w.t, err)
	if _, retired := w.retired[r.cookie]; answer.status >= http.StatusInternalServerError && !retired {
		w.t.Fatalf("%s is answered with %d: %s", r.path, answer.status, answer.Find(`class="reason">([^<]*)`))
	}
	return answer
}

func (w *modelWorld) now() int64 { return w.site.clock.Load() }

// pass moves the clock, and waits with nobody looking until the server has met the deadlines.
func (w *modelWorld) pass(span time.Duration) {
	w.site.clock.Add(span.Milliseconds())
	w.await(4, func() string {
		for _, race := range w.races {
			if why := w.whyOver(race); why != "" && w.stored.contests[race.key].ending == "" && w.read().contests[race.key].ending == "" {
				return fmt.Sprintf("race %s is not decided, although %s", race.key, why)
			}
		}
		overdue := func(r modelRow) bool {
			return r.text("origin") == "race" && r.number("starts_at") > 0 && r.text("ending") == "" && r.number("due_at") <= w.now()
		}
		if slices.ContainsFunc(w.stored.tables["contests"], overdue) && slices.ContainsFunc(w.read().tables["contests"], overdue) {
			return "a race's deadline has not been looked at"
		}
		return ""
	})
}

func (w *modelWorld) restart() {
	for _, tab := range w.tabs() {
		tab.hangUp()
	}
	w.site.stop()
	w.site.start()
	for _, tab := range w.tabs() {
		tab.connect()
	}
}

// clearAway has the server remove what has expired, as it does when it starts.
// Otherwise that might happen during an action, and be taken for its doing.
func (w *modelWorld) clearAway() {
	if w.stored.expired(w.now()) == "" {
		return
	}
	w.note("the server restarts, and clears away what has expired")
	before := w.stored
	w.restart()
	w.await(4, func() string {
		if left := w.read().expired(w.now()); left != "" {
			return left + " is not cleared away"
		}
		return ""
	})
	for id, p := range before.players {
		w.require(w.stored.players[id] != nil || before.isIdle(p, w.now()), 4, "player %d was cleared away", id)
	}
}

func modelRestart(w *modelWorld, _ *modelTab) modelDeed {
	return func() bool {
		w.restart()
		w.requireUnchanged(w.step.before, 4, "a restart")
		return true
	}
}

// waiting returns the deed of waiting until a time, unless that has come.
func (w *modelWorld) waiting(until int64) modelDeed {
	return func() bool {
		span := time.Duration(until-w.now()) * time.Millisecond
		if span > 0 {
			w.note("   %v pass", span)
			w.pass(span)
		}
		return span > 0
	}
}

func modelWait(w *modelWorld, _ *modelTab) modelDeed {
	return w.waiting(w.now() + 1000*modelPick[int64](w, 2, 20, 31, 61, 110))
}

func modelWaitForTomorrow(w *modelWorld, _ *modelTab) modelDeed {
	return w.waiting(time.UnixMilli(w.now()).Truncate(24 * time.Hour).Add(modelPick(w, 24*time.Hour, 33*time.Hour, 46*time.Hour)).UnixMilli())
}
