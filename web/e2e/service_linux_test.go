package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/pgtest"
)

// unitFile returns the systemd unit, with the test's binary and a folder in place of the system's.
func unitFile(t *testing.T, folder string) string {
	return deployed(t, "live2048.service", "/usr/local/bin/live2048", command(t).Path, "/var/lib/live2048", folder, "/etc/live2048.env", folder+"/env")
}

// startUnit runs the unit's command as systemd would, with its variables and then those of its file.
func startUnit(t *testing.T, folder string, env ...string) *server {
	t.Helper()
	unit := unitFile(t, folder)
	cmd := command(t)
	cmd.Args = strings.Fields(linesAfter(unit, "ExecStart=")[0])
	cmd.Env = slices.Concat(cmd.Env, env, linesAfter(unit, "Environment="))
	file, optional := strings.CutPrefix(linesAfter(unit, "EnvironmentFile=")[0], "-")
	settings, err := os.ReadFile(file)
	if !optional {
		must(t, err)
	}
	for _, setting := range linesAfter(string(settings), "LIVE2048_") {
		cmd.Env = append(cmd.Env, "LIVE2048_"+strings.ReplaceAll(setting, "'", ""))
	}
	s := &server{process: launch(t, cmd)}
	s.url = s.announcedURL()
	return s
}

func TestDeployedUnitIsValid(t *testing.T) {
	occasional(t)
	program, folder := installed(t, "systemd-analyze"), t.TempDir()
	unit := writeIn(t, folder, "live2048.service", unitFile(t, folder))
	// A setting that it does not know gets only a warning.
	if said := outputOf(t, exec.Command(program, "verify", unit)); strings.Contains(said, "live2048.service") {
		t.Error(said)
	}
}

func TestDeployedUnitRunsASingleServer(t *testing.T) {
	occasional(t)
	folder := t.TempDir()
	s := startUnit(t, folder, "LIVE2048_ADDR=127.0.0.1:0")
	expectWords(t, "standard output", s.stdout.String(), filepath.Join(folder, "games.db"))
	proxy := s.bot()
	proxy.header.Set("X-Forwarded-Proto", "https")
	expectWords(t, "the link behind a proxy", proxy.get("/").watchLink(), "https://")
	s.terminate()
}

func TestDeployedUnitRunsOnPostgresWhichCanBeDumped(t *testing.T) {
	occasional(t)
	postgres, folder := pgtest.Own(t), t.TempDir()
	pgRestore, bash := installed(t, "pg_restore"), installed(t, "bash")
	certificate, key := selfSigned(t)
	postgres.ServeTLS(t, certificate, key)
	postgres.Exec(t, `CREATE DATABASE live2048`)
	postgres.Exec(t, `CREATE DATABASE restored`)
	postgres.Exec(t, `ALTER USER live2048 PASSWORD 'a@b\n%41&'`)
	const password = "a%40b%5Cn%2541%26"
	roots := writeIn(t, folder, "roots.pem", string(certificate))
	configure := func(name string) string {
		return writeIn(t, folder, "env", deployed(t, "live2048.env",
			"PASSWORD", password, "db.example.com/live2048", postgres.Addr()+"/"+name, "10.0.0.11:2048", "127.0.0.1:0"))
	}

	settings := configure("live2048")
	s := startUnit(t, folder, "SSL_CERT_FILE="+roots)
	expectWords(t, "standard output", s.stdout.String(), postgres.Addr())
	expectSame(t, "/healthz", s.bot().get("/healthz").status, http.StatusOK)
	player, _ := s.playingBot()
	saved := player.dial("/ws").play(3)

	dumps := t.TempDir()
	dump := func(name, roots string) *exec.Cmd {
		cmd := exec.Command(bash, "-c", `set -a; . "$0"; ../deploy/live2048-dump "$1"`, settings, filepath.Join(dumps, name))
		cmd.Env = []string{"HOME=" + folder, "SSL_CERT_FILE=" + roots, "PATH=" + filepath.Dir(pgRestore) + ":" + os.Getenv("PATH")}
		return cmd
	}
	outputOf(t, dump("first", roots))
	first := filesIn(t, dumps)["first"]
	expectRefusal(t, dump("first", roots), "exists already")
	strangers, _ := selfSigned(t)
	expectRefusal(t, dump("second", writeIn(t, folder, "strangers.pem", string(strangers))), "certificate verify failed")
	if files := filesIn(t, dumps); len(files) != 1 || files["first"] != first {
		t.Error("a dump that failed has left a file, or changed the last one")
	}
	info, err := os.Stat(filepath.Join(dumps, "first"))
	must(t, err)
	expectSame(t, "the dump's permissions", info.Mode().Perm(), 0o600)

	restoring := exec.Command(pgRestore, "--single-transaction", "--no-owner", "--dbname",
		"postgres://live2048:"+password+"@"+postgres.Addr()+"/restored?sslmode=verify-full", filepath.Join(dumps, "first"))
	restoring.Env = append(os.Environ(), "PGSSLROOTCERT="+roots)
	outputOf(t, restoring)
	configure("restored")
	expectSame(t, "the restored board", player.at(startUnit(t, folder, "SSL_CERT_FILE="+roots)).get("/").board(), saved)
}

func TestDeployedUnitServesADomain(t *testing.T) {
	occasional(t)
	a, folder := startAuthority(t, time.Hour), t.TempDir()
	expectWords(t, "the unit", unitFile(t, folder), "\nAmbientCapabilities=CAP_NET_BIND_SERVICE\n")
	a.expectSecureGame(t, startUnit(t, folder, a.settings()...))
}
