package play

import (
	"testing"

	"live2048/game"
)

func scored(origin Origin, side int, score int64) *Game {
	start := game.New(game.Standard, game.Size{Rows: side, Cols: side}, game.Seed{})
	start.Score = score
	return new(New(start, game.Seed{}, origin, 1))
}

func TestOfferAfter(t *testing.T) {
	for name, c := range map[string]struct {
		game                  *Game
		best                  int64
		hasCode, mayChallenge bool
		want                  Offer
	}{
		"a good best comes before an early loss": {scored(Dealt, 4, 100), 5000, false, true, OfferRecoveryCode},
		"an early loss, with a code":             {scored(Dealt, 4, 4999), 5000, true, true, OfferLessons},
		"a beginner's loss":                      {scored(Dealt, 4, 4999), 4999, false, true, OfferLessons},
		"a good game, with a code":               {scored(Dealt, 4, 5000), 5000, true, true, OfferChallenge},
		"a small board scores little anyway":     {scored(Dealt, 3, 100), 100, false, true, OfferChallenge},
		"practice":                               {scored(Practice, 4, 100), 100, false, false, 0},
	} {
		if got := c.game.OfferAfter(c.best, c.hasCode, c.mayChallenge); got != c.want {
			t.Errorf("%s: got offer %d, want %d", name, got, c.want)
		}
	}
}

func TestOnlyBeginnersOutsideContestsAreOfferedLessons(t *testing.T) {
	g := scored(Dealt, 4, 0)
	if !g.OffersLessons(4999) || g.OffersLessons(5000) {
		t.Error("the offer does not end at a best of 5000")
	}
	if g.Contest = "2026-01-31"; g.OffersLessons(0) {
		t.Error("lessons are offered in a contest")
	}
}
