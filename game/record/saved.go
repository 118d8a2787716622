package record

import (
	"encoding/json"
	"strconv"
	"strings"
)

// splitOriginal reads what Gabriele Cirulli's game keeps in local storage, or returns nil.
func splitOriginal(text string) (g grid) {
	var saved struct {
		GameState json.RawMessage
		Grid      struct {
			Cells [][]*struct{ Value json.Number }
		}
	}
	text = strings.Trim(strings.TrimSpace(text), "'")
	var quoted string // as a browser's console shows it
	if json.Unmarshal([]byte(text), &quoted) == nil && quoted != "" {
		return splitOriginal(quoted)
	}
	if json.Unmarshal([]byte(text), &saved) != nil {
		return nil
	}
	if saved.GameState != nil {
		return splitOriginal(string(saved.GameState))
	}
	for _, column := range saved.Grid.Cells {
		for row, cell := range column {
			if row == len(g) {
				g = append(g, nil)
			}
			value := "0"
			if cell != nil {
				value = cell.Value.String()
			}
			g[row] = append(g[row], value)
		}
	}
	return g
}

// splitGNOME reads a game that GNOME 2048 has saved: the size, the rows and the score. It returns nil for any other text.
func splitGNOME(text string) (g grid) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		g = append(g, strings.Fields(line))
	}
	if len(g) < 4 || len(g[len(g)-1]) != 1 {
		return nil
	}
	size, rows := strings.Join(g[0], " "), g[1:len(g)-1]
	if size != strconv.Itoa(len(rows))+" "+strconv.Itoa(len(rows[0])) {
		return nil
	}
	return rows
}
