package terminal

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

const (
	minWidth = 28
	// headerWidth keeps the header's two ends apart above a narrow board.
	headerWidth = 41
	headerRows  = 2
	// statusRows are kept free, so that a message does not move the board.
	statusRows = 2
	cardWidth  = 52
)

// A layout is how the window is divided.
type layout struct {
	fits   bool
	grid   grid // the smallest there is, if even that does not fit
	footer []string
}

func (m *model) layout() layout {
	width := max(m.width, minWidth)
	footer := m.footer(width)
	if l := m.layoutWith(slices.Concat(footer, m.link("terminal.replay", m.frame.Replay, width))); l.fits {
		return l
	}
	return m.layoutWith(footer) // the last board matters more than its replay
}

func (m *model) layoutWith(footer []string) layout {
	g, fits := fitGrid(sizeOf(m.frame.Cells), m.width, m.height-headerRows-statusRows-len(footer))
	return layout{fits: fits && m.width >= minWidth, grid: g, footer: footer}
}

// View draws the whole screen.
func (m *model) View() tea.View {
	view := tea.NewView(m.screen())
	view.AltScreen = true
	// With these, a terminal that can tells where each key is.
	view.KeyboardEnhancements = tea.KeyboardEnhancements{ReportAlternateKeys: true, ReportAllKeysAsEscapeCodes: true, ReportAssociatedText: true}
	return view
}

func (m *model) screen() string {
	if m.width == 0 {
		return "" // the size is on its way
	}
	l := m.layout()
	if !l.fits {
		width, height := max(l.grid.width(), minWidth), l.grid.height()+headerRows+statusRows+len(l.footer)
		return m.centre(wrap(m.language.Text("terminal.small", width, height), m.width))
	}

	lines := m.header(min(max(l.grid.width(), headerWidth), m.width))
	lines = append(lines, l.grid.draw(m.theme, m.frame.State)...)
	lines = append(lines, m.status()...)
	screen := m.centre(append(lines, l.footer...))
	if m.question == nil {
		return screen
	}
	card := m.card()
	x, y := (m.width-lipgloss.Width(card))/2, max(0, (m.height-lipgloss.Height(card))/2-1)
	return lipgloss.NewCompositor(lipgloss.NewLayer(screen), lipgloss.NewLayer(card).X(x).Y(y).Z(1)).Render()
}

// centre puts lines in the middle of the window, and cuts off what sticks out.
func (m *model) centre(lines []string) string {
	placed := make([]string, max(0, m.height-len(lines))/2, m.height)
	for _, line := range lines[:min(len(lines), m.height)] {
		line = ansi.Truncate(line, m.width, "…")
		placed = append(placed, strings.Repeat(" ", (m.width-lipgloss.Width(line))/2)+line)
	}
	return strings.Join(placed, "\n")
}

func (m *model) header(width int) []string {
	l, f := m.language, &m.frame
	figure := func(label string, n int64) string {
		return muted.Render(label) + " " + strong.Render(m.language.Number(n))
	}
	scores := figure(l.Text("play.score"), f.Score) + "   " + figure(l.Text("play.best"), f.Best)
	top := spread(strong.Render("live")+m.theme.gold.Render("2048"), scores, width)
	if lipgloss.Width(top) > m.width {
		top = scores
	}

	mode := m.modeName(f.Rules, f.Size)
	if f.Practice {
		mode += " · " + l.Text("label.practice")
	}
	if f.Assisted {
		mode += " · " + l.Text("label.assisted")
	}
	if f.Autoplay > 0 {
		mode += " · " + l.Text("label.autoplay")
	}
	if f.Program && m.player == nil {
		mode += " · " + l.Text("label.program")
	}
	var audience string
	if f.Watchers > 0 && m.socket != nil {
		audience = m.theme.live.Render("●") + " " + l.Count("watch.count", int64(f.Watchers))
	}
	return []string{top, spread(muted.Render(mode), audience, width)}
}

func (m *model) modeName(rules, size string) string {
	return m.language.Text("rules."+rules) + " " + strings.Replace(size, "x", "×", 1)
}

// status returns the rows below the board: the most urgent first.
func (m *model) status() []string {
	var lines []string
	if m.socket == nil {
		lines = append(lines, m.theme.alarm.Render(" "+m.language.Text("connection.offline")+" "))
	}
	if m.notice != "" {
		lines = append(lines, wrap(m.notice, m.width)...)
	}
	if m.socket != nil {
		if hint := m.frame.Analysis; hint != nil && arrows[hint.Best] != "" {
			lines = append(lines, m.advice())
		}
		lines = append(append(lines, m.outcome()...), m.minorStatus())
	}
	return append(lines, make([]string, statusRows)...)[:statusRows]
}

// outcome returns the lines of a win or a loss, and none while the game goes on.
func (m *model) outcome() []string {
	l, f := m.language, &m.frame
	var title string
	switch {
	case f.Status == "won" && m.player == nil:
		title = m.theme.gold.Render(" " + l.Text("won.watched") + " ")
	case f.Status == "won":
		title = m.theme.gold.Render(" " + l.Text("won.title") + " ")
	case f.Status == "over":
		title = m.theme.accent.Render(" " + l.Text("over.title") + " ")
	default:
		return nil
	}
	parts := []string{title, l.Count("outcome.points", f.Score) + " · " + l.Count("outcome.moves", int64(f.Moves))}
	if f.Status == "over" && f.NewBest {
		parts = append(parts, m.theme.gold.Render(" "+l.Text("over.record")+" "))
	}
	return flow(parts, "  ", m.width)
}

// minorStatus returns the least urgent line of the status.
func (m *model) minorStatus() string {
	var key string
	switch f := &m.frame; {
	case m.player != nil && f.Blocked:
		key = "error.blocked"
	case m.player != nil:
		return ""
	case !f.Online:
		key = "watch.offline"
	case f.Status == "won":
		key = "won.waiting"
	case f.Status == "over":
		key = "over.waiting"
	default:
		key = "watch.online"
	}
	return muted.Render(m.language.Text(key))
}

// footer returns the keys and the spectator link.
func (m *model) footer(width int) []string {
	lines := flow(m.legend(m.scene()), "   ", width)
	if m.question != nil {
		clear(lines) // the card has them
	}
	return append(lines, m.link("terminal.link", m.frame.Watch, width)...)
}

// link returns the lines of an address, which is never cut short.
func (m *model) link(label, address string, width int) []string {
	if address == "" {
		return nil
	}
	if labelled := muted.Render(m.language.Text(label)) + " " + address; lipgloss.Width(labelled) <= width {
		return []string{labelled}
	}
	return strings.Split(lipgloss.NewStyle().Align(lipgloss.Left).Render(ansi.Hardwrap(address, width, false)), "\n")
}

func wrap(text string, width int) []string { return strings.Split(ansi.Wrap(text, width, ""), "\n") }

// flow joins parts into as few lines as the width allows.
func flow(parts []string, gap string, width int) []string {
	var lines []string
	for _, part := range parts {
		if last := len(lines) - 1; last >= 0 && lipgloss.Width(lines[last]+gap+part) <= width {
			lines[last] += gap + part
		} else {
			lines = append(lines, part)
		}
	}
	return lines
}

// spread sets two texts at the ends of a line, which grows if they need more room.
func spread(left, right string, width int) string {
	return left + strings.Repeat(" ", max(2, width-lipgloss.Width(left+right))) + right
}
