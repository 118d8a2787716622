package db

import (
	"strings"
	"testing"
)

func TestAPanicInAWriteUndoesItAndSparesTheWriter(t *testing.T) {
	t.Parallel()
	s := open(t, newDatabase(t))
	g := newPlayer(t, s)

	err := s.writer.do(func(tx *tx) error {
		if err := tx.updateGame(moved(g)); err != nil {
			return err
		}
		panic("a bug")
	})
	if err == nil || !strings.Contains(err.Error(), "a bug") {
		t.Errorf("the write returned %v, want the panic as an error", err)
	}
	check(t, s.Save(g, moved(g))) // it would be stale, had the update been kept
}
