package e2e

import (
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// launchAt starts a server with the authority's settings, and some flags that override them.
func (a *authority) launchAt(t *testing.T, db string, flags ...string) *process {
	t.Helper()
	cmd := command(t, append(flags, "--db", db)...)
	cmd.Env = append(cmd.Env, a.settings()...)
	return launch(t, cmd)
}

func (p *process) asServer() *server {
	p.tb.Helper()
	return &server{process: p, url: p.announcedURL()}
}

// expectSecureGame plays a few moves over wss, and returns the player and their board.
func (a *authority) expectSecureGame(t *testing.T, s *server) (*bot, board) {
	t.Helper()
	player := a.visitor(s)
	player.header.Set("Origin", s.url)
	expectWords(t, "the cookie", player.get("/").header.Get("Set-Cookie"), "Secure")
	page := player.post("/games", url.Values{"position": {endless}})
	expectWords(t, "the link", page.watchLink(), "https://"+domain+":")
	spectator, played := player.dial(page.watchPath()+"/ws"), player.dial("/ws").play(3)
	spectator.waitShown(played)
	return player, played
}

func TestADomainGetsACertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	a, db := startAuthority(t, 90*24*time.Hour), filepath.Join(t.TempDir(), "games.db")
	s := a.launchAt(t, db).asServer()
	player, played := a.expectSecureGame(t, s)

	plain := s.bot().at(&server{url: "http://" + a.plain})
	plain.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	expectSame(t, "where plain HTTP leads", plain.get("/watch?a=b").header.Get("Location"), s.url+"/watch?a=b")
	if _, err := a.shown("other.example.test"); err == nil {
		t.Error("another name has got a certificate")
	}
	files := 0
	must(t, filepath.WalkDir(filepath.Join(filepath.Dir(db), "certificates"), func(path string, entry fs.DirEntry, _ error) error {
		info, err := entry.Info()
		if files++; err == nil && entry.Name() != "locks" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the permissions %v", path, info.Mode())
		}
		return err
	}))
	if files < 3 {
		t.Error("no certificate is stored beside the database")
	}

	s.terminate()
	a.down.Store(true)
	expectSame(t, "the board after a restart", player.at(a.launchAt(t, db).asServer()).get("/").board(), played)
	expectSame(t, "the number of orders", a.orders.Load(), 1)
}

// A certificate of 25 s is due at once.
func TestACertificateIsRenewedAndServesUntilThen(t *testing.T) {
	t.Parallel()
	a := startAuthority(t, 25*time.Second)
	s := a.launchAt(t, filepath.Join(t.TempDir(), "games.db")).asServer()
	first, err := a.shown(domain)
	must(t, err)
	player, _ := a.expectSecureGame(t, s)
	socket := player.dial("/ws")
	eventually(t, func() error {
		serial, err := a.shown(domain)
		if serial == first {
			return errors.New("the certificate is the first one")
		}
		return err
	})
	socket.play(1)

	a.down.Store(true)
	s.waitLogged("cannot renew the certificate.*does not answer")
	a.expectSecureGame(t, s)
}

func TestAFailedOrderNamesItsRemedy(t *testing.T) {
	t.Parallel()
	start := func(t *testing.T, a *authority, flags ...string) *process {
		return a.launchAt(t, filepath.Join(t.TempDir(), "games.db"), flags...)
	}
	for name, fail := range map[string]func(*testing.T, *authority) (*process, string){
		"unknown name": func(t *testing.T, a *authority) (*process, string) {
			return start(t, a, "--domain", "other.example.test"), "other.example.test does not lead to this server"
		},
		"closed ports": func(t *testing.T, a *authority) (*process, string) {
			return start(t, a, "--addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"), "open ports 80 and 443"
		},
		"authority down": func(t *testing.T, a *authority) (*process, string) {
			a.down.Store(true)
			return start(t, a), "or wait until it is back"
		},
		"authority not trusted": func(t *testing.T, a *authority) (*process, string) {
			a.rootFile = ""
			return start(t, a), "SSL_CERT_FILE"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, remedy := fail(t, startAuthority(t, time.Hour))
			p.waitLogged("cannot get a certificate.*" + remedy)
			expectSame(t, "standard output", p.stdout.String(), "")
			expectSame(t, "the lines of the log, after the first", strings.Count(p.stderr.String(), "\n"), 2)
			(&server{process: p}).terminate()
		})
	}
}

func TestAFolderThatCannotBeWrittenIsToldAndTriedAgain(t *testing.T) {
	t.Parallel()
	a, folder := startAuthority(t, time.Hour), t.TempDir()
	must(t, os.Mkdir(folder+"/certificates", 0o700))
	obstacle := writeIn(t, folder+"/certificates", "locks", "")
	p := a.launchAt(t, folder+"/games.db")
	p.waitLogged("cannot store a certificate.*let this user write")
	must(t, os.Remove(obstacle))
	a.expectSecureGame(t, p.asServer())
}

func TestBadSettingsOfADomainAreRefused(t *testing.T) {
	t.Parallel()
	a := startAuthority(t, time.Hour)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer taken.Close()
	for cause, flags := range map[string][]string{
		"free that port, or name another HOST:PORT with --http-addr": {"--http-addr", taken.Addr().String()},
		"with no https://":        {"--domain", "https://" + domain},
		"is not a site's name":    {"--domain", "192.0.2.1"},
		"is not an https address": {"--acme-directory", "127.0.0.1"},
		`"a..test" is not`:        {"--domain", "a..test"},
		"leave out --lan":         {"--lan"},
	} {
		cmd := command(t, flags...)
		cmd.Env = append(cmd.Env, a.settings()...)
		expectRefusal(t, cmd, cause)
	}
}
