package play

// An Origin tells where a game's start came from.
type Origin string

// The origins, as they are stored.
const (
	Dealt    Origin = "dealt"    // from the game's own seed
	Practice Origin = "practice" // chosen by the player
	Imported Origin = "imported" // from a record; such a game is never played on
	Daily    Origin = "daily"    // from the seed that everyone shares on one day
	Race     Origin = "race"     // from the seed of a race
	// Exhibition is the coach's game on the TV, which is never stored.
	Exhibition Origin = "exhibition"
)

// A Kind is how a game came about and was played.
type Kind struct {
	Origin   Origin
	Assisted bool // by undo, a hint or autoplay
	Program  bool // played through the JSON interface
	Ruling   Ruling
}

// A Ruling is a decision on whether a game may rank. Most games have none.
type Ruling string

// The rulings, as they are stored. The first two come from a check, and the others from an operator.
const (
	Copied  Ruling = "copied"
	TooFast Ruling = "fast"
	Denied  Ruling = "denied"
	Allowed Ruling = "allowed"
)

// Holds reports whether the ruling keeps a game off the leaderboards.
func (r Ruling) Holds() bool { return r != "" && r != Allowed }

// Overrules reports whether the ruling replaces an earlier one. Only an operator's does.
func (r Ruling) Overrules(earlier Ruling) bool { return earlier == "" || r == Denied || r == Allowed }

// Credit tells what a game counts for.
type Credit struct {
	Bests        bool // the player's own bests and statistics
	Leaderboards bool
	DailyResults bool
	// Lobby is set if the lobby ranks the game by its score. Others come last,
	// as a typed position or the coach's help can give any score.
	Lobby bool
}

// CountsFor is the one rule for what a game counts for.
func (k Kind) CountsFor() Credit {
	if k.Assisted {
		return Credit{}
	}
	switch held := k.Ruling.Holds(); k.Origin {
	case Dealt:
		return Credit{Bests: true, Leaderboards: !k.Program && !held, Lobby: !held}
	case Daily:
		return Credit{DailyResults: !k.Program && !held}
	default:
		return Credit{}
	}
}

// BecomePractice closes a contest's game because its player has another that counts there.
// It stays sealed until the contest ends.
func (g *Game) BecomePractice(now Time) { g.Origin, g.ClosesAt = Practice, min(g.ClosesAt, now) }
