package terminal

import (
	"slices"
	"strings"

	"live2048/web/internal/api"
)

var arrows = map[string]string{"left": "←", "up": "↑", "down": "↓", "right": "→"}

// keepHint carries a hint into the next frame for as long as the board is the
// same. Only the answer to the command holds it.
func keepHint(next, last *api.Frame) {
	if next.Analysis == nil && next.Game == last.Game && slices.EqualFunc(next.Cells, last.Cells, slices.Equal) {
		next.Analysis = last.Analysis
	}
}

// advice names the best move and then the other open ones in their order, each with its chance or its risk.
func (m *model) advice() string {
	l, analysis := m.language, m.frame.Analysis
	figure := func(direction string) string {
		switch move := analysis.Moves[direction]; {
		case move.Chance != nil && direction == analysis.Best:
			return " " + l.Text("terminal.chance", l.Chance(*move.Chance), analysis.Goal)
		case move.Chance != nil:
			return " " + l.Chance(*move.Chance)
		case move.Risk != nil && *move.Risk > 0:
			return " " + l.Text("terminal.risk", l.Chance(*move.Risk))
		}
		return ""
	}
	parts := []string{m.theme.gold.Render(" " + l.Text("terminal.hint", arrows[analysis.Best], l.Text("direction."+analysis.Best)) + figure(analysis.Best) + " ")}
	for _, direction := range analysis.Order {
		if arrows[direction] != "" && direction != analysis.Best {
			parts = append(parts, muted.Render(arrows[direction]+figure(direction)))
		}
	}
	return strings.Join(parts, "  ")
}
