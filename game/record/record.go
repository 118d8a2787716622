package record

import (
	"time"

	"live2048/game"
)

// A Record is a whole game, without the seed that dealt it.
type Record struct {
	Rules game.Rules
	Start game.Board
	Steps []Step
}

// A Step is a move and the time since the one before it.
type Step struct {
	game.Move
	Took time.Duration // kept to the millisecond
}
