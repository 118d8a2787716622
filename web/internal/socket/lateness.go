package socket

import (
	"encoding/binary"
	"time"
)

// lateAfter is a little less than the time for which a page waits for an answer.
const lateAfter = 3500 * time.Millisecond

// lateness tells when a key has been held up for so long that its page has
// given up on it. Such a key is not played, as the player no longer expects it.
//
// A page reports its clock ahead of its keys, in a binary message: a zero byte,
// then the milliseconds since its first frame as a big-endian uint32. The keys
// of a client that never does so are never late.
type lateness struct {
	opened, answered time.Time
	clock            uint32
	hasClock         bool
}

// readClock reports whether a binary message was the page's clock.
func (l *lateness) readClock(message []byte) bool {
	if len(message) != 5 || message[0] != clockMessage {
		return false
	}
	l.clock, l.hasClock = binary.BigEndian.Uint32(message[1:]), true
	return true
}

// isLate reports whether a command that is handled now is late. While answers keep coming the
// page keeps waiting, so a backlog of keys is not late.
func (l *lateness) isLate(now time.Time) bool {
	age := time.Duration(int32(uint32(now.Sub(l.opened).Milliseconds())-l.clock)) * time.Millisecond
	if l.hasClock && age < 0 { // no key arrives before it is sent, so the page's clock runs fast
		l.opened = l.opened.Add(age)
	}
	late := l.hasClock && age > lateAfter && now.Sub(l.answered) > lateAfter
	l.answered = now
	return late
}
