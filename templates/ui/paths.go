package ui

import (
	"strings"

	"live2048/game"
)

// GamePath returns the address of a game's replay.
func GamePath(key string) string { return "/games/" + key }

// MovePath returns the address of a game's replay after some moves.
func MovePath(key string, move int) string { return GamePath(key) + "?move=" + Decimal(move) }

// ReviewPath returns the address of a game's review.
func ReviewPath(key string) string { return GamePath(key) + "/review" }

// RacePath returns the address of a race, which is also its invitation.
func RacePath(key string) string { return "/races/" + key }

// ResultPath returns the path of a race whose page stays, even if the reader is in a later round.
func ResultPath(key string) string { return RacePath(key) + "#result" }

// EventPath returns the path of a series, by the key of its first round.
func EventPath(series string) string { return "/events/" + series }

// PlayerPath returns the address of a listed player's public page.
func PlayerPath(link string) string { return "/players/" + link }

// LessonPath returns the path of a lesson.
func LessonPath(name string) string { return "/learn/" + name }

// DrillPath returns the path of a drill.
func DrillPath(name string) string { return "/learn/drills/" + name }

// PuzzlePath returns the path of a puzzle.
func PuzzlePath(number int) string { return "/puzzles/" + Decimal(number) }

// RetryPath returns the path at which a game's nth listed mistake is tried again.
func RetryPath(key string, n int) string { return GamePath(key) + "/mistakes?step=" + Decimal(n) }

// InView adds a level and a goal to the address of a review or a retry. Either may be left out.
func InView(path, level string, goal game.Tile) string {
	if level != "" {
		path = WithQuery(path, "level="+level)
	}
	if goal != game.Empty {
		path = WithQuery(path, "goal="+TileValues[goal])
	}
	return path
}

// WithQuery adds a parameter to an address, which may have some.
func WithQuery(path, parameter string) string {
	if strings.Contains(path, "?") {
		return path + "&" + parameter
	}
	return path + "?" + parameter
}

// AnalysisPath returns the path of the analysis board for a position.
func AnalysisPath(rules game.Rules, b game.Board) string {
	return "/analysis?position=" + b.String() + "&rules=" + rules.String()
}

// ChallengePath returns the address of a challenge.
func ChallengePath(key string) string { return "/challenges/" + key }
