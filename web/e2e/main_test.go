package e2e

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"testing"
	"time"
)

const (
	// patience bounds every wait. It is long because only a failing test uses it up.
	patience     = 30 * time.Second
	pollInterval = 20 * time.Millisecond
)

// buildDir holds the binary that all tests share.
var buildDir string

func TestMain(m *testing.M) {
	// Some tests mostly wait for a timeout, so more run at once than there are cores. -parallel overrides this.
	err := flag.Set("test.parallel", strconv.Itoa(runtime.GOMAXPROCS(0)+2))
	if err == nil {
		buildDir, err = os.MkdirTemp("", "live2048-e2e-")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(buildDir)
	defer func() { stopChromium() }()
	m.Run()
}

// eventually waits until check returns nil, and fails the test with its last error otherwise.
func eventually(tb testing.TB, check func() error) {
	tb.Helper()
	deadline := time.Now().Add(patience)
	for {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			tb.Fatalf("after %v: %v", patience, err)
		}
		time.Sleep(pollInterval)
	}
}

// must fails the test on an error.
func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
