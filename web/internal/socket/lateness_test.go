package socket

import (
	"encoding/binary"
	"testing"
	"time"
)

func TestOnlyKeysThatThePageGaveUpOnAreLate(t *testing.T) {
	const s, weeks = time.Second, 8 * 7 * 24 * time.Hour // by then the page's clock has wrapped round
	for name, test := range map[string]struct {
		answered, pressed, arrived time.Duration
		late                       bool
	}{
		"after a long think":      {0, 60 * s, 61 * s, false},
		"held up":                 {0, 60 * s, 65 * s, true},
		"in a backlog":            {64 * s, 60 * s, 65 * s, false},
		"from a clock that gains": {0, 70 * s, 65 * s, false},
		"weeks later":             {0, weeks, weeks + s, false},
		"held up weeks later":     {0, weeks, weeks + 5*s, true},
	} {
		opened := time.Now()
		l := lateness{opened: opened, answered: opened.Add(test.answered)}
		l.readClock(binary.BigEndian.AppendUint32([]byte{0}, uint32(test.pressed.Milliseconds())))
		if got := l.isLate(opened.Add(test.arrived)); got != test.late {
			t.Errorf("a key %s: late is %v", name, got)
		}
	}

	gained := lateness{opened: time.Now()}
	arrives := func(pressed, arrived time.Duration) bool {
		gained.readClock(binary.BigEndian.AppendUint32([]byte{0}, uint32(pressed.Milliseconds())))
		return gained.isLate(time.Now().Add(arrived))
	}
	if arrives(130*s, 10*s) || arrives(140*s, 20*s) || !arrives(150*s, 35*s) {
		t.Error("once a clock has gained two minutes, want only the key that is held up to be late")
	}

	bot := lateness{opened: time.Now()}
	if bot.isLate(time.Now().Add(time.Hour)) {
		t.Error("a key without a clock is late")
	}
}
