package terminal

import (
	"cmp"
	"fmt"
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
		next.Hint, next.Options = last.Hint, last.Options
	}
}

// advice names the best move, and how the other open ones compare with it.
func (m *model) advice() string {
	l, f := m.language, &m.frame
	parts := []string{m.theme.gold.Render(" " + l.Text("terminal.hint", arrows[f.Hint], l.Text("direction."+f.Hint)) + " ")}
	others := slices.Sorted(maps.Keys(arrows))
	slices.SortStableFunc(others, func(a, b string) int { return cmp.Compare(f.Options[b], f.Options[a]) })
	for _, direction := range others {
		if share, open := f.Options[direction]; open && direction != f.Hint {
			parts = append(parts, muted.Render(fmt.Sprintf("%s %.0f%%", arrows[direction], 100*share)))
		}
	}
	return strings.Join(parts, "  ")
}
