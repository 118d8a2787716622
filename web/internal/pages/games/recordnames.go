package games

import (
	"regexp"
	"strings"
	"time"

	"live2048/web/internal/play"
)

// recordName returns the name of a game's file. It ends in the key under which the game was played,
// if that is known, so that an import can tell the game from any other with the same moves.
func recordName(g *play.Copy) string {
	name := g.Key
	if g.Origin == play.Imported {
		name = strings.TrimSuffix("imported-"+g.Key+"-"+g.FirstKey, "-")
	}
	return "live2048-" + g.StartedAt.UTC().Format(time.DateOnly) + "-" + name + ".txt"
}

// recordNamePattern leaves the end open, as a browser numbers a file that is downloaded again.
var recordNamePattern = regexp.MustCompile(`^live2048-\d{4}-\d\d-\d\d-(?:imported-\w{16}-)?(\w{16})\b`)

// firstKeyIn returns the key that recordName has put at the end of a name, or "".
func firstKeyIn(name string) string {
	if match := recordNamePattern.FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return ""
}

// incompleteEnding is that of the note beside a record which is cut off.
const incompleteEnding = ".incomplete"
