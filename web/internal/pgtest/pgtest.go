// Package pgtest runs PostgreSQL for tests: an instance of their own, on loopback.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Password is that of the instance's one user.
const Password = "open-sesame"

// An Instance is a PostgreSQL server.
type Instance struct {
	bin, folder string
	port        int
	databases   atomic.Int64
	sweeper     *exec.Cmd
}

// errMissing means that PostgreSQL is not installed.
var errMissing = errors.New("PostgreSQL is not installed: its initdb is neither on the PATH nor in /usr/lib/postgresql")

// Launch makes an instance and starts it. The caller must Remove it.
func Launch() (*Instance, error) { return launch((*Instance).initialise) }

// launch is Launch with a choice of how the instance gets its data.
func launch(fill func(*Instance) error) (*Instance, error) {
	bin, err := findPrograms()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	in := &Instance{bin: bin, port: listener.Addr().(*net.TCPAddr).Port}
	if in.folder, err = os.MkdirTemp("", "live2048-postgres-"); err == nil {
		err = handOver(in.folder)
	}
	if err == nil {
		err = fill(in)
	}
	if err = errors.Join(err, listener.Close()); err == nil {
		err = in.Start()
	}
	if err != nil {
		in.Remove()
		return nil, err
	}
	in.sweepAtExit()
	return in, nil
}

// sweepAtExit has the instance removed even after a test that panics, times out
// or is interrupted: a shell waits for its input to close with this process.
func (in *Instance) sweepAtExit() {
	const script = `trap '' INT TERM; read -r _; "$@"; rm -rf "$0"`
	stop := in.command("pg_ctl", "stop", "--wait", "--mode=immediate")
	sweeper := exec.Command("sh", append([]string{"-c", script, in.folder}, stop...)...) //nolint:gosec // the commands are this package's own
	sweeper.Dir = os.TempDir()
	if _, err := sweeper.StdinPipe(); err == nil && sweeper.Start() == nil {
		in.sweeper = sweeper
	}
}

// Require ends a test whose instance could not be launched. It skips the test
// if PostgreSQL is missing, except with CI=true.
func Require(tb testing.TB, err error) {
	tb.Helper()
	if errors.Is(err, errMissing) && os.Getenv("CI") != "true" {
		tb.Skip(err)
	}
	if err != nil {
		tb.Fatal(err)
	}
}

func findPrograms() (string, error) {
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); debian != nil {
		return filepath.Dir(debian[len(debian)-1]), nil
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		return "", errMissing
	}
	return filepath.Dir(initdb), nil
}

// handOver gives a file to the user who runs PostgreSQL.
func handOver(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return run("chown", "nobody", path)
}

// write makes a private file of the instance's.
func (in *Instance) write(path string, content []byte) error {
	if err := os.WriteFile(path, content, 0o600); err != nil {
		return err
	}
	return handOver(path)
}

func (in *Instance) initialise() error {
	passwordFile := filepath.Join(in.folder, "password")
	if err := in.write(passwordFile, []byte(Password)); err != nil {
		return err
	}
	return in.run("initdb", "--username=live2048", "--auth=password", "--pwfile="+passwordFile, "--encoding=UTF8", "--locale=C", "--no-sync")
}

// Start starts an instance that has been stopped.
func (in *Instance) Start() error {
	return in.run("pg_ctl", "start", "--wait", "--log="+filepath.Join(in.folder, "log"), "-o",
		"-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c max_connections=300 -c port="+strconv.Itoa(in.port))
}

// Crash stops the instance as a crash would. The system survives that, so the instance need not sync.
func (in *Instance) Crash() error { return in.run("pg_ctl", "stop", "--wait", "--mode=immediate") }

// Remove stops the instance and deletes its files.
func (in *Instance) Remove() {
	_ = in.Crash() // it may be stopped already
	_ = os.RemoveAll(in.folder)
	if in.sweeper != nil {
		_ = in.sweeper.Process.Kill()
		_ = in.sweeper.Wait()
	}
}

// NewDatabase returns the URL of an empty database. It is a schema, as that is far quicker to make.
func (in *Instance) NewDatabase(tb testing.TB) string {
	tb.Helper()
	schema := "test" + strconv.FormatInt(in.databases.Add(1), 10)
	in.Exec(tb, `CREATE SCHEMA `+schema)
	return in.url() + "&search_path=" + schema
}

// Addr returns HOST:PORT.
func (in *Instance) Addr() string { return "127.0.0.1:" + strconv.Itoa(in.port) }

func (in *Instance) url() string {
	return fmt.Sprintf("postgres://live2048:%s@%s/postgres?sslmode=disable", Password, in.Addr())
}

// Exec runs a statement as the instance's user, who may do anything.
func (in *Instance) Exec(tb testing.TB, statement string) {
	tb.Helper()
	conn, err := pgx.Connect(tb.Context(), in.url())
	Require(tb, err)
	defer conn.Close(context.Background())
	_, err = conn.Exec(tb.Context(), statement)
	Require(tb, err)
}

func (in *Instance) run(program string, args ...string) error {
	return run(in.command(program, args...)...)
}

// command returns the words that run one of PostgreSQL's programs, which refuse to run as root.
func (in *Instance) command(program string, args ...string) []string {
	command := append([]string{filepath.Join(in.bin, program)}, append(args, "--pgdata="+filepath.Join(in.folder, "data"))...)
	if os.Geteuid() == 0 {
		command = append([]string{"runuser", "-u", "nobody", "--"}, command...)
	}
	return command
}

func run(command ...string) error {
	cmd := exec.Command(command[0], command[1:]...) //nolint:gosec // the commands are this package's own
	cmd.Dir = os.TempDir()
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w\n%s", command, err, output)
	}
	return nil
}
