package fault

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

var errBug = errors.New("a bug")

func newLog() (*Log, *strings.Builder) {
	var written strings.Builder
	return NewLog(slog.New(slog.NewTextHandler(&written, nil))), &written
}

func TestAFaultIsLoggedByItsKind(t *testing.T) {
	for name, test := range map[string]struct {
		work func() error
		ok   bool
		want []string
	}{
		"success":    {func() error { return nil }, true, nil},
		"called off": {func() error { return fmt.Errorf("load: %w", context.Canceled) }, false, nil},
		"storage":    {func() error { return fmt.Errorf("save: %w", ErrStorage) }, false, []string{`msg="the database has failed"`, "during=work", "save:"}},
		"damage":     {func() error { return fmt.Errorf("game 7: %w", ErrDamaged) }, false, []string{`msg="stored data is damaged"`, "game 7"}},
		"any other":  {func() error { return errBug }, false, []string{`msg="internal error"`, "a bug"}},
		"a panic":    {func() error { panic("a bug") }, false, []string{"msg=panic", "a bug", "fault_test.go"}},
	} {
		log, written := newLog()
		if ok := log.Guard("work", test.work); ok != test.ok || (written.Len() > 0) != (test.want != nil) {
			t.Errorf("%s: got %t, and the log %q", name, ok, written)
		}
		for _, text := range test.want {
			if !strings.Contains(written.String(), text) {
				t.Errorf("%s: the log lacks %q: %s", name, text, written)
			}
		}
	}
}

func TestARepeatedFaultIsOneEvent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log, written := newLog()
		for i, step := range []struct {
			after  time.Duration
			op     string
			err    error
			logged bool
		}{
			{0, "move", errBug, true},
			{repeatAfter - 1, "move", errBug, false},
			{1, "move", errBug, true},
			{0, "undo", errBug, true},
			{0, "undo", errors.New("another bug"), true},
			{0, "move", fmt.Errorf("save: %w", ErrStorage), true},
			{0, "undo", fmt.Errorf("load: %w", ErrStorage), false},
			{repeatAfter, "undo", ErrStorage, true},
		} {
			time.Sleep(step.after)
			written.Reset()
			if log.Report(step.op, step.err); (written.Len() > 0) != step.logged {
				t.Errorf("step %d has logged %q", i, written)
			}
		}
	})
}

func TestRepeatedWorkOutlivesItsFaults(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 150*time.Second)
		defer cancel()
		runs := 0
		NewLog(nil).Every(ctx, "chores", time.Minute, func(context.Context) error {
			if runs++; runs == 1 {
				panic("a bug")
			}
			return errBug
		})
		if runs != 3 {
			t.Errorf("it has run %d times, want 3", runs)
		}
	})
}
