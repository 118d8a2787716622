package advice

import (
	"strings"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/reason"
	"live2048/game/story"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// WhoseChance names a level's chance of a goal or, if the level is not valid, the coach's.
func WhoseChance(l *i18n.Language, level rival.Level, goal game.Tile) string {
	if !level.Valid() {
		return l.Text("review.chance", ui.TileValues[goal])
	}
	return l.Text("story.whose."+string(level), ui.TileValues[goal])
}

// LevelMakes tells in a sentence how often a level makes a goal from a board.
func LevelMakes(l *i18n.Language, level rival.Level, goal game.Tile, chance string) string {
	return l.Text("story.makes."+string(level), ui.TileValues[goal], chance)
}

// A Turn is a turning point with its story.
type Turn struct {
	*story.TurningPoint
	Story *story.Story
}

// Moves names the moves that it is made of.
func (t Turn) Moves(l *i18n.Language) string {
	if t.To == t.From+1 {
		return l.Text("review.move", l.Number(int64(t.To)))
	}
	return l.Text("story.moves", l.Number(int64(t.From+1)), l.Number(int64(t.To)))
}

// Happened tells what happened on the board or, if nothing known did, what the cause was.
func (t Turn) Happened(l *i18n.Language) string {
	switch e := t.Event; e.Kind {
	case story.NoEvent:
		return l.Text("story.plain." + string(t.Cause))
	case story.Filled, story.Crowded:
		if e.After == 0 {
			return l.Text("story.event." + string(e.Kind) + ".full")
		}
		return l.Text("story.event."+string(e.Kind), l.Count("reason.cells", int64(e.After.Len())))
	default:
		return l.Text("story.event."+string(e.Kind), ui.TileValues[e.Tile], ui.TileValues[e.Other])
	}
}

// Luck tells what the new tiles did. It is empty if the choices are the cause.
func (t Turn) Luck(l *i18n.Language) string {
	const cols = 4 // only 4x4 has stories
	switch bad := t.Tile; {
	case bad != nil:
		after := t.Story.Chances[bad.Move]
		return l.Text("story.tile", ui.TileValues[bad.Tile], l.Number(int64(bad.Move)), bad.Cell/cols+1, bad.Cell%cols+1, l.Chance(after+bad.Cost), l.Chance(after))
	case t.Cause != story.Choice:
		return l.Text("story.tiles")
	default:
		return ""
	}
}

// Remedy tells what would have kept the chance.
func (t Turn) Remedy(l *i18n.Language) string {
	if slip := t.Slip; slip != nil {
		words := l.Text("story.better", l.Number(int64(slip.Move)), MoveName(l, slip.Better), l.Chance(slip.BetterChance), MoveName(l, slip.Played), l.Chance(slip.PlayedChance))
		if slip.Fact.Kind == reason.None {
			return words
		}
		return Sentences(words, FactSentence(l, &slip.Fact, slip.Played))
	}
	words := l.Text("story.no_better")
	if t.Cause != story.Luck {
		words = l.Text("story.small")
	}
	if kind := t.Event.Habit(); kind != "" {
		return Sentences(words, l.Text("story.tip."+string(kind)))
	}
	return words
}

// Reason tells the whole of it.
func (t Turn) Reason(l *i18n.Language) string {
	return Sentences(t.Happened(l), t.Luck(l), t.Remedy(l))
}

// Sentences joins those that are not empty.
func Sentences(all ...string) string {
	return strings.Join(strings.Fields(strings.Join(all, " ")), " ")
}
