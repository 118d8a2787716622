package play

// A Viewer is how someone has come to a game.
type Viewer uint8

// The viewers.
const (
	Public  Viewer = iota // by a public list, or the game's own address
	Invited               // by the player's private spectator link, or the link of the game's race
	Owner
)

// An Extent is how much of a game's past is shown.
type Extent uint8

// The extents.
const (
	Nothing Extent = iota
	UpToWin
	Whole
)

// A Sight is what a viewer may see of a game.
type Sight struct {
	Watch  bool   // follow the game as it is played
	Tiles  bool   // see the board as it stands
	Replay Extent // the replay, the record, and practice from its positions
	Review bool
	// Sealed is set while the game's moves would give away luck that others have yet to meet.
	Sealed bool
}

// Sight is the one rule for who may see what of a game.
func (g *Game) Sight(viewer Viewer, now Time) Sight {
	if g.InContest() && now < g.ContestEndsAt {
		return Sight{
			Sealed: true,
			Watch:  viewer != Public,
			Tiles:  viewer == Owner || (viewer == Invited && now >= g.OpensAt),
		}
	}
	sight := Sight{Watch: true, Tiles: true}
	switch {
	case g.Damaged:
	case g.Closed(now):
		sight.Replay, sight.Review = Whole, true
	case viewer == Owner:
		sight.Replay = Whole // a review would be a hint that goes unrecorded
	case g.Ranked:
		sight.Replay = UpToWin // a win on a leaderboard needs its proof
	}
	return sight
}
