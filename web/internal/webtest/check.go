package webtest

import (
	"testing"
	"time"
)

// Timeout bounds every wait. It is long, because it only ends a failing test.
const Timeout = 20 * time.Second

// Check ends the test at an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantEqual fails the test unless a value is as wanted.
func WantEqual[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Eventually waits until a condition holds, or ends the test.
func Eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Timeout); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// Timed returns how long some work takes, for a benchmark.
func Timed(work func()) time.Duration {
	started := time.Now()
	work()
	return time.Since(started)
}

// SkipIfShort leaves out a long test in which nothing happens at once, as the race detector runs with -short.
func SkipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out long tests that run one thing at a time")
	}
}
