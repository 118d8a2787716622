package templates

import (
	"time"

	"live2048/game"
	"live2048/game/reason"
	"live2048/templates/i18n"
)

// A Table is a live game as its player or a spectator sees it.
type Table struct {
	Board  Board
	Best   int64
	Panel  Panel
	Notice string
	Hint   *reason.Analysis

	MuchToLose bool // see HasMuchToLose
}

// A Panel is what stands around the board and seldom changes. A frame carries
// it only when it differs from the last one sent.
type Panel struct {
	Spectator bool
	Mode      Mode
	Outcome   Outcome
	Watchers  int
	Online    bool
	Banner    Banner
	Timing    Timing
}

// A Timing is a game's clock, which counts from the first move as the leaderboard does.
type Timing struct {
	Since   int64         // in milliseconds since 1970, while it runs
	Elapsed time.Duration // while it stands
}

// A Mode is the kind of game that is played.
type Mode struct {
	Rules    game.Rules
	Size     game.Size
	Practice bool
	Imported bool
	Assisted bool
	Program  bool
	Autoplay int // moves a second
	Damaged  bool
	Counts   bool // for bests, until it is assisted
	UnderWay bool // its player is asked before a new game

	Daily, Race bool
	Contest     string // the key of either
	Exhibition  bool   // the coach plays it, while nobody is live
	// The spectators of a listed player see their name.
	Listed bool
	Player string
}

// labels returns the words that set a game apart from an ordinary one.
func (m Mode) labels(l *i18n.Language) []string {
	var labels []string
	if m.Practice {
		labels = append(labels, l.Text("label.practice"))
	}
	if m.Daily {
		labels = append(labels, l.Text("label.daily"))
	}
	if m.Race {
		labels = append(labels, l.Text("race.title"))
	}
	if m.Imported {
		labels = append(labels, l.Text("label.imported"))
	}
	if m.Autoplay > 0 {
		labels = append(labels, l.Text("label.autoplay"), l.Text("autoplay.pace", m.Autoplay))
	} else if m.Assisted {
		labels = append(labels, l.Text("label.assisted"))
	}
	if m.Damaged {
		labels = append(labels, l.Text("label.damaged"))
	}
	if m.Exhibition {
		labels = append(labels, l.Text("label.exhibition"))
	}
	if m.Program {
		labels = append(labels, l.Text("label.program"))
	}
	return labels
}

func (m Mode) name(l *i18n.Language) string {
	return l.Text("rules."+m.Rules.String()) + " " + sizeName(m.Size)
}

// path returns where more is to be seen of a game of this mode.
func (m Mode) path(key string) string {
	switch {
	case m.Daily:
		return "/daily?day=" + m.Contest
	case m.Race:
		return RacePath(m.Contest)
	default:
		return GamePath(key)
	}
}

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

// earlyScore is about what a game has when it makes 512. Whoever stays below it is offered the lessons.
const earlyScore = 5000

func (t *Table) isNewcomers() bool { return t.Best < earlyScore && t.Panel.Mode.Contest == "" }

// HasMuchToLose reports whether to offer a player a recovery code.
func HasMuchToLose(best int64, hasCode bool) bool { return best >= earlyScore && !hasCode }
