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
	var asGood, worse []string
	for _, direction := range analysis.Order {
		switch move := arrows[direction] + figure(direction); {
		case arrows[direction] == "" || direction == analysis.Best:
		case analysis.Moves[direction].AsGood:
			asGood = append(asGood, move)
		default:
			worse = append(worse, muted.Render(move))
		}
	}
	parts := []string{m.theme.gold.Render(" " + l.Text("terminal.hint", arrows[analysis.Best], l.Text("direction."+analysis.Best)) + figure(analysis.Best) + " ")}
	if len(asGood) > 0 {
		parts = append(parts, l.Text("terminal.as_good", strings.Join(asGood, "  ")))
	}
	return strings.Join(append(parts, worse...), "  ")
}
