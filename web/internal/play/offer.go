package play

import "live2048/game"

// beginnerScore is about what a game has when it makes 512.
const beginnerScore = 5000

// OffersRecoveryCode reports whether a player with this best score has enough to lose to be offered a recovery code.
func OffersRecoveryCode(best int64, hasCode bool) bool { return best >= beginnerScore && !hasCode }

// OffersLessons reports whether a player with this best score is offered the lessons during the game.
func (g *Game) OffersLessons(best int64) bool { return best < beginnerScore && !g.InContest() }

// An Offer is the one next step that is suggested when a game is over.
type Offer uint8

// The offers, the most important first.
const (
	OfferRecoveryCode Offer = iota + 1
	OfferLessons
	OfferChallenge
)

// OfferAfter returns what to suggest to the game's player once it is over, or 0 for nothing.
func (g *Game) OfferAfter(best int64, hasCode, mayChallenge bool) Offer {
	switch end := g.Leg.End(); {
	case OffersRecoveryCode(best, hasCode):
		return OfferRecoveryCode
	case g.Origin != Practice && end.Board.Size() == game.Size{Rows: 4, Cols: 4} && end.Score < beginnerScore:
		return OfferLessons
	case mayChallenge:
		return OfferChallenge
	default:
		return 0
	}
}
