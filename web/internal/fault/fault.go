// Package fault names the kinds of thing that go wrong in the server, and
// makes sure that each is logged and none ends the process.
//
// A refusal, such as a blocked move, is no fault. Each package declares its own.
package fault

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

// The kinds of fault, to be told by errors.Is. Any other is a bug.
var (
	// ErrStorage means that the database cannot be reached, read or written now.
	ErrStorage = errors.New("the database has failed")
	// ErrDamaged means that something stored makes no sense.
	ErrDamaged = errors.New("stored data is damaged")
)

// A PanicError is a panic that has been recovered.
type PanicError struct {
	Cause any
	Stack []byte
}

func (p *PanicError) Error() string { return fmt.Sprint("panic: ", p.Cause) }

// Catch runs work, and returns a panic in it as a *PanicError.
func Catch(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &PanicError{cause, debug.Stack()}
		}
	}()
	return work()
}

// repeatAfter is how long the same fault is not logged again. A full disk fails every move, but is one event.
const repeatAfter = 5 * time.Second

// A Log reports faults. It is safe for concurrent use.
type Log struct {
	log *slog.Logger

	mu     sync.Mutex
	logged map[string]entry
}

// An entry is the last fault that was logged of one kind and operation.
type entry struct {
	text string
	at   time.Time
}

// NewLog returns a Log that writes to log, or with nil nowhere.
func NewLog(log *slog.Logger) *Log {
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	return &Log{log: log, logged: map[string]entry{}}
}

// Report logs the error of an operation, unless it is nil or the operation was called off.
// The operation must be one of a fixed set.
func (l *Log) Report(op string, err error) {
	if err == nil || errors.Is(err, context.Canceled) {
		return
	}
	message, event, text, more := "internal error", op, err.Error(), []any{"during", op, "error", err}
	switch panicked, isPanic := errors.AsType[*PanicError](err); {
	case isPanic:
		message, more = "panic", append(more, "stack", string(panicked.Stack))
	case errors.Is(err, ErrStorage):
		message, event, text = ErrStorage.Error(), "", ""
	case errors.Is(err, ErrDamaged):
		message = ErrDamaged.Error()
	}
	if l.isNews(message+event, text) {
		l.log.Error(message, more...)
	}
}

// Warn logs one of a fixed set of messages, no more often than an error.
func (l *Log) Warn(message string) {
	if l.isNews(message, "") {
		l.log.Warn(message)
	}
}

func (l *Log) isNews(event, text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if last := l.logged[event]; last.text == text && time.Since(last.at) < repeatAfter {
		return false
	}
	l.logged[event] = entry{text, time.Now()}
	return true
}

// Guard runs work that has no caller to fail to. It reports an error or a
// panic, and returns whether there was neither.
func (l *Log) Guard(op string, work func() error) bool {
	err := Catch(work)
	l.Report(op, err)
	return err == nil
}

// Every guards work now, and again after each pause, until ctx ends.
func (l *Log) Every(ctx context.Context, op string, pause time.Duration, work func(context.Context) error) {
	for ok := true; ok; ok = Sleep(ctx, pause) {
		l.Guard(op, func() error { return work(ctx) })
	}
}

// Sleep reports whether the time has passed, rather than ctx ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
