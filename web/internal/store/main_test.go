package store_test

import (
	"errors"
	"testing"

	"live2048/web/internal/pgtest"
	"live2048/web/internal/store/storetest"
)

func TestMain(m *testing.M) { pgtest.RunOnBoth(m) }

var roomy, tiny = storetest.Roomy, storetest.Tiny

func newStore(t *testing.T) *storetest.Store { return storetest.Open(t, pgtest.Database(t)) }

// twoStores returns two servers on one database.
func twoStores(t *testing.T) [2]*storetest.Store {
	database := pgtest.Database(t)
	return [2]*storetest.Store{storetest.Open(t, database), storetest.Open(t, database)}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
