package pgtest

import (
	"errors"
	"path/filepath"
	"testing"
)

// Own returns an instance that is removed when the test ends.
func Own(tb testing.TB) *Instance {
	tb.Helper()
	in, err := Launch()
	Require(tb, err)
	tb.Cleanup(in.Remove)
	return in
}

// Standby returns a streaming standby of the instance, which is removed when the test ends.
func (in *Instance) Standby(tb testing.TB) *Instance {
	tb.Helper()
	standby, err := launch(func(standby *Instance) error {
		return standby.run("pg_basebackup", "--dbname="+in.url(), "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
	})
	Require(tb, err)
	tb.Cleanup(standby.Remove)
	return standby
}

// Stop stops the instance in good order. A standby that is streaming gets all that was committed.
func (in *Instance) Stop() error { return in.run("pg_ctl", "stop", "--wait", "--mode=fast") }

// Promote makes a standby a primary.
func (in *Instance) Promote() error { return in.run("pg_ctl", "promote", "--wait") }

// ServeTLS restarts the instance with a certificate and its key, both in PEM.
func (in *Instance) ServeTLS(tb testing.TB, certificate, key []byte) {
	tb.Helper()
	data := filepath.Join(in.folder, "data")
	Require(tb, errors.Join(in.write(filepath.Join(data, "server.crt"), certificate), in.write(filepath.Join(data, "server.key"), key)))
	in.Exec(tb, `ALTER SYSTEM SET ssl = on`)
	Require(tb, in.Stop())
	Require(tb, in.Start())
}
