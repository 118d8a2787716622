package socket

import (
	"crypto/sha256"
	"errors"
	"net/http"
	"sync"
	"time"

	"live2048/web/internal/limit"
)

// Where a network blocks websockets, a page sends plain requests to the
// socket's address, one at a time. Each brings its commands, and gets the
// frames that a socket would have sent. Between them the server keeps the subject.

const (
	// pollerTimeout is how long a subject is kept for a page's next request.
	pollerTimeout = 6 * time.Second
	// MaxPolledCommands is the number of commands in one request.
	MaxPolledCommands = 64
)

// ErrRepeated refuses a request that is no newer than one which has been served.
var ErrRepeated = errors.New("the request has been overtaken")

// A Poll is one such request.
type Poll struct {
	// Serial rises by one with each request. After a gap, as when one was lost or
	// went to another server, the next frame is a first frame again.
	Serial   uint64
	Ack      int // the commands that have been answered
	Commands []Command
	Last     bool // the page is done, and wants no frames
}

type pollerKey struct {
	playerID int64
	address  [sha256.Size]byte // it holds the tab's name
}

// A poller replaces a socket, and counts as one for the limits.
type poller struct {
	account limit.Account
	pace    limit.Pace
	expiry  *time.Timer
	first   uint64 // the serial of the request that has brought its subject
	serial  uint64 // the latest; guarded by Set.mu

	mu       sync.Mutex
	subject  Subject // nil once it is closed
	followed bool
}

// Wake does nothing, as the page asks for its frames.
func (*poller) Wake() {}

// Poll serves a request with the subject that its page has had so far, or else
// with the one given. It closes that subject in the end. It fails with ErrGone as a subject does.
//
// A request that continues its page's subject is paced as a socket's message is, and continued reports that.
// It detects a repeated request only while it keeps the subject, so the caller must filter out repeated commands.
func (set *Set) Poll(r *http.Request, subject Subject, tab Tab, poll Poll) (frames []string, continued bool, err error) {
	defer limit.Pause(r.Context())() // it waits for its pace, as a socket does
	key := pollerKey{tab.PlayerID, sha256.Sum256([]byte(r.URL.RequestURI()))}
	p, replaced, err := set.pollerFor(key, limit.AccountOf(r.Context()), subject, poll.Serial)
	if replaced != nil {
		set.endPoller(key, replaced)
	}
	if err != nil || p.first != poll.Serial {
		subject.Close()
	}
	if err != nil {
		return nil, false, err
	}
	if frames, err = p.serve(poll); err != nil || poll.Last {
		set.endPoller(key, p)
	}
	return frames, p.first != poll.Serial, err
}

func (set *Set) pollerFor(key pollerKey, account limit.Account, subject Subject, serial uint64) (p, replaced *poller, err error) {
	set.mu.Lock()
	defer set.mu.Unlock()
	switch p = set.pollers[key]; {
	case p != nil && serial <= p.serial:
		return nil, nil, ErrRepeated
	case p != nil && serial == p.serial+1 && p.expiry.Reset(pollerTimeout):
		p.serial = serial
		return p, nil, nil
	}
	if err := account.OpenSocket(); err != nil {
		return nil, p, err
	}
	fresh := &poller{account: account, pace: account.Pace(), first: serial, serial: serial, subject: subject}
	fresh.expiry = time.AfterFunc(pollerTimeout, func() { set.endPoller(key, fresh) })
	if set.pollers == nil {
		set.pollers = map[pollerKey]*poller{}
	}
	set.pollers[key] = fresh
	return fresh, p, nil
}

// frameList keeps each write as a frame.
type frameList []string

func (list *frameList) Write(frame []byte) (int, error) {
	*list = append(*list, string(frame))
	return len(frame), nil
}

func (p *poller) serve(poll Poll) ([]string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.subject == nil {
		return nil, ErrRepeated
	}
	if poll.Last {
		return nil, nil
	}
	if len(poll.Commands) == 0 {
		p.pace.Receive()
	}
	frames, first := frameList{}, !p.followed
	if p.followed = true; first {
		p.subject.Follow(p)
	}
	if first || p.subject.HasChanged() {
		if err := p.subject.WriteFrame(&frames, poll.Ack); err != nil {
			return nil, err
		}
	}
	for i, command := range poll.Commands {
		p.pace.Receive()
		p.subject.Handle(command)
		if err := p.subject.WriteFrame(&frames, poll.Ack+i+1); err != nil {
			return nil, err
		}
	}
	for _, frame := range frames {
		p.pace.Send(len(frame))
	}
	return frames, nil
}

// endPoller may be called more than once.
func (set *Set) endPoller(key pollerKey, p *poller) {
	set.mu.Lock()
	if p.expiry.Stop(); set.pollers[key] == p {
		delete(set.pollers, key)
	}
	set.mu.Unlock()

	set.Faults.Guard("close a socket", func() error {
		p.mu.Lock()
		defer p.mu.Unlock()
		if subject := p.subject; subject != nil {
			p.subject = nil
			p.account.CloseSocket()
			subject.Close()
		}
		return nil
	})
}
