package ui

// A Share is the spectator link as it is offered to a player.
type Share struct {
	URL   string
	Reach Reach
}

// A Reach tells for whom a link works.
type Reach uint8

// The reaches.
const (
	Anyone      Reach = iota // as far as the server can tell
	Network                  // the link has the machine's address in place of localhost
	Loopback                 // the server listens on loopback only
	Unconnected              // the machine has no other address
)

// IsForOthers reports whether another device can open the link.
func (s Share) IsForOthers() bool { return s.Reach == Anyone || s.Reach == Network }
