package api

import "time"

// A Race is a race as one reader sees it.
type Race struct {
	ID    string `json:"id"`
	URL   string `json:"url"`
	Phase string `json:"phase"` // waiting, running or decided

	Rules   string `json:"rules"`
	Size    string `json:"size"`
	Goal    string `json:"goal"`           // as a form names it
	Tile    int64  `json:"tile,omitempty"` // that wins
	Seconds int    `json:"seconds"`        // that it lasts at most

	Places     int    `json:"places"`
	Code       string `json:"code,omitempty"`
	DoorClosed bool   `json:"door_closed"`
	Round      int    `json:"round"`
	Series     string `json:"series"` // the id of the first round

	StartsAt time.Time `json:"starts_at,omitzero"`
	EndsAt   time.Time `json:"ends_at,omitzero"`
	Ending   string    `json:"ending,omitempty"`
	Rematch  string    `json:"rematch,omitempty"`

	Entrants []Entrant `json:"entrants"`       // the best first
	Host     bool      `json:"host"`           // the reader is
	Game     string    `json:"game,omitempty"` // the reader's
}

// An Entrant is a player or a ghost in a race.
type Entrant struct {
	Name  string `json:"name"`
	Score int64  `json:"score"`
	Place int    `json:"place"` // from 1, and 0 before the start
	Ghost bool   `json:"ghost"`

	Level      string `json:"level,omitempty"` // of the coach
	You        bool   `json:"you,omitempty"`
	Program    bool   `json:"program,omitempty"`
	Left       bool   `json:"left,omitempty"`
	Removed    bool   `json:"removed,omitempty"` // by the host, and so has also left
	OutOfMoves bool   `json:"out_of_moves,omitempty"`
}
