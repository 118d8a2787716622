package ui

// A Share is the spectator link as it is offered to a player.
type Share struct {
	URL   string
	Reach Reach
	Port  string // that the server listens on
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

// lanCommand starts the server on the same port, for the local network.
func (s Share) lanCommand() string {
	if s.Port == "2048" {
		return "live2048 --lan"
	}
	return "live2048 --lan --addr :" + s.Port
}

// IsForOthers reports whether another device can open the link.
func (s Share) IsForOthers() bool { return s.Reach == Anyone || s.Reach == Network }
