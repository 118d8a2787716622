package terminal

import (
	"errors"
	"math/rand/v2"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
)

const (
	keepAliveEvery = 5 * time.Second
	firstRetry     = 400 * time.Millisecond
	lastRetry      = 6 * time.Second
)

// At any time the model waits for one thing from the network: a frame, or a socket.
type (
	connected    struct{ socket *socket }
	received     struct{ frame api.Frame }
	dropped      struct{ err error }
	keepAliveDue struct{}
)

func (m *model) listen() tea.Cmd {
	s := m.socket
	return func() tea.Msg {
		frame, err := s.read()
		if err != nil {
			return dropped{err}
		}
		return received{frame}
	}
}

// send plays a command at once, or says that it cannot.
func (m *model) send(command string) tea.Cmd {
	if m.socket == nil {
		return m.refuseKey()
	}
	m.socket.send(command)
	return nil
}

func (m *model) refuseKey() tea.Cmd { return m.notify(m.language.Text("connection.refused")) }

// keepAlive pings an idle socket, now and at intervals.
func (m *model) keepAlive() tea.Cmd {
	if m.socket != nil && m.socket.isIdle() {
		m.socket.send(ping)
	}
	return after(keepAliveEvery, keepAliveDue{})
}

func (m *model) onConnected(s *socket) tea.Cmd {
	m.socket, m.failures = s, 0
	m.display(s.firstFrame)
	var notice tea.Cmd
	switch {
	case s.isNewPlayer:
		notice = m.notify(m.language.Text("terminal.forgotten"))
	case m.lostKeys:
		notice = m.notify(m.language.Text("connection.dropped"))
	default:
		m.notice = "" // it was about being offline
	}
	m.lostKeys = false
	return tea.Batch(m.listen(), notice)
}

func (m *model) onDropped(err error) tea.Cmd {
	m.lostKeys = m.lostKeys || m.socket.hasPendingKeys()
	m.socket.close()
	m.socket = nil
	if m.player == nil && (websocket.IsCloseError(err, api.CloseGone) || isRefusal(err, "link")) {
		m.failure = errors.New(m.language.Text("terminal.link_ended"))
		return tea.Quit
	}

	ctx, connect := m.ctx, m.connect
	retry := tea.Tick(retryDelay(m.failures), func(time.Time) tea.Msg {
		s, err := connect(ctx)
		if err != nil {
			return dropped{err}
		}
		return connected{s}
	})
	m.failures++
	if refusal, ok := errors.AsType[*refusalError](err); ok {
		return tea.Batch(retry, m.notify(refusal.message))
	}
	return retry
}

// retryDelay grows with each failure, and is random so that a restarted server
// does not get all its clients back at once.
func retryDelay(failures int) time.Duration {
	longest := min(firstRetry<<min(failures, 8), lastRetry)
	return longest - rand.N(longest*7/10)
}

func after(delay time.Duration, msg tea.Msg) tea.Cmd {
	return tea.Tick(delay, func(time.Time) tea.Msg { return msg })
}
