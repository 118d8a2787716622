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
}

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
	switch k.Origin {
	case Dealt:
		return Credit{Bests: true, Leaderboards: !k.Program, Lobby: true}
	case Daily:
		return Credit{DailyResults: !k.Program}
	default:
		return Credit{}
	}
}

// BecomePractice closes a contest's game because its player has another that counts there.
// It stays sealed until the contest ends.
func (g *Game) BecomePractice(now Time) { g.Origin, g.ClosesAt = Practice, min(g.ClosesAt, now) }
