// Package api declares the JSON that the server and its clients exchange.
// web/docs/api.md is its reference: fields may be added, never changed.
package api

// A State is a player's current game.
type State struct {
	Game    string    `json:"game"`
	Rules   string    `json:"rules"`
	Size    string    `json:"size"`
	Cells   [][]int64 `json:"cells"`
	Score   int64     `json:"score"`
	Best    int64     `json:"best"`
	Moves   int       `json:"moves"`
	Status  string    `json:"status"`
	NewBest bool      `json:"new_best"`
	Last    *Move     `json:"last,omitempty"`

	Practice bool `json:"practice"`
	Assisted bool `json:"assisted"`
	Program  bool `json:"program"`

	Watchers int  `json:"watchers"`
	Online   bool `json:"online"`
	Autoplay int  `json:"autoplay,omitempty"` // moves a second
}

// A Move is a slide and the new tile that followed it. Row and Col count from 0.
type Move struct {
	Direction string `json:"direction"`
	Row       int    `json:"row"`
	Col       int    `json:"col"`
	Value     int64  `json:"value"`
}

// A Frame is one message on a socket.
type Frame struct {
	State
	Ack    int    `json:"ack"`
	Watch  string `json:"watch,omitempty"`  // for the player only
	Replay string `json:"replay,omitempty"` // once the game is over
	Hint   string `json:"hint,omitempty"`
	// Options holds with a hint each open direction's value, as a fraction of the best.
	Options map[string]float64 `json:"options,omitempty"`
	// Analysis comes with a hint too.
	Analysis *Analysis `json:"analysis,omitempty"`
	Blocked  bool      `json:"blocked,omitempty"`
	Error    *Error    `json:"error,omitempty"`
}

// An Error is a refusal. Programs go by its code; its message is for people.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// A Failure is the body of a refused request.
type Failure struct {
	Error Error `json:"error"`
}

// A Player is a new player's secret and spectator link.
type Player struct {
	Token string `json:"token"`
	Watch string `json:"watch"`
}

// A Setup describes a game to start. An empty field takes the server's default.
type Setup struct {
	Rules    string `json:"rules,omitempty"`
	Size     string `json:"size,omitempty"`
	Position string `json:"position,omitempty"`
}

// The close codes of our own.
const (
	CloseGone     = 4404 // the link was replaced, or the player deleted
	CloseLate     = 4408 // a command was held up until its page had given up on it
	CloseReplaced = 4409 // the same tab has opened a newer socket
)
