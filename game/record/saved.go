package record

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

var savedCells = regexp.MustCompile(`"cells"\s*:`)

// savedByOriginal reads what Gabriele Cirulli's game keeps in local storage, wherever it stands
// in text, or returns nil. It is the one layout whose lists are columns.
func savedByOriginal(text string) (g grid) {
	var columns [][]*struct {
		Position struct{ X, Y int }
		Value    json.Number
	}
	parts := savedCells.Split(strings.ReplaceAll(text, `\`, ""), -1)
	if len(parts) != 2 || json.NewDecoder(strings.NewReader(parts[1])).Decode(&columns) != nil {
		return nil
	}
	for x, column := range columns {
		for y, tile := range column {
			if y == len(g) {
				g = append(g, row{})
			}
			value := "0"
			if tile != nil {
				if tile.Position.X != x || tile.Position.Y != y {
					return nil
				}
				value = tile.Value.String()
			}
			g[y].cells = append(g[y].cells, value)
		}
	}
	return g
}

// withoutGNOME drops the size and the score that GNOME 2048 saves around the rows.
func withoutGNOME(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	last := len(lines) - 1
	if last < 3 || len(strings.Fields(lines[last])) != 1 || strings.TrimSpace(lines[0]) != fmt.Sprint(last-1, len(strings.Fields(lines[1]))) {
		return text
	}
	return strings.Join(lines[1:last], "\n")
}
