package terminal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"live2048/web/internal/api"
)

var arrows = map[string]string{"left": "←", "up": "↑", "down": "↓", "right": "→"}

// keepHint carries a hint into the next frame for as long as the board is the
// same. Only the answer to the command holds it.
func keepHint(next, last *api.Frame) {
	if next.Hint == "" && next.Game == last.Game && slices.EqualFunc(next.Cells, last.Cells, slices.Equal) {
		next.Hint, next.Options, next.Analysis = last.Hint, last.Options, last.Analysis
	}
}

// advice names the best move and then the other open ones in their order, each with its chance or its risk.
func (m *model) advice() string {
	l, f := m.language, &m.frame
	analysis := cmp.Or(f.Analysis, &api.Analysis{}) // an older server sends none
	figure := func(direction string) string {
		switch move := analysis.Moves[direction]; {
		case move.Chance != nil && direction == f.Hint:
			return " " + l.Text("terminal.chance", l.Chance(*move.Chance), analysis.Goal)
		case move.Chance != nil:
			return " " + l.Chance(*move.Chance)
		case move.Risk != nil && *move.Risk > 0:
			return " " + l.Text("terminal.risk", l.Chance(*move.Risk))
		}
		return ""
	}
	parts := []string{m.theme.gold.Render(" " + l.Text("terminal.hint", arrows[f.Hint], l.Text("direction."+f.Hint)) + figure(f.Hint) + " ")}
	others := slices.Sorted(maps.Keys(arrows))
	slices.SortStableFunc(others, func(a, b string) int {
		return cmp.Or(cmp.Compare(slices.Index(analysis.Order, a), slices.Index(analysis.Order, b)), cmp.Compare(f.Options[b], f.Options[a]))
	})
	for _, direction := range others {
		if _, open := f.Options[direction]; open && direction != f.Hint {
			parts = append(parts, muted.Render(arrows[direction]+figure(direction)))
		}
	}
	return strings.Join(parts, "  ")
}
