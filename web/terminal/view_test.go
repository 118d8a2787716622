package terminal

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"live2048/game"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
)

const (
	link   = "http://127.0.0.1:54321/watch/abcdefghijklmnopqrstuvwxyz"
	replay = "http://127.0.0.1:54321/games/zyxwvutsrqponmlkjihgfedcba"
)

// sitting returns a player's screen with a 2048 in every cell but the first, which is new.
func sitting(size game.Size, profile colorprofile.Profile, width, height int) *model {
	m := &model{language: i18n.English, player: &player{}, socket: &socket{}, theme: newTheme(profile, true), width: width, height: height}
	m.frame = api.Frame{Watch: link, State: api.State{Game: "first", Rules: "standard", Size: size.String(), Status: "playing", Last: &api.Move{}}}
	for range size.Rows {
		m.frame.Cells = append(m.frame.Cells, slices.Repeat([]int64{2048}, size.Cols))
	}
	m.frame.Cells[0][0] = 4
	return m
}

func (m *model) text() string { return ansi.Strip(m.screen()) }

func wantText(t *testing.T, m *model, texts ...string) {
	t.Helper()
	screen := m.text()
	for _, text := range texts {
		if !strings.Contains(screen, text) {
			t.Fatalf("the screen lacks %q:\n%s", text, screen)
		}
	}
}

var classic = game.Size{Rows: 4, Cols: 4}

func TestEveryBoardFits80By24(t *testing.T) {
	for rows := game.MinSide; rows <= game.MaxSide; rows++ {
		for cols := game.MinSide; cols <= game.MaxSide; cols++ {
			for profile, newest := range map[colorprofile.Profile]string{colorprofile.TrueColor: "•", colorprofile.ASCII: "[4]"} {
				m := sitting(game.Size{Rows: rows, Cols: cols}, profile, 80, 24)
				wantText(t, m, "Score", "Best", "q Quit", link, newest)
				if tiles := strings.Count(m.text(), " 2048 "); tiles != rows*cols-1 {
					t.Fatalf("%d tiles of 2048 on %dx%d:\n%s", tiles, rows, cols, m.text())
				}
			}
		}
	}
}

func TestNothingSticksOutOfAnyWindow(t *testing.T) {
	for width := 1; width < 130; width += 9 {
		for height := 1; height < 60; height += 6 {
			m := sitting(classic, colorprofile.ANSI256, width, height)
			m.language = i18n.Languages()[width%2]
			m.frame.Status, m.frame.Moves, m.frame.Score = "won", 9, 1<<41
			for _, ask := range []func() tea.Cmd{m.dismiss, m.askNewGame, m.undo} {
				ask()
				if w, h := lipgloss.Size(m.screen()); w > width || h > height {
					t.Fatalf("%dx%d drawn in a window of %dx%d:\n%s", w, h, width, height, m.text())
				}
			}
		}
	}
}

func TestASmallWindowNamesASizeThatFitsAndTakesNoMoves(t *testing.T) {
	m := sitting(game.Size{Rows: 8, Cols: 8}, colorprofile.ANSI, 40, 10)
	m.Update(tea.KeyPressMsg{Code: tea.KeyLeft})
	if m.socket.sent != 0 {
		t.Error("a move was played unseen")
	}
	needed := regexp.MustCompile(`\d+×\d+`).FindString(m.text())
	if _, err := fmt.Sscanf(needed, "%d×%d", &m.width, &m.height); err != nil {
		t.Fatalf("no size in:\n%s", m.text())
	}
	wantText(t, m, "2048 2048", "Quit")
}

func TestTilesGrowWithTheWindow(t *testing.T) {
	wantText(t, sitting(classic, colorprofile.TrueColor, 100, 40), "▀▀█ █▀█ █ █ █▀█")
}

