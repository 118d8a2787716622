package board

import (
	"live2048/game"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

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

// Labels returns the words that set a game apart from an ordinary one.
func (m Mode) Labels(l *i18n.Language) []string {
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

// Name returns the rule set and the size, in words.
func (m Mode) Name(l *i18n.Language) string {
	return l.Text("rules."+m.Rules.String()) + " " + ui.SizeName(m.Size)
}

// Path returns where more is to be seen of a game of this mode.
func (m Mode) Path(key string) string {
	switch {
	case m.Daily:
		return "/daily?day=" + m.Contest
	case m.Race:
		return ui.RacePath(m.Contest)
	default:
		return ui.GamePath(key)
	}
}

// LeaderboardPath returns where games of this mode are ranked in a period. The tile of the fastest runs may be game.Empty.
func (m Mode) LeaderboardPath(period string, tile game.Tile) string {
	if m.Daily {
		return m.Path("")
	}
	path := "/leaderboard?rules=" + m.Rules.String() + "&size=" + m.Size.String() + "&period=" + period
	if tile != game.Empty {
		path += "&tile=" + ui.TileValues[tile]
	}
	return path
}
