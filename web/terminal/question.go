package terminal

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"live2048/web/internal/api"
)

// A question is a card that asks before a step that cannot be taken back.
type question struct {
	title, detail string
	warning       string // may be empty
	yes           string // the label of the key that agrees
	agree         func() tea.Cmd
	local         bool // agreeing needs no server
}

func (m *model) askNewGame() tea.Cmd {
	m.askToStart(m.currentSetup())
	return nil
}

func (m *model) askToStart(setup api.Setup) {
	l := m.language
	q := &question{title: l.Text("new.title"), detail: m.modeName(setup.Rules, setup.Size), yes: l.Text("new.start")}
	if m.isUnderWay() {
		q.warning = l.Text("new.underway")
	}
	q.agree = func() tea.Cmd {
		if setup == m.currentSetup() {
			return m.send(newGame)
		}
		return m.startGame(setup)
	}
	m.question = q
}

func (m *model) undo() tea.Cmd {
	if m.frame.Moves == 0 && !m.socket.hasPendingKeys() {
		return m.notify(m.language.Text("error.no_moves"))
	}
	return m.assist("undo", "undo.title", "undo.button")
}

func (m *model) askForHint() tea.Cmd { return m.assist("hint", "hint.title", "hint.button") }

// assist sends a command that marks the game as assisted, but asks first if
// the game still counts, or is about to be replaced by one that does.
func (m *model) assist(command, title, yes string) tea.Cmd {
	l, f := m.language, &m.frame
	if (f.Practice || f.Assisted || f.Game == m.assistedGame) && !m.socket.hasPendingNewGame() {
		return m.send(command)
	}
	m.question = &question{title: l.Text(title), warning: l.Text("assist.about"), yes: l.Text(yes), agree: func() tea.Cmd {
		m.assistedGame = m.frame.Game
		return m.send(command)
	}}
	return nil
}

// quit asks first if its key may have been meant as a move.
func (m *model) quit() tea.Cmd {
	if !m.keyboard.qMayMeanLeft() {
		return m.leave()
	}
	l := m.language
	m.question = &question{title: l.Text("terminal.quit"), warning: l.Text("terminal.layout"), yes: l.Text("terminal.quit"), agree: m.leave, local: true}
	return nil
}

// confirm agrees to the question. Offline, one that needs the server stays.
func (m *model) confirm() tea.Cmd {
	if m.socket == nil && !m.question.local {
		return m.refuseKey()
	}
	agree := m.question.agree
	m.question = nil
	return agree()
}

func (m *model) dismiss() tea.Cmd {
	m.question = nil
	return nil
}

// card draws the question.
func (m *model) card() string {
	q, width := m.question, min(cardWidth, m.width)-m.theme.card.GetHorizontalFrameSize()
	lines := flow([]string{strong.Render(q.title), q.detail}, "  ", width)
	if q.warning != "" {
		lines = append(lines, wrap(q.warning, width)...)
	}
	if m.height >= 14 { // there is room for a blank line
		lines = append(lines, "")
	}
	keys := append([]string{legendEntry("y", q.yes)}, m.legend(asking)...)
	return m.theme.card.Render(strings.Join(append(lines, flow(keys, "   ", width)...), "\n"))
}
