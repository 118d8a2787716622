package corner

import (
	"math"
	"math/rand/v2"
	"testing"

	"live2048/game"
	"live2048/game/coach/internal/players"
	"live2048/game/internal/packed"
)

// someBoards returns those of a game that keeps no corner.
func someBoards(random *rand.Rand) []packed.Board {
	return players.Walk(nil, players.Tidy, packed.Four(), game.Standard, 0x11, 300, random)
}

func TestTheTablesAgreeWithTheFormulaForAnySize(t *testing.T) {
	for _, b := range someBoards(rand.New(rand.NewPCG(1, 1))) {
		for _, rules := range game.RuleSets() {
			_, got := searches()[rules].move(b, 1)
			_, want := newSearch(anySize{rules}, rules).move(packed.Four().Unpack(b), 1)
			if math.Abs(float64(got-want)) > 1 {
				t.Fatalf("%v under %v has the merit %v by table, and %v by formula", packed.Four().Unpack(b), rules, got, want)
			}
		}
	}
}

func TestSharesTellHowOftenEachMoveIsChosen(t *testing.T) {
	const tries = 4000
	random := rand.New(rand.NewPCG(2, 1))
	p := Player{looks: [2]int{1, never}, slips: 0.6}
	for _, b := range someBoards(random)[100:130] {
		var found [4]float64
		for range tries {
			found[p.ChoosePacked(game.Standard, b, random)] += 1.0 / tries
		}
		for d, share := range p.Shares(game.Standard, b) {
			if math.Abs(found[d]-share) > 0.03 || (share == 0) != (found[d] == 0) {
				t.Errorf("%v: %v has the share %.3f, and was chosen in %.3f", packed.Four().Unpack(b), game.Direction(d), share, found[d])
			}
		}
	}
}

func TestEveryViewOfABoardIsTurnedAlike(t *testing.T) {
	for _, b := range someBoards(rand.New(rand.NewPCG(3, 1))) {
		view := b
		for range 4 {
			if view = mirrored(view.Transposed()); Turned(view) != Turned(b) || Turned(mirrored(view)) != Turned(b) {
				t.Fatalf("%x is turned to %x, and its view %x is not", b, Turned(b), view)
			}
		}
	}
	if got := Turned(0x9000_8000_7001_0000); got != 0x0100_0000_0000_0789 {
		t.Errorf("a chain up the right side is turned to %x", got)
	}
}