func TestNumbersTooLongForATileBecomePowers(t *testing.T) {
	m := sitting(classic, colorprofile.TrueColor, 80, 24)
	m.frame.Cells[1][0], m.frame.Cells[1][1] = 1<<40, 131072
	wantText(t, m, "2^40", "131072")
}

func TestALossShowsItsReplayAndANewBest(t *testing.T) {
	m := sitting(game.Size{Rows: 8, Cols: 8}, colorprofile.ASCII, 80, 24)
	m.frame.Status, m.frame.Score, m.frame.Replay = "over", 100, replay
	for _, m.frame.NewBest = range []bool{false, true} {
		wantText(t, m, "No moves left", "100 points", "Enter Play again", link, "Replay: "+replay)
		if got := strings.Contains(m.text(), "A new best!"); got != m.frame.NewBest {
			t.Errorf("a new best is shown: %v, want %v", got, m.frame.NewBest)
		}
	}
	m.height = 14 // one row short
	wantText(t, m, "No moves left", link)
}

func TestASpectatorSeesTheLabels(t *testing.T) {
	m := sitting(classic, colorprofile.ASCII, 80, 24)
	m.player, m.frame.Assisted, m.frame.Autoplay, m.frame.Program, m.frame.Watchers = nil, true, 3, true, 5000
	wantText(t, m, "Standard 4×4 · Assisted · Autoplay · Via API", "5,000 watching")
}

func TestAHintStaysUntilTheBoardChanges(t *testing.T) {
	m := sitting(classic, colorprofile.ASCII, 80, 24)
	plain, answer := m.frame, m.frame
	for want, analysis := range map[string]*api.Analysis{
		"Hint: → Right 91% for 2048   (as good: ↑ 90%)  ↓ <1%\n": {Goal: 2048, Best: "right", Order: []string{"right", "up", "\x1b[5m", "down"},
			Moves: map[string]api.Judgement{"right": {Chance: new(0.91)}, "up": {Chance: new(0.9), AsGood: true}, "down": {Chance: new(0.001)}}},
		"Hint: → Right   ↑  ↓ risk 20%\n": {Best: "right", Order: []string{"right", "up", "down"},
			Moves: map[string]api.Judgement{"right": {Risk: new(0.0)}, "up": {Risk: new(0.0)}, "down": {Risk: new(0.2)}}},
	} {
		answer.Analysis = analysis
		for _, frame := range []api.Frame{answer, plain} {
			m.display(frame)
			wantText(t, m, want)
		}
	}
	plain.Cells = [][]int64{{2, 0}, {0, 0}}
	if m.display(plain); strings.Contains(m.text(), "Hint:") {
		t.Errorf("the hint has outlived its board:\n%s", m.text())
	}
}

func TestTilesHaveThePagesColours(t *testing.T) {
	css, err := os.ReadFile("../../static/css/palette.css")
	if err != nil {
		t.Fatal(err)
	}
	for power := 1; power < len(palette); power++ {
		p := palette[power]
		rule := fmt.Sprintf(`\[data-v="%d"\]\s*\{[^}]*--face:\s*%s;[^}]*--figure:\s*%s\b[^}]*%s`, power, p.face, p.figure, p.ring)
		if !regexp.MustCompile(rule).Match(css) {
			t.Errorf("the style sheet does not give 2^%d the colours %v", power, p)
		}
	}
}

func TestTilesUpTo8192DifferInEveryColourDepth(t *testing.T) {
	for _, profile := range []colorprofile.Profile{colorprofile.ANSI, colorprofile.ANSI256, colorprofile.TrueColor} {
		for _, dark := range []bool{true, false} {
			th := newTheme(profile, dark)
			seen := map[string]bool{fmt.Sprint(profile.Convert(th.tray)): true}
			for tile := range game.Tile(14) {
				face := fmt.Sprint(profile.Convert(th.colours(tile).face))
				if seen[face] {
					t.Errorf("%v: the colour of %d is taken", profile, tile.Value())
				}
				seen[face] = true
			}
		}
	}
}
