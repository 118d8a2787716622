package api

import "math"

// An Analysis is the coach's view of a position.
type Analysis struct {
	Level string               `json:"level"`          // whose chances these are
	Goal  int64                `json:"goal,omitempty"` // the tile that the chances are of
	Best  string               `json:"best,omitempty"`
	Order []string             `json:"order"` // the open directions, from the best to the worst
	Moves map[string]Judgement `json:"moves"`
}

// A Judgement is of one open move. It has a chance if there is a goal, and otherwise a risk.
type Judgement struct {
	Chance *float64 `json:"chance,omitempty"`
	Risk   *float64 `json:"risk,omitempty"`
	AsGood bool     `json:"as_good"`
	Reason string   `json:"reason"`
}

// Progress tells how far a review has come.
type Progress struct {
	Done  int `json:"done"`
	Moves int `json:"moves"`
}

// A Review is the coach's verdict on a game.
type Review struct {
	Result    string    `json:"result"` // won, lost or unfinished
	Accuracy  *float64  `json:"accuracy,omitempty"`
	Ending    string    `json:"ending,omitempty"`
	FatalMove int       `json:"fatal_move,omitempty"`
	Mistakes  []Mistake `json:"mistakes"`

	Level         string         `json:"level"` // whose chances these are
	Goal          int64          `json:"goal,omitempty"`
	Chances       []float64      `json:"chances"` // after each number of moves, from 0
	TurningPoints []TurningPoint `json:"turning_points"`
}

// A TurningPoint is a steep fall of the chance between two numbers of moves.
type TurningPoint struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Cause  string `json:"cause"` // choice, luck or both
	Reason string `json:"reason"`
}

// A Mistake is a move that mattered. It has chances if there is a goal, and otherwise risks.
type Mistake struct {
	Move         int      `json:"move"`
	Position     string   `json:"position"` // before the move
	Goal         int64    `json:"goal,omitempty"`
	Played       string   `json:"played"`
	Better       string   `json:"better"`
	PlayedChance *float64 `json:"played_chance,omitempty"`
	BetterChance *float64 `json:"better_chance,omitempty"`
	PlayedRisk   *float64 `json:"played_risk,omitempty"`
	BetterRisk   *float64 `json:"better_risk,omitempty"`
	Reason       string   `json:"reason"`
}

// Fraction rounds a number from 0 to 1 to what JSON tells of it. As on the pages, only a certainty becomes 0 or 1.
func Fraction(x float64) float64 {
	if x > 0 && x < 1-1e-9 {
		x = min(max(x, 0.0001), 0.9999)
	}
	return math.Round(1e4*x) / 1e4
}
