package terminal

import (
	"cmp"
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"live2048/templates/i18n"
	"live2048/web/internal/api"
)

const (
	noticeTime = 6 * time.Second
	// quitTimeout bounds the wait, on quitting, for keys that are on their way.
	quitTimeout = time.Second
)

// A model is the screen of a player or a spectator.
type model struct {
	ctx      context.Context
	language *i18n.Language
	connect  func(context.Context) (*socket, error)
	player   *player   // nil for a spectator
	wanted   api.Setup // what the flags ask for

	socket   *socket // nil while offline
	failures int     // since the last socket opened
	lostKeys bool    // the last socket ended with keys unanswered

	frame        api.Frame
	assistedGame string // the game in which the user has agreed to be assisted

	keyboard      keyboard
	theme         theme
	width, height int
	question      *question
	starting      bool // a request for a new game is under way
	notice        string
	notices       int // how many have been shown

	leaving bool
	failure error // why the screen has closed by itself
}

type (
	noticeEnded struct{ number int }
	gameStarted struct{ err error }
)

// Init listens on the first socket, and starts the game that the flags ask for.
func (m *model) Init() tea.Cmd {
	commands := []tea.Cmd{m.onConnected(m.socket), after(keepAliveEvery, keepAliveDue{})}
	if m.theme.hasColour() {
		commands = append(commands, tea.RequestBackgroundColor)
	}
	current := m.currentSetup()
	wanted := api.Setup{Rules: cmp.Or(m.wanted.Rules, current.Rules), Size: cmp.Or(m.wanted.Size, current.Size)}
	switch {
	case wanted == current:
	case m.isUnderWay():
		m.askToStart(wanted)
	default:
		commands = append(commands, m.startGame(wanted))
	}
	return tea.Batch(commands...)
}

// Update handles one event.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		next = m.onKey(msg)
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		m.theme = newTheme(m.theme.profile, msg.IsDark())
	case connected:
		next = m.onConnected(msg.socket)
	case received:
		next = m.onFrame(msg.frame)
	case dropped:
		next = m.onDropped(msg.err)
	case keepAliveDue:
		next = m.keepAlive()
	case gameStarted:
		if m.starting = false; msg.err != nil {
			next = m.notify(msg.err.Error())
		}
	case noticeEnded:
		if msg.number == m.notices {
			m.notice = ""
		}
	}
	if m.leaving && !m.socket.hasPendingKeys() && !m.starting {
		return m, tea.Quit
	}
	return m, next
}

// shownByBoard lists the refusals whose reason is on the screen already.
var shownByBoard = []string{"won", "over", "not_won"}

func (m *model) onFrame(frame api.Frame) tea.Cmd {
	m.socket.acknowledge(frame.Ack)
	m.display(frame)
	if frame.Error != nil && !slices.Contains(shownByBoard, frame.Error.Code) {
		return tea.Batch(m.listen(), m.notify(frame.Error.Message))
	}
	return m.listen()
}

func (m *model) display(frame api.Frame) {
	keepHint(&frame, &m.frame)
	m.frame = frame
}

// notify shows a line for a while.
func (m *model) notify(text string) tea.Cmd {
	m.notice = sanitise(text)
	m.notices++
	return after(noticeTime, noticeEnded{m.notices})
}

func (m *model) currentSetup() api.Setup { return api.Setup{Rules: m.frame.Rules, Size: m.frame.Size} }

func (m *model) isUnderWay() bool { return m.frame.Moves > 0 && m.frame.Status != "over" }

func (m *model) startGame(setup api.Setup) tea.Cmd {
	m.starting = true
	ctx, p := m.ctx, m.player
	return func() tea.Msg { return gameStarted{p.startGame(ctx, setup)} }
}

// leave quits once the keys pressed so far have been answered.
func (m *model) leave() tea.Cmd {
	m.leaving = true
	return after(quitTimeout, tea.QuitMsg{})
}
