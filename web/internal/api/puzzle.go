package api

// A Puzzle is a task without its answer.
type Puzzle struct {
	Number   int    `json:"number"`
	Of       int    `json:"of"`
	Kind     string `json:"kind"`
	Rules    string `json:"rules"`
	Position string `json:"position"`
	Tile     int64  `json:"tile,omitempty"`
	Moves    int    `json:"moves"`
	Grade    int    `json:"grade"`
}
