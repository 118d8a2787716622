package play

import "live2048/game"

// A Viewer is the way in which someone has reached a game, which decides what they may see.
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
	Review bool   // the coach's view of the moves that were made
	// Advice is set if the coach may also judge the current board. In a game that counts
	// and can be played on, that would be a hint that does not mark it as assisted.
	Advice bool
	// Sealed is set while the game's moves would reveal new tiles that others in its contest have yet to get.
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
		sight.Replay, sight.Review, sight.Advice = Whole, true, true
	case viewer == Owner:
		sight.Replay, sight.Advice = Whole, !g.CountsFor().Bests
		sight.Review = g.Left || g.Status(now) == game.Won // in play, it would coach the game move by move
	case g.Ranked:
		sight.Replay = UpToWin // anyone may check a win that is on a leaderboard
	}
	return sight
}

// BarsAnalysis reports whether the coach may not tell the game's own player about a board, as that would be
// a hint that leaves no mark: it is the game's, however it is turned, and the game can still win a rank or a race.
func (g *Game) BarsAnalysis(b game.Board, now Time) bool {
	mayRank := g.CountsFor().Bests && !g.Program                          // a ruling can be lifted
	if g.Closed(now) || now < g.OpensAt || (!g.InContest() && !mayRank) { // before a race opens, a refusal would reveal its start
		return false
	}
	for way := range game.Orientations {
		if g.State().Board.Oriented(way) == b {
			return true
		}
	}
	return false
}
